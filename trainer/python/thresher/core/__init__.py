"""Metrics, checkpoints, preemption and searcher operations. Start with `init()`."""

from thresher.core._board import TensorboardMode
from thresher.core._checkpoint import CheckpointContext, DownloadMode
from thresher.core._context import Context, init
from thresher.core._distributed import DistributedContext, DummyDistributedContext
from thresher.core._preempt import PreemptContext, PreemptMode
from thresher.core._profiler import ProfilerContext
from thresher.core._searcher import SearcherContext, SearcherMode, SearcherOperation, Unit
from thresher.core._train import EarlyExitReason, TrainContext

__all__ = [
    "CheckpointContext",
    "Context",
    "DistributedContext",
    "DownloadMode",
    "DummyDistributedContext",
    "EarlyExitReason",
    "PreemptContext",
    "PreemptMode",
    "ProfilerContext",
    "SearcherContext",
    "SearcherMode",
    "SearcherOperation",
    "TensorboardMode",
    "TrainContext",
    "Unit",
    "init",
]
