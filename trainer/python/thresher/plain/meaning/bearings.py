"""Keeps the epoch and the step that a script has last printed, for the lines that do not say."""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from thresher.plain.reading import Reading

# Two streams have no order within so short a time.
_UNORDERED_SECONDS = 0.03


class _Change(NamedTuple):
    time: float
    epoch: float
    source: object


class Bearings:
    """`resumed_length` is how far earlier runs have come."""

    def __init__(self, resumed_length: int) -> None:
        self.step: int | None = None
        self.step_total: int | None = None
        self._steps_before = 0
        self._step_epoch: float | None = None
        self.fold: int | None = None
        self.training_lines = 0
        self._changes: deque[_Change] = deque(maxlen=500)
        self._ahead: list[Reading] = []
        self._highest_first = resumed_length + 1
        self._doubted: float | None = None

    @property
    def epoch(self) -> float | None:
        return self._changes[-1].epoch if self._changes else None

    def foresee(self, readings: list[Reading]) -> None:
        """Those that have come together, and are about to be taken."""
        self._ahead = [one for one in readings if one.epoch is not None and one.position][:50]

    def take(self, reading: Reading, tells_of_training: bool) -> None:
        self.fold = self.fold if reading.fold is None else reading.fold
        if reading.step is not None and tells_of_training and not reading.is_validating:
            epoch = self.epoch if reading.epoch is None else reading.epoch
            if self.step is not None and epoch != self._step_epoch and self._steps_before + reading.step <= self.step:
                # They start again in each epoch.
                self._steps_before = self._steps_before + self.step_total if self.step_total else self.step
            self.step, self.step_total, self._step_epoch = self._steps_before + reading.step, reading.step_total, epoch
        epoch = reading.epoch
        if epoch is None or (epoch == self.epoch and reading.source == self._changes[-1].source):
            return
        # By itself, `epoch: 9` may be a setting, or the epoch that was best.
        last = self._doubted if self.epoch is None else self.epoch
        if (
            tells_of_training
            or epoch <= 1
            or (epoch <= self._highest_first if last is None else 0 <= epoch - last <= 1)
        ):
            self._changes.append(_Change(reading.time, epoch, reading.source))
        else:
            self._doubted = epoch

    def epoch_at(self, time: float) -> float | None:
        return next((change.epoch for change in reversed(self._changes) if change.time <= time), None)

    def epoch_of(self, reading: Reading, last_epoch: float | None) -> float | None:
        """`last_epoch` is that of the last line like it."""
        if self._changes and self._changes[-1].source == reading.source:
            return self.epoch
        near = [
            one.epoch
            for one in self._ahead
            if one.source != reading.source and one.time < reading.time + _UNORDERED_SECONDS
        ]
        for change in reversed(self._changes):
            near.append(change.epoch)
            if change.time < reading.time - _UNORDERED_SECONDS or change.source == reading.source:
                break
        later = [epoch for epoch in near if epoch is not None and (last_epoch is None or epoch > last_epoch)]
        return min(later) if later else self.epoch
