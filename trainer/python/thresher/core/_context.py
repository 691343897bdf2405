from __future__ import annotations

import os
from pathlib import Path
from types import TracebackType

from thresher._backend import Backend, PrintingBackend, SupervisorBackend
from thresher._info import get_cluster_info, read_info
from thresher.core._checkpoint import CheckpointContext, FolderStorage, Storage, SupervisorStorage
from thresher.core._distributed import DistributedContext, DummyDistributedContext
from thresher.core._preempt import PreemptContext, PreemptMode
from thresher.core._searcher import SearcherContext, Unit
from thresher.core._train import EarlyExitReason, TrainContext


class InvalidHP(Exception):
    """Raise it inside `with core.init()` to refuse the hyperparameters. The searcher draws others, at no cost."""


class Context:
    def __init__(
        self,
        backend: Backend,
        storage: Storage,
        unit: Unit | None,
        full_length: int,
        distributed: DistributedContext | None = None,
        preempt_mode: PreemptMode = PreemptMode.WorkersAskChief,
    ) -> None:
        self._backend = backend
        self.info = get_cluster_info()
        self.distributed = distributed or DummyDistributedContext()
        self.train = TrainContext(backend)
        self.checkpoint = CheckpointContext(storage, self.distributed)
        self.preempt = PreemptContext(backend, self.distributed, preempt_mode)
        self.searcher = SearcherContext(backend, unit, full_length, self.distributed)

    def __enter__(self) -> Context:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        # After an error the links stay open, so that this rank can say why before the others fail for want of it.
        if error is None:
            self.distributed.close()
        if isinstance(error, InvalidHP):
            self._backend.request("log", text=f"InvalidHP: {error}")
            self.train.report_early_exit(EarlyExitReason.INVALID_HP)
            raise SystemExit(0)


def _default_storage() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "thresher-checkpoints"


def init(
    *,
    distributed: DistributedContext | None = None,
    checkpoint_storage: str | os.PathLike[str] | None = None,
    preempt_mode: PreemptMode = PreemptMode.WorkersAskChief,
) -> Context:
    """Connects to the trial's supervisor. Outside Thresher, reports are printed, and checkpoints go to the folder
    `checkpoint_storage`. Without `distributed`, the process acts as the trial's only one."""
    info = read_info()
    if info is None:
        storage = FolderStorage(Path(checkpoint_storage or _default_storage()))
        return Context(PrintingBackend(), storage, Unit.EPOCHS, 1, distributed, preempt_mode)
    backend = SupervisorBackend(os.environ["THRESHER_SOCKET"])
    unit = Unit[info["unit"].upper()] if info["unit"] else None
    return Context(backend, SupervisorStorage(backend), unit, info["full_length"], distributed, preempt_mode)
