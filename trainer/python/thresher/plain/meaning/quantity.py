"""One thing that a script measures again and again."""

from __future__ import annotations

import enum
import itertools
import math
from dataclasses import dataclass

from thresher.plain.reading import VALIDATION, Label, Number, Reading

# What a script prints and logs of one result comes within this time.
SETTLE_SECONDS = 0.1


@dataclass
class Point:
    number: Number
    reading: Reading
    # Among all of the run's readings.
    order: int
    step: int | None = None
    epoch: float | None = None
    # What the script had last said elsewhere. It bounds the point's length, and is not its place on an axis.
    near_step: int | None = None
    near_epoch: float | None = None
    fold: int | None = None
    # How many lines about training had come before it.
    trained: int = 0
    # How many passes over the data were over, if its line tells.
    passes: int | None = None
    is_mid_pass: bool = False
    # The script has measured the step of the point before it again.
    replaces: bool = False
    # It stands for the whole run.
    is_summary: bool = False

    @property
    def value(self) -> float:
        return self.number.value

    @property
    def time(self) -> float:
        return self.reading.time

    @property
    def is_validation(self) -> bool:
        return self.number.label.phase == VALIDATION

    def equals(self, other: Point) -> bool:
        return self.value == other.value or (math.isnan(self.value) and math.isnan(other.value))

    def agrees_with(self, other: Point) -> bool:
        """As far as they were rounded."""
        return self.equals(other) or abs(self.value - other.value) <= self._rounding() + other._rounding()

    def _rounding(self) -> float:
        if not math.isfinite(self.value):
            return 0
        digits, _, exponent = (self.number.digits or repr(self.value)).lower().partition("e")
        decimals = len(digits.partition(".")[2])
        half = 0.5 * 10.0 ** (max(-300, min(300, int(exponent or 0))) - decimals)
        # Python itself prints an exact 0.5 so, and event files hold 32 bits.
        is_rounded = decimals > 1 and bool(self.number.digits or decimals > 2)
        return (half if is_rounded else min(half, 0.002 * abs(self.value))) + 1e-7 * abs(self.value)


class Kind(enum.IntEnum):
    """From the least telling to the most."""

    BATCH = enum.auto()
    TRAINING_AVERAGE = enum.auto()
    # What a progress line or bar has shown of a validation.
    GLIMPSE = enum.auto()
    RESULT = enum.auto()


class Quantity:
    def __init__(self, label: Label, full_name: str, is_spare: bool) -> None:
        self.label = label
        # No other quantity of the run has it, and each trial gives the same.
        self.full_name = full_name
        # It is one way to sum up others, and gets a curve only where the user may have to choose.
        self.is_spare = is_spare
        self.kind = Kind.RESULT
        # It has turned out to be several quantities, which now stand by themselves.
        self.is_mixed = False
        self.is_staged = False
        # Its line has come right after a pass over validation data.
        self.sums_up_validation = False
        self.is_within_epoch = False
        # The newest of `count`.
        self.points: list[Point] = []
        self.count = 0
        # How many of its points the other has too, or -1, and where the last of them stood.
        self._compared: dict[Quantity, tuple[int, int]] = {}

    def add(self, point: Point) -> None:
        if self.points and not point.replaces and point.epoch is not None:
            self.is_within_epoch |= point.epoch == self.points[-1].epoch
        self.is_within_epoch |= point.is_mid_pass and self.kind is Kind.BATCH
        self.points.append(point)
        self.count += 1

    def since(self, count: int) -> list[Point]:
        """The points after the first `count`, as far as they are kept."""
        return self.points[max(0, len(self.points) - (self.count - count)) :]

    def forget_old(self, kept: int) -> None:
        if len(self.points) > 2 * kept:
            del self.points[:-kept]

    def repeats(self, other: Quantity) -> bool:
        """Whether its last point is one of a result's."""
        return other.kind > Kind.BATCH and any(map(self.points[-1].agrees_with, reversed(other.points)))

    def differs_from(self, other: Quantity, is_final: bool) -> bool:
        """False as long as it only says again what the other says, such as in a summary or a second log."""
        if self.is_staged and other.is_staged:
            return True
        checked, place = self._compared.get(other, (0, 0))
        for point in self.since(checked) if checked >= 0 else []:
            # The next is usually right after the last.
            places = itertools.chain(range(place, len(other.points)), reversed(range(min(place, len(other.points)))))
            found = next((index for index in places if point.agrees_with(other.points[index])), None)
            if found is None:
                # The other may be late with this one.
                if is_final or not checked or other.points[-1].time > point.time + SETTLE_SECONDS:
                    checked = -1
                break
            checked, place = checked + 1, found
        self._compared[other] = (checked, place)
        return checked < 0
