"""Sorts a run's numbers into quantities, by the place where each stood."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from thresher.plain.meaning.bearings import Bearings
from thresher.plain.meaning.passes import Passes
from thresher.plain.meaning.quantity import Kind, Point, Quantity
from thresher.plain.meaning.rounds import Rounds
from thresher.plain.meaning.settings import Settings
from thresher.plain.reading import TRAINING, VALIDATION, Label, Number, Origin, Reading, phase_of

# Beyond these, only what may be the objective is read. Free text can have a new shape on each line.
MOST_PLACES = 2000


class _Place:
    def __init__(
        self, label: Label, is_wanted: bool, make: Callable[[Label, str, bool], Quantity], changed: dict[_Place, None]
    ) -> None:
        self.label = label
        self.quantities: list[Quantity] = []
        self.passes = Passes(self._give, sums_up_training=is_wanted and "loss" not in label.name.lower())
        self.last: Point | None = None
        self.rounds: dict[str, Rounds] = {}
        self._make = make
        self._changed = changed

    def _give(self, variant: str, kind: Kind, point: Point) -> None:
        def make(own: str, is_spare: bool) -> Quantity:
            name = ", ".join(filter(None, (variant, own)))
            self.quantities.append(
                self._make(
                    self.label, name, is_spare or variant == "mean" or (kind is Kind.TRAINING_AVERAGE and bool(variant))
                )
            )
            return self.quantities[-1]

        if variant not in self.rounds:
            self.rounds[variant] = Rounds(make)
        self.rounds[variant].add(kind, point)
        self._changed[self] = None


def _counters_in(label: Label) -> set[str]:
    return {name for name in label.shape if name.startswith("#")}


class Census:
    """`length` is the config's, in the unit that `counts_steps` tells."""

    def __init__(
        self,
        settings: Settings,
        bearings: Bearings,
        is_wanted: Callable[[Label], bool],
        length: int,
        counts_steps: bool,
    ) -> None:
        self._settings = settings
        self._bearings = bearings
        self._is_wanted = is_wanted
        self._length = length
        self._counts_steps = counts_steps
        self._places: dict[tuple[Label, int], _Place] = {}
        self._by_name: dict[str, list[_Place]] = {}
        # The labels that have been taken for another form of an older place's line.
        self._guests: dict[Label, _Place] = {}
        self._full_names: Counter[str] = Counter()
        self._validating: list[_Place] = []
        self._changed: dict[_Place, None] = {}
        self._order = 0
        self._lone_step: int | None = None
        self._has_lone_epochs = False

    def take(self, reading: Reading) -> bool:
        """Whether it tells of training."""
        self._order += 1
        is_printed = not isinstance(reading.source, str)
        if is_printed:
            self._read_lone_position(reading)
        tells_of_training = self._settings.take(reading)
        if is_printed:
            self._bearings.take(reading, tells_of_training)
        if not reading.numbers:
            self._lone_step = reading.step if self._settings.has_trained or reading.step_total else None
            return False
        numbers = [number for number in reading.numbers if not self._settings.is_given(number)]
        places = [self._place_of(number.label, reading) for number in numbers]
        ended = [place for place in self._validating if place not in places] if is_printed and numbers else []
        for other in ended:
            other.passes.close()
        for number, place in zip(numbers, places):
            if place:
                self._add(place, number, reading, is_printed, ended)
        if is_printed and numbers:
            self._validating = [one for one in places if one and reading.is_validating]
            self._bearings.training_lines += tells_of_training and all(one.label.phase != VALIDATION for one in numbers)
        return tells_of_training or reading.epoch is None

    def finish(self) -> None:
        """The script has ended by itself, so its last pass is whole."""
        for place in list(self._places.values()):
            place.passes.close()
            for rounds in list(place.rounds.values()):
                rounds.finish()
            self._changed[place] = None

    def take_changed(self) -> list[Quantity]:
        changed = list(self._changed)
        self._changed.clear()
        return [quantity for place in changed for quantity in place.quantities if quantity.points]

    def _read_lone_position(self, reading: Reading) -> None:
        """`[3/9]` counts the whole run where the config's length is 9."""
        position = reading.position
        if not position or position.total != self._length or reading.is_validating or reading.step is not None:
            return
        if self._counts_steps:
            reading.step, reading.position = position.done, None
        elif reading.epoch is None and (self._bearings.epoch is None or self._has_lone_epochs):
            reading.epoch, reading.position, self._has_lone_epochs = position.done, None, True

    def _add(self, place: _Place, number: Number, reading: Reading, is_printed: bool, ended: list[_Place]) -> None:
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
        place.last = point
        place.passes.add(point)
        if any(other.label.written == number.label.written for other in ended):
            for quantity in place.quantities:
                quantity.sums_up_validation = not reading.position and reading.step is None and not quantity.label.phase
        self._note_company(place, last, reading)

    def _note_company(self, place: _Place, last: Point | None, reading: Reading) -> None:
        """A validation that has joined a training line for good is the last one, shown again."""
        if place.label.phase != VALIDATION or place.label.origin is not Origin.PRINTED:
            return
        if last:
            place.passes.is_carried_along &= last.trained == self._bearings.training_lines
            return
        others = [self._guests.get(number.label) for number in reading.numbers]
        place.passes.is_carried_along = any(other and other.label.phase != VALIDATION for other in others)

    def _place_of(self, label: Label, reading: Reading) -> _Place | None:
        # Training and validation may have one line, and differ only in the number of their batches.
        total = reading.position.total if reading.position and not phase_of(label.written) else 0
        place = self._places.get((label, total))
        if place:
            self._send_away_guest(place, reading)
            return place
        like = self._by_name.get(label.name, [])
        place = next((one for one in like[:8] if self._goes_on_in(one, label, reading)), None)
        if place:
            self._guests[label] = place
            return place
        if len(self._places) >= MOST_PLACES and not (self._is_wanted(label) and len(like) < MOST_PLACES):
            return None
        return self._new_place(label, total)

    def _new_place(self, label: Label, total: int) -> _Place:
        place = self._places[label, total] = _Place(label, self._is_wanted(label), self._make, self._changed)
        self._by_name.setdefault(label.name, []).append(place)
        return place

    def _goes_on_in(self, place: _Place, label: Label, reading: Reading) -> bool:
        """A line may gain a field, or a remark such as `improved`. Two quantities would meet at one step."""
        own, last = place.label, place.last
        is_alike = (own.origin, own.role, own.phase, _counters_in(own)) == (
            *(label.origin, label.role, label.phase),
            _counters_in(label),
        )
        if (
            not last
            or not is_alike
            or label.origin is not Origin.PRINTED
            or self._guests.get(label, place) is not place
        ):
            return False
        is_extended = own.where == label.where and (own.shape <= label.shape or label.shape <= own.shape)
        epoch = self._bearings.epoch if reading.epoch is None else reading.epoch
        is_later = (epoch or 0, reading.step or 0) > (last.epoch or 0, last.reading.step or 0)
        if reading.position and last.reading.position:
            is_same_pass = reading.position.total == last.reading.position.total or bool(phase_of(label.written))
            return is_extended and (is_same_pass or (is_later and not self._has_come_back(place)))
        if _counters_in(label):
            return is_later and (is_extended or label.phase == VALIDATION)
        return is_extended and (is_later or epoch is None)

    def _has_come_back(self, place: _Place) -> bool:
        return any(other.label == place.label for other in self._by_name[place.label.name] if other is not place)

    def _send_away_guest(self, place: _Place, reading: Reading) -> None:
        """The place's own line has come again where another had taken its turn, so they are two."""
        last = place.last
        guest = last.number.label if last else place.label
        if not last or guest == place.label or reading.position:
            return
        epoch = self._bearings.epoch if reading.epoch is None else reading.epoch
        is_later = (epoch or 0, reading.step or 0) > (last.epoch or 0, last.reading.step or 0)
        adds_validation = all(
            phase_of(name) == VALIDATION or "best" in name for name in guest.shape ^ place.label.shape
        )
        if is_later or (epoch is None and reading.step is None and adds_validation):
            return
        del self._guests[guest]
        own = self._new_place(guest, 0)
        own.last = last
        own.passes.add(last)
        for quantity in place.quantities:
            quantity.points = [point for point in quantity.points if point is not last]

    def _make(self, label: Label, variant: str, is_spare: bool) -> Quantity:
        counters = " ".join(sorted(name[1:] for name in _counters_in(label) - {"#position"}))
        phase = "train" if label.phase == TRAINING and not phase_of(label.name) else ""
        where = label.where or phase or counters or ("progress" if _counters_in(label) else "printed")
        name = f"{label.name} ({', '.join(filter(None, (where, variant)))}"
        self._full_names[name] += 1
        ordinal = f" {self._full_names[name]}" if self._full_names[name] > 1 else ""
        return Quantity(label, f"{name}{ordinal})", is_spare)
