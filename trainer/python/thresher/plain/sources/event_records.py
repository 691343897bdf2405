"""Splits an event file into records, and finds its way on after damage."""

from __future__ import annotations

import functools
import os
import re
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from thresher._media.limits import most_bytes
from thresher.plain.sources.crc32c import masked_crc

# A record is its length, that length's checksum, an Event, and its checksum.
_HEAD = struct.Struct("<QI")
# The upper half of a length, a checksum, and the key of a field that an Event may open with.
_PERHAPS_HEAD = re.compile(rb"\0(?=\0\0\0....[\x09\x10\x1a\x2a])", re.DOTALL)
_LARGEST = most_bytes("image") + (1 << 16)
# A larger record is checked only by whoever uses it, so that scalars do not wait for the checksums of pictures.
_LARGEST_CHECKED = 512
_SEARCHED_AT_ONCE = 1 << 20


class Record(NamedTuple):
    start: int
    event: bytes
    # None once it has been checked.
    checksum: int | None

    def is_sound(self) -> bool:
        return self.checksum is None or masked_crc(self.event) == self.checksum


@functools.lru_cache(maxsize=4096)
def _size_in(head: bytes) -> int | None:
    size, checksum = _HEAD.unpack(head)
    return int(size) if masked_crc(head[:8]) == checksum else None


def _record(file: BinaryIO, start: int, size: int) -> Record:
    return Record(start, file.read(size), int.from_bytes(file.read(4), "little"))


def _next_head(file: BinaryIO, start: int, end: int) -> int | None:
    for offset in range(start, end, _SEARCHED_AT_ONCE):
        file.seek(offset)
        data = file.read(_SEARCHED_AT_ONCE + _HEAD.size)
        for found in _PERHAPS_HEAD.finditer(data, 4):
            if _size_in(data[found.start() - 4 : found.start() + 8]) is not None:
                return offset + found.start() - 4
    return None


class Records:
    """Those of a file that may still grow. It complains of damage once."""

    def __init__(self, path: Path, complain: Callable[[str], None], position: int = 0) -> None:
        self.path = path
        self._complain = complain
        self._position = position
        # Where to look for a record if none is at the position. One that was not checked may have been cut short.
        self._search_from = position + 1
        self._told: set[str] = set()

    def read(self, is_final: bool) -> Iterator[Record]:
        """Those that are new. Until the end `is_final`, half a record is one that is being written."""
        end = os.stat(self.path).st_size
        if self._position >= end:
            return
        with self.path.open("rb") as file:
            file.seek(self._position)
            while (start := self._position) < end:
                head = file.read(_HEAD.size)
                size = _size_in(head) if len(head) == _HEAD.size else 0
                is_cut = size is not None and start + _HEAD.size + size + 4 > end
                if is_cut and not is_final:
                    return
                if size is not None:
                    self._search_from = start + 1
                if size is not None and not is_cut:
                    if size > _LARGEST:
                        self._tell("size", f"has a record of {size:,} bytes, and the limit is {_LARGEST >> 20} MiB")
                        self._position = file.seek(size + 4, os.SEEK_CUR)
                        continue
                    record = _record(file, start, size)
                    if size > _LARGEST_CHECKED or record.is_sound():
                        self._position = start + _HEAD.size + size + 4
                        yield record if size > _LARGEST_CHECKED else Record(start, record.event, None)
                        continue
                if not self._recover(file, end, is_cut, is_final):
                    return

    def at(self, start: int) -> Record:
        """One that `read` has given."""
        with self.path.open("rb") as file:
            file.seek(start)
            return _record(file, start, _size_in(file.read(_HEAD.size).ljust(_HEAD.size)) or 0)

    def note_damage(self, position: int) -> None:
        self._tell("damage", f"is damaged at byte {position:,}")

    def _recover(self, file: BinaryIO, end: int, is_cut: bool, is_final: bool) -> bool:
        found = _next_head(file, self._search_from, end)
        if found is not None:
            self.note_damage(self._position)
            self._position = file.seek(found)
        elif not is_final:
            # A network disk may show zeros where it has yet to show a record.
            self._search_from = max(self._search_from, end - _HEAD.size)
        else:
            self._tell("damage", f"is {'cut short' if is_cut else 'damaged'} at byte {self._position:,}")
            self._position, self._search_from = end, end + 1
        return found is not None

    def _tell(self, cause: str, fault: str) -> None:
        if cause not in self._told:
            self._told.add(cause)
            name = os.path.join(self.path.parent.name, self.path.name)
            self._complain(f"The event file {name} {fault}. That part is left out, and the rest is read.")
