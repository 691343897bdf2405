"""Acts on modules as they are imported. Every Python of a trial loads this at its start."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container
    from typing import Any


class _Loader:
    def __init__(self, loader: Any, watch: ImportWatch) -> None:
        self._loader = loader
        self._watch = watch

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_loader"), name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        is_watched = module.__name__ in self._watch.names
        if is_watched:
            self._watch.prepare(module.__name__)
        self._loader.exec_module(module)
        if is_watched:
            self._watch.patch(module)


class ImportWatch:
    """A finder for `sys.meta_path`. `patch` gets each module of `names` once that has run."""

    def __init__(self, names: Container[str], patch: Callable[[Any], None]) -> None:
        self.names = names
        self.patch = patch
        self._sought: set[str] = set()

    def prepare(self, name: str) -> None:
        """Comes before that module runs."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        # Another finder may ask all the others too.
        if name not in self.names or name in self._sought:
            return None
        self._sought.add(name)
        try:
            specs = (one.find_spec(name, path, target) for one in sys.meta_path if hasattr(one, "find_spec"))
            spec: Any = next(filter(None, specs), None)
        finally:
            self._sought.discard(name)
        if spec and hasattr(spec.loader, "exec_module"):
            spec.loader = _Loader(spec.loader, self)
        return spec
