"""Writes metrics into the memory that the supervisor drains. The layout is that of common/base/ring_format.h."""

from __future__ import annotations

import json
import mmap
import struct
from collections.abc import Callable
from time import time_ns
from zlib import crc32

PROGRESS_GROUP = ".progress"

_CONTROL_SIZE = 4096
_PREEMPT_OFFSET = 8
_CHECK = struct.Struct("<I")
_pack_check = _CHECK.pack
# Size, sequence number and layout.
_HEADER = struct.Struct("<III")
_CONSUMED = struct.Struct("<Q")

TYPE_CHECKING = False
if TYPE_CHECKING:
    # Its number, the size of its records, and what packs them.
    _Layout = tuple[int, int, Callable[..., bytes]]


class Ring:
    """One writer's end. The caller keeps threads apart."""

    def __init__(self, descriptor: int, wait_for_room: Callable[[], None]) -> None:
        self._memory = mmap.mmap(descriptor, 0)
        self._end = len(self._memory)
        self._capacity = self._end - _CONTROL_SIZE
        self._wait_for_room = wait_for_room
        self._written = 0
        self._room_until = self._capacity
        self._sequence = 1
        self._layouts: dict[tuple[str, ...], _Layout] = {}
        self._is_writing = False
        self._deferred: list[tuple[str, int, dict[str, float]]] = []
        self._unfinished: tuple[bytes, int, int] | None = None

    def should_preempt(self) -> bool:
        return self._memory[_PREEMPT_OFFSET] != 0

    def write(self, group: str, step: int, numbers: dict[str, float]) -> None:
        if self._is_writing:
            # A signal handler has cut into a write. That write takes this one along when it goes on.
            self._deferred.append((group, step, dict(numbers)))
            return
        try:
            self._is_writing = True
            if self._unfinished:
                self._finish(*self._unfinished)
            key = (group, *numbers)
            layout, size, pack = self._layouts.get(key) or self._define(key)
            self._put(pack(size, self._sequence, layout, step, time_ns() // 1_000_000, *numbers.values()))
        except struct.error:
            raise ValueError(f"Step {step} or one of {list(numbers)} is too large to store") from None
        finally:
            self._is_writing = False
            while self._deferred:
                self.write(*self._deferred.pop(0))

    def _define(self, key: tuple[str, ...]) -> _Layout:
        definition = json.dumps([key[0], [str(name) for name in key[1:]]], ensure_ascii=False).encode(errors="replace")
        packer = struct.Struct(f"{_HEADER.format}qq{len(key) - 1}d")
        size = _CHECK.size + _HEADER.size + len(definition)
        if max(size, _CHECK.size + packer.size) > self._capacity // 4:
            raise ValueError(f"{len(key) - 1} metrics are too many for one report; split it")
        self._put(_HEADER.pack(size, self._sequence, 0) + definition)
        self._layouts[key] = (len(self._layouts) + 1, _CHECK.size + packer.size, packer.pack)
        return self._layouts[key]

    def _put(self, body: bytes) -> None:
        record = _pack_check(crc32(body)) + body
        position, sequence = self._written, self._sequence
        end = position + len(record)
        while end > self._room_until:
            self._room_until = _CONSUMED.unpack_from(self._memory)[0] + self._capacity
            if end > self._room_until:
                self._wait_for_room()
        self._unfinished = (record, position, sequence)
        self._finish(record, position, sequence)

    def _finish(self, record: bytes, position: int, sequence: int) -> None:
        """Can be done again, because an exception from a signal handler may cut it short at any line."""
        start = _CONTROL_SIZE + position % self._capacity
        size = len(record)
        if start + size <= self._end:
            self._memory[start : start + size] = record
        else:
            before_wrap = self._end - start
            self._memory[start:] = record[:before_wrap]
            self._memory[_CONTROL_SIZE : _CONTROL_SIZE + size - before_wrap] = record[before_wrap:]
        self._written = position + size
        self._sequence = (sequence + 1) & 0xFFFFFFFF
        self._unfinished = None
