"""Reads what is new in the event files and tables that a run writes."""

from __future__ import annotations

import csv
import json
import os
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from thresher.plain.reading import Reading, is_counter, is_metric, simplified
from thresher.plain.sources.backlog import Backlog
from thresher.plain.sources.events import EventFile
from thresher.plain.sources.old_files import PERHAPS_JSON_LINES, OldFile, find_files
from thresher.plain.sources.rows import AmbiguousTable
from thresher.plain.sources.tables import TableFile

if TYPE_CHECKING:
    from thresher._media import MediaWriter

_USUAL_TABLES = re.compile(r"metrics|history|progress|results|log|training", re.IGNORECASE)
_ID_COLUMNS = frozenset({"id", "index", "idx", "image", "file", "filename", "path", "label", "target", "prediction"})


class MetricFiles:
    """`places` are files, folders or patterns, and `is_named` if the user has given them."""

    def __init__(
        self,
        places: list[str],
        source: str,
        old: dict[str, OldFile],
        complain: Callable[[str], None],
        *,
        objective: str = "",
        is_named: bool = True,
        is_resumed: bool = False,
        media: MediaWriter | None = None,
    ) -> None:
        self._places = places
        self._source = source
        self._old = old
        self._complain = complain
        self._objective = simplified(objective)
        self._takes_any_table = is_named or source == "csv"
        self._is_resumed = is_resumed
        self._media = media
        self._backlog = Backlog()
        self._files: dict[str, EventFile | TableFile | None] = {}
        self._passed_over: dict[str, int] = {}
        self._began: dict[object, float] = {}
        self._due = 0.0

    def read(
        self, is_final: bool = False, is_urgent: bool = False, is_whole: bool = True, may_grow: bool = False
    ) -> list[Reading]:
        """Unless the script's work `is_whole`, a last line without its end does not count.

        An event file that `may_grow` is not cut short for ending in half a record. Its media follow by themselves.
        """
        began = time.monotonic()
        if began < self._due and not (is_final or is_urgent):
            return []
        readings: list[Reading] = []
        for path in find_files(self._places, self._source):
            try:
                if path not in self._files:
                    self._open(path)
                file = self._files.get(path)
                if isinstance(file, EventFile):
                    new = file.read(is_final, may_grow)
                else:
                    new = file.read(is_final and is_whole) if file else []
                for reading in new:
                    reading.source = path
                    readings.append(reading)
            except OSError:
                continue  # It is being replaced.
            except (AmbiguousTable, csv.Error, LookupError, TypeError) as error:
                self._files[path] = None
                self._complain(f"No more metrics are read from {os.path.basename(path)}: {error}.")
        self._backlog.start()
        # A script may start a new file for each epoch.
        readings.sort(key=lambda reading: self._began.setdefault(reading.source, reading.time))
        # A data set that was unpacked into the folder must not make this a load.
        self._due = began + max(0.1, 200 * (time.monotonic() - began) if not readings else 0)
        self._due = min(self._due, began + max(1, 100 * (time.monotonic() - began)))
        return readings

    def wait_for_media(self) -> None:
        self._backlog.finish()

    def _open(self, path: str) -> None:
        """Leaves it out for now if it has not changed, or is too short to tell what it is."""
        old, name = self._old.get(path), os.path.basename(path)
        if not os.path.isfile(path) or os.stat(path).st_mtime_ns in (old and old.modified, self._passed_over.get(path)):
            return
        if not old and (old := self._original_of(path)) and old.size == os.stat(path).st_size:
            self._old[path] = OldFile(path, keeps_content=True)
            return
        if "tfevents" in name:
            # A run that resumes may append to the file of the run before it.
            position = old.size if old and old.is_start_of(Path(path)) else 0
            complain = self._media.warn if self._media else self._complain
            media = (self._media, self._backlog) if self._media else None
            self._files[path] = EventFile(Path(path), position, complain, media)
            return
        with open(path, "rb") as file:
            start = file.read(1 << 16).replace(b"\0", b"").decode("utf-8-sig", "replace")
        if not re.search(r"[\r\n]|^{.*}$", start) and len(start) < 1 << 15:
            return
        is_any_text = name.lower().endswith(PERHAPS_JSON_LINES) and path not in map(os.path.normpath, self._places)
        is_asked_for = not is_any_text and (self._takes_any_table or bool(_USUAL_TABLES.search(name)))
        if is_asked_for or self._holds_metrics(start, is_any_text):
            self._files[path] = TableFile(Path(path), old, is_asked_for, self._is_resumed)
        elif start.count("\n") >= 10 or len(start) >= 1 << 15:
            self._files[path] = None
        else:
            # It may open with the settings.
            self._passed_over[path] = os.stat(path).st_mtime_ns

    def _original_of(self, path: str) -> OldFile | None:
        """For a file that the script has copied or moved, as when it sets an earlier run's logs aside."""
        size = os.stat(path).st_size
        like = (old for old in self._old.values() if old.size == size or (size > old.size > 0 and old.content))
        return next((old for old in like if old.size and old.is_start_of(Path(path))), None)

    def _holds_metrics(self, start: str, must_be_json: bool) -> bool:
        for line in start.splitlines()[:10]:
            try:
                names = list(json.loads(line)) if line.startswith("{") else []
            except (ValueError, RecursionError):
                names = []
            names = names or ([] if must_be_json else [name.strip(' "') for name in re.split("[,;\t|]", line)])
            has_result = any(is_metric(name) or simplified(name) == self._objective for name in names)
            is_counted = any(map(is_counter, names))
            if is_counted or (has_result and not must_be_json):
                return _ID_COLUMNS.isdisjoint(map(simplified, names[is_counted:]))
        return False
