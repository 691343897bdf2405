"""Notices an objective that is the value of a single batch."""

from __future__ import annotations

import math

from thresher.plain.reading import is_validation, simplified

_LEAST_VALUES = 5


class NoiseWatch:
    def __init__(self, objective: str) -> None:
        self._may_be_noisy = not is_validation(objective)
        self._is_of_training = not {"loss", "train", "training"}.isdisjoint(simplified(objective).split("_"))
        self._count = 0
        self._last = self._lowest = self._highest = math.nan
        self._travel = 0.0

    def add(self, value: float, has_own_step: bool, is_within_epoch: bool) -> bool:
        """True once: when values that come with steps or several to an epoch have shown to jump up and down."""
        if not (
            self._may_be_noisy and math.isfinite(value) and (is_within_epoch or (has_own_step and self._is_of_training))
        ):
            return False
        if self._count:
            self._travel += abs(value - self._last)
        self._count, self._last = self._count + 1, value
        self._lowest, self._highest = min(value, self._lowest), max(value, self._highest)
        # A curve that falls and then rises again, as a validation's does, travels less than twice its range.
        is_noisy = self._count >= _LEAST_VALUES and self._travel > 1.9 * (self._highest - self._lowest)
        self._may_be_noisy = not is_noisy
        return is_noisy
