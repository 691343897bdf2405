"""Follows the counters beside a place's numbers, which show when these are more than one quantity."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable

from thresher.plain.meaning.counters import Before, RunCounters
from thresher.plain.meaning.quantity import Kind, Point, Quantity
from thresher.plain.reading import Number, is_reward

_MOST_GROUPS = 1000
# Later ones are a part of the last.
_MOST_STAGES = 50


def _counter(point: Point) -> float | None:
    return point.epoch if point.step is None else point.step


def _mean_of(points: list[Point]) -> Point:
    mean = sum(point.value for point in points) / len(points)
    return dataclasses.replace(points[-1], number=Number(points[-1].number.label, mean), replaces=False)


def _uncounted(point: Point) -> Point:
    return dataclasses.replace(point, step=None, epoch=None, near_step=None, near_epoch=None, replaces=False)


class Rounds:
    """`make` gives a new quantity for a variant's name, and takes whether it is spare."""

    def __init__(self, make: Callable[[str, bool], Quantity], before: Before) -> None:
        self._make = make
        self._stages = [make("", False)]
        self._counters = RunCounters(before.last.get(self._stages[0].full_name), before.counts_from_0)
        self._all_stages: Quantity | None = None
        self._again: Quantity | None = None
        self._last: Point | None = None
        # It goes back and repeats an earlier value. If nothing follows, the script has loaded its best weights.
        self._suspect: Point | None = None
        # The points of each step or epoch, until it is clear whether they always come in several.
        self._groups: list[list[Point]] = []
        self._ways: dict[str, Quantity] = {}

    def add(self, kind: Kind, given: Point) -> None:
        last, main = self._last, self._stages[-1]
        main.kind = kind if not last else min(kind, main.kind)
        was_before_training = last and last.trained == 0 < given.trained
        if last and _counter(last) is None and given.reading.epoch is None and not was_before_training:
            # The script names each epoch after its result.
            given = dataclasses.replace(given, epoch=None)
        if not (point := self._counters.of(given)):
            return
        if suspect := self._suspect:
            self._suspect = None
            if last and self._has_fallen(last, point):
                self._take(kind, suspect)
        if self._last and self._may_be_reloaded(self._last, point):
            self._suspect = point if self._has_fallen(self._last, point) else None
        else:
            self._take(kind, point)

    def finish(self) -> None:
        """The script has ended by itself."""
        only = self._groups[0] if len(self._groups) == 1 else []
        has_own_epoch = bool(only) and only[0].step is None and only[0].reading.epoch is not None
        if self._are_several(only) and (has_own_epoch or (len(only) == 2 and only[0].epoch is not None)):
            self._split()
        self._close_group()
        if self._all_stages and self._stages[-1].points:
            mean = _uncounted(_mean_of([stage.points[-1] for stage in self._stages if stage.points]))
            mean.is_summary = True
            self._make("mean of stages", True).add(mean)

    def _take(self, kind: Kind, point: Point) -> None:
        last, self._last = self._last, point
        if last and (self._has_fallen(last, point) or point.fold != last.fold):
            self._begin_stage(kind)
        if last and self._groups and self._are_together(last, point):
            self._repeat(last, point)
        else:
            self._close_group()
            self._groups.append([point])
            del self._groups[: -2 * _MOST_GROUPS if len(self._groups) > 4 * _MOST_GROUPS else 0]
            self._stages[-1].add(point)
        if self._all_stages:
            self._all_stages.add(_uncounted(point))

    @staticmethod
    def _has_fallen(last: Point, point: Point) -> bool:
        counter, before = _counter(point), _counter(last)
        return counter is not None and before is not None and counter < before

    @staticmethod
    def _are_together(last: Point, point: Point) -> bool:
        """At one step or epoch, or else with no training between them."""
        if _counter(point) is not None:
            return _counter(point) == _counter(last)
        return point.is_validation and point.trained == last.trained > 0

    def _may_be_reloaded(self, last: Point, point: Point) -> bool:
        """A script's last act is often to load its best weights, and to validate those again."""
        is_again = self._has_fallen(last, point) or (
            _counter(point) is not None and self._are_together(last, point) and point.trained == last.trained
        )
        if not is_again or not point.is_validation or point.fold != last.fold or last.equals(point):
            return False
        is_usual = len(self._groups) < 2 or len(self._groups[-2]) > 1
        return not (is_usual and self._are_together(last, point)) and any(map(point.equals, self._stages[-1].points))

    def _begin_stage(self, kind: Kind) -> None:
        self._close_group()
        self._groups, self._ways = [], {}
        first = self._stages[0]
        if not self._all_stages:
            self._all_stages = self._make("all stages", True)
            for point in first.points:
                self._all_stages.add(_uncounted(point))
        if len(self._stages) < _MOST_STAGES:
            self._stages.append(self._make(f"stage {len(self._stages) + 1}", False))
        for quantity in (first, self._stages[-1], self._all_stages):
            quantity.is_staged, quantity.kind = True, min(kind, first.kind)

    def _repeat(self, last: Point, point: Point) -> None:
        main, group = self._stages[-1], self._groups[-1]
        earlier = self._groups[-2] if len(self._groups) > 1 else []
        # As from add_scalar without a step, or from episodes that end together.
        has_no_step = point.step == 0 and point.reading.may_be_history and not earlier
        if has_no_step or (is_reward(point.number.label.name) and not point.is_validation):
            main.add(dataclasses.replace(point, step=None) if has_no_step else point)
            return
        if len(group) < 3 or point.step is not None or point.is_validation:
            group.append(point)
        if self._ways:
            return
        if len(earlier) > 1 and (point.step is not None or (point.is_validation and self._are_several(group))):
            self._split()
        elif point.step is not None:
            if not last.equals(point):
                main.add(dataclasses.replace(point, replaces=True))
        elif (
            len(earlier) == 1
            and main.kind is not Kind.BATCH
            and not main.is_within_epoch
            and _counter(point) is not None
        ):
            # After one for each epoch, a second is of something else, such as the test data.
            self._again = self._again or self._make("again", False)
            self._again.add(point)
        else:
            main.add(point)

    def _are_several(self, group: list[Point]) -> bool:
        """Two in each epoch, with nothing to say that they are batches, may be of training and of validation."""
        if len(group) < 2 or self._ways:
            return False
        if group[0].is_validation:
            return group[0].trained == group[-1].trained
        return len(group) == 2 and not group[0].is_mid_pass and group[0].step is None

    def _split(self) -> None:
        main = self._stages[-1]
        if all(group[0].equals(point) for group in self._groups for point in group):
            return
        main.is_mixed = True
        self._ways = {way: self._make(way, way != "last") for way in ("first", "last", "mean", "each")}
        for quantity in self._ways.values():
            quantity.kind = main.kind
        self._ways["each"].is_within_epoch = True
        for group in self._groups[:-1]:
            self._share_out(group)

    def _close_group(self) -> None:
        if len(self._groups) > 1 and all(map(self._are_several, self._groups[-2:])):
            self._split()
        if self._ways and self._groups:
            self._share_out(self._groups[-1])

    def _share_out(self, group: list[Point]) -> None:
        self._ways["first"].add(group[0])
        self._ways["last"].add(group[-1])
        self._ways["mean"].add(_mean_of(group))
        for point in group:
            self._ways["each"].add(dataclasses.replace(point, step=None))
