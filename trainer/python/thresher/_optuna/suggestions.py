"""Finds the value for each name that an objective asks for, and tells the master what was used."""

from __future__ import annotations

import random
import sys
import threading
from typing import Any

from thresher._backend import Backend
from thresher._optuna.distributions import MISFIT, BaseDistribution
from thresher.plain.command import flatten

# Each request that has a new name is a revision of the space, so names that come close together are sent as one.
_GATHER_SECONDS = 0.2
# Another run would do no better.
_CANNOT_START = 126


def _leaves(space: dict[str, Any], prefix: str = "") -> dict[str, dict[str, Any]]:
    leaves = {}
    for name, entry in space.items():
        if not isinstance(entry, dict):
            leaves[prefix + name] = {"type": "const", "val": entry}
        elif "type" in entry:
            leaves[prefix + name] = entry
        else:
            leaves.update(_leaves(entry, f"{prefix}{name}."))
    return leaves


def _reaches_beyond(asked: dict[str, Any], known: dict[str, Any]) -> bool:
    if "vals" in asked:
        return any(value not in known.get("vals", ()) for value in asked["vals"])
    return "minval" not in known or bool(asked["minval"] < known["minval"] or asked["maxval"] > known["maxval"])


class Suggestions:
    def __init__(self, backend: Backend, info: dict[str, Any]) -> None:
        self.values: dict[str, Any] = {}
        self.distributions: dict[str, BaseDistribution] = {}
        self._backend = backend
        self._seed = info["trial_seed"]
        self._given = {**info["hparams"], **flatten(info["hparams"])}
        self._space = _leaves(info["config"].get("hyperparameters") or {})
        self._suggested_before = set(info.get("suggested") or ())
        searcher = info["config"]["searcher"]
        self._fixed_by = "grid" if searcher["name"] == "grid" else "repeats" if searcher.get("repeats", 1) > 1 else ""
        self._told: int | None = None
        self._timer: threading.Timer | None = None
        self._lock = threading.RLock()

    def take(self, name: str, distribution: BaseDistribution) -> Any:
        with self._lock:
            if name not in self.values:
                self.values[name] = self._find(name, distribution)
                self.distributions[name] = distribution
                if not self._timer:
                    self._timer = threading.Timer(_GATHER_SECONDS, self.tell)
                    self._timer.daemon = True
                    self._timer.start()
            elif type(distribution) is not type(self.distributions[name]):
                raise ValueError(f"{name} was asked for as {self.distributions[name]}, and now as {distribution}")
            return self.values[name]

    def tell(self) -> None:
        with self._lock:
            if timer := self._timer:
                self._timer = None
                timer.cancel()
            if self._told != len(self.values):
                asked = self.distributions.items()
                values = {name: one.shown(self.values[name]) for name, one in asked}
                # A range may depend on another value, and have room in the next trial.
                space = {name: one.spec() for name, one in asked if not one.single()}
                self._backend.request("suggestions", values=values, space=space)
                self._told = len(self.values)

    def _find(self, name: str, distribution: BaseDistribution) -> Any:
        known, is_given = self._space.get(name, {}), name in self._given
        value = distribution.fit(self._given[name]) if is_given else MISFIT
        if is_given and known.get("type") == "const":
            return self._given[name] if value is MISFIT else value
        # The space has the range of the first trial that asked, which must not confine one that asks for more.
        is_confined = name in self._suggested_before and _reaches_beyond(distribution.spec(), known)
        if value is not MISFIT and not is_confined:
            return value
        lack = f"its value {self._given[name]!r} is not in that" if is_given else "the config does not declare it"
        if self._fixed_by and (is_given or not distribution.single()):
            print(
                f"The objective asks for {name} from {distribution}, but {lack}. With `{self._fixed_by}`, "
                f"`hyperparameters` must give every name, within the objective's range.",
                file=sys.stderr,
            )
            raise SystemExit(_CANNOT_START)
        if is_given and name not in self._suggested_before:
            self._backend.request("log", text=f"[thresher] {name} is drawn anew from {distribution}, since {lack}.")
        return distribution.draw(random.Random(f"{self._seed} {name}"))
