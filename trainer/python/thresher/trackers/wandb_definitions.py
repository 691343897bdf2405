"""What `define_metric` has said of each name: which other one is its step, and how it is summed up."""

from __future__ import annotations

import math
from typing import Any

from thresher.trackers.feed import Lines


class Tally:
    """Of a name's values. The last stands apart, since another may yet take its place."""

    def __init__(self, state: list[float] | None = None) -> None:
        self._count, self._sum, self._least, self._most, self._first, self._last = state or [0, 0, *[math.nan] * 4]

    @property
    def state(self) -> list[float]:
        return [self._count, self._sum, self._least, self._most, self._first, self._last]

    def add(self, value: float, replaces: bool) -> None:
        if not replaces and self._count:
            self._least, self._most, self._sum = self.of("min"), self.of("max"), self._sum + self._last
        self._count += not (replaces and self._count)
        self._first, self._last = value if self._count == 1 else self._first, value

    def of(self, way: str) -> float:
        if way in ("min", "max"):
            known = [one for one in (self._least if way == "min" else self._most, self._last) if not math.isnan(one)]
            return (min if way == "min" else max)(known, default=math.nan)
        return (
            (self._sum + self._last) / self._count if way == "mean" else self._first if way == "first" else self._last
        )


class Definitions:
    """`shared` passes them on to the run's later processes."""

    def __init__(self, shared: Lines | None) -> None:
        self.has_axes = self.has_summaries = False
        self._shared = shared
        self._given: dict[str, dict[str, Any]] = {}
        self._found: dict[str, dict[str, Any]] = {}
        self._tallies: dict[str, Tally] = {}
        self._has_news = False
        for name, definition in shared.take() if shared else []:
            self._set(name, definition)

    def define(
        self,
        name: str,
        step_metric: Any = None,
        step_sync: Any = None,
        hidden: Any = None,
        summary: str | None = None,
        goal: str | None = None,
        overwrite: bool | None = None,
        **_: Any,
    ) -> None:
        definition = {} if overwrite else dict(self._given.get(name, {}))
        if step_metric:
            definition["axis"] = str(getattr(step_metric, "name", step_metric))
        if summary:
            best = "max" if str(goal).startswith("max") else "min"
            ways = [best if way == "best" else way for way in summary.lower().split(",")]
            definition["ways"] = [way for way in ways if way in ("min", "max", "mean", "last", "first")]
        self._set(name, definition)
        if self._shared:
            self._shared.add([name, definition])

    def axis_of(self, name: str) -> str:
        """Empty for W&B's own step."""
        axis: str = self._of(name).get("axis", "")
        return "" if axis == "_step" else axis

    def note(self, numbers: dict[str, float], replaces: bool) -> None:
        for name, value in numbers.items():
            if self._of(name).get("ways"):
                self._tallies.setdefault(name, Tally()).add(value, replaces)
                self._has_news = True

    def summaries(self) -> dict[str, dict[str, float]]:
        ways = {name: self._of(name).get("ways", []) for name in self._tallies}
        return {name: {way: tally.of(way) for way in ways[name]} for name, tally in self._tallies.items()}

    def take_summaries(self) -> dict[str, dict[str, float]]:
        """None of them if nothing has changed since the last call."""
        has_news, self._has_news = self._has_news, False
        return self.summaries() if has_news else {}

    def _set(self, name: str, definition: dict[str, Any]) -> None:
        self._given[name] = definition
        self._found.clear()
        self.has_axes |= "axis" in definition
        self.has_summaries |= "ways" in definition

    def _of(self, name: str) -> dict[str, Any]:
        """A name's own definition goes before all globs, and a longer glob before a shorter."""
        if name not in self._found:
            globs = [one for one in self._given if one.endswith("*") and name.startswith(one[:-1])]
            self._found[name] = self._given.get(name if name in self._given else max(globs, key=len, default=""), {})
        return self._found[name]
