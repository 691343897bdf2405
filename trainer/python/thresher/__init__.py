"""Thresher's Core API, under Determined's names. It needs the standard library alone.

Every trial imports this, so typing, dataclasses and pathlib stay out of the import: they would double its time.
"""

import importlib
from types import ModuleType

from thresher import core
from thresher._info import ClusterInfo, TrialInfo, get_cluster_info
from thresher.core._context import InvalidHP

__version__ = "0.1.0"

LOG_FORMAT = "%(levelname)s: [%(process)s] %(name)s: %(message)s"

__all__ = ["LOG_FORMAT", "ClusterInfo", "InvalidHP", "TrialInfo", "core", "get_cluster_info"]


def __getattr__(name: str) -> ModuleType:
    """Each of these imports a large library, and so waits until it is used."""
    if name in ("client", "estimator", "keras", "lightning", "pytorch", "transformers"):
        return importlib.import_module("thresher." + name)
    if name == "TrialContext":
        return importlib.import_module("thresher.pytorch").PyTorchTrialContext  # type: ignore[no-any-return]
    raise AttributeError(f"Thresher has no {name!r}. docs/determined.md lists what it has of Determined.")
