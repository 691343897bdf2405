"""Thresher's Core API, under Determined's names. It needs the standard library alone.

Every trial imports this, so typing, dataclasses and pathlib stay out of the import: they would double its time.
"""

from __future__ import annotations

import importlib

from thresher._info import ClusterInfo, TrialInfo, get_cluster_info

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

    from thresher import core
    from thresher.core._context import InvalidHP
    from thresher.tracking.run import track

__version__ = "0.1.0"

LOG_FORMAT = "%(levelname)s: [%(process)s] %(name)s: %(message)s"

__all__ = ["LOG_FORMAT", "ClusterInfo", "InvalidHP", "TrialInfo", "core", "get_cluster_info", "track"]


def __getattr__(name: str) -> ModuleType:
    """Each of these takes time to import, and so waits until it is used."""
    if name == "InvalidHP":
        return importlib.import_module("thresher.core._context").InvalidHP  # type: ignore[no-any-return]
    if name == "track":
        return importlib.import_module("thresher.tracking.run").track  # type: ignore[no-any-return]
    if name in ("client", "core", "estimator", "keras", "lightning", "pytorch", "transformers"):
        return importlib.import_module("thresher." + name)
    if name == "TrialContext":
        return importlib.import_module("thresher.pytorch").PyTorchTrialContext  # type: ignore[no-any-return]
    raise AttributeError(f"Thresher has no {name!r}. docs/determined.md lists what it has of Determined.")
