"""Sends a plain script's reports to the supervisor, many at a time."""

from __future__ import annotations

import time
from typing import Any

from thresher._backend import SupervisorBackend
from thresher.plain.meaning.curves import Curves, Report
from thresher.plain.meaning.objective import ANY
from thresher.plain.trackers import Trackers

_MOST_LINES = 40
_MOST_MILLIS_AHEAD = 2000


class Reporter:
    """In a test, it also tells what was read from the first lines of each kind."""

    def __init__(self, backend: SupervisorBackend, curves: Curves, trackers: Trackers, is_test: bool) -> None:
        self._trackers = trackers
        self._backend = backend
        self._curves = curves
        self._is_test = is_test
        self._waiting: list[dict[str, Any]] = []
        self._lines: dict[object, dict[str, Any]] = {}
        self._kinds: list[object] = []
        self._told: object = None
        self._last_group = ""
        self._last_time = 0

    def record(self, report: Report) -> None:
        request = {"type": "metrics", "group": report.group, "step": report.step, "metrics": report.values}
        if report.is_to_store:
            request["time"] = self._time_of(report.group)
            self._waiting.append({**request, "replaces": True} if report.replaces else request)

    def introduce(self, reports: list[Report]) -> None:
        """To come before they are recorded."""
        if axes := self._trackers.own_axes(self._curves.naming.take_axes()):
            self._waiting.append({"type": "axes", "axes": axes})
        objective = self._curves.objective
        if objective.chosen and not objective.choices and self._told != (objective.chosen, objective.has_rivals):
            self._told = (objective.chosen, objective.has_rivals)
            self._waiting.append(
                {"type": "objective", "name": objective.chosen.full_name, "has_rivals": objective.has_rivals}
            )
        if self._is_test and sum(map(self._note_line, reports)):
            self._waiting.append({"type": "readings", "objective": self._objective(), "lines": [*self._lines.values()]})

    def request(self, kind: str, /, **fields: Any) -> dict[str, Any]:
        self.flush()
        return self._backend.request_all([{"type": kind, **fields}])[0]

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        self._backend.request_all(waiting)

    def _time_of(self, group: str) -> int:
        """Only their times relate steps to epochs, so those must keep the order of lines that are read in one go."""
        now = time.time_ns() // 1_000_000
        earliest = self._last_time + (group != self._last_group)
        self._last_group, self._last_time = group, min(max(now, earliest), now + _MOST_MILLIS_AHEAD)
        return self._last_time

    def _objective(self) -> str:
        objective = self._curves.objective
        return objective.chosen.label.name if objective.chosen and objective.name == ANY else objective.name

    def _note_line(self, report: Report) -> bool:
        reading, kind = report.reading, frozenset(report.values)
        has_room = len(self._lines) < _MOST_LINES or report.length is not None
        if not reading or not kind or not has_room or self._kinds.count(kind) >= 2:
            return False
        self._kinds.append(kind)
        line: dict[str, Any] = {
            "text": reading.text.strip()[:300],
            "values": {},
            "step": reading.step,
            "epoch": report.epoch,
        }
        values = self._lines.setdefault(reading, line)["values"]
        values.update({self._objective() if name == ANY else name: one for name, one in report.values.items()})
        values.pop("epoch", None)
        return True
