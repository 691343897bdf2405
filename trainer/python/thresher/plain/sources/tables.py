"""Follows a table of metrics by its content, so that each cell counts once however the file is written."""

from __future__ import annotations

import os
import time
from collections import Counter
from pathlib import Path

from thresher.plain.reading import (
    PART_WORDS,
    Number,
    Origin,
    Reading,
    is_counter,
    is_phase_word,
    is_validation,
    label_of_cell,
    phase_of,
    simplified,
    without_numbers,
)
from thresher.plain.sources.old_files import OldFile
from thresher.plain.sources.rows import Row, Rows

# So much of its start and its end shows that a file has only grown.
_SAMPLE_BYTES = 4096
# A file that has been short for so long is not in the middle of being written again.
_STEADY_SECONDS = 0.2
_NAME_COLUMNS = ("metric", "name", "tag", "key", "metric_name")


def _cells_of(row: Row) -> dict[str, int]:
    """By column, a hash of what is the same about its number after a rewrite, which may round it otherwise."""
    own = tuple(sorted((name, str(value)) for name, value in row.items() if is_counter(name)))
    return {name: hash((own, name, f"{value:.9g}")) for name, value in row.items() if isinstance(value, float)}


class TableFile:
    """`is_asked_for` if it holds metrics even without a column for steps. `is_resumed` if its old rows are our own."""

    def __init__(
        self, path: Path, old: OldFile | None = None, is_asked_for: bool = True, is_resumed: bool = False
    ) -> None:
        self._path = path
        self._is_json = path.suffix.lower() not in (".csv", ".tsv") and (
            path.suffix.lower().startswith((".json", ".ndjson")) or not is_asked_for or path.read_bytes()[:1] == b"{"
        )
        self._origin = Origin.LOGGED if is_asked_for else Origin.STRAY
        self._is_resumed = is_resumed
        # Times and settings in its name differ from trial to trial.
        self._place = without_numbers(str(path))
        stem = simplified(path.stem).split("_")
        # `train.csv` holds anything, but `val.csv` and `best.csv` say what their columns are.
        self._prefix = next((word for word in stem if word == "best" or is_validation(word)), "")
        self._rows = Rows(self._is_json)
        self._stamp = (0, 0)
        self._position, self._start, self._end = 0, b"", b""
        self._seen: Counter[int] = Counter()
        # Those that are yet to come again, while the file is read from its start.
        self._expected: Counter[int] = Counter()
        # The cells that were there before the run, until it is known whether the script has kept them.
        self._old: Counter[int] = Counter()
        if old and old.content is not None:
            rows = Rows(self._is_json).add(old.content, is_final=True)
            self._old.update(cell for row in rows for cell in _cells_of(row).values())
        elif old and old.is_start_of(path):
            with path.open("rb") as file:
                self._position, self._start, self._end = old.size, file.read(_SAMPLE_BYTES), old.ending
            self._rows.add(self._start.rpartition(b"\n")[0] + b"\n", is_final=False)

    def read(self, is_final: bool) -> list[Reading]:
        status = self._path.stat()
        stamp = (status.st_size, status.st_mtime_ns)
        if (self._stamp == stamp and not is_final) or (status.st_size < 3 and not is_final):
            return []
        data = self._unread()
        rows = self._rows.add(data, is_final)
        if self._old and not self._settle_old(rows, is_final or time.time() - status.st_mtime > _STEADY_SECONDS):
            self._position = 0
            return []
        self._stamp = stamp
        readings = [reading for reading in map(self._reading, rows) if reading.numbers]
        for reading in readings:
            reading.time = status.st_mtime
        return readings

    def _unread(self) -> bytes:
        with self._path.open("rb") as file:
            descriptor = file.fileno()
            has_only_grown = (
                0 < self._position < os.fstat(descriptor).st_size + (self._stamp == self._stamp_of(descriptor))
                and os.pread(descriptor, len(self._start), 0) == self._start
                and os.pread(descriptor, len(self._end), self._position - len(self._end)) == self._end
            )
            if not has_only_grown:
                self._rows, self._expected = Rows(self._is_json), self._seen.copy()
                self._position, self._start, self._end = 0, b"", b""
            file.seek(self._position)
            data = file.read()
        self._position += len(data)
        self._start, self._end = (self._start + data)[:_SAMPLE_BYTES], (self._end + data)[-_SAMPLE_BYTES:]
        return data

    @staticmethod
    def _stamp_of(descriptor: int) -> tuple[int, int]:
        status = os.fstat(descriptor)
        return status.st_size, status.st_mtime_ns

    def _settle_old(self, rows: list[Row], is_steady: bool) -> bool:
        """A script that has started the file afresh may come to the same numbers as the run before it."""
        cells: Counter[int] = Counter(cell for row in rows for cell in _cells_of(row).values())
        has_kept, has_new = not self._old - cells, bool(cells - self._old)
        if not (has_new or is_steady) or not rows:
            return False
        is_counted = any(map(is_counter, rows[0]))
        if (has_kept and has_new) or (self._is_resumed and not is_counted and not has_new):
            self._seen, self._expected = self._old, self._old.copy()
        self._old = Counter()
        return True

    def _prefix_of(self, row: Row) -> str:
        return self._prefix if self._prefix == "best" or not any(map(phase_of, row)) else ""

    def _reading(self, row: Row) -> Reading:
        reading = Reading(
            ", ".join(
                f"{name}={value:g}" if isinstance(value, float) else f"{name}={value}" for name, value in row.items()
            )
        )
        reading.may_be_history = True
        texts = {name.lower(): value for name, value in row.items() if isinstance(value, str)}
        phase = next(filter(is_phase_word, map(simplified, texts.values())), "") or self._prefix_of(row)
        parts = [
            f"{name.lower()} {value:g}" if isinstance(value, float) else value
            for name, value in row.items()
            if name.lower() in PART_WORDS - {"seed", "run", "fold"} and simplified(str(value)) != phase
        ]
        fold = row.get("fold")
        reading.fold = int(fold) if isinstance(fold, float) and fold.is_integer() else None
        new = []
        for name, cell in _cells_of(row).items():
            value, is_new = float(row[name]), self._expected[cell] <= 0
            if is_new:
                self._seen[cell] += 1
            else:
                self._expected[cell] -= 1
            if not reading.count(name, value) and is_new and name.lower() not in PART_WORDS:
                # A long table has a column of names, and one of values.
                names = [texts[column] for column in _NAME_COLUMNS if column in texts and name.lower() == "value"]
                new.append((names[0] if names else name, value))
        origin = self._origin if reading.step is None and reading.epoch is None else Origin.LOGGED
        where = " ".join([os.path.basename(self._place), *parts])
        # Rows of training and of validation may differ only in their counters.
        place = f"{self._place} {reading.step is None} {reading.epoch is None}"
        reading.numbers = [Number(label_of_cell(name, phase, origin, where, place), one) for name, one in new]
        return reading
