"""Finds the event files and tables that a tracked command writes, in a folder that may be a whole home."""

from __future__ import annotations

import collections
import contextlib
import glob
import os
import time
from collections.abc import Callable

from thresher.plain.sources.old_files import JSON_LINES, PERHAPS_JSON_LINES, TABLES, OldFile
from thresher.tracking.writers import Writers

# The command waits for the first look, which reads about so many names. To note an old table costs as much as ten.
_MOST_NAMES = 20_000
_MOST_SECONDS = 2
# A folder with more holds data.
_MOST_IN_ONE = 2_000
_MOST_KEPT_BYTES = 4 << 20
_NOT_RESULTS = ("wandb", "__pycache__", "site-packages", "node_modules")
_OF_ENVIRONMENTS = {"pyvenv.cfg", "conda-meta"}


class WatchedFolder:
    """It fills `old` with the tables that were there before, and keeps `places` at those that the command has changed.

    The nearest folders are watched, as many as the limit allows, and all that are made in those later.
    """

    def __init__(
        self, folder: str, source: str, places: list[str], left_out: str, notes: str, say: Callable[[str], None]
    ) -> None:
        self.old: dict[str, OldFile] = {}
        self.process = 0
        self._places, self._left_out, self.notes = places, left_out, notes
        self._endings = {"tensorboard": (), "csv": TABLES}.get(source, TABLES + JSON_LINES + PERHAPS_JSON_LINES)
        self._reads_events = source != "csv"
        self._listed: dict[str, float] = {}
        self._seen: set[str] = set()
        self._unchanged: dict[str, int] = {}
        self._told: set[str] = set()
        self._say = say
        self._kept_bytes = 0
        self._due = 0.0
        self._walk([folder], is_first=True)

    def look(self, is_final: bool) -> None:
        began = time.monotonic()
        if not self.process or (began < self._due and not is_final):
            return
        # A folder's time is coarse, so it may not move for a change just after the last listing.
        self._walk([one for one, listed in self._listed.items() if _modified(one) / 1e9 > listed - 2], is_first=False)
        if changed := [path for path, modified in self._unchanged.items() if _modified(path) not in (0, modified)]:
            self._sort_out(changed)
        self._due = began + max(0.2, 50 * (time.monotonic() - began))

    def _walk(self, folders: list[str], is_first: bool) -> None:
        waiting, names, deadline = collections.deque(folders), 0, time.monotonic() + _MOST_SECONDS
        while waiting and (not is_first or (names < _MOST_NAMES and time.monotonic() < deadline)):
            entries = self._list(waiting.popleft())
            names += len(entries) + 10
            for entry in entries if len(entries) <= _MOST_IN_ONE else ():
                if entry.path in self._seen:
                    continue
                with contextlib.suppress(OSError):
                    if entry.is_dir(follow_symlinks=False):
                        if entry.name[0] != "." and entry.name not in _NOT_RESULTS and entry.path != self._left_out:
                            self._seen.add(entry.path)
                            waiting.append(entry.path)
                    elif self._may_hold_metrics(entry.name) and entry.is_file():
                        self._seen.add(entry.path)
                        names += 10
                        self._unchanged[entry.path] = 0
                        if is_first:
                            self._note_old(entry.path)
        if waiting:
            self._say(f"{folders[0]} is too large to watch whole. `--set metrics.path=FOLDER` says where to look.")

    def _list(self, folder: str) -> list[os.DirEntry[str]]:
        listed = time.time()
        try:
            with os.scandir(folder) as found:
                entries = [entry for _, entry in zip(range(_MOST_IN_ONE + 1), found)]
        except OSError:
            return []
        if any(entry.name in _OF_ENVIRONMENTS for entry in entries) and self._listed.keys() - {folder}:
            return []
        if len(entries) > _MOST_IN_ONE:
            self._listed.pop(folder, None)
            return entries
        self._listed[folder] = listed
        return entries

    def _may_hold_metrics(self, name: str) -> bool:
        return name.lower().endswith(self._endings) or (self._reads_events and "tfevents" in name)

    def _note_old(self, path: str) -> None:
        old = self.old[path] = OldFile(path, self._kept_bytes < _MOST_KEPT_BYTES and "tfevents" not in path)
        self._kept_bytes += len(old.content or b"")
        self._unchanged[path] = old.modified

    def _sort_out(self, changed: list[str]) -> None:
        """What another has written becomes old, so that the command may yet add rows of its own."""
        states = {}
        # Before the writers are looked for, or the command's first rows could become old too.
        for path in changed:
            with contextlib.suppress(OSError):
                states[path] = OldFile(path, keeps_content=False)
        writers = Writers(self.process, self.notes)
        for path, state in states.items():
            if is_ours := writers.is_ours(path):
                del self._unchanged[path]
                # As a pattern, since a file that is named outright is read as a table whatever it holds.
                self._places.append(f"{glob.escape(os.path.dirname(path))}/{_as_pattern(os.path.basename(path))}")
                continue
            self.old[path], self._unchanged[path] = state, state.modified
            if path not in self._told and ("tfevents" in path or path.lower().endswith(TABLES + JSON_LINES)):
                self._told.add(path)
                why = (
                    "nothing shows that the command writes it"
                    if is_ours is None
                    else "another process seems to write it"
                )
                self._say(f"{path} is not read, since {why}. `--set metrics.path=PATH` has it read.")


def _modified(path: str) -> int:
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0


def _as_pattern(name: str) -> str:
    place = next(place for place, letter in enumerate(name) if letter.isalnum())
    return f"{glob.escape(name[:place])}[{name[place]}]{glob.escape(name[place + 1 :])}"
