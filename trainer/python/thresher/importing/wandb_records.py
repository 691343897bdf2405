"""Reads a `.wandb` file: protobuf messages in the blocks of a LevelDB log."""

from __future__ import annotations

import json
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from thresher.plain.sources.protobuf import fields, numbers, parsed, repeated, text

# The fields of a Record.
HISTORY, SUMMARY, OUTPUT, CONFIG, METRIC, RAW_OUTPUT, RUN, EXIT = 2, 3, 4, 5, 12, 13, 17, 18

_MAGIC = b":W&B\xe1\xbe\x00"
_BLOCK = 32768
# A checksum, a length, and which piece of a message follows.
_HEAD = struct.Struct("<IHB")
_WHOLE, _FIRST, _MIDDLE, _LAST = 1, 2, 3, 4


def _piece_at(block: bytes, position: int) -> tuple[int, bytes] | None:
    checksum, size, role = _HEAD.unpack_from(block, position)
    end = position + _HEAD.size + size
    # The checksum covers the role too.
    if _WHOLE <= role <= _LAST and end <= len(block) and zlib.crc32(block[end - size - 1 : end]) == checksum:
        return role, block[end - size : end]
    return None


def _messages(path: Path, complain: Callable[[str], None]) -> Iterator[bytes]:
    name = f"{path.parent.name}/{path.name}"
    with path.open("rb") as file:
        block, offset, position = file.read(_BLOCK), 0, len(_MAGIC)
        if not block.startswith(_MAGIC):
            complain(f"{name} is not a record of W&B's, or is of a later format.")
            return
        pieces: list[bytes] = []
        # Where the first fault is, and whether anything sound has come after it.
        fault: int | None = None
        goes_on = False
        while block:
            while position + _HEAD.size <= len(block):
                if not (piece := _piece_at(block, position)):
                    fault, pieces, position = fault or offset + position, [], position + 1
                    continue
                role, data = piece
                position, goes_on = position + _HEAD.size + len(data), fault is not None
                pieces = [data] if role in (_WHOLE, _FIRST) else pieces
                if pieces and role in (_MIDDLE, _LAST):
                    pieces.append(data)
                if pieces and role in (_WHOLE, _LAST):
                    yield b"".join(pieces)
                    pieces = []
            if position < len(block) < _BLOCK:
                fault = fault or offset + position
            block, offset, position = file.read(_BLOCK), offset + len(block), 0
    if fault or pieces:
        state = "damaged" if goes_on else "cut short"
        complain(f"{name} is {state} at byte {fault or offset:,}. That part is left out, and the rest is read.")


def records(path: Path, complain: Callable[[str], None] = lambda _: None) -> Iterator[tuple[int, Any]]:
    """Each field of each Record. What is damaged is left out, with one complaint."""
    for message in _messages(path, complain):
        yield from fields(message)


def seconds(timestamp: bytes) -> float:
    parts = parsed(timestamp)
    return float(parts.get(1, 0) + parts.get(2, 0) / 1e9)


def _value_of(item: dict[int, Any]) -> Any:
    """JSON, or else one of the fields that a row of the history has for each type."""
    if 16 in item or 8 in item:
        try:
            return json.loads(item.get(16) or item.get(8, b""))
        except (ValueError, RecursionError):
            return None
    if 5 in item:
        return item[5] >> 1 ^ -(item[5] & 1)
    if 6 in item:
        return numbers("d", [item[6]])[0]
    return text(item[7]) if 7 in item else bool(item[4]) if 4 in item else None


def apply_items(message: bytes, values: dict[str, Any], has_removals: bool = True) -> dict[str, Any]:
    """Changes `values` by the items of a config, a summary or a row of the history."""
    for number, item in fields(message):
        if number == 1 or (number == 2 and has_removals):
            found = parsed(item)
            *parents, key = list(map(text, repeated(item, 2))) or [text(found.get(1, b""))]
            place = values
            for parent in parents:
                if not isinstance(place.get(parent), dict):
                    place[parent] = {}
                place = place[parent]
            # A summary's field 3 says that the value only repeats the history.
            if number == 2 or (has_removals and found.get(3)):
                place.pop(key, None)
            else:
                place[key] = _value_of(found)
    return values
