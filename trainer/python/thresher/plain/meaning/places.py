"""Finds the place of each number among those that the run has had."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from thresher.plain.meaning.bearings import Bearings
from thresher.plain.meaning.counters import Before
from thresher.plain.meaning.passes import Passes
from thresher.plain.meaning.quantity import Kind, Point, Quantity
from thresher.plain.meaning.rounds import Rounds
from thresher.plain.reading import TRAINING, VALIDATION, Label, Origin, Reading, phase_of

# Beyond these, only what may be the objective is read. Free text can have a new shape on each line.
MOST_PLACES = 2000


class Place:
    def __init__(
        self,
        label: Label,
        is_wanted: bool,
        make: Callable[[Label, str, bool], Quantity],
        changed: dict[Place, None],
        before: Before,
    ) -> None:
        self._before = before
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
            self.rounds[variant] = Rounds(make, self._before)
        self.rounds[variant].add(kind, point)
        self._changed[self] = None


def _counters_in(label: Label) -> set[str]:
    return {name for name in label.shape if name.startswith("#")}


def _kind_of(label: Label) -> tuple[object, ...]:
    return label.origin, label.role, label.phase, _counters_in(label)


class Places:
    def __init__(self, bearings: Bearings, is_wanted: Callable[[Label], bool], before: Before) -> None:
        self._bearings = bearings
        self._is_wanted = is_wanted
        self._before = before
        self._places: dict[tuple[Label, int], Place] = {}
        self._by_name: dict[str, list[Place]] = {}
        # The labels that have been taken for another form of an older place's line.
        self._guests: dict[Label, Place] = {}
        self._full_names: Counter[str] = Counter()
        self._changed: dict[Place, None] = {}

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

    def note_company(self, place: Place, last: Point | None, reading: Reading) -> None:
        """A validation that has joined a training line for good is the last one, shown again."""
        if place.label.phase != VALIDATION or place.label.origin is not Origin.PRINTED:
            return
        if last:
            place.passes.is_carried_along &= last.trained == self._bearings.training_lines
            return
        others = [self._guests.get(number.label) for number in reading.numbers]
        place.passes.is_carried_along = any(other and other.label.phase != VALIDATION for other in others)

    def place_of(self, label: Label, reading: Reading) -> Place | None:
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

    def _new_place(self, label: Label, total: int) -> Place:
        place = self._places[label, total] = Place(
            label, self._is_wanted(label), self._make, self._changed, self._before
        )
        self._by_name.setdefault(label.name, []).append(place)
        return place

    def _goes_on_in(self, place: Place, label: Label, reading: Reading) -> bool:
        """A line may gain a field, or a remark such as `improved`. Two quantities would meet at one step."""
        own, last = place.label, place.last
        is_alike = _kind_of(own) == _kind_of(label)
        if (
            not last
            or not is_alike
            or label.origin is not Origin.PRINTED
            or self._guests.get(label, place) is not place
        ):
            return False
        is_extended = own.where == label.where and (own.shape <= label.shape or label.shape <= own.shape)
        epoch, is_later = self._epoch_of(reading), self._is_later(reading, last)
        if reading.position and last.reading.position:
            is_same_pass = reading.position.total == last.reading.position.total or bool(phase_of(label.written))
            return is_extended and (is_same_pass or (is_later and not self._has_come_back(place)))
        if _counters_in(label):
            return is_later and (is_extended or label.phase == VALIDATION)
        return is_extended and (is_later or epoch is None)

    def _epoch_of(self, reading: Reading) -> float | None:
        return self._bearings.epoch if reading.epoch is None else reading.epoch

    def _is_later(self, reading: Reading, last: Point) -> bool:
        return (self._epoch_of(reading) or 0, reading.step or 0) > (last.epoch or 0, last.reading.step or 0)

    def _has_come_back(self, place: Place) -> bool:
        return any(other.label == place.label for other in self._by_name[place.label.name] if other is not place)

    def _send_away_guest(self, place: Place, reading: Reading) -> None:
        """The place's own line has come again where another had taken its turn, so they are two."""
        last = place.last
        guest = last.number.label if last else place.label
        if not last or guest == place.label or reading.position:
            return
        epoch, is_later = self._epoch_of(reading), self._is_later(reading, last)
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
