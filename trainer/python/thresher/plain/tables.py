"""Follows a CSV file of metrics as it is written."""

from __future__ import annotations

import codecs
import csv
import re
import unicodedata
from pathlib import Path

from thresher.plain.reading import Reading

_TITLE_LINES = 10


class AmbiguousTable(Exception):
    pass


def _number(cell: str, delimiter: str) -> float | None:
    text = re.sub(r"[\s%]", "", unicodedata.normalize("NFKC", cell)).replace("\u2212", "-")
    has_several = re.fullmatch(r"[-+]?[\d.,]*\d", text) and "," in text and len(re.findall("[.,]", text)) > 1
    if has_several or (delimiter == "," and re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text)):
        raise AmbiguousTable(f"{cell!r} seems to have a separator of thousands. Write numbers without one")
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


class TableFile:
    """Scripts append to it, or write all of it again, perhaps with more columns. Each row counts once."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._stamp = (0, 0)
        self._rows_read = 0

    def skip(self, size: int) -> None:
        """Leaves out the rows in its first bytes."""
        self._rows_in(self._path.read_bytes()[:size], is_final=True)

    def read(self, is_final: bool) -> list[Reading]:
        status = self._path.stat()
        if self._stamp == (status.st_size, status.st_mtime_ns) and not is_final:
            return []
        self._stamp = (status.st_size, status.st_mtime_ns)
        readings = self._rows_in(self._path.read_bytes(), is_final)
        for reading in readings:
            reading.time = status.st_mtime
        return readings

    def _rows_in(self, data: bytes, is_final: bool) -> list[Reading]:
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        lines = re.split("\r\n?|\n", data.decode("utf-16" if is_wide else "utf-8-sig", "replace"))
        lines = [line for line in (lines if is_final else lines[:-1]) if line.strip(" \t,;") and line[0] != "#"]
        # The header is the line before the first that has a number in a cell of its own.
        has_number = re.compile(r'(^|[,;\t|]) *"?[-+]?(\.?\d[\d.,]*([eE][-+]?\d+)?|nan)%?"? *($|[,;\t|])', re.I).search
        first = next((row for row, line in enumerate(lines[:_TITLE_LINES]) if has_number(line)), None)
        if first is None:
            return []
        if first == 0:
            raise AmbiguousTable("its first line must name the columns")
        delimiter = max(",;\t|", key=lambda candidate: len(next(csv.reader([lines[first - 1]], delimiter=candidate))))
        if delimiter not in lines[first - 1]:
            delimiter = ";"
        header, *rows = csv.reader([lines[first - 1], *lines[first + self._rows_read :]], delimiter=delimiter)
        self._rows_read += len(rows)
        names = [name.strip() for name in header]
        if repeated := [name for name in names if name and names.count(name) > 1]:
            raise AmbiguousTable(f"two columns are called {repeated[0]!r}")
        readings = []
        for row in rows:
            if any(row[len(names) :]):
                raise AmbiguousTable(f"the row {delimiter.join(row)!r} has more cells than the header")
            cells = {name: _number(cell, delimiter) for name, cell in zip(names, row) if name}
            readings.append(Reading.of({name: value for name, value in cells.items() if value is not None}))
        return readings
