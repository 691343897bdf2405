"""Metrics, checkpoints, preemption and searcher operations. Start with `init()`."""

from thresher.core._checkpoint import CheckpointContext
from thresher.core._context import Context, init
from thresher.core._preempt import PreemptContext
from thresher.core._searcher import SearcherContext, SearcherOperation, Unit
from thresher.core._train import EarlyExitReason, TrainContext

__all__ = [
    "CheckpointContext",
    "Context",
    "EarlyExitReason",
    "PreemptContext",
    "SearcherContext",
    "SearcherOperation",
    "TrainContext",
    "Unit",
    "init",
]
