from __future__ import annotations

import json
import math
from pathlib import Path
from typing import Any

import keras

from thresher._guide import Guide, batch_size_of
from thresher.core import Context


class DeterminedCallback(keras.callbacks.Callback):
    """Reports, saves and stops at the ends of epochs.

    From `checkpoint` it takes the weights, and also the epoch if that was saved under the same `continue_id`.
    """

    def __init__(
        self,
        core_context: Context,
        checkpoint: str | None = None,
        continue_id: int | str | None = None,
        *,
        train_metrics_report_period: int | str = "epoch",
        checkpoint_epochs: int = 1,
    ) -> None:
        super().__init__()
        info = core_context.info
        self._core = core_context
        self._checkpoint = checkpoint or (info.latest_checkpoint if info else None)
        self._continue_id = info.trial.trial_id if info and continue_id is None else continue_id
        self._report_period = train_metrics_report_period
        self._checkpoint_epochs = checkpoint_epochs
        self._guide = Guide(core_context, batch_size_of(core_context))
        self._batches = self._batches_before_epoch = self._epochs = self._saved_epochs = 0
        self._validation: dict[str, Any] = {}

    def save_model(self, model: keras.Model, path: str, distributed: object = None) -> None:
        """With the optimizer's state."""
        model.save_weights(path + ".weights.h5")

    def load_model(self, model: keras.Model, path: str, distributed: object = None) -> None:
        if model.optimizer is not None and not model.optimizer.built:
            model.optimizer.build(model.trainable_variables)
        model.load_weights(path + ".weights.h5")

    def on_train_begin(self, logs: object = None) -> None:
        if not self._checkpoint:
            return
        with self._core.checkpoint.restore_path(self._checkpoint) as folder:
            self.load_model(self.model, str(folder / "model"), self._core.distributed)
            state = json.loads((folder / "callback.json").read_text())
        if state["continue_id"] == self._continue_id:
            self._batches, self._validation = state["batches"], state["validation"]
            self._epochs = self._saved_epochs = state["epochs"]
            # As Keras's own BackupAndRestore does.
            self.model._initial_epoch = self._epochs
            self._complete()
            if self._guide.is_done:
                self.model._initial_epoch = self.params["epochs"]

    def on_epoch_begin(self, epoch: int, logs: object = None) -> None:
        self._batches_before_epoch = self._batches

    def on_train_batch_end(self, batch: int, logs: dict[str, Any] | None = None) -> None:
        # One call stands for several batches. `batch` is the first or the last of them, by Keras's version, and may
        # lie past the epoch's end.
        before, period = self._batches, self._report_period
        epoch_end = self._batches_before_epoch + (self.params.get("steps") or math.inf)
        self._batches = int(min(before + self.model.steps_per_execution, epoch_end))
        if isinstance(period, int) and self._batches // period > before // period:
            self._guide.report("training", self._batches, self._epochs, logs or {})

    def on_epoch_end(self, epoch: int, logs: dict[str, Any] | None = None) -> None:
        self._epochs = epoch + 1
        numbers = {name: float(value) for name, value in (logs or {}).items() if hasattr(value, "__float__")}
        objective = self._guide.searcher.get("metric")
        self._validation = {
            name: value for name, value in numbers.items() if name.startswith("val_") or name == objective
        }
        if self._report_period == "epoch":
            training = {name: value for name, value in numbers.items() if not name.startswith("val_")}
            self._guide.report("training", self._batches, self._epochs, training)
        self._guide.report("validation", self._batches, self._epochs, self._validation)
        if self._core.distributed.rank == 0 and self._core.info:
            self._core.train.report_progress(min(1.0, self._epochs / self.params["epochs"]))
        is_due = self._guide.is_due(self._batches, self._batches / self._epochs)
        if is_due or (self._checkpoint_epochs and self._epochs % self._checkpoint_epochs == 0):
            self._save()
        self._complete()
        if self._guide.must_leave():
            self.model.stop_training = True

    def on_train_end(self, logs: object = None) -> None:
        self._save()

    def _complete(self) -> None:
        """A rung in an epoch without validation waits for the next one."""
        if self._validation:
            self._guide.complete(self._batches, self._batches / self._epochs, self._validation)

    def _save(self) -> None:
        if self._saved_epochs == self._epochs or self._core.distributed.rank != 0:
            return
        self._saved_epochs = self._epochs
        state = {"continue_id": self._continue_id, "batches": self._batches, "epochs": self._epochs}
        with self._core.checkpoint.store_path({"steps_completed": self._batches}) as (folder, _):
            self.save_model(self.model, str(folder / "model"), self._core.distributed)
            Path(folder, "callback.json").write_text(json.dumps({**state, "validation": self._validation}))
