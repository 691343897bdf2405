"""Tells which of a script's results a saved file belongs to."""

from __future__ import annotations

import copy
import time
from collections import deque
from dataclasses import dataclass
from typing import Any

# A line is read a moment after it was written, and a file's time comes from a coarse clock.
_LAG_SECONDS = 0.005


@dataclass
class Result:
    time: float
    step: int
    # The reader's, for a run that resumes from here.
    state: dict[str, Any]


class Timeline:
    """A script saves right after it gives its result, or saves first, validates, and then gives it."""

    def __init__(self) -> None:
        self._began = time.time()
        self.saves_first = False
        self.results: deque[Result] = deque(maxlen=1000)

    def add(self, step: int, state: dict[str, Any]) -> None:
        self.results.append(Result(time.time(), step, copy.deepcopy(state)))

    def result_for(self, saved: float) -> Result | None:
        """None if that is still to come."""
        before = [result for result in self.results if result.time <= saved + _LAG_SECONDS]
        following = self.results[len(before)] if len(before) < len(self.results) else None
        if not before:
            self.saves_first = True
            return following
        earlier = before[-2].time if len(before) > 1 else self._began
        interval = following.time - before[-1].time if following else before[-1].time - earlier
        is_late = saved - before[-1].time > interval * (0.1 if self.saves_first else 0.5)
        return following if is_late else before[-1]
