from __future__ import annotations

import enum
from collections.abc import Callable, Mapping, Sequence

from thresher._backend import Backend
from thresher._info import read_info
from thresher._ring import PROGRESS_GROUP
from thresher._values import split_metrics, to_float, to_step
from thresher.core._board import Board, TensorboardMode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path
    from typing import Any

    from thresher._media import MediaWriter

_PLAIN_NUMBERS = frozenset({float, int})


class EarlyExitReason(enum.Enum):
    INVALID_HP = "EXITED_REASON_INVALID_HP"
    USER_REQUESTED_STOP = "EXITED_REASON_USER_REQUESTED_STOP"


class TrainContext:
    """Reports go into shared memory, and never wait on the network."""

    def __init__(self, backend: Backend, board: Board | None = None) -> None:
        self._backend = backend
        self._board = board or Board(backend)
        self._media_writer: MediaWriter | None = None

    def report_training_metrics(
        self,
        steps_completed: int,
        metrics: Mapping[str, Any],
        batch_metrics: Sequence[Mapping[str, Any]] | None = None,
    ) -> None:
        """`batch_metrics` are those of the batches up to `steps_completed`, and go to the group "batches"."""
        if batch_metrics:
            for step, batch in enumerate(batch_metrics, to_step(steps_completed) - len(batch_metrics) + 1):
                self._report("batches", step, batch)
        self._report("training", steps_completed, metrics)

    def report_validation_metrics(self, steps_completed: int, metrics: Mapping[str, Any]) -> None:
        self.report_metrics("validation", steps_completed, metrics)

    def report_metrics(self, group: str, steps_completed: int, metrics: Mapping[str, Any]) -> None:
        if not group or "." in group:
            raise ValueError(f"A group needs a name without a dot, not {group!r}")
        if group == "validation":
            for name, value in metrics.items():
                if value is None:
                    raise RuntimeError(f"The validation metric {name!r} is None")
        self._report(group, steps_completed, metrics)

    def report_image(self, step: int, name: str, data: Any, caption: str = "") -> None:
        """A path, a file's bytes, a PIL image, a Matplotlib figure, or HW, HWC or CHW numbers, or a batch of those."""
        self._media().image(name, to_step(step), data, caption)

    def report_audio(
        self, step: int, name: str, data: Any, sample_rate: float | None = None, caption: str = ""
    ) -> None:
        """A path, a file's bytes, or samples with their rate."""
        self._media().audio(name, to_step(step), data, sample_rate, caption)

    def report_video(self, step: int, name: str, data: Any, fps: float = 4, caption: str = "") -> None:
        """A path, a file's bytes, or frames."""
        self._media().video(name, to_step(step), data, fps, caption)

    def report_histogram(
        self,
        step: int,
        name: str,
        values: Any = None,
        *,
        edges: Any = None,
        counts: Any = None,
        bins: int = 64,
        caption: str = "",
    ) -> None:
        """Of `values`, or of `counts` between `edges`."""
        self._media().histogram(name, to_step(step), values, edges=edges, counts=counts, bins=bins, caption=caption)

    def report_table(self, step: int, name: str, columns: Any, rows: Any, caption: str = "") -> None:
        self._media().table(name, to_step(step), columns, rows, caption)

    def report_text(self, step: int, name: str, text: str, caption: str = "") -> None:
        self._media().text(name, to_step(step), text, caption)

    def report_progress(self, progress: float) -> None:
        """How much of its whole length the trial has done, from 0 to 1."""
        fraction = to_float(progress, "progress")
        if not 0 <= fraction <= 1:
            raise ValueError(f"progress must be from 0 to 1, not {progress}")
        self._backend.report(PROGRESS_GROUP, 0, {"progress": fraction})

    def get_experiment_best_validation(self) -> float | None:
        """The best searcher metric of the whole experiment so far."""
        best: float | None = self._backend.request("best_validation").get("value")
        return best

    def report_early_exit(self, reason: EarlyExitReason) -> None:
        if reason is not EarlyExitReason.INVALID_HP:
            raise ValueError(f"{reason!r} cannot be reported; to stop early, exit with status 0")
        self._backend.request("invalid_hp")

    def set_status(self, status: str) -> None:
        self._backend.request("log", text=f"Status: {status}")

    def set_metadata(self, metadata: Mapping[str, Any]) -> None:
        """Replaces the trial's, which its later runs get too."""
        self._backend.request("metadata", metadata=dict(metadata))

    def get_metadata(self) -> dict[str, Any] | None:
        metadata: dict[str, Any] | None = self._backend.request("metadata")["metadata"]
        return metadata

    def get_tensorboard_path(self) -> Path:
        """A folder that outlasts the run. Its event files give media, and the scalars of the group "tensorboard"."""
        return self._board.folder()

    def upload_tensorboard_files(
        self, selector: Callable[[Path], bool] | None = None, mangler: Callable[[Path, int], Path] | None = None
    ) -> None:
        """The files stay where they are, so there is nothing to select or rename."""
        if self._board.mode is not TensorboardMode.MANUAL:
            raise RuntimeError("upload_tensorboard_files() needs init(tensorboard_mode=TensorboardMode.MANUAL)")
        self._board.collect()

    def _media(self) -> MediaWriter:
        if not self._media_writer:
            # Most scripts report none, and are spared the import.
            from thresher._media import MediaWriter

            self._media_writer = MediaWriter(self._backend, (read_info() or {}).get("media_path"))
        return self._media_writer

    def _report(self, group: str, step: int, metrics: Mapping[str, Any]) -> None:
        if type(step) is not int:
            step = to_step(step)
        if type(metrics) is dict and _PLAIN_NUMBERS.issuperset(map(type, metrics.values())):
            self._backend.report(group, step, metrics)
            return
        numbers, others = split_metrics(metrics)
        self._backend.report(group, step, numbers)
        if others:
            self._backend.request("log", text=f"{group} step {step}: {others}")
