"""What an objective may ask for. The classes and their attributes have Optuna's names."""

from __future__ import annotations

import abc
import math
import random
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from thresher._values import to_json

# None may be a choice.
MISFIT = object()


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and math.isfinite(value)


def _written(number: float) -> Decimal:
    """So that three steps of 0.1 make 0.3."""
    return Decimal(repr(number))


def _log_uniform(dice: random.Random, low: float, high: float) -> float:
    return math.exp(dice.uniform(math.log(low), math.log(high)))


class BaseDistribution(abc.ABC):
    @abc.abstractmethod
    def single(self) -> bool: ...

    @abc.abstractmethod
    def draw(self, dice: random.Random) -> Any: ...

    @abc.abstractmethod
    def fit(self, given: Any) -> Any:
        """What the objective gets for a hyperparameter's value, or MISFIT."""

    @abc.abstractmethod
    def spec(self) -> dict[str, Any]:
        """As a config has it."""

    def shown(self, value: Any) -> Any:
        """As the table has it."""
        return value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BaseDistribution) and self.spec() == other.spec()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


class _Range(BaseDistribution):
    def __init__(self, low: float, high: float, log: bool, step: float | None) -> None:
        if not -math.inf < low <= high < math.inf:
            raise ValueError(f"low and high must be finite and in order, not {low} and {high}")
        if log and low <= 0:
            raise ValueError(f"With log=True, low must be above 0, not {low}")
        if step is not None and step <= 0:
            raise ValueError(f"step must be above 0, not {step}")
        self.low, self.high, self.log, self.step = low, high, bool(log), step
        if step:
            self.high = self._at(self._steps())

    def single(self) -> bool:
        return self.low == self.high

    def fit(self, given: Any) -> Any:
        if not _is_number(given):
            return MISFIT
        if self.step:
            place = (given - self.low) / self.step
            given = self._at(round(place)) if abs(place - round(place)) < 1e-8 else math.nan
        return type(self.low)(given) if self.low <= given <= self.high else MISFIT

    def _steps(self) -> int:
        return int((_written(self.high) - _written(self.low)) / _written(self.step or 1))

    def _at(self, place: int) -> float:
        return type(self.low)(_written(self.low) + place * _written(self.step or 1))

    def _clamped(self, value: float) -> float:
        return min(max(value, self.low), self.high)


class FloatDistribution(_Range):
    def __init__(self, low: float, high: float, log: bool = False, step: float | None = None) -> None:
        if log and step is not None:
            raise ValueError("A range cannot have both a step and log=True")
        super().__init__(float(low), float(high), log, None if step is None else float(step))

    def draw(self, dice: random.Random) -> float:
        if self.step:
            return self._at(dice.randint(0, self._steps()))
        return self._clamped(_log_uniform(dice, self.low, self.high) if self.log else dice.uniform(self.low, self.high))

    def spec(self) -> dict[str, Any]:
        scale = {"log": True} if self.log else {"step": self.step} if self.step else {}
        return {"type": "double", "minval": self.low, "maxval": self.high, **scale}


class IntDistribution(_Range):
    def __init__(self, low: int, high: int, log: bool = False, step: int = 1) -> None:
        if log and step != 1:
            raise ValueError("A range cannot have both a step and log=True")
        super().__init__(int(low), int(high), log, int(step))

    def draw(self, dice: random.Random) -> float:
        if self.log:
            return self._clamped(round(_log_uniform(dice, self.low - 0.5, self.high + 0.5)))
        return self._at(dice.randint(0, self._steps()))

    def spec(self) -> dict[str, Any]:
        scale = {"log": True} if self.log else {"step": self.step} if self.step != 1 else {}
        return {"type": "int", "minval": self.low, "maxval": self.high, **scale}


def _label(choice: Any) -> Any:
    """A choice may be a tuple, a class or any other object. Its text must be the same in every process."""
    plain = to_json(choice) if not isinstance(choice, type) else choice
    if plain is None or isinstance(plain, (bool, int, float, str)):
        return plain
    return getattr(choice, "__name__", None) or re.sub(r" at 0x[0-9a-f]+", "", repr(choice))


def _is_same(one: Any, other: Any) -> bool:
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


class CategoricalDistribution(BaseDistribution):
    def __init__(self, choices: Iterable[Any]) -> None:
        self.choices = tuple(choices)
        if not self.choices:
            raise ValueError("choices must not be empty")
        self._by_label: list[tuple[Any, Any]] = []
        for place, choice in enumerate(self.choices, 1):
            label = _label(choice)
            twins = [other for taken, other in self._by_label if _is_same(taken, label)]
            if not twins:
                self._by_label.append((label, choice))
            elif not (twins[0] is choice or (isinstance(choice, (int, float, str)) and _is_same(twins[0], choice))):
                self._by_label.append((f"{label} #{place}", choice))

    def single(self) -> bool:
        return len(self._by_label) == 1

    def draw(self, dice: random.Random) -> Any:
        return dice.choice(self._by_label)[1]

    def fit(self, given: Any) -> Any:
        if isinstance(given, list):
            return next(
                (one for one in self.choices if isinstance(one, (list, tuple)) and to_json(one) == given), MISFIT
            )
        return next((choice for label, choice in self._by_label if _is_same(label, given)), MISFIT)

    def spec(self) -> dict[str, Any]:
        return {"type": "categorical", "vals": [label for label, _ in self._by_label]}

    def shown(self, value: Any) -> Any:
        return next((label for label, choice in self._by_label if choice is value), value)

    def __repr__(self) -> str:
        return f"CategoricalDistribution(choices={self.choices!r})"
