"""Tells whether a script is in the middle of a save, which ending it would tear."""

from __future__ import annotations

import contextlib
import glob
import os
import stat
import time
from collections.abc import Iterator

# How soon after a result, or after another file, a save begins.
_GAP_SECONDS = 0.05
# A file that has not been written to for so long is not being saved.
_STALE_SECONDS = 2.0
_MOST_SECONDS = 300.0


def files_open_for_writing(process: str = "[0-9]*") -> Iterator[str]:
    for link in glob.iglob(f"/proc/{process}/fd/*"):
        with contextlib.suppress(OSError):
            if os.lstat(link).st_mode & stat.S_IWUSR:
                yield os.readlink(link)


def _files_of_script() -> set[str]:
    """Its processes are the others of our group."""
    files: set[str] = set()
    for process in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            if int(process) != os.getpid() and os.getpgid(int(process)) == os.getpgrp():
                files.update(files_open_for_writing(process))
    return {file for file in files if os.path.isfile(file) and not file.startswith("/dev/")}


class SaveWatch:
    """A save is a file that was opened after the last result. A log has been open for longer."""

    def __init__(self) -> None:
        self._first_seen: dict[str, float] = {}
        self._looked_at = self._busy_at = self._result_at = 0.0
        self._asked_since: float | None = None

    def note_result(self, moment: float) -> None:
        self._result_at = moment

    def tend(self) -> None:
        # A save must be seen to end, or the next one under its name would pass for a log.
        is_saving = any(0 < self._result_at <= seen for seen in self._first_seen.values())
        if time.time() - self._looked_at > (0.1 if is_saving and time.time() - self._result_at < 10 else 1):
            self._look()

    def is_quiet(self) -> bool:
        """To be asked again until it is. A script whose results never pause is not waited for."""
        self._look()
        now = self._looked_at
        since = self._asked_since = self._asked_since or now
        is_saving = any(self._is_being_saved(file, now) for file in self._first_seen)
        self._busy_at = now if is_saving else self._busy_at
        may_begin = now - max(self._busy_at, self._result_at if now - since < 0.2 else 0) < _GAP_SECONDS
        if may_begin and now - since < _MOST_SECONDS:
            return False
        self._asked_since = None
        return True

    def _look(self) -> None:
        self._looked_at = time.time()
        self._first_seen = {file: self._first_seen.get(file, self._looked_at) for file in _files_of_script()}

    def _is_being_saved(self, file: str, now: float) -> bool:
        with contextlib.suppress(OSError):
            return 0 < self._result_at <= self._first_seen[file] and now - os.path.getmtime(file) < _STALE_SECONDS
        return False
