"""Turns one stream of a script's output into readings."""

from __future__ import annotations

import codecs
import contextlib
import functools
import re

from thresher.plain.reading import VALIDATION, Label, Number, Origin, Position, Reading, Role
from thresher.plain.sources.numbers import NUMBER, value_of
from thresher.plain.sources.phrasing import HOLE, with_plain_names
from thresher.plain.sources.printed_tables import Box, Columns
from thresher.plain.sources.shapes import Shape, Slot, shape_of

_LONGEST_LINE = 10_000
_CONTROL = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\0\1\b]")
# tqdm's bar, count, times and rate, with and without a total.
_TQDM = re.compile(
    r"(?:\b\d{1,3}%\|[^|]*\| *(?P<done>\S+)/(?P<total>\S+)|\b\d{1,12}it) \[[\d:]+(<[^,\]]*)?(, *[^,\]]*(/s|s/\w+))?"
)
_BEFORE_BAR = re.compile(r": +\d+%")
_OTHER_BAR = re.compile(r"\[[=>.#-]{5,}\]|[━─█╸╺]{3,}")


@functools.lru_cache(maxsize=4096)
def _placed(label: Label, parts: str, role: Role) -> Label:
    name = label.name + "_avg" if role is Role.AVERAGE and label.phase != VALIDATION else label.name
    words = [word for word in label.where.split() if word.lower() not in parts.split()]
    return label._replace(name=name, where=" ".join([*words, *parts.split()]), role=role)


def _whole(digits: str) -> int | None:
    value = value_of(digits)
    return int(value) if abs(value) < 2**62 and value == int(value) else None


class LineReader:
    """With `patterns`, only their named groups count. `ignored` are words that differ from trial to trial."""

    def __init__(
        self,
        objective: str,
        patterns: list[re.Pattern[str]],
        ignored: frozenset[str] = frozenset(),
        columns: Columns | None = None,
    ) -> None:
        self._objective = objective
        self._patterns = patterns
        self._shape_of = functools.lru_cache(maxsize=512)(
            lambda text, heading: shape_of(text, heading, objective, ignored)
        )
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._columns, self._box = columns or Columns(objective), Box()
        self._unfinished = self._heading = ""
        self._under_heading: set[str] = set()

    def add(self, data: bytes) -> list[Reading]:
        """Empty data is the stream's end."""
        text = self._unfinished + self._decoder.decode(data) + ("" if data else "\n-\n")
        *lines, rest = text.replace("\r", "\n").split("\n")
        self._unfinished = rest[:_LONGEST_LINE]
        readings: list[Reading | None] = []
        for line in filter(None, lines):
            line = _CONTROL.sub("", line[:_LONGEST_LINE])
            if self._patterns:
                readings.append(self._match(line))
            elif line.strip() and not self._box.take(line):
                readings += [self._box.close(), self._read(with_plain_names(line))]
        return [one for one in readings if one and (one.numbers or (one.epoch, one.step, one.fold) != (None,) * 3)]

    def _match(self, line: str) -> Reading:
        reading = Reading(line)
        reading.is_redrawn = bool(_TQDM.search(line))
        for pattern in self._patterns:
            for found in pattern.finditer(line):
                for name, text in (found.groupdict() or {self._objective: found[min(1, pattern.groups)]}).items():
                    with contextlib.suppress(TypeError, ValueError):
                        reading.add(name, float(text), Origin.LOGGED, "", "pattern")
        return reading

    def _read(self, line: str) -> Reading | None:
        bar = _TQDM.search(line) if "%|" in line or "it [" in line else None
        text, bars = _OTHER_BAR.subn(" ", f"{line[: bar.start()].rstrip(': ')} , {line[bar.end() :]}" if bar else line)
        pieces = NUMBER.split(text)
        # A row or a header may have a bar at its end.
        row = _BEFORE_BAR.split(line, 1)[0] if bar or bars else line
        is_words = len(pieces) == 1 if row is line else not NUMBER.search(row)
        if is_words:
            self._columns.take_header(row)
        reading = self._columns.read(row) if self._columns.has_header and not is_words else None
        if reading and row is not line and (found := re.search(r"(\d+)/(\d+)", line[len(row) :])):
            reading.position = Position(int(found[1]), int(found[2]))
        reading = reading or self._by_shape(line, HOLE.join(pieces[::2]), pieces[1::2], bool(bar))
        reading.is_redrawn = bool(bar or bars)
        reading.is_running = bool(reading.position) and ("s/step" in line or " - ETA: " in line)
        if bar:
            is_exact = (bar["done"] or "").isdecimal() and bar["total"].isdecimal()
            percent = int(bar[0].partition("%")[0]) if bar["done"] else 0
            reading.position = Position(int(bar["done"]), int(bar["total"])) if is_exact else Position(percent, 100)
        return reading

    def _by_shape(self, line: str, text: str, digits: list[str], is_bar: bool) -> Reading:
        # A block ends where its first name comes again.
        shape = self._shape_of(text, "" if text in self._under_heading or is_bar else self._heading)
        is_in_block = shape.slots and shape.heading and not text.rstrip().endswith(":")
        self._under_heading = self._under_heading | {text} if is_in_block else set()
        self._heading = shape.heading if shape.slots or not is_bar else self._heading
        reading = Reading(line)
        reading.is_validating = shape.is_validating
        for name, value, total in shape.counters:
            reading.count(name, value_of(digits[value]), None if total is None else _whole(digits[total]))
        if shape.position:
            done, whole = (_whole(digits[index]) for index in shape.position)
            reading.position = Position(done, whole) if done is not None and whole else reading.position
        reading.fold = next((_whole(digits[index]) for word, index in shape.parts if word == "fold"), None)
        for slot in shape.slots:
            reading.numbers += self._numbers(shape, slot, digits, reading)
        return reading

    @staticmethod
    def _numbers(shape: Shape, slot: Slot, digits: list[str], reading: Reading) -> list[Number]:
        text = digits[slot.value]
        if slot.needs_point and text.isdecimal():
            return []
        parts = " ".join(
            f"{word} {digits[index]}" for word, index in shape.parts if word not in ("seed", "run", "fold")
        )
        label = _placed(slot.label, parts, Role.VALUE) if parts else slot.label
        if slot.total is not None:
            total = _whole(digits[slot.total])
            return [Number(label, value_of(text) / total)] if total and _whole(text) is not None else []
        # Elsewhere, a number in brackets may be the best so far, or a spread.
        is_in_a_pass = reading.position or (reading.step is not None and (shape.is_validating or not label.phase))
        if slot.average is None or not is_in_a_pass:
            return [Number(label, value_of(text), text)]
        average = digits[slot.average]
        return [
            Number(_placed(label, "", Role.BATCH), value_of(text), text),
            Number(_placed(label, "", Role.AVERAGE), value_of(average), average),
        ]


def line_readers(objective: str, patterns: list[re.Pattern[str]], ignored: frozenset[str]) -> dict[int, LineReader]:
    """For standard output and error. A table's header may go to one, and its rows to the other."""
    columns = Columns(objective)
    return {stream: LineReader(objective, patterns, ignored, columns) for stream in (1, 2)}
