"""Turns what a script has logged through a tracker into reports. Its names are exact, so nothing is guessed of them."""

from __future__ import annotations

from typing import Any

from thresher.plain.meaning.curves import Curves, Report
from thresher.plain.meaning.lengths import LOGGED
from thresher.plain.meaning.quantity import Point, Quantity
from thresher.plain.reading import TRAINING, VALIDATION, Label, Number, Origin, Reading, is_counter, is_validation
from thresher.trackers.feed import COUNT, EPOCH, ITERATION, STEP, shown_axis, summed_up
from thresher.trackers.wandb_definitions import Tally

_MOST_SHOWN = 12


def reading_of(time: float, step: int, axis: str, values: dict[str, float]) -> Reading:
    reading = Reading(", ".join(f"{name}={value:.6g}" for name, value in list(values.items())[:_MOST_SHOWN]))
    reading.time, reading.source = time, LOGGED
    for name, value in values.items():
        reading.add(name, value, Origin.LOGGED, "", LOGGED)
    if axis == STEP:
        reading.step = step
    elif axis == EPOCH and reading.epoch is None:
        reading.epoch = step
    return reading


class LoggedResults:
    """The script has stored all but its objective by itself. `curves` has the lengths, and the state to resume from."""

    def __init__(self, info: dict[str, Any], curves: Curves) -> None:
        searcher = info["config"]["searcher"]
        self._name: str = searcher["metric"]
        self._base, self._way = summed_up(self._name)
        if self._way == "best":
            self._way = "min" if searcher["smaller_is_better"] else "max"
        self._time_metric: str = info["time_metric"]
        self._curves = curves
        self._tally = Tally(curves.state.get("tally"))
        self._quantity = Quantity(Label(self._name, self._name, Origin.LOGGED), self._name, False)
        self._epoch: float | None = None
        self._time: float | None = None
        self._axis = ""
        self._last: Report | None = None
        self._summary: tuple[float, int, float] | None = None
        if "tally" in curves.state:
            curves.objective.give_way()

    def has_result(self, values: dict[str, float]) -> bool:
        return bool(self._name) and (self._name in values or self._base in values)

    def progress_of(self, reading: Reading, step: int, axis: str, values: dict[str, float]) -> Report:
        self._curves.lengths.note(reading, reading.epoch)
        self._epoch = self._epoch if reading.epoch is None else reading.epoch
        self._time = values.get(self._time_metric, self._time)
        shown = {name: value for name, value in values.items() if name != self._name and not is_counter(name)}
        group = VALIDATION if self.has_result(values) or any(map(is_validation, values)) else TRAINING
        report = Report(group, step, shown, time=reading.time, reading=reading, is_to_store=False)
        # A save has the step of its result, so steps of another kind say nothing of it.
        report.has_own_step = axis == STEP == (self._axis or STEP) or not self._name
        return report

    def result_of(self, reading: Reading, step: int, axis: str, values: dict[str, float], replaces: bool) -> Report:
        """After `progress_of` the same row."""
        self._summary = None
        self._tally.add(values[self._name if self._name in values else self._base], replaces)
        value = values[self._name] if self._name in values else self._tally.of(self._way)
        point = Point(Number(self._quantity.label, value), reading, 0, reading.step, reading.epoch, replaces=replaces)
        point.near_epoch = self._epoch
        return self._report(point, step, axis)

    def take_summary(self, time: float, step: int, value: float) -> None:
        self._summary = (time, step, value)

    def summary(self) -> Report | None:
        """As in a sweep, what the script has put into the summary last is its final result."""
        if not self._summary or (self._last and self._last.result == self._summary[2]):
            return None
        time, step, value = self._summary
        reading = reading_of(time, step, COUNT, {self._name: value})
        point = Point(Number(self._quantity.label, value), reading, 0, is_summary=self._time_metric != ITERATION)
        return self._report(point, self._last.step + 1 if self._last else step, self._axis or COUNT)

    def _report(self, point: Point, step: int, axis: str) -> Report:
        curves, reading = self._curves, point.reading
        curves.objective.give_way()
        if axis != self._axis:
            self._axis = axis
            curves.naming.note_axis(self._name, shown_axis(axis))
        if self._time is not None:
            reading.numbers.append(Number(Label(self._time_metric, self._time_metric, Origin.LOGGED), self._time))
        self._quantity.add(point)
        self._quantity.forget_old(2)
        report = self._last = Report(VALIDATION, step, {self._name: point.value}, point.value, time=reading.time)
        report.reading, report.replaces, report.has_own_step = reading, point.replaces, axis == STEP
        report.length, report.final_length, report.length_before = curves.lengths.of(point, self._quantity)
        curves.state["steps"][self._name], curves.state["tally"] = step, self._tally.state
        report.state = curves.snapshot()
        return report
