"""Gives an objective's values to the searcher, and fetches its verdicts."""

from __future__ import annotations

import time
from typing import Any

from thresher._backend import Backend
from thresher._ring import PROGRESS_GROUP

# A verdict takes milliseconds, unless the agent is down.
_VERDICT_SECONDS = 10


class Progress:
    def __init__(self, backend: Backend, info: dict[str, Any]) -> None:
        self.values: dict[int, float] = {}
        self.was_told_to_stop = False
        self._backend = backend
        self._metric = info["config"]["searcher"]["metric"]
        self._time_metric = info["time_metric"]
        self._full_length = info["full_length"]
        self._length = 0
        self._next_rung = 0
        self._given_up_rung = 0

    def report(self, value: float, step: int) -> None:
        if not self.values:
            self._attach()
        self.values[step] = value
        numbers = {self._metric: value}
        # Step 0 is the end of the first epoch in a script that counts from there.
        length = step + (0 in self.values)
        # The full length would end the trial, and belongs to the value that the objective returns.
        if self._time_metric and length < self._full_length:
            numbers[self._time_metric] = length
            self._length = max(self._length, length)
        self._backend.report("validation", step, numbers)
        if self._full_length:
            self._backend.report(PROGRESS_GROUP, 0, {"progress": min(1, length / self._full_length)})

    def must_stop(self) -> bool:
        """At a rung, this waits for the verdict. An objective cannot resume, so it works on through a pause."""
        is_at_rung = self._length and self._length >= self._next_rung
        if self.was_told_to_stop or not (is_at_rung or self._backend.should_preempt()):
            return self.was_told_to_stop
        deadline = time.monotonic() + _VERDICT_SECONDS
        while (status := self._backend.request("status"))["stop"] in ("no", "pause"):
            self._next_rung = status["target"]
            if not 0 < self._next_rung <= self._length or self._next_rung == self._given_up_rung:
                return False
            if time.monotonic() > deadline:
                self._given_up_rung = self._next_rung
            time.sleep(0.002)
        self.was_told_to_stop = True
        return True

    def finish(self, value: float, others: dict[str, float]) -> None:
        """An objective that has come to its own end has done the full length, in however many steps."""
        last = next(reversed(self.values), None)
        replaces = last is not None and self.values[last] == value
        step = 0 if last is None else last if replaces else max(self.values) + 1
        metrics = {**others, self._metric: value}
        if self._time_metric and not self.was_told_to_stop:
            metrics[self._time_metric] = self._full_length
        self._attach()
        self._backend.request("metrics", group="validation", step=step, metrics=metrics, replaces=replaces)

    def _attach(self) -> None:
        """From now on, the supervisor asks before it ends the run."""
        self._backend.request("hello")
