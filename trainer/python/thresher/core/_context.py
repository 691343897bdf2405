from __future__ import annotations

import contextlib
import faulthandler
import io
import os
import signal
import sys
from collections.abc import Mapping
from types import TracebackType

from thresher._backend import Backend, PrintingBackend, SupervisorBackend
from thresher._info import get_cluster_info, read_info
from thresher.core._board import Board, TensorboardMode
from thresher.core._checkpoint import CheckpointContext, FolderStorage, Storage, SupervisorStorage
from thresher.core._distributed import DistributedContext, DummyDistributedContext
from thresher.core._preempt import PreemptContext, PreemptMode
from thresher.core._profiler import ProfilerContext
from thresher.core._searcher import SearcherContext, Unit
from thresher.core._train import EarlyExitReason, TrainContext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path
    from typing import Any


class InvalidHP(Exception):
    """Raise it inside `with core.init()` to refuse the hyperparameters. The searcher draws others, at no cost."""


class ExperimentalContext:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def report_task_using_checkpoint(self, checkpoint: object) -> None:
        self._backend.request("log", text=f"Uses the checkpoint {getattr(checkpoint, 'uuid', checkpoint)}")

    def report_task_using_model_version(self, model_version: object) -> None:
        self._backend.request("log", text=f"Uses the model version {model_version}")


class Context:
    def __init__(
        self,
        backend: Backend,
        storage: Storage,
        unit: Unit | None,
        full_length: int,
        distributed: DistributedContext | None = None,
        preempt_mode: PreemptMode = PreemptMode.WorkersAskChief,
        tensorboard_mode: TensorboardMode = TensorboardMode.AUTO,
    ) -> None:
        self._backend = backend
        self.info = get_cluster_info()
        self.distributed = distributed or DummyDistributedContext()
        self.train = TrainContext(backend, Board(backend, tensorboard_mode, self.distributed.rank == 0))
        self.profiler = ProfilerContext(backend, self.distributed.rank == 0)
        self.experimental = ExperimentalContext(backend)
        self.checkpoint = CheckpointContext(storage, self.distributed)
        self.preempt = PreemptContext(backend, self.distributed, preempt_mode)
        self.searcher = SearcherContext(backend, unit, full_length, self.distributed)

    def alert(self, title: str | None = None, description: str | None = None, level: object = "info") -> None:
        """Shows as a warning of the experiment, and in the trial's log."""
        self._backend.request("alert", text=": ".join(filter(None, (title, description))) or str(level))

    def start(self) -> None:
        """It is ready once it is made."""

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __enter__(self) -> Context:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self.profiler.off()
        # After an error the links stay open, so that this rank can say why before the others fail for want of it.
        if error is None:
            self.distributed.close()
        if isinstance(error, InvalidHP):
            self._backend.request("log", text=f"InvalidHP: {error}")
            self.train.report_early_exit(EarlyExitReason.INVALID_HP)
            raise SystemExit(0)


def _folder_of(storage: str | os.PathLike[str] | Mapping[str, Any] | None) -> Path:
    from pathlib import Path

    if not storage:
        return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "thresher-checkpoints"
    if isinstance(storage, Mapping) and storage.get("type") in ("shared_fs", "directory"):
        return Path(storage.get("host_path") or storage["container_path"], storage.get("storage_path") or "")
    if isinstance(storage, Mapping) or "://" in os.fspath(storage):
        raise ValueError("Outside Thresher, checkpoint_storage must be a folder")
    return Path(storage)


def _write_whole_lines() -> None:
    """Unbuffered Python writes a line in pieces, and those of ranks that share a pipe would mix."""
    for stream in (sys.__stdout__, sys.__stderr__):
        if isinstance(stream, io.TextIOWrapper):
            # The script may have closed or detached it.
            with contextlib.suppress(ValueError):
                stream.reconfigure(line_buffering=True, write_through=False)


def init(
    *,
    distributed: DistributedContext | None = None,
    checkpoint_storage: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    preempt_mode: PreemptMode = PreemptMode.WorkersAskChief,
    tensorboard_mode: TensorboardMode = TensorboardMode.AUTO,
    storage_manager: Any = None,
) -> Context:
    """Connects to the trial's supervisor. Outside Thresher, reports are printed, and checkpoints go to the folder
    `checkpoint_storage`. Without `distributed`, the process acts as the trial's only one."""
    modes = (preempt_mode, TensorboardMode(tensorboard_mode))
    info = read_info()
    if info is None:
        storage = FolderStorage(_folder_of(checkpoint_storage or storage_manager))
        return Context(PrintingBackend(), storage, Unit.EPOCHS, 1, distributed, *modes)
    # Scripts for Determined rely on this; Thresher's own may drive several GPUs from one process.
    if distributed is None and "determined" in sys.modules and sum(info.get("container_slot_counts", [])) > 1:
        raise ValueError("This trial has several slots, so init() needs a DistributedContext as `distributed`")
    if signal.getsignal(signal.SIGUSR1) is signal.SIG_DFL:
        faulthandler.register(signal.SIGUSR1, 2)
    if os.environ.get("LOCAL_WORLD_SIZE", "1") != "1" or (distributed and distributed.local_size > 1):
        _write_whole_lines()
    backend = SupervisorBackend(os.environ["THRESHER_SOCKET"])
    unit = Unit[info["unit"].upper()] if info["unit"] else None
    return Context(backend, SupervisorStorage(backend), unit, info["full_length"], distributed, *modes)
