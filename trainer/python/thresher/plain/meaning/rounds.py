"""Follows the counters beside a place's numbers, which show when these are more than one quantity."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable

from thresher.plain.meaning.quantity import Kind, Point, Quantity
from thresher.plain.reading import VALIDATION, Number, is_reward

_MOST_GROUPS = 1000


def _counter(point: Point) -> float | None:
    return point.epoch if point.step is None else point.step


def _mean_of(points: list[Point]) -> Point:
    mean = sum(point.value for point in points) / len(points)
    return dataclasses.replace(points[-1], number=Number(points[-1].number.label, mean), replaces=False)


def _uncounted(point: Point) -> Point:
    return dataclasses.replace(point, step=None, epoch=None, near_step=None, near_epoch=None, replaces=False)


class Rounds:
    """`make` gives a new quantity for a variant's name, and takes whether it is spare."""

    def __init__(self, make: Callable[[str, bool], Quantity]) -> None:
        self._make = make
        self._stages = [make("", False)]
        self._all_stages: Quantity | None = None
        self._last: Point | None = None
        self._last_step = self._step_offset = 0
        # The points of each step or epoch, until it is clear whether they always come in several.
        self._groups: list[list[Point]] = []
        self._ways: dict[str, Quantity] = {}
        self._takes_each = False

    def add(self, kind: Kind, point: Point) -> None:
        last, main = self._last, self._stages[-1]
        main.kind = kind if not last else min(kind, main.kind)
        if last and last.epoch is None and last.step is None and point.reading.epoch is None:
            # The script names each epoch after its result.
            point = dataclasses.replace(point, epoch=None)
        point = self._with_run_step(last, point)
        counter, before = _counter(point), _counter(last) if last else None
        has_fallen = counter is not None and before is not None and counter < before
        is_again = has_fallen or (counter == before and counter is not None and last and not last.equals(point))
        if is_again and point.number.label.phase == VALIDATION and self._is_reloaded(last, point):
            return
        self._last = point
        if last and (has_fallen or point.fold != last.fold):
            self._begin_stage(kind)
        if last and self._groups and counter is not None and counter == before:
            self._repeat(last, point)
        else:
            self._close_group()
            self._groups = [*self._groups[-_MOST_GROUPS:], [point]]
            self._stages[-1].add(point)
        if self._all_stages:
            self._all_stages.add(_uncounted(point))

    def finish(self) -> None:
        """The script has ended by itself."""
        only = self._groups[0] if len(self._groups) == 1 else []
        if only[1:] and only[0].step is None and not (self._takes_each or self._ways or only[0].equals(only[-1])):
            self._split()
        self._close_group()
        if self._all_stages and self._stages[-1].points:
            mean = _uncounted(_mean_of([stage.points[-1] for stage in self._stages if stage.points]))
            mean.is_summary = True
            self._make("mean of stages", True).add(mean)

    def _with_run_step(self, last: Point | None, point: Point) -> Point:
        """Steps that start again in each epoch are counted on."""
        if point.step is None:
            return point
        if last and point.step <= self._last_step and last.epoch is not None and (point.epoch or 0) > last.epoch:
            self._step_offset += point.reading.step_total or self._last_step + (point.step == 0)
        elif point.step < self._last_step:
            self._step_offset = 0
        self._last_step = point.step
        return dataclasses.replace(point, step=point.step + self._step_offset) if self._step_offset else point

    def _is_reloaded(self, last: Point | None, point: Point) -> bool:
        """A script's last act is often to load its best weights, and to validate those again."""
        earlier = self._stages[-1].points[:-1]
        is_a_new_start = last and point.fold != last.fold
        return not is_a_new_start and any(map(point.equals, earlier[1:] or earlier)) and not self._takes_each

    def _begin_stage(self, kind: Kind) -> None:
        self._close_group()
        self._groups, self._ways = [], {}
        if not self._all_stages:
            self._all_stages = self._make("all stages", True)
            for point in self._stages[0].points:
                self._all_stages.add(_uncounted(point))
        self._stages.append(self._make(f"stage {len(self._stages) + 1}", False))
        for quantity in (*self._stages, self._all_stages):
            quantity.is_staged, quantity.kind = True, min(kind, self._stages[0].kind)

    def _repeat(self, last: Point, point: Point) -> None:
        main, group = self._stages[-1], self._groups[-1]
        is_validation = point.number.label.phase == VALIDATION
        if point.step is None:
            self._takes_each |= not is_validation or main.kind is Kind.BATCH or point.trained > last.trained
        else:
            # As from add_scalar without a step, or from episodes that end together.
            has_no_step = point.step == 0 and point.reading.may_be_history and len(self._groups) == 1
            self._takes_each |= has_no_step or (is_reward(point.number.label.name) and not is_validation)
            point = dataclasses.replace(point, step=None) if has_no_step else point
        if len(group) < 3 or not self._takes_each:
            group.append(point)
        if self._takes_each:
            main.add(point)
        elif not self._ways and len(self._groups) > 1 and len(self._groups[-2]) > 1:
            self._split()
        elif not self._ways and not last.equals(point):
            main.add(dataclasses.replace(point, replaces=True))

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
        # Two in each epoch, with nothing to say that they are batches, may be of training and of validation.
        is_pair = [
            len(group) == 2 and not group[0].is_mid_pass and group[0].step is None for group in self._groups[-2:]
        ] == [True, True]
        if self._takes_each and is_pair and not self._ways and self._groups[-1][0].number.label.phase != VALIDATION:
            self._split()
        if self._ways and self._groups:
            self._share_out(self._groups[-1])

    def _share_out(self, group: list[Point]) -> None:
        self._ways["first"].add(group[0])
        self._ways["last"].add(group[-1])
        self._ways["mean"].add(_mean_of(group))
        for point in group:
            self._ways["each"].add(dataclasses.replace(point, step=None))
