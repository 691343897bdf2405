"""Sorts a run's numbers into quantities, by the place where each stood."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from thresher.plain.meaning.bearings import Bearings
from thresher.plain.meaning.places import Place, Places
from thresher.plain.meaning.quantity import SETTLE_SECONDS, Point
from thresher.plain.meaning.settings import Settings
from thresher.plain.reading import VALIDATION, Label, Number, Position, Reading, is_metric


def _extends(one: str, other: str) -> bool:
    return one != other and (one.endswith(other) or other.endswith(one))


class Census:
    """`length` is the config's."""

    def __init__(
        self,
        settings: Settings,
        bearings: Bearings,
        places: Places,
        is_wanted: Callable[[Label], bool],
        length: int,
    ) -> None:
        self._settings = settings
        self._bearings = bearings
        self._is_wanted = is_wanted
        self._length = length
        self._places = places
        self._recent: deque[Reading] = deque(maxlen=4)
        self._validating: list[Place] = []

        self._order = 0
        self._lone_step: int | None = None

    def take(self, reading: Reading) -> bool:
        """Whether it tells of training."""
        self._order += 1
        is_printed = reading.is_printed
        if is_printed and self._is_said_twice(reading):
            return False
        if is_printed:
            self._read_own_steps(reading)
            self._read_lone_position(reading)
        tells_of_training = self._settings.take(reading)
        if is_printed:
            self._bearings.take(reading, tells_of_training)
        if not reading.numbers:
            is_progress = (self._settings.has_trained or reading.step_total) and not reading.is_validating
            self._lone_step = reading.step if is_progress else None
            return False
        numbers = [number for number in reading.numbers if not self._settings.is_given(number)]
        places = [self._places.place_of(number.label, reading) for number in numbers]
        ended = [place for place in self._validating if place not in places] if is_printed and numbers else []
        for other in ended:
            other.passes.close()
        for number, place in zip(numbers, places):
            if place:
                self._add(place, number, reading, is_printed, ended)
        if is_printed and numbers:
            self._validating = [one for one in places if one and reading.is_validating]
            is_training = tells_of_training or any(is_metric(one.label.name) for one in numbers)
            self._bearings.training_lines += is_training and all(one.label.phase != VALIDATION for one in numbers)
        return tells_of_training or reading.epoch is None

    def _is_said_twice(self, reading: Reading) -> bool:
        """As by a script that both prints and logs each line. With a counter, the place would show that."""
        if not reading.numbers or reading.step is not None or reading.epoch is not None or reading.position:
            self._recent.clear()
            return False
        is_twice = any(
            reading.time - other.time < SETTLE_SECONDS
            and (other.source != reading.source or _extends(other.text, reading.text))
            and other.values == reading.values
            for other in self._recent
        )
        self._recent.extend([] if is_twice else [reading])
        return is_twice

    def _read_own_steps(self, reading: Reading) -> None:
        """`Val iter 50/50` counts the batches of a validation, where `Val iter 500/2000` counts training's."""
        step, total, trained = reading.step, reading.step_total, self._bearings.step
        if not reading.is_validating or step is None or not total or total in (self._bearings.step_total, self._length):
            return
        if self._bearings.training_lines and (step == total or trained is None or step < trained):
            reading.step, reading.step_total, reading.position = None, None, Position(step, total)

    def _read_lone_position(self, reading: Reading) -> None:
        """`[3/9]` beside the objective counts the whole run, where the config's length is 9."""
        position = reading.position
        is_alone = reading.step is None and reading.epoch is None and self._bearings.epoch is None
        if position and position.total == self._length and is_alone and not reading.is_validating:  # noqa: SIM102
            if not reading.is_running and any(self._is_wanted(number.label) for number in reading.numbers):
                reading.progress, reading.position = position.done, None

    def _add(self, place: Place, number: Number, reading: Reading, is_printed: bool, ended: list[Place]) -> None:
        bearings, last = self._bearings, place.last
        point = Point(number, reading, self._order, reading.step, reading.epoch, fold=reading.fold)
        point.trained = bearings.training_lines
        if is_printed:
            point.near_step, point.fold = bearings.step, bearings.fold
            if reading.epoch is None:
                point.epoch = bearings.epoch_of(reading, last.epoch if last else None)
            if reading.step is None and self._lone_step is not None and not reading.position:
                point.near_step = self._lone_step
            point.near_epoch = point.epoch
            if reading.step_total and reading.step is not None and point.epoch is not None:
                point.is_mid_pass = reading.step < reading.step_total and number.label.phase != VALIDATION
        else:
            point.near_epoch = bearings.epoch_at(reading.time)
        self._places.note_company(place, last, reading)
        place.last = point
        place.passes.add(point)
        if any(other.label.written == number.label.written for other in ended):
            for quantity in place.quantities:
                quantity.sums_up_validation = not reading.position and reading.step is None and not quantity.label.phase
