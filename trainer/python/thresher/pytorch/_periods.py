from __future__ import annotations

import math
from collections.abc import Container
from typing import Any


class TrainUnit:
    """A length, or a period: every so many, where 0 is never, or at each of a list."""

    def __init__(self, value: int | Container[int]) -> None:
        if isinstance(value, int) and value < 0:
            raise ValueError(f"A length or period cannot be {value}")
        self.value = value

    def batches_each(self, batches_per_epoch: int) -> int:
        return 1

    def in_batches(self, batches_per_epoch: int) -> int:
        if not isinstance(self.value, int):
            raise TypeError(f"A length is a number, not {self.value!r}")
        return self.value * self.batches_each(batches_per_epoch)

    def is_due(self, batches: int, batches_per_epoch: int) -> bool:
        units, rest = divmod(batches, self.batches_each(batches_per_epoch))
        return not rest and (
            bool(self.value and units % self.value == 0) if isinstance(self.value, int) else units in self.value
        )


class Batch(TrainUnit):
    pass


class Epoch(TrainUnit):
    def batches_each(self, batches_per_epoch: int) -> int:
        return batches_per_epoch


def from_config(length: Any, batch_size: int | None) -> TrainUnit:
    unit, count = next(iter(length.items())) if isinstance(length, dict) else ("batches", length or 0)
    if unit == "records" and count and not batch_size:
        raise ValueError("A length in records needs the hyperparameter global_batch_size")
    return (
        Epoch(count)
        if unit == "epochs"
        else Batch(math.ceil(count / (batch_size or 1)) if unit == "records" else count)
    )
