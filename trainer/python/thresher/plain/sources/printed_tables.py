"""Reads the tables that a script prints: rows under a header, and boxes of names and values."""

from __future__ import annotations

import re
from typing import NamedTuple

from thresher.plain.reading import (
    Number,
    Origin,
    Reading,
    is_counter,
    is_metric,
    is_phase_word,
    label_of_cell,
    simplified,
)
from thresher.plain.sources.numbers import digits_in, value_of

_BARS = "|│┃║"
_BOX_ROW = re.compile(rf"\s*[{_BARS}]( *)([^{_BARS}]*?) *[{_BARS}] *([^{_BARS}]*?) *[{_BARS}]\s*")
_CELLS = (re.compile(rf"[^{_BARS}]+"), re.compile(r"[^,]+"), re.compile(r"[^\t ]+(?: [^\t ]+)*"), re.compile(r"\S+"))


class _Cell(NamedTuple):
    text: str
    start: int
    end: int


def _cells(line: str, pattern: re.Pattern[str]) -> list[_Cell]:
    return [_Cell(found[0].strip(), *found.span()) for found in pattern.finditer(line.strip("\n"))]


def _is_heading(text: str) -> bool:
    return text.count(" ") < 3 and len(text) < 40


class Columns:
    def __init__(self, objective: str) -> None:
        self._objective = simplified(objective)
        # A script may have one table for training and one for validation.
        self._headers: list[tuple[re.Pattern[str], list[_Cell]]] = []

    @property
    def has_header(self) -> bool:
        return bool(self._headers)

    def take_header(self, line: str) -> None:
        """For a line without numbers."""
        if re.search("[:=]|[.!?]$", line) or not re.search(r"[^\W\d_]", line):
            return
        for pattern in _CELLS:
            cells = _cells(line, pattern)
            names = [cell.text for cell in cells]
            known = sum(is_metric(name) or is_counter(name) or simplified(name) == self._objective for name in names)
            if (
                len(cells) > 1
                and known >= (len(cells) / 2 if pattern is _CELLS[-1] else 1)
                and all(map(_is_heading, names))
            ):
                others = [one for one in self._headers if [cell.text for cell in one[1]] != names]
                self._headers = [(pattern, cells), *others[:1]]
                return

    def read(self, line: str) -> Reading | None:
        for pattern, header in self._headers:
            cells = _cells(line, _CELLS[-1] if pattern is _CELLS[-2] else pattern)
            numbers = sum(digits_in(cell.text.partition("/")[0]) is not None for cell in cells)
            is_row = numbers * 2 >= len(cells) > 1 and not any(cell.text.endswith(":") for cell in cells)
            row = self._aligned(header, cells) if is_row else None
            if row and all(text[:1].isdigit() for name, text in row if is_counter(name)):
                return self._reading(line, row, header)
        return None

    @staticmethod
    def _aligned(header: list[_Cell], cells: list[_Cell]) -> list[tuple[str, str]] | None:
        """Where cells are empty or the first has no heading, each belongs to the column above it."""
        if any(is_metric(cell.text) or is_counter(cell.text) for cell in cells):
            return None
        if len(cells) == len(header):
            return [(column.text, cell.text) for column, cell in zip(header, cells)]
        above = [[one.text for one in header if one.start < cell.end and cell.start < one.end] for cell in cells]
        is_clear = all(len(names) == 1 or not (names or digits_in(cell.text)) for names, cell in zip(above, cells))
        row = [("".join(names), cell.text) for names, cell in zip(above, cells)]
        named = [name for name, _ in row if name]
        return row if is_clear and len(set(named)) == len(named) > len(header) / 2 else None

    @staticmethod
    def _reading(line: str, row: list[tuple[str, str]], header: list[_Cell]) -> Reading:
        reading = Reading(line)
        words = [text for _, text in row if re.fullmatch(r"[^\W\d][\w -]+", text) and not digits_in(text)]
        phase = next(filter(is_phase_word, words), "").lower()
        where = row[0][1] if row[0][1] in words and not phase else ""
        place = " ".join(cell.text for cell in header)
        for name, text in row:
            done, _, total = text.partition("/") if is_counter(name) else (text, "", "")
            if name and (digits := digits_in(done)):
                value = value_of(digits)
                if not reading.count(name, value, int(total) if total.isdecimal() else None):
                    name = name.lower() if name.istitle() else name
                    label = label_of_cell(name.replace(" ", "_"), phase, Origin.PRINTED, where, place)
                    reading.numbers.append(Number(label, value, digits))
        return reading


class Box:
    """Its rows are one reading, since the step may stand in any of them."""

    def __init__(self) -> None:
        self._reading: Reading | None = None
        self._section = ""

    def take(self, line: str) -> bool:
        found = _BOX_ROW.fullmatch(line) if len(line) < 300 else None
        if not found or not re.match(r"[^\W\d]", found[2]):
            return False
        indent, name, text = found.groups()
        digits = digits_in(text)
        if not (digits or self._reading or name.endswith("/")):
            return False
        reading = self._reading = self._reading or Reading()
        if name.endswith("/") and not text:
            self._section = name
        elif digits:
            name = (self._section if len(indent) > 1 else "") + name.replace(" ", "_")
            reading.add(name, value_of(digits), Origin.PRINTED, "", "box", digits)
            reading.text += f"{name}: {text}  "
        return True

    def close(self) -> Reading | None:
        reading, self._reading, self._section = self._reading, None, ""
        return reading
