"""Stores what a run of `thresher.track()` logs, so that no curve also has what the script prints."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from thresher._backend import SupervisorBackend
from thresher._values import split_metrics
from thresher.plain.reading import TRAINING, VALIDATION, phase_of
from thresher.trackers.channel import Channel
from thresher.trackers.feed import COUNT, STEP
from thresher.trackers.recorder import Recorder

_OWNER = "track"


class _ClaimingBackend(SupervisorBackend):
    """It does not attach, since nothing here would heed a request to leave."""

    def __init__(self, recorder: Recorder | None) -> None:
        super().__init__(os.environ["THRESHER_SOCKET"], attaches=False)
        self._recorder = recorder
        self._claimed: set[str] = set()

    def report(self, group: str, step: int, numbers: dict[str, float]) -> None:
        if self._recorder and not self._claimed.issuperset(numbers):
            self._claimed.update(numbers)
            with self._recorder.guard():
                self._recorder.claims.claim(numbers, f"{_OWNER} run")
        super().report(group, step, numbers)


class Points:
    def __init__(self, info: dict[str, Any], is_own: bool) -> None:
        """Unless the run `is_own` to this process, only the first rank's points count."""
        self._is_own = is_own
        # Only the first rank has one.
        self._recorder = Recorder.current()
        self._channel: Channel | None = None
        self._metric, self._time_metric = info["config"]["searcher"]["metric"], info["time_metric"]
        self.backend = _ClaimingBackend(self._recorder)

    def add(self, step: int, is_own_step: bool, metrics: Mapping[str, Any]) -> None:
        numbers, others = split_metrics(metrics)
        if not (recorder := self._recorder):
            if self._is_own:
                self._report(step, numbers)
            return
        with recorder.lock, recorder.guard():
            if others:
                self.backend.request("log", text=f"step {step}: {others}")
            if numbers and recorder.is_read:
                self._channel = self._channel or Channel(recorder, _OWNER, "run")
                self._channel.write(step, STEP if is_own_step else COUNT, numbers, numbers, step + 1)
            else:
                self._report(step, numbers)

    def _report(self, step: int, numbers: dict[str, float]) -> None:
        """Where no reader of a plain script does."""
        judged = (self._metric, self._time_metric) if self._metric in numbers else ()
        groups: dict[str, dict[str, float]] = {}
        for name, value in numbers.items():
            group = VALIDATION if name in judged or phase_of(name) == VALIDATION else TRAINING
            groups.setdefault(group, {})[name] = value
        for group, values in groups.items():
            self.backend.report(group, step, values)
