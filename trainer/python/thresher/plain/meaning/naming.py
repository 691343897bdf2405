"""Gives each quantity a curve: a name that no other has, and one axis."""

from __future__ import annotations

import math
from typing import Any

from thresher.plain.meaning.objective import Objective
from thresher.plain.meaning.quantity import SETTLE_SECONDS, Point, Quantity
from thresher.plain.meaning.settings import Settings
from thresher.plain.reading import TRAINING, VALIDATION, Origin, simplified

# Points of a quantity that has its curve, and of one that may yet get one or another.
_KEPT_TO_COMPARE = 300
_KEPT_TO_REPORT = 20_000


class Curve:
    """Its axis counts steps or epochs as the script has given them, or else its own points."""

    def __init__(self, name: str, group: str, state: dict[str, Any], changed_axes: dict[str, str]) -> None:
        self.name = name
        self.group = group
        self.axis = ""
        self._steps = state["steps"]
        self._resumed_at: int | None = self._steps.get(name)
        self._changed_axes = changed_axes
        self._last: int | None = None
        self._taken = 0

    def take_new(self, quantity: Quantity) -> list[Point]:
        points, self._taken = quantity.since(self._taken), quantity.count
        return points

    def step_of(self, point: Point, quantity: Quantity) -> int | None:
        """None for what an earlier run has reported."""
        if point.replaces and self._last is not None:
            return self._last
        point.replaces = False
        is_by_epoch = point.epoch is not None and not quantity.is_within_epoch and not 0.02 < point.epoch % 1 < 0.85
        axis = self.axis or ("step" if point.step is not None else "epoch" if is_by_epoch else "count")
        step = point.step if axis == "step" else None
        if axis == "epoch" and point.epoch is not None:
            step = math.ceil(point.epoch - 0.02)
        if (
            step is not None
            and self._resumed_at is not None
            and step <= self._resumed_at
            and point.reading.may_be_history
        ):
            return None
        if step is None or (self._last is not None and step < self._last + (axis == "epoch")):
            axis, step = "count", self._steps.get(self.name, 0) + 1
        if axis != self.axis:
            self.axis = self._changed_axes[self.name] = axis
        self._last = self._steps[self.name] = step
        return step


class Naming:
    def __init__(self, objective: Objective, settings: Settings, state: dict[str, Any], time_metric: str) -> None:
        self._objective = objective
        self._settings = settings
        self._state = state
        # By full name, so that a resumed run goes on with the same curves.
        self._names: dict[str, str] = state.setdefault("names", {})
        self._time_metric = time_metric
        self._known: set[Quantity] = set()
        self._changed: dict[Quantity, None] = {}
        self._curves: dict[Quantity, Curve] = {}
        self._settled: list[Quantity] = []
        self._owners: dict[str, Quantity] = {}
        self._axes: dict[str, str] = {}

    def take(self, changed: list[Quantity]) -> None:
        for quantity in changed:
            if quantity not in self._known:
                self._known.add(quantity)
                self._objective.consider(quantity)
            self._changed[quantity] = None

    def note_axis(self, name: str, axis: str) -> None:
        """For a curve that is no quantity's."""
        self._axes[name] = axis

    def take_axes(self) -> dict[str, str]:
        """Those that are new."""
        axes = dict(self._axes)
        self._axes.clear()
        return axes

    def curves_due(self, now: float, is_final: bool) -> list[tuple[Quantity, Curve]]:
        """Those that may have new points."""
        objective = self._objective
        leading = dict.fromkeys([*filter(None, [objective.chosen]), *objective.choices])
        for quantity in self._settled:
            is_on_its_curve = quantity in self._curves and quantity not in objective.candidates
            quantity.forget_old(_KEPT_TO_COMPARE if is_on_its_curve else _KEPT_TO_REPORT)
        self._settled.clear()
        for quantity in leading:
            self._lead(quantity)
        due = [(quantity, self._curves[quantity]) for quantity in leading]
        # What a script logs gets the plain name.
        for quantity in sorted(self._changed, key=lambda one: one.label.origin is not Origin.LOGGED):
            is_settled = quantity in self._curves or self._name(quantity, now, is_final)
            if is_settled:
                del self._changed[quantity]
                self._settled.append(quantity)
            if quantity in self._curves and quantity not in leading and not (quantity.is_mixed and objective.choices):
                due.append((quantity, self._curves[quantity]))
        return due

    def _lead(self, quantity: Quantity) -> None:
        """Once the user has to choose, each choice has its whole curve under its full name."""
        name = quantity.full_name if self._objective.choices else self._objective.name
        curve = self._curves.get(quantity)
        if not curve or (curve.name, curve.group) != (name, VALIDATION):
            self._curves[quantity] = Curve(name, VALIDATION, self._state, self._axes)

    def _name(self, quantity: Quantity, now: float, is_final: bool) -> bool:
        """False if it is too soon to tell. One that gets no curve is looked at again when it changes."""
        label, objective = quantity.label, self._objective
        if quantity.is_spare or quantity.is_mixed or label.name == self._time_metric or not quantity.points:
            return True
        is_candidate = quantity in objective.candidates
        is_young = label.origin is Origin.PRINTED and now - quantity.points[0].time < SETTLE_SECONDS
        is_contested = simplified(label.name) == simplified(objective.name)
        if not is_final and (is_young or (is_candidate and not objective.chosen)):
            return False
        if self._settings.may_be_one(quantity, is_final) or (label.origin is Origin.STRAY and quantity.count > 20):
            return is_final or not self._settings.may_be_result(quantity)
        name = self._names.get(quantity.full_name, "")
        if not name:
            owner = objective.chosen if is_contested else self._owners.setdefault(simplified(label.name), quantity)
            if owner and owner is not quantity and owner.points and not quantity.differs_from(owner, is_final):
                return True
            is_free = owner is quantity and label.name not in self._names.values()
            name = self._names[quantity.full_name] = label.name if is_free else quantity.full_name
        elif name == label.name:
            self._owners[simplified(name)] = quantity
        group = VALIDATION if label.phase == VALIDATION or quantity.sums_up_validation else TRAINING
        self._curves[quantity] = Curve(name, group, self._state, self._axes)
        return True
