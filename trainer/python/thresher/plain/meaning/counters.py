"""Counts on where a script's own counters start again: in each epoch, or after a resume."""

from __future__ import annotations

import dataclasses
from typing import Any, NamedTuple

from thresher.plain.meaning.quantity import Point


class Before(NamedTuple):
    """What the runs before this one have left."""

    # By full name: the last step and epoch, and the last and the first value as text.
    last: dict[str, list[Any]]
    counts_from_0: bool


class RunCounters:
    """Turns a place's counters into those of the whole trial."""

    def __init__(self, last: list[Any] | None, counts_from_0: bool) -> None:
        self._resumed, self._counts_from_0 = last, counts_from_0
        self._previous: Point | None = None
        self._steps_before = self._steps_of_run = 0
        self._epochs_before = 0.0

    def of(self, point: Point) -> Point | None:
        """None for a validation of the weights that the run has resumed with."""
        previous = self._previous
        if self._resumed and not previous:
            step, epoch, value, first = self._resumed
            is_history = point.reading.may_be_history and value == first
            is_again = repr(point.value) == value and not point.trained and (point.is_validation or is_history)
            is_in_its_place = (point.step, point.epoch) == (step, epoch) != (None, None)
            is_later = (point.epoch or 0, point.step or 0) > (epoch or 0, step or 0)
            if is_again and not is_later and not (is_in_its_place and value == first):
                return None
            # With its first value again, the script has started over, or writes its history.
            if repr(point.value) != first or (value == first and not is_in_its_place):
                self._go_on_from(step, epoch, point, has_trained_since_first=value == first and point.trained > 0)
        if previous and previous.step is not None and point.step is not None and point.step <= previous.step:
            is_new_epoch = previous.epoch is not None and (point.epoch or 0) > previous.epoch
            is_new_pass = point.step < previous.step and point.epoch is None and point.fold == previous.fold
            if is_new_epoch or (is_new_pass and not point.is_validation and not point.reading.may_be_history):
                self._steps_of_run += point.reading.step_total or previous.step + (point.step == 0)
            elif point.step < previous.step:
                self._steps_of_run = 0
        self._previous, steps = point, self._steps_before + self._steps_of_run
        if not (steps or self._epochs_before):
            return point
        return dataclasses.replace(
            point,
            step=None if point.step is None else point.step + steps,
            epoch=None if point.epoch is None else point.epoch + self._epochs_before,
        )

    def _go_on_from(self, step: int | None, epoch: float | None, point: Point, has_trained_since_first: bool) -> None:
        """A script that loads only its weights counts from its start again."""
        has_new_epoch = False
        if epoch is not None and point.epoch is not None:
            is_first_again = point.epoch == epoch <= 1 and point.step is None and not point.is_mid_pass
            self._epochs_before = epoch + self._counts_from_0 if point.epoch < epoch or is_first_again else 0
            has_new_epoch = point.epoch + self._epochs_before > epoch
        if (
            step is not None
            and point.step is not None
            and point.step < step + (has_new_epoch or has_trained_since_first)
        ):
            self._steps_before = step + (point.step == 0 and not point.is_validation)
