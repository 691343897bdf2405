"""Joins what a script logs through wandb or mlflow with what it prints and writes, so that no curve has both."""

from __future__ import annotations

import bisect
import math
import re
from typing import Any

from thresher._backend import Backend
from thresher.plain.meaning.curves import Curves, Report
from thresher.plain.meaning.lengths import LOGGED
from thresher.plain.meaning.logged import LoggedResults, reading_of
from thresher.plain.meaning.objective import ANY
from thresher.plain.meaning.quantity import SETTLE_SECONDS
from thresher.plain.reading import Reading, canonical
from thresher.trackers.feed import OUTPUT, Claims, Lines, takes_logged

# How long a printed objective waits for a logged one: once the script has logged something else, and at most.
_AFTER_A_ROW_SECONDS = 1.0
_LONGEST_WAIT_SECONDS = 30.0
_MOST_ROWS = 20_000
_TOO_LATE = (
    "The script has logged {0} only after its printed values had become the objective. The logged ones are in the "
    "group {1}. To use those, set metrics.source: logged."
)


class Trackers:
    def __init__(self, backend: Backend, info: dict[str, Any], curves: Curves) -> None:
        self._backend = backend
        self._curves = curves
        self._scratch = info["scratch_path"]
        # Otherwise the trackers have groups of their own.
        self._takes_logged = takes_logged(info["config"], is_watched=True)
        self._events = Lines(self._scratch, "events")
        self._claims = Claims(self._scratch)
        self._results = LoggedResults(info, curves)
        self._reports: list[Report] = []
        # When the script had logged how many rows.
        self._rows: list[tuple[float, int]] = []
        self._logged_names: set[str] = set()
        self._logged_count = 0
        self._has_warned = False
        self.has_started = self.syncs_tensorboard = False
        if "rows" in curves.state:
            Lines(self._scratch, "resumed").add(curves.state["rows"])

    def read(self) -> list[Reading]:
        """Gives those that may hold the objective under a name that is spelt otherwise."""
        events = self._events.take()
        self._claims.refresh()
        if not self.has_started and any(owner != OUTPUT for owner in self._claims.claimants):
            self.has_started = self._takes_logged
        readings = []
        for kind, *fields in events:
            if kind == "row":
                readings += self._take_row(*fields)
            elif kind == "summary":
                self._results.take_summary(*fields)
            self.syncs_tensorboard |= kind == "tensorboard"
        return readings

    def is_own_line(self, reading: Reading) -> bool:
        """W&B prints a run's summary when it ends."""
        return self.has_started and reading.text.startswith("wandb:")

    def reports(self, now: float, is_final: bool, is_whole: bool) -> list[Report]:
        objective = self._curves.objective
        reports, self._reports = self._reports, []
        if is_whole and not objective.chosen and (summary := self._results.summary()):
            reports.append(summary)
        objective.is_held = self._awaits_logged(now)
        printed = self._curves.reports(now, is_final, is_whole)
        if not self._takes_logged:
            return printed
        return [*reports, *(part for report in printed for part in self._set_apart(report))]

    def state_at(self, time: float, state: dict[str, Any] | None) -> dict[str, Any] | None:
        """The reader's for a save of that time. `state` is that of its result, or of the last before it."""
        state = state if self._curves.objective.name else self._curves.snapshot()
        count = bisect.bisect(self._rows, (time + 0.005, math.inf))
        if not count:
            return state
        state = state or {"steps": {}, "length": 0, "from_0": {}}
        return {**state, "rows": max(self._rows[count - 1][1], state.get("rows", 0))}

    def _take_row(
        self, time: float, step: int, axis: str, rows: int, values: dict[str, float], replaces: bool
    ) -> list[Reading]:
        objective = self._curves.objective
        self._rows.append((time, rows))
        if len(self._rows) > _MOST_ROWS:
            del self._rows[: _MOST_ROWS // 2]
        reading = reading_of(time, step, axis, values)
        self._reports.append(self._results.progress_of(reading, step, axis, values))
        if not self._results.has_result(values):
            if objective.is_logged or not objective.name:
                return []
            alike = reading_of(time, step, axis, values)
            alike.numbers = [one for one in alike.numbers if objective.name == ANY or objective.is_wanted(one.label)]
            return [alike] if alike.numbers else []
        if not objective.chosen:
            self._curves.state["rows"] = rows
            self._reports.append(self._results.result_of(reading, step, axis, values, replaces))
        elif objective.name in values:
            group = next(owner for owner in self._claims.claimants if owner != OUTPUT).partition(" ")[0]
            self._reports.append(Report(group, step, {objective.name: values[objective.name]}, time=time))
            if not self._has_warned:
                self._has_warned = True
                self._backend.request("alert", text=_TOO_LATE.format(objective.name, group))
        return []

    def _awaits_logged(self, now: float) -> bool:
        objective = self._curves.objective
        times = [one.points[0].time for one in objective.candidates if one.points]
        is_settled = objective.chosen or objective.name == ANY or "objective" in self._curves.state
        if not self.has_started or is_settled or self.syncs_tensorboard or not times:
            return False
        index = bisect.bisect(self._rows, (min(times) - SETTLE_SECONDS, 0))
        has_gone_on = index < len(self._rows) and now - self._rows[index][0] > _AFTER_A_ROW_SECONDS
        return not has_gone_on and now - min(times) < _LONGEST_WAIT_SECONDS

    def _is_logged(self, name: str) -> bool:
        if self._logged_count != len(self._claims.logged):
            self._logged_count = len(self._claims.logged)
            self._logged_names = {canonical(one) for one in self._claims.logged}
        return canonical(re.sub(r" \(.*\)$", "", name)) in self._logged_names

    def _set_apart(self, report: Report) -> list[Report]:
        """A curve that began before the tracker goes on. Of later ones, those that are logged too are dropped."""
        objective, owners = self._curves.objective, self._claims.owners
        leading = {objective.name, *(one.full_name for one in objective.choices)}
        reading = report.reading
        is_synced = self.syncs_tensorboard and reading and "tfevents" in str(reading.source)
        if (is_synced or not self.has_started) and (new := [name for name in report.values if name not in owners]):
            self._claims.claim(new, OUTPUT)
        if objective.is_logged:
            report.has_own_step, report.epoch = False, None
        own = {name: one for name, one in report.values.items() if name in leading or owners.get(name) == OUTPUT}
        if len(own) == len(report.values):
            return [report]
        rest = {name: one for name, one in report.values.items() if name not in own and not self._is_logged(name)}
        is_from_tracker = reading and reading.source == LOGGED
        report.values, report.is_to_store = own, bool(own)
        aside = Report(OUTPUT, report.step, rest, time=report.time, replaces=report.replaces, reading=reading)
        return [report, aside] if rest and not is_from_tracker else [report]

    def own_axes(self, axes: dict[str, str]) -> dict[str, str]:
        """An axis is known by the name alone, so a printed curve must not change that of a logged one."""
        objective, owners = self._curves.objective.name, self._claims.owners if self._takes_logged else {}
        return {name: axis for name, axis in axes.items() if name == objective or owners.get(name, OUTPUT) == OUTPUT}
