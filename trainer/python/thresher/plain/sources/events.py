"""Follows a TensorBoard event file: its scalars at once, and its media as time allows."""

from __future__ import annotations

import re
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from thresher.plain.reading import Origin, Reading, is_counter, is_validation, without_numbers
from thresher.plain.sources.event_records import Records
from thresher.plain.sources.event_values import Event, Events, pass_on

if TYPE_CHECKING:
    from thresher._media import MediaWriter
    from thresher.plain.sources.backlog import Backlog

_JOIN_SECONDS = 0.05


def name_in(folder: str, tag: str) -> str:
    """With what the name of its folder adds."""
    # add_scalars("loss", {"val": …}) writes the tag `loss` into loss_val/.
    if folder.startswith(prefix := tag.replace("/", "_") + "_"):
        return f"{tag}/{folder[len(prefix) :]}"
    # Keras writes the same tags into train/ and validation/.
    is_of_a_phase = is_validation(folder) and folder.isalpha() and not is_counter(tag) and not is_validation(tag)
    return f"{folder}/{tag}" if is_of_a_phase else tag


class EventFile:
    """`media` is where its media go, and the backlog in which they wait for that, as their places in the file."""

    def __init__(
        self,
        path: Path,
        position: int = 0,
        complain: Callable[[str], None] = warnings.warn,
        media: tuple[MediaWriter, Backlog] | None = None,
    ) -> None:
        self._path = path
        self._records = Records(path, complain, position)
        self._events = Events(self._records)
        self._media = media
        self._last: Reading | None = None

    def read(self, is_final: bool, may_grow: bool = False) -> list[Reading]:
        """The scalars of one step are one reading, since Lightning writes the epoch after the values."""
        readings = [self._last] if self._last else []
        for event in self._new_events(is_final and not may_grow):
            for tag, _, value, _ in event.scalars():
                name = name_in(self._path.parent.name, tag)
                last = readings[-1] if readings else None
                if not last or last.step != event.step or any(number.label.name == name for number in last.numbers):
                    readings.append(last := Reading(f"step={event.step}"))
                    last.time, last.may_be_history = event.time, True
                last.text += f", {name}={value:g}"
                last.add(name, value, Origin.LOGGED, self._where(), without_numbers(str(self._path.parent)))
                last.step = event.step
        is_open = readings and not is_final and time.time() - self._path.stat().st_mtime < _JOIN_SECONDS
        self._last = readings.pop() if is_open else None
        return readings

    def _where(self) -> str:
        """A folder that is named by the time or the settings differs from trial to trial."""
        return self._path.parent.name if re.fullmatch(r"[A-Za-z_-]+\d?", self._path.parent.name) else "events"

    def _new_events(self, is_final: bool) -> Iterator[Event]:
        for record in self._records.read(is_final):
            event = self._events.parse(record)
            if event and self._media and event.media():
                self._media[1].add(self._pass_on_media, record.start)
            if event and (record.checksum is None or (event.scalars() and self._events.is_sound(record))):
                yield event

    def _pass_on_media(self, start: int) -> None:
        assert self._media
        writer = self._media[0]
        try:
            record = self._records.at(start)
        except OSError as error:
            writer.warn(f"Some media of the event file {self._path.name} were not kept: {error.strerror}.")
            return
        if self._events.is_sound(record) and (event := self._events.parse(record)):
            for value in event.media():
                pass_on(writer, name_in(self._path.parent.name, value.tag), event, value)
