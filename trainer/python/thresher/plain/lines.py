"""Finds metrics in what a script prints."""

from __future__ import annotations

import codecs
import contextlib
import re

from thresher.plain.reading import Reading, is_counter, is_validation, simplified

_LONGEST_LINE = 10_000
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# tqdm's bar, count, times and rate, with and without a total.
_BAR = re.compile(r"(\d+%\|[^|]*\| *\S+/\S+|\d+it) \[[\d:]+(<[^,\]]*)?(, *[^,\]]*(/s|s/\w+))?")
_NOT_METRICS = re.compile(r"^\s*(Namespace\(|File \"|Traceback )|\w(Warning|Error):")
_NUMBER = r"[-+]?(?:\d{1,3}(?:,\d{3})+\.\d+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|(?i:nan|inf(?:inity)?))"
_PAIR = re.compile(
    rf"""(?<![\w./@-]) (?P<name>[^\W\d][\w./@-]*) ['"]?
    (?: (?P<sign>\ *[:=]\ *) ['"]? (?:tensor\(\[?|array\(\[?|np\.\w+\()? | \ + )
    \[? \ * (?P<number>{_NUMBER}) (?: \ ?/\ ?(?P<total>\d+) )? (?![\w/-]|[.:]\d)""",
    re.VERBOSE,
)
_WORD = re.compile(r"(?<![\w/.-])[A-Za-z]+(?![\w/-])")
# These count with only a space before their value.
_WELL_KNOWN = frozenset({"loss", "acc", "accuracy", "lr", "ppl", "perplexity", "f1", "auc", "mse", "mae", "rmse"})


# After one of these, a line speaks of an earlier result.
_LOOKS_BACK = frozenset({"best", "lowest", "highest", "loading", "loaded", "resuming", "resumed", "restored"})


def _qualified(name: str, before: str, context: str) -> str:
    """`val loss` is val_loss, and so is the loss in `Val: … loss`."""
    if is_counter(name) or is_validation(name) or name.lower().startswith("train") or name.lower() == "lr":
        return name
    if before.lower().endswith(("train ", "training ")):
        return "train_" + name
    return f"{context}_{name}" if context else name


def numbers_in(line: str, objective: str = "") -> dict[str, float]:
    numbers: dict[str, float] = {}
    context = ""
    looks_back = False
    end = 0
    for pair in _PAIR.finditer(line):
        before, end = line[end : pair.start()], pair.end()
        for word in _WORD.findall(before.lower()):
            context = word if is_validation(word) else "" if word in ("train", "training") else context
            looks_back = looks_back or word in _LOOKS_BACK
        name = _qualified(pair["name"].lower() if pair["name"].istitle() else pair["name"], before, context)
        is_known = is_counter(name) or simplified(name).rpartition("_")[2] in _WELL_KNOWN
        is_known = is_known or simplified(name) == simplified(objective) or "@" in name
        # As in cuda:0, host:8080 or train.py:12.
        is_address = pair["sign"] == ":" and pair["number"].isdecimal()
        if is_known or (pair["sign"] and not is_address):
            total = 1 if is_counter(name) else int(pair["total"] or 1)
            numbers.setdefault(
                "best_" + name if looks_back and "best" not in name else name,
                float(pair["number"].replace(",", "")) / (total or 1),
            )
    return numbers


class LineReader:
    """For one stream. With `patterns`, only their named groups count."""

    def __init__(self, objective: str, patterns: list[re.Pattern[str]]) -> None:
        self._objective = objective
        self._patterns = patterns
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = self._heading = ""

    def add(self, data: bytes) -> list[Reading]:
        """Empty data is the stream's end."""
        *lines, rest = re.split("[\r\n]", self._unfinished + self._decoder.decode(data) + ("" if data else "\n"))
        self._unfinished = rest[:_LONGEST_LINE]
        readings = (self._read(_COLOUR.sub("", line[:_LONGEST_LINE]).replace("\b", "")) for line in lines if line)
        return [reading for reading in readings if reading.values or reading.epoch is not None]

    def _read(self, line: str) -> Reading:
        without_bar, bars = _BAR.subn(" ", line)
        numbers: dict[str, float] = {}
        for pattern in self._patterns:
            for found in pattern.finditer(line):
                for name, text in (found.groupdict() or {self._objective: found[min(1, pattern.groups)]}).items():
                    with contextlib.suppress(TypeError, ValueError):
                        numbers[name] = float(text)
        if not self._patterns and not _NOT_METRICS.search(line):
            numbers = numbers_in(self._heading + without_bar, self._objective)
        # As in `Test Error:`, with the values on the next line.
        self._heading = line + " " if line.rstrip().endswith(":") and not numbers else ""
        return Reading.of(numbers, bars > 0)
