"""The stand-in's `wandb.config`."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from thresher.trackers.stand_ins.idle import nothing
from thresher.trackers.wandb_config import note_all_read, watch_reads


def _from_file(path: str) -> dict[str, Any]:
    """Each of its names has a map with a `value`."""
    import importlib

    with open(path, encoding="utf-8") as file:
        loaded = importlib.import_module("yaml").safe_load(file) or {}
    return {name: entry["value"] for name, entry in loaded.items() if name != "wandb_version"}


def parse_config(params: Any, exclude: Any = None, include: Any = None) -> dict[str, Any]:
    if isinstance(params, str):
        params = _from_file(params)
    elif isinstance(params, Config):
        params = params._items
    elif hasattr(type(params), "flag_values_dict"):
        params = params.flag_values_dict()
    elif not isinstance(params, Mapping):
        params = vars(params)
    return {key: value for key, value in params.items() if key not in (exclude or ()) and key in (include or [key])}


def defaults() -> dict[str, Any]:
    paths = ["config-defaults.yaml"] if os.path.isfile("config-defaults.yaml") else []
    paths += filter(None, os.environ.get("WANDB_CONFIG_PATHS", "").split(","))
    return {name: value for path in paths for name, value in _from_file(path).items()}


def _copied(value: Any) -> Any:
    """So that merging leaves the script's own defaults as they are."""
    return {key: _copied(item) for key, item in value.items()} if type(value) is dict else value


def _merged(old: Any, new: Any) -> Any:
    if not (isinstance(old, Mapping) and isinstance(new, Mapping)):
        return new
    return {**old, **{key: _merged(old.get(key), value) for key, value in new.items()}}


class Config:
    _items: dict[str, Any]
    _locked: set[str]
    _callback: Callable[[Mapping[str, Any]], None]

    def __init__(self, items: Mapping[str, Any] | None = None, locked: Any = ()) -> None:
        vars(self).update(_items=_copied(dict(items or {})), _locked=set(locked), _callback=nothing)

    def _set_callback(self, callback: Callable[[Mapping[str, Any]], None]) -> None:
        vars(self)["_callback"] = callback
        callback(self._items)

    def merge_locked(self, values: Mapping[str, Any], **_: Any) -> None:
        self._items.update({key: _merged(self._items.get(key), value) for key, value in values.items()})
        self._locked.update(values)

    def update(self, d: Any, allow_val_change: bool | None = None) -> None:
        """It always allows a change. That W&B refuses one is no reason to end a trial."""
        values = {key: _copied(value) for key, value in parse_config(d).items() if key not in self._locked}
        self._items.update(values)
        self._callback(values)

    def setdefaults(self, d: Any) -> None:
        self.update(parse_config(d, exclude=self._items))

    def __setitem__(self, key: str, value: Any) -> None:
        self.update({key: value})

    __setattr__ = __setitem__

    def __getitem__(self, key: str) -> Any:
        return self._items[key]

    def __getattr__(self, key: str) -> Any:
        if key not in self._items:
            raise AttributeError(f"wandb.config has no {key!r}")
        return self[key]

    def get(self, key: str, default: Any = None) -> Any:
        return self._items.get(key, default)

    def keys(self) -> list[str]:
        return [key for key in self._items if not key.startswith("_")]

    def items(self) -> list[tuple[str, Any]]:
        return [(key, self._items[key]) for key in self.keys()]

    def as_dict(self) -> dict[str, Any]:
        return dict(self.items())

    def __contains__(self, key: object) -> bool:
        return key in self._items

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __copy__(self) -> Config:
        return Config(self._items, self._locked)

    def __deepcopy__(self, memo: Any) -> Config:
        return Config(copy.deepcopy(self._items, memo), self._locked)

    def __reduce__(self) -> tuple[Any, ...]:
        """What another process reads of it cannot be seen."""
        note_all_read()
        return Config, (self._items, self._locked)

    persist = nothing


watch_reads(Config)
