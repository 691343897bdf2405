"""Reads how far a trial has come from its objective's points."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from thresher.plain.meaning.quantity import Kind, Point, Quantity
from thresher.plain.reading import VALIDATION, Origin, Reading, simplified
from thresher.trackers.feed import ITERATION

# The source of what has come through wandb or mlflow.
LOGGED = "logged"


class Length(NamedTuple):
    so_far: int
    # If nothing follows, for a result from within an epoch.
    at_end: int
    # That of the result before, where only this one shows that an epoch was over.
    before: int = 0


def counts_steps(unit: str, time_metric: str) -> bool:
    return unit in ("batches", "records") or simplified(time_metric) in ("step", "steps", "batches")


def whole_epochs(epoch: float, before: float) -> int:
    """A trainer that drops an epoch's last batches ends it at 0.99."""
    is_an_end = epoch % 1 >= 0.85 and epoch - before >= 0.85
    return math.ceil(epoch) if is_an_end else int(epoch + 0.005)


def _counter_kind(reading: Reading) -> str:
    """The keys of `from_0`, which checkpoints hold."""
    if reading.is_printed:
        return "output"
    if reading.source == LOGGED:
        return LOGGED
    return "EventFile" if "tfevents" in str(reading.source) else "TableFile"


class Lengths:
    """`state` is what a resumed run goes on from."""

    def __init__(self, info: dict[str, Any], state: dict[str, Any]) -> None:
        self._state = state
        self._full = info["full_length"]
        self._time_metric = info["time_metric"]
        self._counts_steps = counts_steps(info["unit"], info["time_metric"])
        self._every = (info["config"].get("metrics") or {}).get("result_every")
        self._every = 1 if self._time_metric == ITERATION else self._every
        self._previous: Point | None = None
        self._has_training_epoch: set[str] = set()
        self._lengths: set[int] = set()
        self._lines: list[str] = []
        self._is_counted = self._is_dense = self._is_bounded = self._is_summed_up = False
        # Something says that its results are not one for each unit.
        self._has_other_count = self._has_fallen = False
        self._ends_in_9 = False

    @property
    def leeway(self) -> int:
        """An epoch 0 may also be a validation before any training. Lengths are then one too high."""
        return int(any(self._state["from_0"].values()) or self._is_bounded)

    def note(self, reading: Reading, epoch: float | None) -> None:
        """Of each reading that tells of training, to learn whether its source counts epochs from 0."""
        if epoch is None:
            return
        kind, from_0 = _counter_kind(reading), self._state["from_0"]
        is_training = reading.epoch is not None and any(
            number.label.phase != VALIDATION and "loss" in number.label.name.lower() for number in reading.numbers
        )
        if is_training and epoch == 1 and kind not in self._has_training_epoch and not self._state["is_resumed"]:
            # Only validation has had an epoch 0, which was before any training.
            from_0.pop(kind, None)
        self._has_training_epoch |= {kind} if is_training else set()
        from_0[kind] = from_0.get(kind, epoch == 0) and epoch % 1 == 0

    def of(self, point: Point, quantity: Quantity) -> Length:
        self._state["results"] = self._state.get("results", self._state["length"]) + (not point.replaces)
        self._lines = [*self._lines[:2], point.reading.text.strip()[:300]]
        length = self._read(point, quantity)
        before, previous = self._state["length"], self._previous
        if previous and length.so_far < before:
            # The first of several in an epoch was taken for its end. Any other fall shows a misreading.
            self._has_fallen |= length.at_end < before
            length = Length(before, max(before, length.at_end))
        elif previous and quantity.is_within_epoch and before < length.so_far < length.at_end:
            length = length._replace(before=length.so_far)
        self._is_summed_up = point.is_summary
        self._previous, self._state["length"] = point, length.so_far
        self._lengths |= {length.so_far} if len(self._lengths) < 2 else set()
        return length

    def doubt_at_overrun(self) -> dict[str, Any] | None:
        """A count that something speaks against must not end a script."""
        is_doubtful = self._has_fallen or (self._is_counted and self._has_other_count)
        return self._question(has_ended=False) if is_doubtful else None

    def doubt_at_end(self, was_given_length: bool) -> dict[str, Any] | None:
        """For a script that has ended by itself."""
        count = self._state.get("results", 0)
        is_stuck = len(self._lengths) == 1 and count > 2 and self._state["length"] + 1 < self._full
        is_stuck |= count == 1 < self._full - 1 and self._state["length"] > 1 and not self._is_summed_up
        is_stuck |= self._has_fallen
        if self._every or not (self._is_counted or is_stuck):
            return None
        agrees = self._full <= count <= self._full + 1 and not is_stuck
        has_evidence = was_given_length or self._has_other_count or is_stuck
        return self._question(has_ended=True) if has_evidence and not agrees else None

    def _question(self, has_ended: bool) -> dict[str, Any]:
        count = self._state["results"]
        choices = {*([self._full / count] if has_ended else []), 1}
        return {
            "kind": "length",
            "results": count,
            "length": self._full,
            "has_ended": has_ended,
            "lines": self._lines,
            # With fewer results it may just have stopped early, if other trials have had them all.
            "only_first": count < self._full,
            "choices": [{"every": every} for every in sorted(choices, key=lambda every: every == 1)],
        }

    def _read(self, point: Point, quantity: Quantity) -> Length:
        reading, count = point.reading, self._state["results"]
        own = reading.values.get(self._time_metric, math.nan) if self._time_metric else math.nan
        step = point.near_step if point.step is None else point.step
        if self._every or point.is_summary:
            length = self._full if point.is_summary else int(count * self._every + 1e-6)
        elif math.isfinite(own):
            length = int(own)
        elif step is not None and (self._counts_steps or (reading.step_total == self._full and point.epoch is None)):
            # Steps such as 199 and 399 are counted from 0.
            self._ends_in_9 = step % 10 == 9 and (self._ends_in_9 or not self._previous)
            length = step + self._ends_in_9
        elif reading.progress is not None and point.epoch is None:
            # A bar shows an epoch's result before or after it has counted that epoch.
            length = max(reading.progress, 0 if self._counts_steps or not reading.is_redrawn else count)
            self._has_fallen |= bool(self._previous and reading.progress < (self._previous.reading.progress or 0))
        elif point.epoch is not None and not self._counts_steps:
            return self._by_epoch(point, quantity)
        elif point.passes is not None and quantity.kind is not Kind.RESULT and not self._counts_steps:
            done = self._state["passes_before"] + point.passes
            return Length(done, done + point.is_mid_pass)
        else:
            return self._by_count(point, count)
        return Length(length, length)

    def _by_epoch(self, point: Point, quantity: Quantity) -> Length:
        assert point.epoch is not None
        before = self._previous.epoch or 0 if self._previous else self._state["length"]
        length = whole_epochs(point.epoch, before) + self._state["from_0"].get(_counter_kind(point.reading), False)
        reading = point.reading
        says_so = reading.position or reading.step_total
        is_of_a_batch = quantity.is_within_epoch or (
            quantity.kind is Kind.BATCH and quantity.label.origin is Origin.PRINTED
        )
        is_within = point.is_mid_pass or (is_of_a_batch and not (says_so and quantity.kind is Kind.BATCH))
        return Length(length - (is_within and point.epoch % 1 == 0), length)

    def _by_count(self, point: Point, count: int) -> Length:
        previous = self._previous
        if point.near_epoch is not None and not self._counts_steps:
            # The script names its epochs elsewhere, before or after their results.
            kind = LOGGED if point.reading.source == LOGGED else "output"
            named = int(point.near_epoch) + self._state["from_0"].get(kind, False)
            self._is_dense |= count > named + 1
            self._is_counted, self._is_bounded = False, True
            return Length(named - 1, named) if self._is_dense else Length(max(count, named), max(count, named))
        self._is_counted = True
        skips = previous and previous.step is not None and point.step not in (previous.step, previous.step + 1)
        self._has_other_count |= bool(skips) or point.epoch is not None
        return Length(count, count)
