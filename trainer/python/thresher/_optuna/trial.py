"""What an objective gets, with the interface of Optuna's `Trial`."""

from __future__ import annotations

import datetime
import importlib
import json
import warnings
from collections.abc import Iterable
from typing import Any

from thresher._backend import Backend
from thresher._optuna.distributions import CategoricalDistribution, FloatDistribution, IntDistribution
from thresher._optuna.progress import Progress
from thresher._optuna.suggestions import Suggestions
from thresher._values import to_float, to_json


class Study:
    """What pruning callbacks look at. The other trials are out of its sight."""

    # Lightning's callback asks what kind of storage it is.
    _storage = None

    def __init__(self, info: dict[str, Any]) -> None:
        self.study_name = info["config"].get("name") or str(info["experiment_id"])
        self.user_attrs = dict(info["config"].get("data") or {})
        self._goal = "MINIMIZE" if info["config"]["searcher"]["smaller_is_better"] else "MAXIMIZE"

    @property
    def direction(self) -> Any:
        return importlib.import_module("optuna.study").StudyDirection[self._goal]

    @property
    def directions(self) -> list[Any]:
        return [self.direction]

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"trial.study has no {name!r} under Thresher. docs/optuna.md lists what it has.")


class Trial:
    def __init__(self, backend: Backend, info: dict[str, Any], suggestions: Suggestions, progress: Progress) -> None:
        self.number: int = info["trial_number"]
        self.study = Study(info)
        self.datetime_start = datetime.datetime.now()
        self._trial_id = info["trial_id"]
        self._backend = backend
        self._suggestions = suggestions
        self._progress = progress
        self._user_attrs: dict[str, Any] = {}
        self._metadata: dict[str, Any] = {}
        self._system_attrs: dict[str, Any] = {}

    def suggest_float(self, name: str, low: float, high: float, *, step: float | None = None, log: bool = False) -> Any:
        return self._suggestions.take(name, FloatDistribution(low, high, log, step))

    def suggest_int(self, name: str, low: int, high: int, step: int = 1, log: bool = False) -> Any:
        return self._suggestions.take(name, IntDistribution(low, high, log, step))

    def suggest_categorical(self, name: str, choices: Iterable[Any]) -> Any:
        return self._suggestions.take(name, CategoricalDistribution(choices))

    def suggest_uniform(self, name: str, low: float, high: float) -> Any:
        return self.suggest_float(name, low, high)

    def suggest_loguniform(self, name: str, low: float, high: float) -> Any:
        return self.suggest_float(name, low, high, log=True)

    def suggest_discrete_uniform(self, name: str, low: float, high: float, q: float) -> Any:
        return self.suggest_float(name, low, high, step=q)

    def report(self, value: float, step: int) -> None:
        value, step = to_float(value, "The reported value"), int(step)
        if step < 0:
            raise ValueError(f"step must be 0 or more, not {step}")
        if step in self._progress.values:
            warnings.warn(f"Step {step} has been reported before, so this value is ignored.", stacklevel=2)
            return
        self._suggestions.tell()
        self._progress.report(value, step)

    def should_prune(self) -> bool:
        return self._progress.must_stop()

    def set_user_attr(self, key: str, value: Any) -> None:
        self._user_attrs[key] = value
        try:
            metadata = {**self._metadata, str(key): json.loads(json.dumps(to_json(value), default=repr))}
            self._backend.request("metadata", metadata=metadata)
            self._metadata = metadata
        except (RuntimeError, ValueError) as error:
            # Optuna has no limit on their size, so the trial must not fail by ours.
            self._backend.request("alert", text=f"The user attribute {key} is not stored: {error}")

    def set_system_attr(self, key: str, value: Any) -> None:
        self._system_attrs[key] = value

    @property
    def params(self) -> dict[str, Any]:
        return dict(self._suggestions.values)

    @property
    def distributions(self) -> dict[str, Any]:
        """In Optuna's own classes, where it is installed."""
        classes = importlib.import_module("optuna.distributions")
        return {
            name: getattr(classes, type(one).__name__)(
                **{key: item for key, item in vars(one).items() if key[0] != "_"}
            )
            for name, one in self._suggestions.distributions.items()
        }

    @property
    def user_attrs(self) -> dict[str, Any]:
        return dict(self._user_attrs)

    @property
    def system_attrs(self) -> dict[str, Any]:
        return dict(self._system_attrs)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"A trial has no {name!r} under Thresher. docs/optuna.md lists what it has.")
