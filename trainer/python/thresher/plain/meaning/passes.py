"""Tells results from what a script shows in the middle of a pass over its data."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Callable

from thresher.plain.meaning.quantity import Kind, Point
from thresher.plain.reading import VALIDATION, Number, Origin, Role


class Passes:
    """For the numbers at one place. `give` takes each point that counts, with its variant and kind."""

    def __init__(self, give: Callable[[str, Kind, Point], None], sums_up_training: bool) -> None:
        self._sums_up_training = sums_up_training
        self._give = give
        self._previous: Point | None = None
        self._given: Point | None = None
        self._open: list[Point] = []
        self._passes = 0
        # Its name has joined a line that was there before, and has stood in each since.
        self.is_carried_along = False
        self._comes_each_epoch: bool | None = None

    def add(self, point: Point) -> None:
        previous, self._previous = self._previous, point
        label, reading = point.number.label, point.reading
        if previous and self._starts_again(previous, point):
            self.close()
            self._passes += 1
        if reading.position:
            point.passes = self._passes + reading.position.is_last
            point.is_mid_pass = not reading.position.is_last
        is_validating = self._is_validating(point)
        if label.role is Role.BATCH:
            if not is_validating:
                self._give("batch", Kind.BATCH, point)
        elif is_validating or self._is_running_average(point):
            self._collect(previous, point)
        elif label.phase == VALIDATION and label.origin is Origin.PRINTED:
            self._add_validation(previous, point)
        elif label.origin is Origin.LOGGED and label.name.endswith("_step"):
            self._give("", Kind.BATCH, point)
        elif not (reading.is_redrawn and previous and previous.equals(point) and not self._ends_pass(previous, point)):
            is_of_a_batch = point.is_mid_pass or (reading.step is not None and label.origin is Origin.PRINTED)
            self._give("", Kind.BATCH if is_of_a_batch and label.phase != VALIDATION else Kind.RESULT, point)
            if self._sums_up_training and reading.position and (point.is_mid_pass or self._open):
                self._collect(previous, point)

    def close(self) -> None:
        """The pass is over."""
        points, self._open = self._open, []
        if not points:
            return
        last = dataclasses.replace(points[-1], is_mid_pass=False, passes=self._passes + 1)
        label, position = last.number.label, last.reading.position
        if len(points) > 1 or position or (last.step or 0) < (last.near_step or 0):
            last.step = None if label.phase == VALIDATION else last.step
        if self._is_running_average(last) and last.reading.is_running:
            self._give("", Kind.RESULT, last)
            return
        if label.role is Role.AVERAGE:
            self._give("", Kind.GLIMPSE if label.phase == VALIDATION else Kind.TRAINING_AVERAGE, last)
            return
        # Nothing says whether these were single batches or a running average.
        kind = Kind.TRAINING_AVERAGE if label.phase != VALIDATION else Kind.GLIMPSE if points[1:] else Kind.RESULT
        self._give("last", kind, last)
        mean = sum(point.value for point in points) / len(points)
        self._give("mean", kind, dataclasses.replace(last, number=Number(label, mean) if points[1:] else last.number))

    @staticmethod
    def _is_running_average(point: Point) -> bool:
        label, reading = point.number.label, point.reading
        is_average = label.role is Role.AVERAGE or (reading.is_running and label.phase != VALIDATION)
        return is_average and bool(reading.position)

    @staticmethod
    def _is_validating(point: Point) -> bool:
        reading = point.reading
        if not reading.is_validating or point.number.label.phase != VALIDATION:
            return False
        # A step that is not behind the training's own counts the whole run.
        is_own_count = reading.step is not None and point.trained > 0 and reading.step < (point.near_step or math.inf)
        return bool(reading.position) or is_own_count or point.number.label.role is not Role.VALUE

    def _starts_again(self, previous: Point, point: Point) -> bool:
        before, now = previous.reading, point.reading
        if before.position and now.position:
            has_ended = before.position.is_last and not now.is_redrawn
            return now.position.done < before.position.done or point.epoch != previous.epoch or has_ended
        if self._open and before.step is not None and now.step is not None:
            return now.step <= before.step
        return point.epoch != previous.epoch

    @staticmethod
    def _ends_pass(previous: Point, point: Point) -> bool:
        return point.epoch != previous.epoch and not point.is_mid_pass

    def _collect(self, previous: Point | None, point: Point) -> None:
        position = point.reading.position
        is_drawn_again = previous and point.reading.is_redrawn and previous.passes == point.passes
        if is_drawn_again and previous and previous.equals(point) and previous.reading.position == position:
            return
        self._open.append(point)
        # A bar may reach its end before it shows the last batch.
        if position and position.is_last and not point.reading.is_redrawn:
            self.close()

    def _add_validation(self, previous: Point | None, point: Point) -> None:
        """Scripts show their last validation on each line of the training that follows it."""
        reading, given = point.reading, self._given
        if not given and point.is_mid_pass and (point.value == 0 or not math.isfinite(point.value)):
            return
        is_shown_again = (
            previous is not None
            and previous.equals(point)
            and (
                self.is_carried_along
                or (reading.is_redrawn and (point.is_mid_pass or previous.is_mid_pass or point.epoch is None))
                or (
                    point.epoch is not None
                    and point.epoch == previous.epoch
                    and (reading.step is None or point.is_mid_pass)
                )
            )
        )
        is_new_epoch = previous is not None and point.epoch != previous.epoch
        if is_shown_again:
            # A model that has stopped learning gives the same value in each epoch.
            if is_new_epoch and previous and given and self._comes_each_epoch and given.epoch != previous.epoch:
                self._given = dataclasses.replace(previous, is_mid_pass=False, order=point.order)
                self._give("", Kind.GLIMPSE, self._given)
            return
        is_of_the_epoch_before = point.is_mid_pass and (is_new_epoch or not previous) and (point.epoch or 0) >= 1
        if is_of_the_epoch_before and point.epoch and reading.position and reading.position.done <= 1:
            point = dataclasses.replace(point, epoch=point.epoch - 1, is_mid_pass=False)
        if given and given.epoch is not None and self._comes_each_epoch is None:
            self._comes_each_epoch = point.epoch == given.epoch + 1
        self._given = point
        self._give("", Kind.GLIMPSE if reading.is_redrawn else Kind.RESULT, point)
