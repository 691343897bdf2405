"""Splits a file of metrics into rows: CSV with a header, or JSON lines."""

from __future__ import annotations

import codecs
import csv
import json
import re
import unicodedata
from typing import Any, Dict, Union

from thresher.plain.sources.numbers import unwrapped

Row = Dict[str, Union[float, str]]

_TITLE_LINES = 10
_LONGEST_ROW = 100_000
_HAS_NUMBER = re.compile(
    r'(^|[,;\t|]) *"?(tensor\(|[-+]?(\.?\d[\d.,]*([eE][-+]?\d+)?|nan|inf)%?"? *($|[,;\t|]))', re.IGNORECASE
)


class AmbiguousTable(Exception):
    pass


def _cell(cell: str, delimiter: str) -> float | str:
    text = re.sub(r"[\s%]", "", unicodedata.normalize("NFKC", unwrapped(cell))).replace("\u2212", "-")
    has_several = "," in text and re.fullmatch(r"[-+]?[\d.,]*\d", text) and len(re.findall("[.,]", text)) > 1
    if has_several or (delimiter == "," and "," in text and re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text)):
        raise AmbiguousTable(f"{cell!r} seems to have a separator of thousands. Write numbers without one")
    try:
        return cell.strip() if "_" in text else float(text.replace(",", "."))
    except ValueError:
        return unicodedata.normalize("NFKC", cell).strip()


def _flat(values: dict[str, Any], prefix: str = "") -> Row:
    row: Row = {}
    for name, value in values.items():
        if isinstance(value, dict):
            row.update(_flat(value, f"{prefix}{name}/"))
        elif isinstance(value, (float, str)):
            row[prefix + name] = _cell(value, "") if isinstance(value, str) and "," not in value else value
    return row


class Rows:
    """Is given a file's bytes from its start, in pieces."""

    def __init__(self, is_json: bool) -> None:
        self._is_json = is_json
        self._decoder: codecs.IncrementalDecoder | None = None
        self._unfinished = ""
        self._open_quote = ""
        self._titles: list[str] = []
        self._names: list[str] = []
        self._delimiter = ","

    def add(self, data: bytes, is_final: bool) -> list[Row]:
        if not self._decoder:
            is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            self._decoder = codecs.getincrementaldecoder("utf-16" if is_wide else "utf-8-sig")("replace")
        *lines, self._unfinished = re.split("\r\n?|\n", self._unfinished + self._decoder.decode(data) + "\n" * is_final)
        lines = [line for line in lines if line.strip(" \t,;") and line[0] != "#"]
        return [row for row in map(self._json_row if self._is_json else self._csv_row, lines) if row]

    @staticmethod
    def _json_row(line: str) -> Row | None:
        try:
            return _flat(json.loads(line.strip(" ,"), parse_int=float)) if line.lstrip()[0] == "{" else None
        except (ValueError, RecursionError):
            return None

    def _csv_row(self, line: str) -> Row | None:
        # A cell in quotes may go on in the next line.
        line, self._open_quote = self._open_quote + line, ""
        if line.count('"') % 2 and re.search('(^|[,;\t|])"[^"]*$', line) and len(line) < _LONGEST_ROW:
            self._open_quote = line + " "
            return None
        # A header is the line before the first that has a number in a cell of its own. Another may come later.
        if not _HAS_NUMBER.search(line):
            self._titles = [*self._titles[-_TITLE_LINES:], line]
            return None
        if self._titles:
            self._take_header(self._titles.pop())
            self._titles = []
        if not self._names:
            raise AmbiguousTable("its first line must name the columns")
        cells = next(csv.reader([line], delimiter=self._delimiter))
        if any(cells[len(self._names) :]):
            raise AmbiguousTable(f"the row {line!r} has more cells than the header")
        return {name: _cell(cell, self._delimiter) for name, cell in zip(self._names, cells) if name and cell.strip()}

    def _take_header(self, line: str) -> None:
        delimiter = max(",;\t|", key=lambda candidate: len(next(csv.reader([line], delimiter=candidate))))
        delimiter = delimiter if delimiter in line else ";"
        names = [name.strip() for name in next(csv.reader([line], delimiter=delimiter))]
        # Further down, a line of words may also be a remark, or a row whose numbers are missing.
        if self._names and set(filter(None, names)).isdisjoint(self._names):
            return
        if repeated := [name for name in names if name and names.count(name) > 1]:
            raise AmbiguousTable(f"two columns are called {repeated[0]!r}")
        self._names, self._delimiter = names, delimiter
