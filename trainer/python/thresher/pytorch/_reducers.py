"""From the metrics of many batches and ranks to one value each."""

from __future__ import annotations

import abc
import enum
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy

from thresher._values import to_plain
from thresher.core import DistributedContext


class Reducer(enum.Enum):
    AVG = 1
    SUM = 2
    MAX = 3
    MIN = 4


class MetricReducer(abc.ABC):
    @abc.abstractmethod
    def reset(self) -> None: ...

    @abc.abstractmethod
    def per_slot_reduce(self) -> Any: ...

    @abc.abstractmethod
    def cross_slot_reduce(self, per_slot_metrics: list[Any]) -> Any: ...


class FunctionReducer(MetricReducer):
    """Its function gets all that `update` was given, on every rank."""

    def __init__(self, function: Callable[[list[Any]], Any]) -> None:
        self._function = function
        self.values: list[Any] = []

    def update(self, value: Any) -> None:
        self.values.append(value)

    def reset(self) -> None:
        self.values = []

    def per_slot_reduce(self) -> list[Any]:
        return self.values

    def cross_slot_reduce(self, per_slot_metrics: list[list[Any]]) -> Any:
        return self._function([value for values in per_slot_metrics for value in values])


@dataclass
class WrappedReducer:
    reducer: MetricReducer
    name: str | None
    for_training: bool
    for_validation: bool

    def result(self, ranks: DistributedContext) -> dict[str, Any]:
        value = self.reducer.cross_slot_reduce(ranks.allgather(self.reducer.per_slot_reduce()))
        if (self.name is None) != isinstance(value, Mapping):
            raise TypeError("A reducer with a name must give one value, and one without must give a dict")
        return dict(value) if self.name is None else {self.name: value}


_FUNCTIONS: dict[Reducer, Any] = {
    Reducer.AVG: numpy.mean,
    Reducer.SUM: numpy.sum,
    Reducer.MAX: numpy.max,
    Reducer.MIN: numpy.min,
}


def plain_rows(batches: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{name: to_plain(value) for name, value in batch.items()} for batch in batches]


def reduce_batches(rows: list[dict[str, Any]], how: Reducer | Mapping[str, Reducer]) -> dict[str, Any]:
    """Each batch counts the same. A value that is not a number stands as the last batch gave it."""
    reduced: dict[str, Any] = {}
    for name in dict.fromkeys(name for row in rows for name in row):
        values = [row[name] for row in rows if row.get(name) is not None]
        if isinstance(how, Mapping) and name not in how:
            raise ValueError(f"evaluation_reducer() has no reducer for {name!r}")
        try:
            numbers = numpy.concatenate([numpy.asarray(value, dtype=float).ravel() for value in values])
            reduced[name] = float(_FUNCTIONS[how[name] if isinstance(how, Mapping) else how](numbers))
        except (TypeError, ValueError):
            reduced[name] = values[-1] if values else None
    return reduced
