"""Turns readings into reports: each metric gets a group and rising steps, and the objective also a length."""

from __future__ import annotations

import copy
import math
from dataclasses import dataclass
from typing import Any

from thresher.plain.reading import Reading, is_validation, simplified


@dataclass
class Report:
    group: str
    step: int
    values: dict[str, float]
    # How far the trial has come, if the objective is among the values.
    length: int | None = None
    # How far it has come if nothing follows, for a result from within an epoch.
    final_length: int = 0
    time: float = 0.0
    # The step is the script's own, and no epoch or count.
    has_own_step: bool = False
    epoch: int | None = None


class Curves:
    def __init__(self, objective: str, unit: str, time_metric: str, hparams: dict[str, Any]) -> None:
        self._objective = objective
        self._time_metric = time_metric
        self._counts_steps = unit in ("batches", "records") or simplified(time_metric) in ("step", "steps", "batches")
        self._hparams = {simplified(name): value for name, value in hparams.items()}
        self._sources: dict[str, str] = {}
        self._epochs: dict[str, float] = {}
        self._epoch: float | None = None
        self._is_per_batch = False
        self._is_within_epoch = False
        self._last_values: dict[str, tuple[float | None, float]] = {}
        # What a resumed run goes on from: each metric's last step, the length, and which sources count from 0.
        self.state: dict[str, Any] = {"steps": {}, "length": 0, "from_0": {}}
        self.first_state = copy.deepcopy(self.state)

    def resume(self, state: dict[str, Any], step: int, step_when_stored: int) -> None:
        """A checkpoint that was stored ahead of its result has been given that result's step since."""
        if step != step_when_stored and step > state["steps"].get(self._objective, 0):
            state["steps"][self._objective] = step
            state["length"] += 1
        self.state, self.first_state = state, copy.deepcopy(state)

    @property
    def is_within_epoch(self) -> bool:
        """Whether the objective has come several times in one epoch, or from a progress bar."""
        return self._is_within_epoch

    @property
    def leeway(self) -> int:
        """An epoch 0 may also be a validation before any training. Lengths are then one too high."""
        return int(any(self.state["from_0"].values()))

    def take(self, source: str, reading: Reading) -> list[Report]:
        if reading.epoch is not None:
            self._epochs[source] = reading.epoch
        self._epoch = self._epochs.get(source)
        if self._epoch is not None and reading.values:
            self.state["from_0"][source] = self.state["from_0"].get(source, self._epoch == 0) and self._epoch % 1 == 0
        epoch = None if self._epoch is None else math.ceil(self._epoch)
        reports: dict[tuple[str, int], Report] = {}
        for written, value in reading.values.items():
            name = self._objective if simplified(written) == simplified(self._objective) else written
            is_objective = name == self._objective
            group = "validation" if is_objective or is_validation(name) else "training"
            # A script that prints what it also logs has each curve once.
            if self._sources.setdefault(simplified(name), source) != source or name == self._time_metric:
                continue
            is_in_same_epoch = self._last_values.get(name, (None, 0))[0] == self._epoch
            if self._is_repeat(name, value, reading) or (
                not is_objective and self._hparams.get(simplified(name)) == value
            ):
                continue
            step = self._step_of(name, reading, group)
            report = reports.setdefault(
                (group, step),
                Report(group, step, {}, time=reading.time, has_own_step=step == reading.step, epoch=epoch),
            )
            report.values[name] = value
            if is_objective:
                self._is_within_epoch |= (is_in_same_epoch and self._epoch is not None) or reading.is_redrawn
                is_of_a_batch = is_in_same_epoch or reading.is_redrawn or reading.step is not None
                self._is_per_batch = self._is_per_batch or (
                    is_of_a_batch and not is_validation(name) and source == "output"
                )
                report.length, report.final_length = self._lengths_of(reading, source)
                self.state["length"] = report.length
        return sorted(reports.values(), key=lambda report: report.length is not None)

    def _is_repeat(self, name: str, value: float, reading: Reading) -> bool:
        epoch, last = self._last_values.get(name, (None, None))
        self._last_values[name] = (self._epoch, value)
        is_same = last is not None and (last == value or (math.isnan(last) and math.isnan(value)))
        is_said_again = reading.step is None and epoch is not None and epoch == self._epoch and is_validation(name)
        return is_same and (reading.is_redrawn or is_said_again)

    def _step_of(self, name: str, reading: Reading, group: str) -> int:
        epoch = self._epoch if group == "validation" else reading.epoch
        written = reading.step if reading.step is not None else None if epoch is None else math.ceil(epoch)
        last: int | None = self.state["steps"].get(name)
        step = written if written is not None and (last is None or written > last) else (last or 0) + 1
        self.state["steps"][name] = step
        return step

    def _lengths_of(self, reading: Reading, source: str) -> tuple[int, int]:
        length = self.state["length"] + 1
        if math.isfinite(written := reading.values.get(self._time_metric, math.nan)):
            length = int(written)
        elif self._counts_steps and reading.step is not None:
            length = reading.step
        elif self._epoch is not None and not self._counts_steps:
            length = int(self._epoch) + self.state["from_0"][source]
            return length - (self._is_per_batch and self._epoch % 1 == 0), length
        return length, length
