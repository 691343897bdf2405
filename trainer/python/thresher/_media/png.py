"""Writes PNG, still or animated."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

_COLOUR_TYPES = {1: 0, 3: 2, 4: 6}


class Frame(NamedTuple):
    width: int
    height: int
    channels: int
    # A byte for each channel of each pixel, row by row.
    pixels: bytes


def _chunk(name: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(content, zlib.crc32(name)))


def _compressed(frame: Frame) -> bytes:
    stride = frame.width * frame.channels
    rows = [frame.pixels[start : start + stride] for start in range(0, len(frame.pixels), stride)]
    # Each row opens with its filter, here none. The level is low because training waits for this.
    return zlib.compress(b"\0".join([b"", *rows]), 1)


def _file(first: Frame, chunks: list[bytes]) -> bytes:
    header = struct.pack(">IIBBBBB", first.width, first.height, 8, _COLOUR_TYPES[first.channels], 0, 0, 0)
    return b"".join([b"\x89PNG\r\n\x1a\n", _chunk(b"IHDR", header), *chunks, _chunk(b"IEND", b"")])


def still(frame: Frame) -> bytes:
    return _file(frame, [_chunk(b"IDAT", _compressed(frame))])


def animated(frames: Sequence[Frame], fps: float) -> bytes:
    if not 0.1 <= fps <= 1000:
        raise ValueError(f"fps must be from 0.1 to 1000, not {fps}")
    if len({frame[:3] for frame in frames}) > 1:
        raise ValueError("its frames differ in size")
    # A fraction of a second, in two numbers of 16 bits.
    delay = (60, round(60 * float(fps)))
    chunks = [_chunk(b"acTL", struct.pack(">II", len(frames), 0))]
    for index, frame in enumerate(frames):
        # Controls and data share one sequence, in which the first frame's data has no number.
        control = (max(0, 2 * index - 1), frame.width, frame.height, 0, 0, *delay, 0, 0)
        chunks.append(_chunk(b"fcTL", struct.pack(">IIIIIHHBB", *control)))
        data = _compressed(frame)
        chunks.append(_chunk(b"fdAT", struct.pack(">I", 2 * index) + data) if index else _chunk(b"IDAT", data))
    return _file(frames[0], chunks)
