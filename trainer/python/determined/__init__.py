"""Makes `determined` and all below it another name of `thresher`: the same modules, and not copies of them."""

from __future__ import annotations

import importlib
import importlib.abc
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

import thresher


def _real(name: str) -> str:
    return "thresher" + name[len("determined") :]


class _Alias(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("determined."):
            return None
        if importlib.util.find_spec(_real(name)) is None:
            cause = f"Thresher has no {name}. docs/determined.md lists what it has of Determined."
            raise ModuleNotFoundError(cause, name=name)
        return ModuleSpec(name, self)

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(_real(module.__name__))

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        return compile(f"import runpy; runpy.run_module({_real(name)!r}, run_name='__main__')", name, "exec")


sys.meta_path.insert(0, _Alias())
sys.modules[__name__] = thresher
