"""Reads protobuf's wire format, so that a trial needs neither protobuf nor the library that wrote a file."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from typing import Any

# What reading a message of another shape may raise.
MALFORMED = (LookupError, TypeError, ValueError, struct.error)


def varint(data: bytes, position: int = 0) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = shift = 0
    while shift < 70:
        value |= (data[position] & 127) << shift
        position, shift = position + 1, shift + 7
        if data[position - 1] < 128:
            return value, position
    raise ValueError("a number has no end")


def signed(value: int) -> int:
    return value - (1 << 64) if value >> 63 else value


def fields(message: bytes) -> Iterator[tuple[int, Any]]:
    """By number: an integer, or the bytes of anything else."""
    position = 0
    while position < len(message):
        key, position = varint(message, position)
        if key & 7 == 0:
            value, position = varint(message, position)
            yield key >> 3, value
            continue
        size, position = varint(message, position) if key & 7 == 2 else ({1: 8, 5: 4}[key & 7], position)
        yield key >> 3, message[position : position + size]
        position += size


def parsed(message: bytes, *path: int) -> dict[int, Any]:
    """The last of each field, of the message that `path` leads to."""
    found = dict(fields(message))
    return parsed(found.get(path[0], b""), *path[1:]) if path else found


def repeated(message: bytes, number: int) -> list[Any]:
    return [value for found, value in fields(message) if found == number]


def text(data: bytes) -> str:
    return str(data, errors="replace")


def numbers(code: str, parts: list[bytes]) -> list[float]:
    """Of a repeated field of fixed width, packed or not."""
    return [value for (value,) in struct.iter_unpack("<" + code, b"".join(parts))]
