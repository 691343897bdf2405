"""Reads what is new in the event files and tables that a run writes."""

from __future__ import annotations

import csv
import json
import os
import re
import struct
import time
from collections.abc import Callable
from pathlib import Path

from thresher.plain.reading import Reading, is_counter, is_metric, simplified
from thresher.plain.sources.events import EventFile
from thresher.plain.sources.old_files import PERHAPS_JSON_LINES, OldFile, find_files
from thresher.plain.sources.rows import AmbiguousTable
from thresher.plain.sources.tables import TableFile

_USUAL_TABLES = re.compile(r"metrics|history|progress|log|training", re.IGNORECASE)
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
    ) -> None:
        self._places = places
        self._source = source
        self._old = old
        self._complain = complain
        self._objective = simplified(objective)
        self._takes_any_table = is_named or source == "csv"
        self._is_resumed = is_resumed
        self._files: dict[str, EventFile | TableFile | None] = {}
        self._due = 0.0

    def read(self, is_final: bool = False, is_urgent: bool = False) -> list[Reading]:
        began = time.monotonic()
        if began < self._due and not (is_final or is_urgent):
            return []
        readings: list[Reading] = []
        for path in find_files(self._places, self._source):
            try:
                if path not in self._files:
                    self._open(path)
                for reading in file.read(is_final) if (file := self._files.get(path)) else []:
                    reading.source = path
                    readings.append(reading)
            except OSError:
                continue  # It is being replaced.
            except (AmbiguousTable, csv.Error, struct.error, LookupError, TypeError) as error:
                self._files[path] = None
                self._complain(f"No more metrics are read from {os.path.basename(path)}: {error}.")
        # A data set that was unpacked into the folder must not make this a load.
        self._due = began + max(0.1, 200 * (time.monotonic() - began) if not readings else 0)
        self._due = min(self._due, began + max(1, 100 * (time.monotonic() - began)))
        return readings

    def _open(self, path: str) -> None:
        """Leaves it out for now if it has not changed, or is too short to tell what it is."""
        old, name = self._old.get(path), os.path.basename(path)
        if not os.path.isfile(path) or (old and old.modified == os.stat(path).st_mtime_ns):
            return
        if "tfevents" in name:
            # A run that resumes may append to the file of the run before it.
            self._files[path] = EventFile(Path(path), old.size if old and old.is_start_of(Path(path)) else 0)
            return
        with open(path, "rb") as file:
            start = file.read(1 << 16).replace(b"\0", b"").decode("utf-8-sig", "replace")
        if not re.search("[\r\n]", start) and len(start) < 1 << 15:
            return
        is_any_text = name.lower().endswith(PERHAPS_JSON_LINES) and path not in map(os.path.normpath, self._places)
        is_asked_for = not is_any_text and (self._takes_any_table or bool(_USUAL_TABLES.search(name)))
        is_wanted = is_asked_for or self._holds_metrics(start, is_any_text)
        self._files[path] = TableFile(Path(path), old, is_asked_for, self._is_resumed) if is_wanted else None

    def _holds_metrics(self, start: str, must_be_json: bool) -> bool:
        first = start.splitlines()[0]
        try:
            names = list(json.loads(first)) if first.startswith("{") else []
        except (ValueError, RecursionError):
            names = []
        if must_be_json:
            return any(map(is_counter, names))
        names = [name.strip(' "') for name in names or re.split("[,;\t|]", first)]
        has_result = any(is_metric(name) or simplified(name) == self._objective for name in names)
        is_counted = any(map(is_counter, names))
        return (has_result or is_counted) and _ID_COLUMNS.isdisjoint(map(simplified, names[is_counted:]))
