"""W&B's rules for steps. A row gathers what is logged until it is committed, or until a higher step is named.

W&B writes a row only then. Here a value is stored as soon as its step is known, so that a result is judged in time and
a kill loses nothing. Only a name that has been given twice within a row waits for the row's end from then on.
"""

from __future__ import annotations

import math
import mmap
import os
import weakref
from collections.abc import Mapping
from typing import Any
from zlib import crc32

from thresher.plain.reading import is_epoch
from thresher.trackers.channel import Channel
from thresher.trackers.feed import COUNT, EPOCH, STEP, Lines
from thresher.trackers.recorder import Recorder
from thresher.trackers.wandb_definitions import Definitions
from thresher.trackers.wandb_values import Unreadable, is_media, split, write_media

# What the processes of one run share: W&B's step, what is added to it, and whether the script names its steps.
_NOW, _OFFSET, _IS_OWN = range(3)


def _counters(path: str | None) -> Any:
    if not path:
        return [0, 0, 0]
    with open(path, "a+b") as file:
        file.truncate(24)
        return memoryview(mmap.mmap(file.fileno(), 24)).cast("q")


class History:
    """Without a recorder it only counts. `first_step` is None in a further process of a run that has begun."""

    def __init__(self, recorder: Recorder | None, run_id: str, first_step: int | None) -> None:
        self.recorder = recorder
        self._channel = Channel(recorder, "wandb", run_id) if recorder else None
        key = f"run-{crc32(run_id.encode()):x}"
        scratch = recorder.info["scratch_path"] if recorder else None
        self._counters = _counters(scratch and os.path.join(scratch, f"logged.{key}.steps"))
        self.definitions = Definitions(Lines(scratch, key) if scratch else None)
        # The last value of each name.
        self.latest: dict[str, Any] = {}
        self._waiting_names: set[str] = set()
        self._start_row()
        if first_step is not None:
            before = max(self._counters[_NOW] + self._counters[_OFFSET], recorder.first_row if recorder else 0)
            self._counters[_NOW], self._counters[_OFFSET] = first_step, 0 if first_step else before
            self._counters[_IS_OWN] = 0
        if recorder:
            recorder.closers.append(self.finish)
        reference = weakref.WeakMethod(self._start_row)
        os.register_at_fork(after_in_child=lambda: (reference() or (lambda: None))())

    @property
    def step(self) -> int:
        return int(self._counters[_NOW])

    def log(self, data: Mapping[str, Any], step: int | None = None, commit: bool | None = None) -> None:
        recorder = self.recorder
        if not recorder:
            self._log(data, step, commit)
            return
        try:
            with recorder.lock:
                self._log(data, step, commit)
        except Exception as error:
            recorder.complain(error)

    def sum_up(self, data: Mapping[str, Any]) -> None:
        """For what the script puts into the summary."""
        if self._channel and self._channel.recorder.is_open:
            with self._channel.recorder.guard(), self._channel.recorder.lock:
                numbers, others = split(data)
                step = max(0, self.step + self._counters[_OFFSET] - (not self._row))
                self._channel.sum_up(step, numbers)
                for name, value in others.items():
                    self._write_media(name, step, value)

    def finish(self) -> None:
        if self._row or self._media:
            self.log({})
        if summed := self.definitions.take_summaries():
            self.sum_up(summed)

    def _start_row(self) -> None:
        self._row: dict[str, float] = {}
        # Those of its values that are still to be stored: the new, and those that take another's place.
        self._held: dict[str, float] = {}
        self._replacing: dict[str, float] = {}
        # None for those that are stored.
        self._media: dict[str, Any] = {}

    def _log(self, data: Mapping[str, Any], step: int | None, commit: bool | None) -> None:
        counters = self._counters
        if step is not None:
            step = int(step)
            if step < counters[_NOW]:
                self._refuse(step)
                return
            if step > counters[_NOW]:
                self._end_row()
            counters[_NOW], counters[_OFFSET], counters[_IS_OWN] = step, 0, 1
        elif commit is None:
            commit = True
        numbers, others = split(data)
        self.latest.update(numbers)
        if others or self._row or self._media or self._waiting_names or self.definitions.has_axes:
            self._gather(numbers, others)
        else:
            self._write(numbers, numbers)
            self._row = self._row if commit else numbers
        if commit:
            self._end_row()
            counters[_NOW] += 1

    def _refuse(self, step: int) -> None:
        if self.recorder:
            text = f"wandb.log was given the step {step} after {self.step}. As in W&B, such values are dropped."
            self.recorder.warn(text, "lower step")

    def _is_ready(self, name: str) -> bool:
        axis = self.definitions.axis_of(name)
        return name not in self._waiting_names and (not axis or axis in self._row)

    def _gather(self, numbers: dict[str, float], others: dict[str, Any]) -> None:
        for name, value in numbers.items():
            if name in self._row:
                self._waiting_names.add(name)
            (self._replacing if name in self._row and name not in self._held else self._held)[name] = value
        self._row.update(numbers)
        ready = [name for name in self._held if self._is_ready(name)]
        self._write({name: self._held.pop(name) for name in ready}, self._row)
        for name, value in others.items():
            if isinstance(value, Unreadable) and self.recorder:
                self.recorder.warn(f"What the script has logged as {name} cannot be stored: {value.error}", "value")
            # A text that comes with each step, such as a phase's name, would use up the run's share of media.
            is_repeated = isinstance(value, str) and value == str(self.latest.get(name))
            if isinstance(value, (str, list)):
                self.latest[name] = value
            if is_media(value) and not is_repeated:
                self._waiting_names.update([name] if name in self._media else [])
                self._media[name] = None if self._is_ready(name) else value
                if self._media[name] is None:
                    self._write_media(name, self._place(self.definitions.axis_of(name))[0], value)

    def _end_row(self) -> None:
        if self._row or self._media:
            row, held, replacing, media = self._row, self._held, self._replacing, self._media
            self._start_row()
            self._write(held, row)
            self._write(replacing, row, replaces=True)
            for name, value in media.items():
                if value is not None:
                    self._write_media(name, self._place(self.definitions.axis_of(name))[0], value)

    def _place(self, step_metric: str) -> tuple[int, str]:
        """The step, and what it counts. A step metric that has had no value is 0, as in W&B."""
        if not step_metric:
            counters = self._counters
            return counters[_NOW] + counters[_OFFSET], STEP if counters[_IS_OWN] else COUNT
        value = self.latest.get(step_metric, 0)
        step = math.ceil(value - 1e-6) if isinstance(value, (int, float)) and abs(value) < 2**62 else 0
        return step, EPOCH if is_epoch(step_metric) else STEP

    def _write(self, numbers: dict[str, float], row: dict[str, float], replaces: bool = False) -> None:
        if not numbers:
            return
        definitions, channel, counters = self.definitions, self._channel, self._counters
        if definitions.has_summaries:
            definitions.note(numbers, replaces)
        if not channel or not channel.recorder.is_open:
            return
        now = counters[_NOW] + counters[_OFFSET]
        if not definitions.has_axes:
            channel.write(now, STEP if counters[_IS_OWN] else COUNT, numbers, row, now + 1, replaces)
            return
        by_axis: dict[str, dict[str, float]] = {}
        for name, value in numbers.items():
            by_axis.setdefault(definitions.axis_of(name), {})[name] = value
        for step_metric, values in by_axis.items():
            channel.write(*self._place(step_metric), values, row, now + 1, replaces)

    def _write_media(self, name: str, step: int, value: Any) -> None:
        channel = self._channel
        if channel and channel.recorder.is_open and is_media(value) and (stored := channel.name_of_media(name)):
            with channel.recorder.guard():
                write_media(channel.recorder.media, stored, step, value)
