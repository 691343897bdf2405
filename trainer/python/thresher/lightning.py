"""For Lightning 2, under either of its names: whichever the script has imported."""

from __future__ import annotations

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
        self._validation: dict[str, float] = {}
        self._saved_at: int | None = None
        self._validated_at: int | None = None

    @property
    def ckpt_path(self) -> str | None:
        info = thresher.get_cluster_info()
        if info is None or info.latest_checkpoint is None:
            return None
        core = self._given or thresher.core.init(distributed=thresher.core.DummyDistributedContext())
        with core.checkpoint.restore_path(info.latest_checkpoint) as folder:
            return str(folder / _FILE)

    def state_dict(self) -> dict[str, Any]:
        return {"validation": self._validation}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self._validation = state_dict["validation"]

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
        self._saved_at = self._batches(trainer)
        if self._validation:
            self._guide.complete(self._batches(trainer), trainer.num_training_batches, self._validation)
        trainer.should_stop = self._guide.is_done

    def on_train_batch_end(self, trainer: pl.Trainer, *_: Any, **__: Any) -> None:
        batches = self._batches(trainer)
        if batches % (trainer.log_every_n_steps or 50) == 0:
            self._report_training(trainer, batches)

    def on_validation_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        if trainer.state.fn == "fit" and not trainer.sanity_checking:
            self._take_validation(trainer)
            # At an epoch's end, a checkpoint waits until Lightning has counted that epoch.
            if not trainer.is_last_batch:
                self._settle(trainer)

    def on_train_epoch_end(self, trainer: pl.Trainer, pl_module: pl.LightningModule) -> None:
        self._report_training(trainer, self._batches(trainer))
        if not trainer.enable_validation:
            self._take_validation(trainer)
        self._settle(trainer)

    @staticmethod
    def _batches(trainer: pl.Trainer) -> int:
        return int(trainer.fit_loop.epoch_loop.batch_progress.total.processed)

    @staticmethod
    def _logged(trainer: pl.Trainer) -> dict[str, float]:
        return {name: float(value) for name, value in trainer.callback_metrics.items()}

    def _report_training(self, trainer: pl.Trainer, batches: int) -> None:
        logged = {name: value for name, value in self._logged(trainer).items() if not is_validation(name)}
        if getattr(self, "_reported", None) != (batches, logged):
            self._reported = (batches, logged)
            self._guide.report("training", batches, batches / trainer.num_training_batches, logged)

    def _take_validation(self, trainer: pl.Trainer) -> None:
        objective, batches = self._guide.searcher.get("metric"), self._batches(trainer)
        logged = self._logged(trainer)
        self._validation = {name: value for name, value in logged.items() if is_validation(name) or name == objective}
        self._validated_at = batches
        self._guide.report("validation", batches, batches / trainer.num_training_batches, self._validation)

    def _settle(self, trainer: pl.Trainer) -> None:
        batches = self._batches(trainer)
        if self._saved_at != batches and self._core.info:
            self._saved_at = batches
            # Every rank takes part in saving, and the first one writes.
            with self._core.checkpoint.store_path({"steps_completed": batches}, shard=True) as (folder, _):
                trainer.save_checkpoint(folder / _FILE)
        if self._validated_at == batches:
            self._guide.complete(batches, trainer.num_training_batches, self._validation)
        trainer.should_stop = self._guide.must_leave() or trainer.should_stop


DeterminedCallback = ThresherCallback
