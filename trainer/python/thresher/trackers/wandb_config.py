"""Gives `wandb.config` the trial's hyperparameters, and notes which of them the script really reads."""

from __future__ import annotations

import contextlib
import functools
import linecache
import re
import sys
from collections.abc import Iterable
from typing import Any

from thresher.plain.command import as_passed
from thresher.trackers.feed import ALL_SHOWN, Lines
from thresher.trackers.recorder import hyperparameters_to_impose, trial_info

_OWN_MODULES = ("wandb.", "thresher.")
_SHOWS = re.compile(r"\s*(\w+\.)*(p?print|(?i:_?log(ger|ging)?)\.(info|debug))\(")
_HARMLESS_CALLS = {"print", "pprint", "info", "debug", "dict", "as_dict", "items", "str", "dumps", "pformat"}


def _is_only_shown(keys: set[str]) -> bool:
    """As by `print(dict(wandb.config))`: the script's line names none of them, and can hand them to nothing else."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith(_OWN_MODULES):
        frame = frame.f_back
    line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
    if not _SHOWS.match(line) or re.search(r":=|[;\[]", line):
        return False
    return _HARMLESS_CALLS.issuperset(re.findall(r"(\w*)\(", line)) and keys.isdisjoint(re.findall(r"\w+", line))


class _Reads:
    def __init__(self) -> None:
        self.unread: set[str] = set()
        self.lines: Lines | None = None
        self.was_shown = False

    def note(self, keys: Iterable[Any]) -> None:
        if self.lines and (new := self.unread.intersection(keys)):
            with contextlib.suppress(OSError):
                if not _is_only_shown(new):
                    self.unread -= new
                    self.lines.add(*new)
                elif not self.was_shown:
                    self.was_shown = True
                    self.lines.add(ALL_SHOWN)


_reads = _Reads()


def lock_hyperparameters(config: Any) -> None:
    """As a sweep does: they go before the script's defaults, and it cannot change them."""
    info = trial_info()
    if info and (imposed := hyperparameters_to_impose(info)):
        hparams = as_passed(info["config"], imposed)
        lock = getattr(type(config), "merge_locked", None) or type(config).update_locked
        lock(config, hparams, user="sweep", _allow_val_change=True)
        _reads.unread, _reads.lines = set(hparams), Lines(info["scratch_path"], "reads")
        _reads.was_shown = False


def note_all_read() -> None:
    _reads.note(list(_reads.unread))


def _note_unless_internal() -> None:
    if _reads.unread and not sys._getframe(2).f_globals.get("__name__", "").startswith(_OWN_MODULES):
        note_all_read()


def watch_reads(kind: Any) -> None:
    """Changes the class itself, since a config of a subclass could not be unpickled. Printing one reads nothing."""

    def noting(method: Any) -> Any:
        @functools.wraps(method)
        def read(self: Any, *arguments: Any, **options: Any) -> Any:
            if _reads.unread and self.__dict__.get("_locked"):
                _reads.note(arguments[:1] or list(_reads.unread))
            return method(self, *arguments, **options)

        return read

    def items_of(self: Any) -> Any:
        """Scripts take this private dict for the whole config."""
        _note_unless_internal()
        # A config that is being unpickled has none, and must not look for it without end.
        return self.__dict__.get("_items", {})

    for name in ("__getitem__", "get", "items"):
        setattr(kind, name, noting(getattr(kind, name)))
    kind._items = property(items_of, lambda self, items: self.__dict__.update(_items=items))
    kind._as_dict = items_of
    kind.__repr__ = lambda self: str({key: self._items[key] for key in self.keys()})
