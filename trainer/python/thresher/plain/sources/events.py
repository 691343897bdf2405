"""Follows a TensorBoard event file. It reads scalars alone, so that a trial needs neither protobuf nor TensorBoard."""

from __future__ import annotations

import re
import struct
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from thresher.plain.reading import Origin, Reading, is_counter, is_reward, is_validation, without_numbers

# A record is its length, that length's checksum, an Event, and its checksum.
_HEAD = struct.Struct("<QI")
_TENSOR_FORMATS = {1: "<f", 2: "<d", 3: "<i", 9: "<q", 19: "<e"}
_JOIN_SECONDS = 0.05


def _varint(data: bytes, position: int) -> tuple[int, int]:
    value = shift = 0
    while True:
        value |= (data[position] & 127) << shift
        position, shift = position + 1, shift + 7
        if data[position - 1] < 128:
            return value, position


def _fields(message: bytes) -> Iterator[tuple[int, Any]]:
    """By number: an integer, or the bytes of anything else."""
    position = 0
    while position < len(message):
        key, position = _varint(message, position)
        if key & 7 == 0:
            value, position = _varint(message, position)
            yield key >> 3, value
            continue
        size, position = _varint(message, position) if key & 7 == 2 else ({1: 8, 5: 4}[key & 7], position)
        yield key >> 3, message[position : position + size]
        position += size


def _scalar(value: dict[int, Any]) -> float | None:
    """From `simple_value`, or from a tensor without dimensions."""
    if 2 in value:
        return float(struct.unpack("<f", value[2])[0])
    tensor = dict(_fields(value.get(8, b"")))
    layout = _TENSOR_FORMATS.get(tensor.get(1, 0))
    content = tensor.get(4) or tensor.get(5) or tensor.get(6)
    if layout and not tensor.get(2) and content and len(content) == struct.calcsize(layout):
        return float(struct.unpack(layout, content)[0])
    return None


class EventFile:
    def __init__(self, path: Path, position: int = 0) -> None:
        self._path = path
        self._position = position
        self._last: Reading | None = None

    def read(self, is_final: bool) -> list[Reading]:
        """The scalars of one step are one reading, since Lightning writes the epoch after the values."""
        readings = [self._last] if self._last else []
        for step, moment, tag, value in self._scalars():
            name = self._name_of(tag)
            last = readings[-1] if readings else None
            if not last or last.step != step or any(number.label.name == name for number in last.numbers):
                readings.append(last := Reading(f"step={step}"))
                last.step, last.time, last.may_be_history = step, moment, True
            last.text += f", {name}={value:g}"
            # A stand-in for a result that is yet to come, as Lightning's hp_metric.
            if (value, step) != (-1, 0) or is_reward(tag):
                last.add(name, value, Origin.LOGGED, self._where(), without_numbers(str(self._path.parent)))
                last.step = step
        is_open = readings and not is_final and time.time() - self._path.stat().st_mtime < _JOIN_SECONDS
        self._last = readings.pop() if is_open else None
        return readings

    def _name_of(self, tag: str) -> str:
        folder = self._path.parent.name
        # add_scalars("loss", {"val": …}) writes the tag `loss` into loss_val/.
        if folder.startswith(prefix := tag.replace("/", "_") + "_"):
            return f"{tag}/{folder[len(prefix) :]}"
        # Keras writes the same tags into train/ and validation/.
        is_of_a_phase = is_validation(folder) and folder.isalpha() and not is_counter(tag) and not is_validation(tag)
        return f"{folder}/{tag}" if is_of_a_phase else tag

    def _where(self) -> str:
        """A folder that is named by the time or the settings differs from trial to trial."""
        return self._path.parent.name if re.fullmatch(r"[A-Za-z_-]+\d?", self._path.parent.name) else "events"

    def _scalars(self) -> Iterator[tuple[int, float, str, float]]:
        end = self._path.stat().st_size
        if self._position + _HEAD.size > end:
            return
        with self._path.open("rb") as file:
            file.seek(self._position)
            while self._position + _HEAD.size <= end:
                size = _HEAD.unpack(file.read(_HEAD.size))[0]
                if self._position + _HEAD.size + size + 4 > end:
                    break
                event = dict(_fields(file.read(size + 4)[:size]))
                self._position = file.tell()
                step = event.get(2, 0)
                moment = struct.unpack("<d", event[1])[0] if 1 in event else time.time()
                for value in (dict(_fields(value)) for number, value in _fields(event.get(5, b"")) if number == 1):
                    if (scalar := _scalar(value)) is not None:
                        tag = value.get(1, b"").decode(errors="replace")
                        yield step - (1 << 64) if step >> 63 else step, moment, tag, scalar
