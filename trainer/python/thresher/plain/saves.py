"""Makes checkpoints of the files that a script saves, and puts one back."""

from __future__ import annotations

import contextlib
import glob
import os
import re
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from thresher.core import CheckpointContext

# How long it must have stayed the same. A folder is written file by file.
_FILE_SECONDS = 0.1
_FOLDER_SECONDS = 2.0

Stamp = Any


class _Changed(Exception):
    pass


def _stamp(path: Path) -> Stamp:
    files = [file for file in path.rglob("*") if file.is_file()] if path.is_dir() else [path]
    return sorted((file.stat().st_mtime, file.stat().st_size, str(file.resolve())) for file in files)


def _files_open_for_writing() -> Iterator[str]:
    for link in glob.iglob("/proc/[0-9]*/fd/*"):
        with contextlib.suppress(OSError):
            if os.lstat(link).st_mode & 0o200:
                yield os.readlink(link)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, dirs_exist_ok=True, ignore_dangling_symlinks=True)
    else:
        shutil.copy(source, target)


class Saves:
    def __init__(self, checkpoints: CheckpointContext, pattern: str) -> None:
        self._checkpoints = checkpoints
        self._pattern = pattern
        self._stored: dict[Path, Stamp] = {}
        self._seen: dict[Path, tuple[Stamp, float]] = {}
        self._due = 0.0

    def restore(self, uuid: str, scratch: Path) -> Path:
        """Gives a copy of what was saved. It lies where it was, for a script that looks there by itself."""
        with self._checkpoints.restore_path(uuid) as folder:
            place = self._checkpoints.get_metadata(uuid).get("path")
            if place is None:
                # A warm start from a checkpoint of the Core API.
                return folder
            source = folder / Path(place).name
            target = Path(os.path.abspath(place))
            target = target if scratch in target.parents else scratch / "resumed" / source.name
            _copy(source, target)
            return target

    def ignore_present(self) -> None:
        self._stored = dict(self._matches())

    def finished(self, is_final: bool) -> list[tuple[Path, Stamp]]:
        """Those that are new and that nobody writes to any more, oldest first."""
        now = time.monotonic()
        if now < self._due and not is_final:
            return []
        ready = []
        for path, stamp in self._matches():
            if self._seen.get(path, (None, 0))[0] != stamp:
                self._seen[path] = (stamp, now)
            has_rested = now - self._seen[path][1] >= (_FOLDER_SECONDS if path.is_dir() else _FILE_SECONDS)
            if stamp != self._stored.get(path) and (has_rested or is_final):
                ready.append((path, stamp))
        if ready and not is_final:
            busy = set(_files_open_for_writing())
            ready = [(path, stamp) for path, stamp in ready if busy.isdisjoint(name for _, _, name in stamp)]
        self._due = now + 10 * (time.monotonic() - now)
        return sorted(ready, key=lambda entry: entry[1][-1])

    def store(self, path: Path, stamp: Stamp, metadata: dict[str, Any]) -> bool:
        """False if the script has changed or removed it meanwhile."""
        try:
            with self._checkpoints.store_path({**metadata, "path": os.path.relpath(path)}) as (folder, _):
                try:
                    _copy(path, folder / path.name)
                except OSError:
                    if _stamp(path) == stamp:
                        raise
                if _stamp(path) != stamp:
                    raise _Changed
        except (_Changed, FileNotFoundError):
            return False
        self._stored[path] = stamp
        return True

    def _matches(self) -> Iterator[tuple[Path, Stamp]]:
        matches = glob.glob(self._pattern, recursive=True)
        # A file of the best epoch often lacks what resuming needs, and the policy keeps that epoch's anyway.
        has_last = any(re.search("last|latest", Path(match).name, re.IGNORECASE) for match in matches)
        for match in matches:
            if has_last and "best" in Path(match).name.lower():
                continue
            with contextlib.suppress(OSError):
                if (stamp := _stamp(Path(match))) and any(size for _, size, _ in stamp):
                    yield Path(match), stamp
