"""Works out what the numbers of a line mean from its shape, which is the line without them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from thresher.plain.reading import (
    PART_WORDS,
    TRAINING,
    VALIDATION,
    Label,
    Origin,
    Role,
    aliases_of,
    is_counter,
    is_epoch,
    is_metric,
    is_phase_word,
    is_validation,
    phase_of,
    simplified,
)

# In a shape, this stands for each number. One that has been struck out keeps its place in the count.
HOLE, _STRUCK = "\0", "\1"

_NOT_METRICS = re.compile(r"^\s*(Namespace\(|File \"|Traceback |\w+(Error|Exception): )|\wWarning: ")
_FILE_NAME = re.compile(
    r"""(?<![^\s'",(]) (?: [^\s'",]{1,300}\.
    (?:ckpt|pth?|h5|hdf5|keras|bin|safetensors|pkl|tar|npz|onnx|png|jsonl?|csv|txt|log|py)\b
    | [^\s'",]{0,300} =\0 [/_-] [^\W\d] ) [^\s'",]*""",
    re.VERBOSE,
)
_CLOCK = re.compile(r"(\0/\0(/\0)?[ T]+)?\0:\0(:\0)?(?![.\w])")
# As in `Accuracy on the test set: 0.9`.
_SENTENCE = re.compile(r"\b(?P<name>[A-Za-z]+)(?P<rest> (?:on|of|for|after|at|in|over) [^:=,|]{1,60}?) ?[:=](?= *\0)")
_PAIR = re.compile(
    r"""(?<![\w./@\0\1-]) (?P<name>[^\W\d][\w./@-]{0,200} (?:'s\ [\w@-]+(?:\ [\w@-]+(?=:))?)? )
    (?:\ ?\((?P<note>[A-Za-z%][\w %]{0,11})\))? ['"]?
    (?: (?P<sign>\ *[:=][\ \t]*) ['"]? (?:tensor\(\[?|array\(\[?|np\.\w+\(|Array\()?
      | (?:\ (?:is|was|of))?[\ \t]+ | (?=\[) )
    (?P<bracket>\[)? \ * (?P<value>\0) (?: \ *(?:/|of)\ *(?P<total>\0) )? (?![\w/-]|[.:][\0\d]|,\ *\0[,\])])
    (?: %?\ *\(\ *(?P<average>\0)%?\) )?""",
    re.VERBOSE,
)
_POSITION = re.compile(r"(?<![\w/.\0])(\0) */ *(\0)(?![\w/.])")
_OPENING = re.compile(
    r"(?:^|(?<=[-:\]] ))\s*\[ *(?P<step>\0)\]\s|^\[(?P<epoch>\0), *(?P<batch>\0)\]|^ *(?P<round>\0):\t"
    r"|\bTrain: (?P<pass>\0) \["
)
_WORD = re.compile(r"[^\W\d_][\w@-]*")
_PART = re.compile(r"([A-Za-z]+)[ :=#_]*\0")

# After one of these, a line speaks of something other than the model as it is now.
_LOOKS_ASIDE = {
    **dict.fromkeys(["best", "lowest", "highest", "max", "min", "loading", "loaded", "resuming", "resumed"], "best"),
    **dict.fromkeys(["restored", "previous"], "best"),
    **dict.fromkeys(["initial", "baseline", "sanity", "untrained", "zero-shot"], "initial"),
    **dict.fromkeys(["target", "threshold", "expected"], "target"),
}
# They say nothing of what a line is about, or differ from day to day.
_NOISE = frozenset(
    "info debug warning root main main__ am pm utc jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu "  # noqa: SIM905
    "fri sat sun s ms us step it tensor device cuda cpu dtype grad_fn true false none null eta".split()
)
# They are no part of the name that follows them.
_FILLERS = frozenset(
    "average avg mean final current last new the a an and with at on of for is set done end results result epoch now "  # noqa: SIM905
    "summary complete data".split()
)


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


def _struck(found: re.Match[str]) -> str:
    return re.sub("[^\0\1]", " ", found[0]).replace(HOLE, _STRUCK)


def _reordered(found: re.Match[str]) -> str:
    return f"{found['rest']}, {found['name']}:" if is_metric(found["name"]) else found[0]


def _heading_in(text: str) -> str:
    words = [word.lower() for word in _WORD.findall(text)]
    usual = _FILLERS | _NOISE | {"metrics", "stats", "running", "start", "starting", "phase"}
    is_about_a_phase = any(map(is_phase_word, words)) and all(word in usual or is_phase_word(word) for word in words)
    return " ".join(words[-6:]) + ", " if is_about_a_phase or text.rstrip().endswith(":") else ""


class _Parser:
    def __init__(self, text: str, objective: str, ignored: frozenset[str]) -> None:
        self._text = text
        self._objective = simplified(objective)
        self._ignored = ignored
        self._shape = Shape()
        self._words: list[str] = []
        self._phase_word = self._aside = ""
        # `{"loss": 0.3, "split": "val"}` names its phase last.
        if found := re.search(r"\b(?:phase|split|mode|stage|subset)['\"]? ?[:=] ?['\"]?(\w+)", text):
            self._phase_word = found[1].lower() if is_phase_word(found[1]) else ""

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
        positions = [(self._index(one.start(1)), self._index(one.start(2))) for one in _POSITION.finditer(rest)]
        positions = [one for one in positions if not self._is_a_share(one)]
        if len(positions) > 1 and not any(is_epoch(name) for name, _, _ in shape.counters):
            shape.counters.append(("epoch", *positions.pop(0)))
        shape.position = positions[0] if positions else None
        shape.parts += [
            (one[1].lower(), self._index(one.end() - 1)) for one in _PART.finditer(rest) if one[1].lower() in PART_WORDS
        ]
        if self._aside and all(self._aside in slot.label.name.lower() for slot in shape.slots):
            shape.counters.clear()
        names = {slot.label.name for slot in shape.slots} | {"#" + name.lower() for name, _, _ in shape.counters}
        names |= {"#position"} if shape.position else set()
        for slot in shape.slots:
            slot.label = slot.label._replace(shape=frozenset(names))
        return shape

    def _index(self, offset: int) -> int:
        return self._text.count(HOLE, 0, offset) + self._text.count(_STRUCK, 0, offset)

    def _is_a_share(self, position: tuple[int, int]) -> bool:
        """As in `Acc: 45.0% (45/100)`."""
        return any(slot.value + 1 == position[0] for slot in self._shape.slots) and "% (\0/" in self._text

    def _take_opening(self) -> None:
        found = _OPENING.search(self._text)
        if found and not is_counter("".join(_WORD.findall(self._text[: found.start()])[-1:])):
            for group, digits in found.groupdict().items():
                if digits:
                    name = {"pass": "epoch"}.get(group, group)
                    self._shape.counters.append((name, self._index(found.start(group)), None))

    def _is_pair(self, pair: re.Match[str], before: str) -> bool:
        name = pair["name"]
        if is_counter(name):
            return True
        # A variable of the environment.
        if pair["sign"] == "=" and name.isupper() and "_" in name and not self._is_wanted(name):
            return False
        if pair["bracket"] and (pair["total"] or is_phase_word(name) or not pair["sign"]):
            return False
        if is_phase_word(name) and (pair["total"] or self._text.startswith((" [", "%"), pair.end())):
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
        self._note_words(f"{before} ({note})" if is_phase_word(note) or (note and is_counter(word)) else before)
        if is_counter(word):
            self._shape.counters.append((word, value, total))
        elif word.lower() in PART_WORDS:
            self._shape.parts.append((word.lower(), value))
        else:
            word += f"({note})" if note and not is_phase_word(note) else ""
            is_sure = self._is_wanted(word) or word.lower() == "lr"
            needs_point = not is_sure and (pair["sign"] or ":") == ":" and not (pair["sign"] and is_metric(word))
            self._shape.slots.append(Slot(self._label(word, before), value, total, average, needs_point))

    def _note_words(self, text: str) -> None:
        for word in _WORD.findall(text):
            lower = word.lower()
            if is_phase_word(lower):
                self._phase_word = lower
                self._shape.is_validating = self._shape.is_validating or (
                    is_validation(lower) and not self._shape.slots and not text.rstrip().endswith(word)
                )
            # `Epoch 3: new best val_loss` may be all that is said of that epoch.
            if not (self._shape.counters and re.search(r"new best|[(\[*] ?best|best ?[!)\]*]", text, re.IGNORECASE)):
                self._aside = _LOOKS_ASIDE.get(lower, self._aside)
            is_an_id = sum(map(str.isdigit, word)) > 1
            if not (lower in _NOISE or lower in self._ignored or is_an_id):
                self._words.append(word)
            # These two speak only of the number right after them.
            self._aside = "" if lower in ("max", "min") and not text.rstrip().endswith(word) else self._aside

    def _label(self, word: str, before: str) -> Label:
        near = re.search(r"(?:(?<![^\s\[(|])[A-Za-z][\w-]* ){1,3}$", before)
        own: list[str] = []
        for other in reversed(near[0].lower().split() if near else []):
            if is_phase_word(other):
                own.insert(0, other)
                break
            if other in _NOISE or other in _LOOKS_ASIDE or other.endswith(("ed", "ing", "!")) or other in self._ignored:
                break
            # A name such as `val_loss` is whole by itself.
            if other not in _FILLERS and not re.search("[_/']", word) and len(own) < 2:
                own.insert(0, other)
        own = [] if phase_of(word) and own and is_phase_word(own[0]) else own
        name = written = "_".join([*own, word])
        phase = phase_of(name) or ("" if word.lower() == "lr" else phase_of(self._phase_word))
        if not phase_of(name) and phase == VALIDATION:
            name = f"{self._phase_word}_{name}"
        aliases = aliases_of(f"train_{name}" if phase == TRAINING and not phase_of(name) else name, word)
        if self._aside and self._aside not in name.lower():
            name = written = f"{self._aside}_{name}"
            aliases = frozenset()
        # The words of a name are not those of the next one's place.
        del self._words[len(self._words) - len([one for one in self._words[-3:] if one.lower() in own]) :]
        where = " ".join(self._words[-4:])
        if twins := sum(slot.label.name == name and slot.label.where == where for slot in self._shape.slots):
            where = f"{where} {twins + 1}".strip()
        return Label(name, written, Origin.PRINTED, where, phase=phase, role=Role.VALUE, aliases=aliases)


def shape_of(text: str, heading: str, objective: str, ignored: frozenset[str]) -> Shape:
    """`ignored` are words that differ from trial to trial."""
    if _NOT_METRICS.search(text):
        return Shape()
    plain = _CLOCK.sub(_struck, _FILE_NAME.sub(_struck, text))
    plain = _SENTENCE.sub(_reordered, re.sub(r"\b([Tt]op) (\d+)", r"\1\2", plain))
    shape = _Parser(plain, objective, ignored).parse()
    if not shape.slots:
        shape.heading = _heading_in(plain)
    elif heading and not shape.position and (not shape.counters or re.search("|".join(_LOOKS_ASIDE), heading)):
        shape = _Parser(heading + plain, objective, ignored).parse()
        shape.is_validating = False
        # A block has a value on each line.
        shape.heading = heading if len(shape.slots) == 1 else ""
    return shape
