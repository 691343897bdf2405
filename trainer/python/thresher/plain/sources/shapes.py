"""Works out what the numbers of a line mean from its shape, which is the line without them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from thresher.plain.reading import (
    PART_WORDS,
    Label,
    is_counter,
    is_epoch,
    is_metric,
    is_phase_word,
    simplified,
)
from thresher.plain.sources.context import WORD, Context, heading_in, looks_aside
from thresher.plain.sources.phrasing import HOLE, STRUCK, rephrased

_NOT_METRICS = re.compile(r"^\s*(Namespace\(|File \"|Traceback |\w+(Error|Exception): )|\wWarning: ")
_PAIR = re.compile(
    r"""(?<![\w./@\0\x01-]) (?P<name>[^\W\d][\w./@-]{0,200} (?:'s\ [\w@-]+(?:\ [\w@-]+(?=:))?)? )
    (?:\ ?\((?P<note>[A-Za-z%][\w %]{0,11})\))? ['"]?
    (?: (?P<sign>\ *[:=][\ \t]*) ['"]? (?:(?:tf\.)?[Tt]ensor\(\[?|[Aa]rray\(\[?|np\.\w+\()?
      | (?:\ (?:is|was|of|reached|-))?[\ \t]+\#? | (?=\[) )
    (?P<bracket>\[)? [\ \x01]* (?P<value>\0) (?: \ *(?:/|of)\ *(?P<total>\0) )? (?:dB|[mc]m|px)?
    (?![\w/-]|[.:][\0\d]|,\ *\0[,\])])
    (?: %?\ *\(\ *(?P<average>\0)%?\) )?""",
    re.VERBOSE,
)
_POSITION = re.compile(r"(?<![\w/.\0])(\0) */ *(\0)(?![\w/.])")
_OPENING = re.compile(
    r"(?:^|(?<=[-:\]] ))\s*\[ *(?P<step>\0)\]\s|^\[(?P<epoch>\0), *(?P<batch>\0)\]|^ *(?P<round>\0):\t"
    r"|\bTrain: (?P<pass>\0) \["
)
_PART = re.compile(r"([A-Za-z]+)[ :=#_]*\0")


@dataclass
class Slot:
    """Numbers are given by their place among the line's."""

    label: Label
    value: int
    total: int | None = None
    average: int | None = None
    # `cuda:0` and `error 404` are not metrics, but with a decimal point they would be.
    needs_point: bool = False


@dataclass
class Shape:
    slots: list[Slot] = field(default_factory=list)
    # Each with its name, its value and its total.
    counters: list[tuple[str, int, int | None]] = field(default_factory=list)
    position: tuple[int, int] | None = None
    # As the `fold 2` of a line that is about one fold.
    parts: list[tuple[str, int]] = field(default_factory=list)
    is_validating: bool = False
    # What it says of the lines below it.
    heading: str = ""


class _Parser:
    def __init__(self, text: str, objective: str, ignored: frozenset[str]) -> None:
        self._text = text
        self._objective = simplified(objective)
        self._shape = Shape()
        self._context = Context(text, ignored)

    def parse(self) -> Shape:
        shape, end, between = self._shape, 0, list(self._text)
        self._take_opening()
        for pair in _PAIR.finditer(self._text):
            before = self._text[end : pair.start()]
            if self._is_pair(pair, before):
                self._take(pair, before)
                end = pair.end()
                between[pair.start() : end] = " " * (end - pair.start())
        rest = "".join(between)
        positions = [
            (self._index(one.start(1)), self._index(one.start(2)))
            for one in _POSITION.finditer(rest)
            if self._is_position(one)
        ]
        if len(positions) > 1 and not any(is_epoch(name) for name, _, _ in shape.counters):
            shape.counters.append(("epoch", *positions.pop(0)))
        shape.position = positions[0] if positions else None
        shape.parts += [
            (one[1].lower(), self._index(one.end() - 1)) for one in _PART.finditer(rest) if one[1].lower() in PART_WORDS
        ]
        shape.is_validating = self._context.is_validating
        names = {slot.label.name for slot in shape.slots} | {"#" + name.lower() for name, _, _ in shape.counters}
        names |= {"#position"} if shape.position else set()
        for slot in shape.slots:
            slot.label = slot.label._replace(shape=frozenset(names))
        return shape

    def _index(self, offset: int) -> int:
        return self._text.count(HOLE, 0, offset) + self._text.count(STRUCK, 0, offset)

    def _is_position(self, found: re.Match[str]) -> bool:
        """Not the share in `Acc: 45.0% (45/100)`, nor what follows the values in `patience 3/5`."""
        before = self._text[: found.start()]
        follows_values = any(slot.value < self._index(found.start()) for slot in self._shape.slots)
        return not (follows_values and re.search(r"(% \(|[A-Za-z]:? [(\[]?)$", before))

    def _take_opening(self) -> None:
        found = _OPENING.search(self._text)
        before = self._text[: found.start()] if found else ""
        if found and not is_counter("".join(WORD.findall(before)[-1:])) and not looks_aside(before):
            for group, digits in found.groupdict().items():
                if digits:
                    name = {"pass": "epoch"}.get(group, group)
                    self._count(name, self._index(found.start(group)), None, "")

    def _count(self, name: str, value: int, total: int | None, before: str) -> None:
        has_epoch = any(is_epoch(other) for other, _, _ in self._shape.counters)
        if self._context.takes_counter(before) and not (has_epoch and is_epoch(name)):
            self._shape.counters.append((name, value, total))

    def _is_pair(self, pair: re.Match[str], before: str) -> bool:
        name = pair["name"]
        if is_counter(name):
            return True
        # A variable of the environment.
        if pair["sign"] == "=" and name.isupper() and "_" in name and not self._is_wanted(name):
            return False
        if pair["bracket"] and (pair["total"] or is_phase_word(name) or not pair["sign"]):
            return False
        if is_phase_word(name) and (pair["total"] or self._text.startswith(" [", pair.end())):
            return False
        return (
            bool(pair["sign"] or pair["average"])
            or self._is_known(name)
            or self._is_known(f"{before.split()[-1:]} {name}")
        )

    def _is_wanted(self, name: str) -> bool:
        return simplified(name) == self._objective or bool(re.search("loss|acc", name, re.IGNORECASE))

    def _is_known(self, name: str) -> bool:
        return is_metric(name) or simplified(name) in ("lr", self._objective)

    def _take(self, pair: re.Match[str], before: str) -> None:
        value, total, average = (
            self._index(pair.start(group)) if pair[group] else None for group in ("value", "total", "average")
        )
        assert value is not None
        word, note = pair["name"], (pair["note"] or "").strip("% ")
        word = word.lower() if word.istitle() else word
        self._context.take_words(
            f"{before} ({note})" if is_phase_word(note) or (note and is_counter(word)) else before, is_counter(word)
        )
        if is_counter(word):
            self._count(word, value, total, before)
        elif word.lower() in PART_WORDS:
            self._shape.parts.append((word.lower(), value))
        else:
            word += f"({note})" if note and not is_phase_word(note) else ""
            is_sure = self._is_wanted(word) or word.lower() == "lr"
            needs_point = not is_sure and (pair["sign"] or ":") == ":" and not (pair["sign"] and is_metric(word))
            self._shape.slots.append(Slot(self._context.label(word, before), value, total, average, needs_point))


def shape_of(text: str, heading: str, objective: str, ignored: frozenset[str]) -> Shape:
    """`ignored` are words that differ from trial to trial."""
    if _NOT_METRICS.search(text):
        return Shape()
    plain = rephrased(text)
    shape = _Parser(plain, objective, ignored).parse()
    if not shape.slots:
        shape.heading = heading_in(plain) or (heading if shape.position else "")
        # A script may save long after an epoch, or only now and then.
        shape.counters = (
            [] if re.search("sav|checkpoint|(adjust|reduc)ing learning", plain, re.IGNORECASE) else shape.counters
        )
    elif heading and not shape.position and (not shape.counters or looks_aside(heading)):
        shape = _Parser(heading + plain, objective, ignored).parse()
        shape.is_validating = False
        # A block has a value on each line.
        shape.heading = heading if len(shape.slots) == 1 else ""
    if shape.slots and plain.rstrip().endswith(":"):
        shape.heading = heading_in(plain.rpartition(HOLE)[2])
    return shape
