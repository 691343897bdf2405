"""Stores the numbers of one run of a tracker, and tells the reader of those that steer the trial."""

from __future__ import annotations

import json
from math import isfinite
from time import time
from typing import NamedTuple

from thresher.plain.meaning.objective import ANY
from thresher.plain.reading import TRAINING, VALIDATION, canonical, is_counter, is_epoch, is_metric, phase_of
from thresher.trackers.feed import OUTPUT, SUMMARY, shown_axis, summed_up
from thresher.trackers.recorder import Recorder

# Between results, the reader needs only to know that training goes on. The older a run, the less often it is told.
_PROGRESS_SECONDS, _PROGRESS_SHARE, _LONGEST_SILENCE = 0.01, 0.0002, 1.0
_MOST_IN_A_REPORT = 500


class _Plan(NamedTuple):
    """For one set of names."""

    # Each group, with the stored names by the logged ones. Those are None if all are stored as they are.
    parts: list[tuple[str, dict[str, str] | None]]
    # What the reader gets, whether it must get each value, and the name of the epoch.
    told: list[str]
    has_result: bool
    epoch: str
    # The usual event, for `%`. JSON's encoder would double the cost of a call.
    event: str


class Channel:
    def __init__(self, recorder: Recorder, tracker: str, run_id: str) -> None:
        self.recorder = recorder
        self._tracker = tracker
        self._owner = f"{tracker} {run_id}"
        info = recorder.info
        self._objective: str = info["config"]["searcher"]["metric"]
        self._time_metric: str = info["time_metric"]
        self._plans: dict[tuple[str, ...], _Plan] = {}
        self._axes: dict[str, str] = {}
        self._began = self._due = time()
        self._told_epoch: object = None
        recorder.claims.claim([], self._owner)

    def write(
        self, step: int, axis: str, numbers: dict[str, float], row: dict[str, float], rows: int, replaces: bool = False
    ) -> None:
        """`row` has all that was logged together with `numbers`. A run that resumes from here goes on at `rows`."""
        parts, told, has_result, epoch, event = self._plans.get((axis, *numbers)) or self._plan(axis, numbers)
        backend = self.recorder.backend
        for group, names in parts:
            values = {stored: numbers[name] for name, stored in names.items()} if names else numbers
            if replaces:
                backend.request("metrics", group=group, step=step, metrics=values, replaces=True)
            else:
                backend.report(group, step, values)
        now = time()
        is_new_epoch = epoch and numbers[epoch] // 1 != self._told_epoch
        if (has_result or is_new_epoch or now >= self._due) and self.recorder.is_read:
            self._due = now + min(_LONGEST_SILENCE, _PROGRESS_SECONDS + (now - self._began) * _PROGRESS_SHARE)
            self._told_epoch = numbers[epoch] // 1 if epoch else self._told_epoch
            own = [numbers[name] for name in told]
            if len(row) == len(numbers) and not replaces and isfinite(sum(own)):
                self.recorder.events.add_text(event % (now * 1e6, step, rows, *own))
                return
            values = {**{name: value for name, value in row.items() if self._counts(name)}, **dict(zip(told, own))}
            self.recorder.events.add(["row", now, step, axis, rows, values, replaces])

    def sum_up(self, step: int, numbers: dict[str, float]) -> None:
        if names := self._stored_names(list(numbers), f"{SUMMARY}/"):
            values = {stored: numbers[name] for name, stored in names.items()}
            self.recorder.backend.request("metrics", group=SUMMARY, step=step, metrics=values, replaces=True)
        if self._objective in names and self.recorder.is_read:
            self.recorder.events.add(["summary", time(), step, numbers[self._objective]])

    def name_of_media(self, name: str) -> str | None:
        return self._stored_names([name], "media/").get(name)

    def _counts(self, name: str) -> bool:
        return is_counter(name) or name == self._time_metric

    def _may_be_result(self, name: str) -> bool:
        if self._objective == ANY:
            return is_metric(name)
        return bool(self._objective) and (
            canonical(name) == canonical(self._objective) or name == summed_up(self._objective)[0]
        )

    def _stored_names(self, names: list[str], kind: str = "") -> dict[str, str]:
        """Without those that the other tracker has. Of two runs of one tracker, the later has its number."""
        claims = self.recorder.claims
        if new := [kind + name for name in names if claims.owners.get(kind + name) != self._owner]:
            claims.claim(new, self._owner)
        number = [one for one in claims.claimants if one.startswith(self._tracker)].index(self._owner) + 1
        stored = {}
        for name in names:
            owner = claims.owners[kind + name]
            if owner in (self._owner, OUTPUT):
                stored[name] = name
            elif owner.startswith(self._tracker):
                stored[name] = f"{name} (run {number})"
        return stored

    def _group_of(self, name: str) -> str | None:
        """None for what the reader stores."""
        if not self.recorder.is_read:
            return self._tracker
        group = VALIDATION if phase_of(name) == VALIDATION else TRAINING
        if name == self._objective or (name == self._time_metric and group == VALIDATION):
            return None
        return self._tracker if self.recorder.claims.owners[name] == OUTPUT else group

    def _plan(self, axis: str, numbers: dict[str, float]) -> _Plan:
        names = self._stored_names(list(numbers))
        groups: dict[str, list[tuple[str, str]]] = {}
        for name, stored in names.items():
            if group := self._group_of(name):
                groups.setdefault(group, []).append((name, stored))
        parts: list[tuple[str, dict[str, str] | None]] = [
            (group, dict(pairs[first : first + _MOST_IN_A_REPORT]))
            for group, pairs in groups.items()
            for first in range(0, len(pairs), _MOST_IN_A_REPORT)
        ]
        if parts and parts[0][1] == {name: name for name in numbers}:
            parts = [(parts[0][0], None)]
        # An axis is known by the name alone, and a curve of the Core API may have the same.
        axes = {stored: axis for pairs in groups.values() for _, stored in pairs if self._axes.get(stored) != axis}
        if axes and self.recorder.is_read:
            self._axes.update(axes)
            self.recorder.backend.request("axes", axes=dict.fromkeys(axes, shown_axis(axis)))

        results = [name for name in names if self._may_be_result(name)]
        # One of the others tells whether this is training, and the reader of a test shows them all.
        others = sorted(names, key=lambda name: ("loss" not in name.lower(), self._counts(name)))
        others = others if self.recorder.info.get("is_test") else others[:1]
        told = list(dict.fromkeys([*results, *filter(self._counts, numbers), *others]))
        fields = ",".join(json.dumps(name).replace("%", "%%") + ":%r" for name in told)
        event = f'["row",%de-6,%d,"{axis}",%d,{{{fields}}},false]'
        epoch = next(filter(is_epoch, numbers), "")
        plan = _Plan(parts, told, bool(results) or self._time_metric in names, epoch, event)
        self._plans[(axis, *numbers)] = plan
        return plan
