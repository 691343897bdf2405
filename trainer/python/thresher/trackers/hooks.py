"""Waits for wandb or mlflow to be imported. Until then, nothing else of the package is loaded."""

from __future__ import annotations

import os
import sys

from .._import_watch import ImportWatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_LIBRARIES = ("wandb", "mlflow")


def _load(name: str) -> Any:
    """From beside this file, since the script may have changed its path."""
    import importlib.util

    if "thresher" not in sys.modules:
        file = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "__init__.py")
        spec: Any = importlib.util.spec_from_file_location("thresher", file)
        package = sys.modules["thresher"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(package)
    return importlib.import_module(f"thresher.trackers.{name}")


def _is_stood_in(library: str) -> bool:
    return bool(getattr(getattr(sys.modules.get(library), "__loader__", None), "is_stand_in", False))


def _tap(module: Any) -> None:
    # A project may have a file of that name.
    if hasattr(module, "__version__") and not _is_stood_in(module.__name__):
        try:
            _load(f"{module.__name__}_tap").tap(module)
        except Exception as error:
            print(f"Thresher cannot follow this version of {module.__name__}: {error!r}", file=sys.stderr)


class _TrackerWatch(ImportWatch):
    is_for_trackers = True

    def prepare(self, name: str) -> None:
        _load("accounts").silence(name)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name in _LIBRARIES and name not in self._sought:
            spec = super().find_spec(name, path, target)
            # A folder `wandb` of earlier runs passes for a package.
            if (spec and spec.origin) or not _load("mentions").is_wanted(name):
                return spec
            return _load("stand_ins").spec_of(name)
        library, dot, _ = name.partition(".")
        return _load("stand_ins").spec_of(name) if dot and library in _LIBRARIES and _is_stood_in(library) else None

    def find_distributions(self, context: Any = None) -> Iterator[Any]:
        """Libraries look for a version before they import. A stand-in is in no list of all packages.

        Python 3.8 calls `next` on the result, whichever package is sought.
        """
        name = getattr(context, "name", None)
        if name in _LIBRARIES and getattr(getattr(self.find_spec(name), "loader", None), "is_stand_in", False):
            yield _load("stand_ins").distribution_of(name)

    def invalidate_caches(self) -> None:
        """`importlib.metadata` expects it of a finder of distributions."""


def watch() -> None:
    if not any(hasattr(finder, "is_for_trackers") for finder in sys.meta_path):
        sys.meta_path.insert(0, _TrackerWatch(_LIBRARIES, _tap))
        for name in _LIBRARIES:
            if name in sys.modules:
                _load("accounts").silence(name)
                _tap(sys.modules[name])
