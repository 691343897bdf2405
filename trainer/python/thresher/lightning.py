"""For Lightning 2, under either of its names: whichever the script has imported."""

from __future__ import annotations

import math
import sys
from typing import Any

import thresher
from thresher._guide import Guide, batch_size_of
from thresher.plain.reading import is_validation

if "pytorch_lightning" in sys.modules and "lightning.pytorch" not in sys.modules:
    import pytorch_lightning as pl
else:
    import lightning.pytorch as pl

_FILE = "model.ckpt"


class ThresherCallback(pl.Callback):
    """Reports what the module logs, saves and stops. To resume, `fit` must get its `ckpt_path`."""

    def __init__(self, core_context: thresher.core.Context | None = None) -> None:
        self._given = core_context
        # What a rung at the present batch gets, if the objective is known there.
        self._result: dict[str, float] = {}
        self._batches_per_epoch: float | None = None
        self._saved_at: int | None = None
        self._validated_at: int | None = None
        self._stale: dict[str, Any] = {}
        self._reported: dict[tuple[str, str], tuple[int, float]] = {}

    @property
    def ckpt_path(self) -> str | None:
        info = thresher.get_cluster_info()
        if info is None or info.latest_checkpoint is None:
            return None
        core = self._given or thresher.core.init(distributed=thresher.core.DummyDistributedContext())
        with core.checkpoint.restore_path(info.latest_checkpoint) as folder:
            return str(folder / _FILE)

    def state_dict(self) -> dict[str, Any]:
        return {"validation": self._result, "batches_per_epoch": self._batches_per_epoch}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._result, self._batches_per_epoch = state_dict["validation"], state_dict.get("batches_per_epoch")

    def on_train_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._core = self._given or thresher.core.init(
            distributed=thresher.core.DistributedContext(
                rank=trainer.global_rank,
                size=trainer.world_size,
                local_rank=trainer.local_rank,
                local_size=trainer.num_devices,
                cross_rank=trainer.node_rank,
                cross_size=trainer.num_nodes,
            )
        )
        self._guide = Guide(self._core, batch_size_of(self._core))
        self._saved_at = batches = self._batches(trainer)
        self._has_stopped = False
        # This one sees an epoch begin before anything is logged, and `_LastCallback` sees it end after everything.
        others = [one for one in trainer.callbacks if one is not self and not isinstance(one, _LastCallback)]
        trainer.callbacks = [self, *others, _LastCallback(self)]
        if self._result:
            self._reported = {("validation", name): (batches, value) for name, value in self._result.items()}
            self._guide.complete(batches, self._batches_per_epoch or trainer.num_training_batches, self._result)
        if self._guide.is_done:
            self._stop(trainer)

    def on_train_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        trainer.callbacks = [one for one in trainer.callbacks if not isinstance(one, _LastCallback)]

    def on_train_epoch_start(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._stale = dict(trainer.callback_metrics)

    def on_train_batch_start(self, trainer: pl.Trainer, *_: Any, **__: Any) -> None:
        self._result = {}
        if self._validated_at == self._batches(trainer) and trainer.fit_loop.epoch_loop.batch_idx > 0:
            self._stale = dict(trainer.callback_metrics)

    def on_train_batch_end(self, trainer: pl.Trainer, *_: Any, **__: Any) -> None:
        if self._batches(trainer) % (trainer.log_every_n_steps or 50) == 0:
            self._report_training(trainer)

    def _after_validation(self, trainer: pl.Trainer) -> None:
        self._validated_at = self._batches(trainer)
        # At an epoch's end more may be logged, and a checkpoint waits until Lightning has counted that epoch.
        if not trainer.is_last_batch:
            self._settle(trainer)

    def _after_epoch(self, trainer: pl.Trainer) -> None:
        # Lightning also ends an epoch that was broken off here. What is logged then covers only a part of it.
        if self._has_stopped:
            return
        self._settle(trainer)
        # A rung waits for the objective's next value, unless there is no sign of any.
        had_its_chance = self._validated_at is not None or not trainer.enable_validation
        if had_its_chance and self._guide.is_due(self._batches(trainer), self._per_epoch(trainer)):
            self._guide.require_objective(trainer.callback_metrics)

    @staticmethod
    def _batches(trainer: pl.Trainer) -> int:
        return int(trainer.fit_loop.epoch_loop.batch_progress.total.processed)

    @staticmethod
    def _epochs(trainer: pl.Trainer) -> float:
        """Epochs may differ in length, and that of a stream is given as infinite."""
        batches = trainer.fit_loop.epoch_loop.batch_progress.current.processed
        return float(trainer.current_epoch + (1 if trainer.is_last_batch else batches / trainer.num_training_batches))

    def _per_epoch(self, trainer: pl.Trainer) -> float:
        return self._batches(trainer) / epochs if (epochs := self._epochs(trainer)) else math.inf

    def _logged(self, trainer: pl.Trainer) -> dict[str, float]:
        """Without those of an earlier epoch or validation: Lightning keeps a tensor until it is logged anew."""
        logged = trainer.callback_metrics.items()
        return {name: float(value) for name, value in logged if value is not self._stale.get(name)}

    def _report(self, trainer: pl.Trainer, group: str, metrics: dict[str, float]) -> None:
        batches = self._batches(trainer)
        new = {name: value for name, value in metrics.items() if self._reported.get((group, name)) != (batches, value)}
        self._reported.update({(group, name): (batches, value) for name, value in new.items()})
        self._guide.report(group, batches, self._epochs(trainer), new)

    def _report_training(self, trainer: pl.Trainer) -> None:
        logged = self._logged(trainer)
        self._report(trainer, "training", {name: value for name, value in logged.items() if not is_validation(name)})

    def _settle(self, trainer: pl.Trainer) -> None:
        objective, batches = self._guide.searcher.get("metric"), self._batches(trainer)
        validation = {
            name: value for name, value in self._logged(trainer).items() if is_validation(name) or name == objective
        }
        self._report_training(trainer)
        self._report(trainer, "validation", validation)
        # The first rank may be the only one that logs the objective.
        self._result = self._core.distributed.broadcast(validation if objective in validation else {})
        self._batches_per_epoch = self._per_epoch(trainer)
        if self._saved_at != batches and self._core.info:
            self._saved_at = batches
            # Every rank takes part in saving, and the first one writes.
            with self._core.checkpoint.store_path({"steps_completed": batches}, shard=True) as (folder, _):
                trainer.save_checkpoint(folder / _FILE)
        if self._result:
            self._guide.complete(batches, self._batches_per_epoch, self._result)
        if self._guide.must_leave():
            self._stop(trainer)

    def _stop(self, trainer: pl.Trainer) -> None:
        self._has_stopped = trainer.should_stop = True
        # Lightning would train on until it has reached them.
        trainer.fit_loop.min_epochs = 0
        trainer.fit_loop.epoch_loop.min_steps = None


class _LastCallback(pl.callbacks.Checkpoint):
    """Only a callback of this kind is called after the module's `on_train_epoch_end`.

    It is there only during training: a Trainer that is made with one gives up its own ModelCheckpoint.
    """

    def __init__(self, owner: ThresherCallback) -> None:
        self._owner = owner

    def on_validation_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if trainer.state.fn == "fit" and not trainer.sanity_checking:
            self._owner._after_validation(trainer)

    def on_train_epoch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._owner._after_epoch(trainer)


DeterminedCallback = ThresherCallback
