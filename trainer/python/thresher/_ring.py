"""Writes metrics into the memory that the supervisor drains. The layout is that of common/ring_format.h."""

from __future__ import annotations

import json
import mmap
import struct
import time
import zlib
from collections.abc import Callable

PROGRESS_GROUP = ".progress"

_CONTROL_SIZE = 4096
_PREEMPT_OFFSET = 8
_CHECK = struct.Struct("<I")
# Size, sequence number and layout.
_HEADER = struct.Struct("<III")
_CONSUMED = struct.Struct("<Q")


class Ring:
    """One writer's end. The caller keeps threads apart."""

    def __init__(self, descriptor: int, wait_for_room: Callable[[], None]) -> None:
        self._memory = mmap.mmap(descriptor, 0)
        self._capacity = len(self._memory) - _CONTROL_SIZE
        self._wait_for_room = wait_for_room
        self._written = 0
        self._room_until = self._capacity
        self._sequence = 1
        self._layouts: dict[tuple[str, ...], tuple[int, struct.Struct]] = {}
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
            layout, packer = self._layouts.get(key) or self._define(key)
            size, now = _CHECK.size + packer.size, time.time_ns() // 1_000_000
            self._put(packer.pack(size, self._sequence, layout, step, now, *numbers.values()))
        except struct.error:
            raise ValueError(f"Step {step} or one of {list(numbers)} is too large to store") from None
        finally:
            self._is_writing = False
            while self._deferred:
                self.write(*self._deferred.pop(0))

    def _define(self, key: tuple[str, ...]) -> tuple[int, struct.Struct]:
        definition = json.dumps([key[0], [str(name) for name in key[1:]]], ensure_ascii=False).encode(errors="replace")
        packer = struct.Struct(f"{_HEADER.format}qq{len(key) - 1}d")
        size = _CHECK.size + _HEADER.size + len(definition)
        if max(size, _CHECK.size + packer.size) > self._capacity // 4:
            raise ValueError(f"{len(key) - 1} metrics are too many for one report; split it")
        self._put(_HEADER.pack(size, self._sequence, 0) + definition)
        self._layouts[key] = (len(self._layouts) + 1, packer)
        return self._layouts[key]

    def _put(self, body: bytes) -> None:
        record = _CHECK.pack(zlib.crc32(body)) + body
        end = self._written + len(record)
        while end > self._room_until:
            self._room_until = _CONSUMED.unpack_from(self._memory)[0] + self._capacity
            if end > self._room_until:
                self._wait_for_room()
        self._unfinished = (record, self._written, self._sequence)
        self._finish(record, self._written, self._sequence)

    def _finish(self, record: bytes, position: int, sequence: int) -> None:
        """Can be done again, because an exception from a signal handler may cut it short at any line."""
        start = _CONTROL_SIZE + position % self._capacity
        before_wrap = _CONTROL_SIZE + self._capacity - start
        if len(record) <= before_wrap:
            self._memory[start : start + len(record)] = record
        else:
            self._memory[start:] = record[:before_wrap]
            self._memory[_CONTROL_SIZE : _CONTROL_SIZE + len(record) - before_wrap] = record[before_wrap:]
        self._written = position + len(record)
        self._sequence = (sequence + 1) & 0xFFFFFFFF
        self._unfinished = None
