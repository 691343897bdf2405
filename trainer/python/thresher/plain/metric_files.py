"""Finds the event files and tables that a run writes, and reads what is new in them."""

from __future__ import annotations

import csv
import fnmatch
import glob
import os
import re
import struct
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from thresher.plain.events import EventFile
from thresher.plain.reading import Reading
from thresher.plain.tables import AmbiguousTable, TableFile

# Any other table that is not asked for may as well hold predictions.
_USUAL_TABLES = re.compile(r"metrics|history|progress|results|log|training", re.IGNORECASE)


def _bytes_before(path: Path, position: int) -> bytes:
    with path.open("rb") as file:
        file.seek(max(0, position - 256))
        return file.read(min(position, 256))


def _open(path: Path, position: int) -> EventFile | TableFile:
    if "tfevents" in path.name:
        return EventFile(path, position)
    table = TableFile(path)
    if position:
        table.skip(position)
    return table


class _OldFile:
    def __init__(self, path: Path) -> None:
        self.modified, self.size = path.stat().st_mtime_ns, path.stat().st_size
        self.ending = _bytes_before(path, self.size)


class MetricFiles:
    """`places` are files, folders or patterns. What is there before the run starts is left out."""

    def __init__(self, places: list[str], source: str, is_named: bool, complain: Callable[[str], None]) -> None:
        self._places = places
        self._source = source
        self._takes_any_table = is_named or source == "csv"
        self._complain = complain
        self._files: dict[Path, EventFile | TableFile | None] = {}
        self._old = {path: _OldFile(path) for path in self._find() if os.access(path, os.R_OK)}
        self._due = 0.0

    def read(self, is_final: bool = False) -> list[tuple[str, Reading]]:
        """Each with the kind of its source."""
        began = time.monotonic()
        if began < self._due and not is_final:
            return []
        readings = []
        for path in self._find():
            try:
                old = self._old.get(path)
                if path not in self._files and not (old and old.modified == path.stat().st_mtime_ns):
                    # A run that resumes appends to the file of the run before it.
                    is_continued = old and _bytes_before(path, old.size) == old.ending
                    self._files[path] = _open(path, old.size if old and is_continued else 0)
                if file := self._files.get(path):
                    readings += [(type(file).__name__, reading) for reading in file.read(is_final)]
            except OSError:
                continue  # It is being replaced.
            except (AmbiguousTable, csv.Error, struct.error, LookupError, TypeError) as error:
                self._files[path] = None
                self._complain(f"No more metrics are read from {path.name}: {error}.")
        # A data set that was unpacked into the folder must not make this a load.
        self._due = began + max(0.1, 20 * (time.monotonic() - began))
        return readings

    def _find(self) -> Iterator[Path]:
        for place in self._places:
            for match in glob.glob(place, recursive=True):
                if os.path.isfile(match):
                    yield Path(match)
                for root, _, names in os.walk(match):
                    yield from (Path(root, name) for name in sorted(names) if self._is_wanted(name))

    def _is_wanted(self, name: str) -> bool:
        if "tfevents" in name:
            return self._source != "csv"
        is_table = fnmatch.fnmatch(name.lower(), "*.[ct]sv") and self._source != "tensorboard"
        return is_table and (self._takes_any_table or bool(_USUAL_TABLES.search(name)))
