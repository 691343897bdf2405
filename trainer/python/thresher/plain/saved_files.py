"""Watches the files and folders that match `checkpoint_pattern`."""

from __future__ import annotations

import contextlib
import glob
import os
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import List, Tuple

from thresher.plain.open_files import files_open_for_writing
from thresher.trackers.feed import ARTIFACTS, SAVED

# How long it must have stayed the same. A folder is written file by file.
_FILE_SECONDS = 0.1
_FOLDER_SECONDS = 2.0

# Of each file: when it was modified, in nanoseconds, its size and its real path.
Stamp = List[Tuple[int, int, str]]


def stamp_of(path: Path) -> Stamp:
    files = [file for file in path.rglob("*") if file.is_file()] if path.is_dir() else [path]
    return sorted((file.stat().st_mtime_ns, file.stat().st_size, str(file.resolve())) for file in files)


def is_named_best(path: Path) -> bool:
    return "best" in path.name.lower()


def family_of(path: Path) -> str:
    """The same for `epoch=3-loss=0.41.ckpt` and its successors."""
    return re.sub(r"\d+(\.\d+)?", "#", os.path.abspath(path))


def time_of_weights(folder: Path) -> float | None:
    """When the newest model in it was written: a file like the largest, apart from an optimizer's state."""
    files = {file: file.stat() for file in folder.rglob("*") if file.is_file()}
    if not files:
        return None
    largest = max(files, key=lambda file: (not file.name.lower().startswith("optim"), files[file].st_size))
    alike = [
        one for file, one in files.items() if file.name == largest.name or 2 * one.st_size > files[largest].st_size
    ]
    return max(one.st_mtime for one in alike)


@dataclass
class SavedFile:
    """A match that the script has written. A large one is seen long before it is whole."""

    path: Path
    stamp: Stamp
    began: float
    unchanged_since: float
    is_finished: bool = False

    @property
    def ended(self) -> float:
        return self.stamp[-1][0] / 1e9

    @property
    def size(self) -> int:
        return sum(size for _, size, _ in self.stamp)

    def is_as_seen(self) -> bool:
        with contextlib.suppress(OSError):
            return stamp_of(self.path) == self.stamp
        return False


class SavedFiles:
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._taken: dict[Path, Stamp] = {}
        self._new: dict[Path, SavedFile] = {}
        self._due = 0.0

    def ignore_present(self) -> None:
        self._taken = dict(self._matches())

    def take(self, file: SavedFile) -> None:
        self._taken[file.path] = file.stamp
        self._new.pop(file.path, None)

    @property
    def has_new(self) -> bool:
        return bool(self._new)

    @property
    def has_others_than_best(self) -> bool:
        return not all(map(is_named_best, [*self._taken, *self._new]))

    def look(self, is_final: bool) -> list[SavedFile]:
        """Those that have not been taken, oldest first. Nothing if it is too soon to look again."""
        now = time.monotonic()
        if now < self._due and not is_final:
            return []
        known, self._new = self._new, {}
        for path, stamp in self._matches():
            if stamp == (taken := self._taken.get(path, [])):
                continue
            file = known.get(path)
            if not file or file.stamp != stamp:
                changed = sorted(set(stamp) - set(taken)) or stamp
                # One that has shrunk, or had been finished, is being written anew.
                is_growing = file and not file.is_finished and file.size < sum(size for _, size, _ in stamp)
                file = SavedFile(path, stamp, file.began if file and is_growing else changed[0][0] / 1e9, now)
            file.is_finished = is_final or now - file.unchanged_since >= (
                _FOLDER_SECONDS if path.is_dir() else _FILE_SECONDS
            )
            self._new[path] = file
        if not is_final and any(file.is_finished for file in self._new.values()):
            busy = set(files_open_for_writing())
            for file in self._new.values():
                file.is_finished = file.is_finished and busy.isdisjoint(name for _, _, name in file.stamp)
        self._due = now + 10 * (time.monotonic() - now)
        return sorted(self._new.values(), key=lambda file: (file.began, len(file.path.name), file.path))

    def _matches(self) -> Iterator[tuple[Path, Stamp]]:
        matches = {Path(match) for match in glob.glob(self._pattern, recursive=True)}
        # Those hold copies that were made for a tracker, at any time after the saves themselves.
        for match in (one for one in matches if {ARTIFACTS, SAVED}.isdisjoint(one.parts)):
            with contextlib.suppress(OSError):
                if (stamp := stamp_of(match)) and any(size for _, size, _ in stamp):
                    yield match, stamp
