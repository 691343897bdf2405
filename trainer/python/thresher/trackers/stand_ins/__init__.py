"""Modules that take the place of a wandb or an mlflow that is not installed.

Each has one table of names, which its submodules share. Any other name is a thing that does nothing.
"""

from __future__ import annotations

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from thresher.trackers.stand_ins.idle import idle

# Those whose behaviour is followed.
VERSIONS = {"wandb": "0.32.0", "mlflow": "3.19.0"}


class _Loader:
    is_stand_in = True

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        library = module.__name__.partition(".")[0]
        own = importlib.import_module(f"{__name__}.{library}")

        def look_up(name: str) -> Any:
            if name in own.NAMES:
                return own.NAMES[name]
            # Tools that go through all modules ask for such names.
            if name.startswith("_"):
                raise AttributeError(name)
            path = f"{module.__name__}.{name}"
            return importlib.import_module(path) if name in own.SUBMODULES else idle(path)

        vars(module).update(__getattr__=look_up)
        if module.__name__ == library:
            vars(module).update(own.NAMES, __version__=VERSIONS[library], __all__=list(own.NAMES))
            own.begin(sys.modules[library])


def spec_of(name: str) -> ModuleSpec:
    loader: Any = _Loader()
    return ModuleSpec(name, loader, origin="Thresher's stand-in", is_package=True)


def distribution_of(library: str) -> Any:
    from importlib.metadata import Distribution

    class StandIn(Distribution):
        def read_text(self, filename: str) -> str | None:
            text = f"Metadata-Version: 2.1\nName: {library}\nVersion: {VERSIONS[library]}\n"
            return text if filename == "METADATA" else None

        def locate_file(self, path: Any) -> Any:
            return path

    return StandIn()
