"""What the Trial loop and the callbacks share: where a trial's next result is due, under either protocol."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from thresher.core import Context, Unit


class Guide:
    """All ranks make the same calls. `records_per_batch` is needed only for lengths in records."""

    def __init__(self, core: Context, records_per_batch: int | None = None) -> None:
        self._core = core
        self._records_per_batch = records_per_batch
        self.config: dict[str, Any] = core.info.trial._config if core.info else {}
        self.searcher: dict[str, Any] = self.config.get("searcher", {})
        self.has_operations = bool(self.searcher.get("max_length") and not self.searcher.get("time_metric"))
        self._operations = core.searcher.operations() if self.has_operations else iter(())
        self._operation = next(self._operations, None)

    @property
    def is_done(self) -> bool:
        """For now: it is finished, cut, or waits for a promotion."""
        return self.has_operations and self._operation is None

    def target_in_batches(self, batches_per_epoch: float) -> int | None:
        if self._operation is None:
            return None
        unit, length = self._core.searcher.get_configured_units(), self._operation.length
        if unit is Unit.EPOCHS:
            # An epoch's length may be a mean, which floats miss by a hair, or infinite until the first one ends.
            return math.ceil(round(length * batches_per_epoch, 6)) if math.isfinite(batches_per_epoch) else None
        if unit is Unit.RECORDS and not self._records_per_batch:
            raise ValueError("A length in records needs the hyperparameter global_batch_size")
        return math.ceil(length / (self._records_per_batch or 1)) if unit is Unit.RECORDS else length

    def is_due(self, batches: int, batches_per_epoch: float) -> bool:
        target = self.target_in_batches(batches_per_epoch)
        return target is not None and batches >= target

    def report(self, group: str, batches: int, epochs: float, metrics: Mapping[str, Any]) -> None:
        """`batches` and `epochs` go with them, since a `time_metric` may name either."""
        if self._core.distributed.rank == 0 and metrics:
            known = {name: value for name, value in metrics.items() if value is not None}
            self._core.train.report_metrics(group, batches, {"batches": batches, "epochs": epochs, **known})

    def complete(self, batches: int, batches_per_epoch: float, metrics: Mapping[str, Any]) -> None:
        """Gives the searcher each result that is due by now. Save before this."""
        while self._operation and self.is_due(batches, batches_per_epoch):
            self.require_objective(metrics)
            if self._core.distributed.rank == 0:
                self._operation.report_completed(metrics[self.searcher["metric"]])
            self._operation = next(self._operations, None)

    def require_objective(self, metrics: Mapping[str, Any]) -> None:
        if self._core.distributed.rank == 0 and (name := self.searcher["metric"]) not in metrics:
            raise RuntimeError(f"The searcher's metric {name!r} is not among {sorted(metrics)}")

    def must_leave(self) -> bool:
        return self._core.preempt.should_preempt() or self.is_done


def batch_size_of(core: Context) -> int | None:
    size: int | None = core.info.trial.hparams.get("global_batch_size") if core.info else None
    return size
