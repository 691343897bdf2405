"""Waits for a parsing library to be imported, and then has its adapter patch it."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ADAPTERS = {
    "argparse": "for_argparse",
    "tyro._argparse": "for_argparse",
    "tyro._backends._argparse": "for_argparse",
    "tyro._backends._tyro_backend": "for_tyro",
    "jsonargparse._core": "for_jsonargparse",
    "click.core": "for_click",
    "typer._click.core": "for_click",
    "absl.flags._flagvalues": "for_absl",
    "hydra._internal.config_loader_impl": "for_hydra",
    "fire.core": "for_fire",
}
# A script may change sys.argv before it parses.
FIRST_WORDS = list(getattr(sys, "argv", []))[1:]


def _patch(module: Any) -> None:
    try:
        __import__(f"{__package__}.{_ADAPTERS[module.__name__]}", fromlist=["patch"]).patch(module)
    except Exception:
        # It is the project's own module of that name, or a version that we do not know.
        return


class _Loader:
    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_loader"), name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        if module.__name__ in _ADAPTERS:
            _patch(module)


class _Finder:
    def __init__(self) -> None:
        self._sought: set[str] = set()

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        # Another finder may ask all the others too.
        if name not in _ADAPTERS or name in self._sought:
            return None
        self._sought.add(name)
        try:
            specs = (one.find_spec(name, path, target) for one in sys.meta_path if hasattr(one, "find_spec"))
            spec: Any = next(filter(None, specs), None)
        finally:
            self._sought.discard(name)
        if spec and hasattr(spec.loader, "exec_module"):
            spec.loader = _Loader(spec.loader)
        return spec


def watch() -> None:
    sys.meta_path.insert(0, _Finder())
    for name in _ADAPTERS:
        if name in sys.modules:
            _patch(sys.modules[name])
