"""Follows a TensorBoard event file. It reads scalars alone, so that a trial needs neither protobuf nor TensorBoard."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from thresher.plain.reading import Reading, is_validation

# A record is its length, that length's checksum, an Event, and its checksum.
_HEAD = struct.Struct("<QI")
_TENSOR_FORMATS = {1: "<f", 2: "<d", 3: "<i", 9: "<q", 19: "<e"}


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
        # Keras writes the same tags into train/ and validation/.
        self._prefix = path.parent.name + "/" if is_validation(path.parent.name) and path.parent.name.isalpha() else ""

    def read(self, is_final: bool) -> list[Reading]:
        readings: list[Reading] = []
        end = self._path.stat().st_size
        with self._path.open("rb") as file:
            file.seek(self._position)
            while self._position + _HEAD.size <= end:
                size = _HEAD.unpack(file.read(_HEAD.size))[0]
                if self._position + _HEAD.size + size + 4 > end:
                    break
                event = dict(_fields(file.read(size + 4)[:size]))
                self._position = file.tell()
                values = [dict(_fields(value)) for number, value in _fields(event.get(5, b"")) if number == 1]
                scalars = {value.get(1, b"").decode(errors="replace"): _scalar(value) for value in values}
                numbers = {self._prefix + tag: number for tag, number in scalars.items() if number is not None}
                if numbers:
                    reading = Reading.of(numbers)
                    step = event.get(2, 0)
                    reading.step = step - (1 << 64) if step >> 63 else step
                    reading.time = struct.unpack("<d", event[1])[0] if 1 in event else 0.0
                    readings.append(reading)
        return readings
