"""The loop: when to report, validate, save and leave."""

from __future__ import annotations

import math
from typing import Any

from thresher._guide import Guide
from thresher.pytorch import _random, _state
from thresher.pytorch._context import PyTorchTrialContext
from thresher.pytorch._periods import Batch, Epoch, TrainUnit, from_config
from thresher.pytorch._steps import Steps
from thresher.pytorch._trial import PyTorchTrial


class Trainer:
    def __init__(self, trial: PyTorchTrial, context: PyTorchTrialContext) -> None:
        self._trial, self._context, self._core = trial, context, context._core
        self._batches = 0
        # The validation and the checkpoint of the present batch, once there are any.
        self._validation: dict[str, Any] | None = None
        self._is_saved = True

    def configure_profiler(self, enabled: bool = False, **_: Any) -> None:
        if enabled:
            self._core.profiler.on()

    def fit(
        self,
        checkpoint_period: TrainUnit | None = None,
        validation_period: TrainUnit | None = None,
        max_length: TrainUnit | None = None,
        reporting_period: TrainUnit | None = None,
        checkpoint_policy: str | None = None,
        latest_checkpoint: str | None = None,
        step_zero_validation: bool = False,
        test_mode: bool = False,
        profiling_enabled: bool = False,
    ) -> None:
        """What is not given comes from the config. The config's `max_length` goes before this one."""
        context, config = self._context, self._context._config
        batch_size = context._hparams.get("global_batch_size")
        self._checkpoint_period = checkpoint_period or from_config(config.get("min_checkpoint_period"), batch_size)
        self._validation_period = validation_period or from_config(config.get("min_validation_period"), batch_size)
        self._reporting_period = reporting_period or Batch(config.get("scheduling_unit") or 100)
        self._policy = checkpoint_policy or config.get("checkpoint_policy") or "best"
        self._most_validation_batches = 1 if test_mode else None
        self._guide = Guide(self._core, batch_size)
        self._steps = Steps(self._trial, context)
        # An option that was not given may come through as Epoch(None).
        is_given = max_length is not None and getattr(max_length, "value", None) is not None
        length = max_length if max_length and is_given else self._configured_length(batch_size, test_mode)
        length = Batch(1) if test_mode else length
        self._last_batch = length.in_batches(context._epoch_length)
        self.configure_profiler(profiling_enabled)

        if context.distributed.size > 1:
            # The models are the same by now, and each rank's dropout is to differ.
            _random.seed_all(context.get_trial_seed() + context.distributed.rank)
        uuid = latest_checkpoint or (self._core.info.latest_checkpoint if self._core.info else None)
        self._steps.tell("on_trial_startup", first_batch_idx=context.get_initial_batch(), checkpoint_uuid=uuid)
        try:
            self._steps.tell("on_training_start")
            if uuid:
                self._batches, self._validation = _state.restore(context, self._steps, uuid)
            self._steps.start_at(self._batches)
            if not self._batches and (step_zero_validation or config.get("perform_initial_validation")):
                self._validate()
            self._run()
        finally:
            self._steps.tell("on_trial_shutdown")

    def _configured_length(self, batch_size: int | None, may_lack: bool) -> TrainUnit:
        searcher = self._context._config.get("searcher", {})
        if searcher.get("time_metric") in ("batches", "epochs"):
            return (Epoch if searcher["time_metric"] == "epochs" else Batch)(searcher["max_time"])
        if not searcher.get("max_length") and not may_lack:
            raise ValueError("Training needs a length: searcher.max_length in the config, or fit(max_length=…)")
        return from_config(searcher.get("max_length"), batch_size)

    def _target(self) -> int:
        return self._guide.target_in_batches(self._context._epoch_length) or self._last_batch

    def _run(self) -> None:
        per_epoch = self._context._epoch_length
        while not self._guide.is_done:
            if self._batches >= self._target():
                validation = self._conclude()
                if not self._guide.has_operations:
                    return
                self._guide.complete(self._batches, per_epoch, validation)
                continue
            self._steps.train(self._batches)
            self._batches += 1
            self._validation, self._is_saved = None, False
            validates, saves, reports = (
                period.is_due(self._batches, per_epoch)
                for period in (self._validation_period, self._checkpoint_period, self._reporting_period)
            )
            if not (validates or saves or reports) or self._batches >= self._target():
                continue
            self._report()
            if any(self._core.distributed.allgather(self._context.get_stop_requested())):
                self._conclude()
                return
            if (validates and self._validate()) or saves:
                self._save()
            if self._core.preempt.should_preempt():
                self._save()
                return

    def _conclude(self) -> dict[str, Any]:
        self._report()
        if self._validation is None:
            self._validate()
        self._save()
        return self._validation or {}

    def _report(self) -> None:
        epochs = self._batches // self._context._epoch_length
        self._guide.report("training", self._batches, epochs, self._steps.take_training_metrics())
        if self._core.info and self._core.distributed.rank == 0:
            self._core.train.report_progress(min(1.0, self._batches / max(1, self._last_batch)))

    def _validate(self) -> bool:
        """Whether the policy wants a checkpoint of it."""
        # Where validations fall depends on the rungs, and must not change what training draws.
        before = _random.capture(self._context.device)
        self._validation = self._steps.validate(self._most_validation_batches)
        _random.restore(before, self._context.device)
        is_best = self._core.distributed.rank == 0 and self._is_best(self._validation)
        self._guide.report("validation", self._batches, self._batches // self._context._epoch_length, self._validation)
        return self._policy == "all" or (self._policy == "best" and bool(self._core.distributed.broadcast(is_best)))

    def _is_best(self, validation: dict[str, Any]) -> bool:
        name = self._guide.searcher.get("metric")
        if name is None:
            return True
        if name not in validation:
            raise RuntimeError(f"The searcher's metric {name!r} is not among {sorted(validation)}")
        sign = 1 if self._guide.searcher["smaller_is_better"] else -1
        best = self._core.train.get_experiment_best_validation()
        return bool(sign * validation[name] < (math.inf if best is None else sign * best))

    def _save(self) -> None:
        if not self._is_saved:
            _state.save(self._context, self._steps, self._batches, self._validation)
            self._is_saved = True
