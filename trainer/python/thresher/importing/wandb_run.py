"""A run of W&B's, from its `.wandb` file and the files/ beside that."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from thresher.importing import wandb_media
from thresher.importing.trial import Trial
from thresher.importing.wandb_records import (
    CONFIG,
    EXIT,
    HISTORY,
    METRIC,
    OUTPUT,
    RAW_OUTPUT,
    RUN,
    SUMMARY,
    apply_items,
    records,
    seconds,
)
from thresher.plain.reading import is_epoch
from thresher.plain.sources.protobuf import parsed, signed, text

_OWN_KEYS = frozenset({"_step", "_runtime", "_timestamp", "_wandb"})
_LONGEST_LINE = 1 << 16


def _leaves(values: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Numbers, texts and descriptions of media, by dotted names."""
    for key, value in values.items():
        if not prefix and key in _OWN_KEYS:
            continue
        if isinstance(value, dict) and "_type" not in value:
            yield from _leaves(value, f"{prefix}{key}.")
        elif value in ("NaN", "Infinity", "-Infinity") or (isinstance(value, int) and value.bit_length() < 1024):
            yield prefix + key, float(value)
        elif isinstance(value, (float, str, dict)):
            yield prefix + key, value


def _row(history: bytes) -> dict[str, Any]:
    return apply_items(history, {}, has_removals=False)


def _as_step(value: object) -> int:
    """Epoch 0.5 is in the first. A step metric that has had no value is 0."""
    return math.ceil(value - 1e-6) if isinstance(value, float) and abs(value) < 2**62 else 0


class _Survey:
    """What must be known of the whole run before its first point is reported."""

    def __init__(self, file: Path) -> None:
        self.began = file.stat().st_mtime
        self._summary: dict[str, Any] = {}
        self._has_ended = False
        # The last value of each metric.
        self.last: dict[str, float] = {}
        # By a metric's name, or by a pattern that ends in `*`.
        self._axes: dict[str, str] = {}
        for kind, record in records(file):
            if kind == HISTORY:
                self.last.update((name, value) for name, value in _leaves(_row(record)) if isinstance(value, float))
            elif kind == SUMMARY:
                apply_items(record, self._summary)
            elif kind == EXIT:
                self._has_ended = True
            elif kind == METRIC:
                # A metric's own definition goes before a pattern, also one that names no step.
                metric = parsed(record)
                name = text(metric.get(1) or metric.get(2, b""))
                self._axes[name] = text(metric[4]) if 4 in metric else self._axes.get(name, "")
            elif kind == RUN and 17 in (run := parsed(record)):
                self.began = seconds(run[17])

    def own_summary(self) -> dict[str, Any]:
        """Without what repeats the history. In a run that was killed, that may be any of its earlier values."""
        return {
            name: value
            for name, value in _leaves(self._summary)
            if name not in self.last or (self._has_ended and repr(value) != repr(self.last[name]))
        }

    def axis_of(self, name: str) -> str | None:
        """The metric that `define_metric` has made its step, if the run has logged that."""
        patterns = [one for one in self._axes if one.endswith("*") and name.startswith(one[:-1])]
        axis = self._axes.get(name if name in self._axes else max(patterns, key=len, default=""))
        return axis if axis in self.last else None


class _Console:
    """Prints whole lines, so that no secret gets by in two halves."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        # By whether it is of standard error.
        self._unended = {False: "", True: ""}

    def add(self, output: dict[int, Any]) -> None:
        is_error = not output.get(1)
        pending = self._unended[is_error] + text(output.get(3, b""))
        end = len(pending) if len(pending) > _LONGEST_LINE else max(map(pending.rfind, "\r\n")) + 1
        self._trial.print(pending[:end], is_error)
        self._unended[is_error] = pending[end:]

    def finish(self) -> None:
        for is_error, rest in self._unended.items():
            self._trial.print(rest and rest + "\n", is_error)


class WandbRun:
    def __init__(self, file: Path) -> None:
        self.folder = file.parent
        self.name = ""
        self._file = file
        with contextlib.suppress(OSError):
            opening = (parsed(record) for kind, record in itertools.islice(records(file), 20) if kind == RUN)
            self.name = text(next(opening, {}).get(8, b""))

    def config(self, complain: Callable[[str], None]) -> dict[str, Any] | None:
        """None if the file has no run."""
        config: dict[str, Any] = {}
        is_run = False
        for kind, record in records(self._file, complain):
            is_run = is_run or kind in (RUN, HISTORY)
            if kind in (RUN, CONFIG):
                apply_items(record if kind == CONFIG else parsed(record).get(4, b""), config)
        config.pop("_wandb", None)
        return config if is_run else None

    def replay(self, trial: Trial) -> None:
        survey = _Survey(self._file)
        summary = survey.own_summary()
        objective = trial.choose_objective({*survey.last, *(name for name in summary if type(summary[name]) is float)})
        step, moment = -1, survey.began
        latest: dict[str, Any] = {}
        console = _Console(trial)
        for kind, record in records(self._file, trial.media.warn):
            if kind == HISTORY:
                row = _row(record)
                step = int(row.get("_step", step + 1))
                moment = row.get("_timestamp", moment)
                values = dict(_leaves(row))
                latest.update(values)
                for name, value in values.items():
                    axis = survey.axis_of(name)
                    own_step = _as_step(latest.get(axis)) if axis else step
                    self._report(trial, name, own_step, value, moment, "epoch" if axis and is_epoch(axis) else "step")
            elif kind in (OUTPUT, RAW_OUTPUT):
                console.add(parsed(record))
            elif kind == EXIT and (status := signed(parsed(record).get(1, 0))):
                trial.print(f"This run ended with status {status}.\n", is_error=True)
        console.finish()
        for name, value in summary.items():
            if isinstance(value, float) and (name != objective or name in survey.last):
                trial.add(name, max(step, 0), value, moment, group="summary")
            elif value != latest.get(name):
                self._report(trial, name, max(step, 0), value, moment, None)

    def _report(self, trial: Trial, name: str, step: int, value: Any, moment: float, axis: str | None) -> None:
        if isinstance(value, float):
            trial.add(name, step, value, moment, axis)
        elif isinstance(value, str):
            trial.print(f"step {step}: {name} = {value}\n")
        else:
            wandb_media.pass_on(trial.media, self.folder / "files", name, step, value, moment * 1000)
