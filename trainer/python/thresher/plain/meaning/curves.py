"""Turns readings into reports: each quantity gets a curve of its own, and the objective also a length."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from thresher.plain.meaning.bearings import Bearings
from thresher.plain.meaning.census import Census
from thresher.plain.meaning.counters import Before
from thresher.plain.meaning.lengths import Lengths, counts_steps
from thresher.plain.meaning.naming import Curve, Naming
from thresher.plain.meaning.objective import Objective
from thresher.plain.meaning.places import Places
from thresher.plain.meaning.quantity import Point, Quantity
from thresher.plain.meaning.settings import Settings
from thresher.plain.reading import Reading


@dataclass
class Report:
    group: str
    step: int
    values: dict[str, float]
    # The objective's value, and how far the trial has come, if that is among the values.
    result: float = math.nan
    length: int | None = None
    # How far it has come if nothing follows, for a result from within an epoch.
    final_length: int = 0
    # How far it had come at the result before, where only this one shows that an epoch was over.
    length_before: int = 0
    time: float = 0.0
    # The step is the script's own, and no epoch or count.
    has_own_step: bool = False
    epoch: int | None = None
    replaces: bool = False
    reading: Reading | None = None
    # The reader's after this result, for a run that resumes from it.
    state: dict[str, Any] | None = None
    # False if it only tells how the run goes on: the script has stored its values, or they are not to be kept.
    is_to_store: bool = True


def _copy(state: dict[str, Any]) -> dict[str, Any]:
    return {name: dict(value) if isinstance(value, dict) else value for name, value in state.items()}


class Curves:
    """`given` has the hyperparameters and the parsed options by simplified name. `state` is a checkpoint's."""

    def __init__(self, info: dict[str, Any], given: dict[str, object], state: dict[str, Any] | None = None) -> None:
        # Each curve's last step, the length, and which sources count their epochs from 0.
        self.state = _copy(state or {"steps": {}, "length": 0, "from_0": {}})
        self.state.update(is_resumed=bool(state), passes_before=self.state["length"])

        by_steps = counts_steps(info["unit"], info["time_metric"])
        self.objective = Objective(info["config"]["searcher"]["metric"], self.state.get("objective", ""), by_steps)
        self.lengths = Lengths(info, self.state)
        self._settings = Settings(given, self.objective.is_wanted)
        self._bearings = Bearings(self.state["length"])
        last = self.state.setdefault("last", {})
        # A test is to see that a script counts from its start again, since it then trains for longer than it was told.
        before = Before({} if info.get("is_test") else dict(last), any(self.state["from_0"].values()))
        self._places = Places(self._bearings, self.objective.is_wanted, before)
        self._census = Census(
            self._settings, self._bearings, self._places, self.objective.is_wanted, info["full_length"]
        )
        self.naming = Naming(self.objective, self._settings, self.state, info["time_metric"])
        self._last_epochs: dict[str, int] = {}
        self._measured = 0

    @property
    def has_trained(self) -> bool:
        return self._settings.has_trained

    def snapshot(self) -> dict[str, Any]:
        return _copy(self.state)

    def take(self, readings: list[Reading]) -> None:
        self._bearings.foresee(readings)
        for reading in readings:
            if self._census.take(reading):
                self.lengths.note(
                    reading, self._bearings.epoch if reading.is_printed and reading.epoch is None else reading.epoch
                )
        self.naming.take(self._places.take_changed())

    def is_about_to_choose(self, now: float) -> bool:
        """Then all that the script has logged should be read first."""
        return self.objective.is_due(self._settings, self._bearings.training_lines, now)

    def reports(self, now: float, is_final: bool = False, is_whole: bool = False) -> list[Report]:
        """What has become sure since the last call. `is_whole` if the script has ended by itself."""
        if is_whole:
            self._places.finish()
            self.naming.take(self._places.take_changed())
        if not self.objective.chosen and (is_final or self.is_about_to_choose(now)):
            self.objective.choose(self._settings, is_final, is_whole)
        self.objective.watch_rivals(self._settings, is_final)
        due = [
            (point, quantity, curve)
            for quantity, curve in self.naming.curves_due(now, is_final)
            for point in curve.take_new(quantity)
        ]
        due.sort(key=lambda one: (one[0].order, one[1] is self.objective.chosen))
        reports: dict[tuple[int, str, int, bool], Report] = {}
        for point, quantity, curve in due:
            if (step := curve.step_of(point, quantity)) is not None:
                epoch = None if point.epoch is None else math.ceil(point.epoch)
                new = Report(curve.group, step, {}, time=point.time, epoch=epoch, reading=point.reading)
                new.has_own_step, new.replaces = curve.axis == "step", point.replaces
                self._fill(
                    reports.setdefault((point.order, curve.group, step, point.replaces), new), point, quantity, curve
                )
        return list(reports.values())

    def _fill(self, report: Report, point: Point, quantity: Quantity, curve: Curve) -> None:
        report.values[curve.name] = point.value
        first = self.state["last"].get(quantity.full_name, [repr(point.value)])[-1]
        self.state["last"][quantity.full_name] = [point.step, point.epoch, repr(point.value), first]
        # With both counters known, the epoch is a curve over the steps.
        if report.has_own_step and point.epoch is not None and report.step > self._last_epochs.get(curve.group, -1):
            if not self._last_epochs:
                self.naming.note_axis("epoch", "step")
            report.values["epoch"], self._last_epochs[curve.group] = point.epoch, report.step
        # A question has the curves of its choices reported again from their start.
        if quantity is self.objective.chosen and (point.order > self._measured or not self.objective.choices):
            self._measured = point.order
            self.state["objective"] = quantity.full_name
            report.result = point.value
            report.length, report.final_length, report.length_before = self.lengths.of(point, quantity)
            report.state = self.snapshot()
