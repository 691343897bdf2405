"""What the records of an event file say, in the forms of TensorFlow 1, which torch and tensorboardX write, and of 2."""

from __future__ import annotations

import struct
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from thresher.plain.reading import is_reward
from thresher.plain.sources.event_records import Record, Records
from thresher.plain.sources.protobuf import MALFORMED, fields, numbers, parsed, repeated, signed, text, varint

if TYPE_CHECKING:
    from thresher._media import MediaWriter

# The fields of an Event, of a Summary.Value, and of a TensorProto.
_WALL_TIME, _STEP, _SUMMARY, _SESSION_LOG = 1, 2, 5, 7
_TAG, _SIMPLE_VALUE, _IMAGE, _HISTOGRAM, _AUDIO, _TENSOR, _METADATA = 1, 2, 4, 5, 6, 8, 9
_TYPE, _SHAPE, _CONTENT, _STRINGS = 1, 2, 4, 8
# By a tensor's type: the layout of a number, and the field that has it if `_CONTENT` does not.
_NUMBER_TYPES = {1: ("f", 5), 2: ("d", 6), 3: ("i", 7), 9: ("q", 10), 19: ("e", 13)}
_KINDS_OF_FIELDS = {_IMAGE: "image", _HISTOGRAM: "histogram", _AUDIO: "audio"}
_KINDS_OF_PLUGINS = {"images": "image", "histograms": "histogram", "audio": "audio", "text": "text"}
_SESSION_START = 1


class Value(NamedTuple):
    tag: str
    # "scalar", a kind of media, or the name of another plugin.
    kind: str
    number: float
    message: dict[int, Any]


class Event(NamedTuple):
    step: int
    # In seconds since 1970.
    time: float
    values: list[Value]
    # The writer has started over, and disowns what was written for this step and later ones.
    is_restart: bool

    def scalars(self) -> list[Value]:
        """Without the stand-in for a result that is yet to come, as Lightning's hp_metric."""
        found = (value for value in self.values if value.kind == "scalar")
        return [value for value in found if (value.number, self.step) != (-1, 0) or is_reward(value.tag)]

    def media(self) -> list[Value]:
        return [value for value in self.values if value.kind in _KINDS_OF_PLUGINS.values()]


def _numbers_of(message: bytes) -> list[float]:
    tensor = parsed(message)
    code, field = _NUMBER_TYPES.get(tensor.get(_TYPE, 0), ("", 0))
    if not code or not (_CONTENT in tensor or field in tensor):
        return []
    if _CONTENT in tensor or code in "fd":
        return numbers(code, repeated(message, _CONTENT) or repeated(message, field))
    whole = tensor[field] if isinstance(tensor[field], int) else varint(tensor[field])[0]
    return numbers("e", [struct.pack("<H", whole)]) if code == "e" else [signed(whole)]


class Events:
    """Parses the records of one file."""

    def __init__(self, records: Records) -> None:
        self._records = records
        # A writer may give a tag's metadata only the first time.
        self._plugins: dict[str, str] = {}

    def parse(self, record: Record) -> Event | None:
        """Its checksum is not looked at."""
        try:
            # A view spares the copies of a picture, but is slower for a few bytes.
            data: Any = record.event if record.checksum is None else memoryview(record.event)
            event = dict(fields(data))
            values = [self._value(dict(fields(value))) for value in repeated(event.get(_SUMMARY, b""), 1)]
            moment = struct.unpack("<d", event[_WALL_TIME])[0] if _WALL_TIME in event else 0
            is_restart = _SESSION_LOG in event and parsed(event[_SESSION_LOG]).get(1) == _SESSION_START
            return Event(signed(event.get(_STEP, 0)), moment if 0 < moment < 1e11 else time.time(), values, is_restart)
        except MALFORMED:
            self._records.note_damage(record.start)
            return None

    def is_sound(self, record: Record) -> bool:
        if not (is_sound := record.is_sound()):
            self._records.note_damage(record.start)
        return is_sound

    def _value(self, message: dict[int, Any]) -> Value:
        tag = text(message.get(_TAG, b""))
        if _SIMPLE_VALUE in message:
            return Value(tag, "scalar", struct.unpack("<f", message[_SIMPLE_VALUE])[0], message)
        if kind := next((kind for field, kind in _KINDS_OF_FIELDS.items() if field in message), None):
            return Value(tag, kind, 0, message)
        if _METADATA in message:
            self._plugins[tag] = text(parsed(message[_METADATA], 1).get(1, b""))
        plugin, tensor = self._plugins.get(tag, ""), message.get(_TENSOR, b"")
        if plugin in ("", "scalars") and not parsed(tensor).get(_SHAPE) and len(found := _numbers_of(tensor)) == 1:
            return Value(tag, "scalar", float(found[0]), message)
        return Value(tag, _KINDS_OF_PLUGINS.get(plugin, plugin), 0, message)


def _bins(message: dict[int, Any]) -> tuple[list[float], list[float]]:
    """Edges and counts."""
    if _HISTOGRAM not in message:
        # A row for each bin: its two edges, and its count.
        rows = _numbers_of(message[_TENSOR])
        return rows[:1] + rows[1::3], rows[2::3]
    low, high, limits, counts = (numbers("d", repeated(message[_HISTOGRAM], field)) for field in (1, 2, 6, 7))
    used = [index for index, count in enumerate(counts) if count]
    if not used:
        return [], []
    # The outermost limits may be the largest numbers that there are.
    inner = limits[used[0] : used[-1]]
    return [min([sum(low), *inner]), *inner, max([sum(high), *inner])], counts[used[0] : used[-1] + 1]


def _files(value: Value) -> Iterator[tuple[bytes, str]]:
    """Each with its caption."""
    if _TENSOR not in value.message:
        yield bytes(parsed(value.message[_IMAGE if value.kind == "image" else _AUDIO]).get(4, b"")), ""
        return
    strings = repeated(value.message[_TENSOR], _STRINGS)
    if value.kind == "image":
        # After the width and the height.
        yield from ((bytes(image), "") for image in strings[2:])
    else:
        yield from ((bytes(sound), text(label)) for sound, label in zip(strings[::2], strings[1::2]))


def text_of(value: Value) -> str:
    """A matrix of texts has a line for each row."""
    tensor = value.message[_TENSOR]
    cells = list(map(text, repeated(tensor, _STRINGS)))
    shape = [parsed(dimension).get(1, 0) for dimension in repeated(parsed(tensor).get(_SHAPE, b""), 2)]
    width = max(1, shape[-1]) if len(shape) > 1 else 1
    return "\n".join(" | ".join(cells[start : start + width]) for start in range(0, len(cells), width))


def pass_on(writer: MediaWriter, name: str, event: Event, value: Value) -> None:
    """For one of the event's media."""
    step, moment = event.step, event.time * 1000
    try:
        if value.kind == "text":
            suffix = "/text_summary"
            writer.text(name[: -len(suffix)] if name.endswith(suffix) else name, step, text_of(value), time=moment)
        elif value.kind == "histogram":
            edges, counts = _bins(value.message)
            if counts:
                writer.histogram(name, step, edges=edges, counts=counts, time=moment)
        else:
            for file, caption in _files(value):
                # TensorBoard knows a video only as an image that moves.
                store: Any = writer.video if file.startswith(b"GIF8") else getattr(writer, value.kind)
                store(name, step, file, caption=caption, time=moment)
    except MALFORMED:
        writer.refuse(value.kind, name, step, "its event file has it in a form that is not TensorBoard's")
