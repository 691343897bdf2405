"""What the words of a line add to the names of its numbers."""

from __future__ import annotations

import re

from thresher.plain.reading import (
    TRAINING,
    VALIDATION,
    Label,
    Origin,
    aliases_of,
    canonical,
    is_phase_word,
    is_validation,
    phase_of,
)

WORD = re.compile(r"[^\W\d_][\w@-]*")
_TOKEN = re.compile(WORD.pattern + r"|[][|(),;]")

# After one of these, a line speaks of something other than the model as it is now.
_LOOKS_ASIDE = {
    **dict.fromkeys(["best", "lowest", "highest", "max", "min", "loading", "loaded", "resuming", "resumed"], "best"),
    **dict.fromkeys(["restored", "previous"], "best"),
    **dict.fromkeys(["init", "initial", "baseline", "sanity", "untrained", "zero-shot"], "initial"),
    **dict.fromkeys(["target", "threshold", "expected"], "target"),
}
# They say nothing of what a line is about, or come and go.
_NOISE = frozenset(
    "info debug warning root main main__ am pm utc jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu "  # noqa: SIM905
    "fri sat sun s ms us step it tensor device cuda cpu dtype grad_fn true false none null eta "
    "new improved improvement no not saved saving".split()
)
# They are no part of the name that follows them.
_FILLERS = frozenset(
    "average avg mean final current last the a an and with at on of for is set done end results result epoch now "  # noqa: SIM905
    "summary complete data".split()
)
# The number after these is no count of how far the script has come.
_NO_PROGRESS = re.compile(r"(\b(per|this|each|every|since|until|local|inner|warm-?up|start\w* (at|from))\s+|/)$", re.I)
_BEFORE_TRAINING = re.compile("(initial|sanity|baseline) (eval|val|test|check)|(eval|val|test).* before training", re.I)
_BEGINS_A_PHASE = re.compile(r"((running|starting|final) )?(testing|evaluat|validati|test\b|eval\b)", re.IGNORECASE)


def heading_in(text: str) -> str:
    """What a line without values says of those below it."""
    words = [word.lower() for word in WORD.findall(text)]
    usual = _FILLERS | _NOISE | {"metrics", "stats", "running", "start", "starting", "phase"}
    if len(words) <= 6 and _BEFORE_TRAINING.search(text):
        return "initial - - "
    is_about_a_phase = any(map(is_phase_word, words)) and all(word in usual or is_phase_word(word) for word in words)
    if (
        len(words) <= 8
        and _BEGINS_A_PHASE.match(" ".join(word for word in words if word not in _NOISE))
        and not re.search("sample|example|size|load", text, re.I)
    ):
        return " ".join(word + "_" * (word in _LOOKS_ASIDE) for word in words) + " - "
    return " ".join(words[-6:]) + " - " if is_about_a_phase or text.rstrip().endswith(":") else ""


def looks_aside(heading: str) -> bool:
    return not _LOOKS_ASIDE.keys().isdisjoint(heading.split())


class Context:
    """Is given a line from left to right. `ignored` are words that differ from trial to trial."""

    def __init__(self, line: str, ignored: frozenset[str]) -> None:
        self._ignored = ignored
        self._words: list[str] = []
        self._labels: list[Label] = []
        self._has_counter = self._has_looked_aside = False
        # The line is about a pass over validation data.
        self.is_validating = False
        # An aside that opens a line holds for all of it, unless it is a part of the first name.
        self._aside, self._aside_lasts = "", False
        # `{"loss": 0.3, "split": "val"}` names its phase last.
        found = re.search(r"\b(?:phase|split|mode|stage|subset|_?type)['\"]? ?[:=] ?['\"]?([A-Za-z]+)", line)
        self._phase_word = found[1].lower() if found and is_phase_word(found[1]) else ""

    def take_words(self, text: str, precedes_counter: bool) -> None:
        # `Epoch 3: new best val_loss` may be all that is said of that epoch.
        is_of_now = self._has_counter and not re.search(r"(?<!new )\b(best|lowest|highest) ([\w-]+ )?$", text, re.I)
        is_in_brackets = False
        for word in _TOKEN.findall(text):
            lower = word.lower()
            if not WORD.match(word):
                if word == "|" or not self._aside_lasts or (word == "]" and is_in_brackets):
                    self._aside = ""
                is_in_brackets = word == "["
                continue
            if is_phase_word(lower):
                self._phase_word = lower
                is_of_a_name = text.rstrip().endswith(word) and not precedes_counter
                self.is_validating |= is_validation(lower) and not self._labels and not is_of_a_name
            if lower in _LOOKS_ASIDE and is_of_now and lower in ("best", "lowest", "highest"):
                continue
            if lower in _LOOKS_ASIDE:
                is_in_a_name = re.search(rf"{word} ([A-Za-z]+ )?$", text) and lower in ("best", "max", "min", "target")
                self._aside = _LOOKS_ASIDE[lower]
                self._aside_lasts = not (self._has_counter or self._labels or is_in_a_name)
            is_an_id = sum(map(str.isdigit, word)) > 3
            if not (lower in _NOISE or lower in self._ignored or is_an_id):
                self._words.append(word.rstrip("_"))

    def takes_counter(self, before: str) -> bool:
        """False for one that tells when the best was, or how long an epoch takes."""
        is_when = self._has_looked_aside and re.search(r"(\b(at|in|from) +|[(@] *)$", before)
        is_progress = not (self._aside or is_when or _NO_PROGRESS.search(before))
        self._has_counter |= is_progress
        return is_progress

    def label(self, word: str, before: str) -> Label:
        near = re.search(r"(?:(?<![^\s\[(|])[A-Za-z][\w-]* ){1,3}$", before)
        near_words = near[0].lower().split() if near else []
        own = self._own_words(near_words, word)
        name = written = "_".join([*own, word])
        phase = phase_of(name) or ("" if word.lower() == "lr" else phase_of(self._phase_word))
        if not phase_of(name) and phase == VALIDATION:
            name = f"{self._phase_word}_{name}"
        aliases = aliases_of(f"train_{name}" if phase == TRAINING and not phase_of(name) else name, word)
        # As it was printed, with its `mean` or `avg`.
        aliases |= {canonical("_".join([*near_words[-count:], word])) for count in (1, 2) if near_words}
        self._has_looked_aside |= bool(self._aside) or word.lower().startswith("best")
        if self._aside and self._aside not in name.lower():
            name = written = f"{self._aside}_{name}"
            aliases = frozenset()
        self._aside = self._aside if self._aside_lasts else ""
        # The words of a name are not those of the next one's place.
        del self._words[len(self._words) - sum(one.lower() in own for one in self._words[-3:]) :]
        where = " ".join(self._words[-4:])
        if twins := sum((other.name, other.where) == (name, where) for other in self._labels):
            where = f"{where} {twins + 1}".strip()
        self._labels.append(Label(name, written, Origin.PRINTED, where, phase=phase, aliases=aliases))
        return self._labels[-1]

    def _own_words(self, near_words: list[str], word: str) -> list[str]:
        """The `val` and `total` of `val total loss`."""
        own: list[str] = []
        for other in reversed(near_words):
            if is_phase_word(other):
                return [] if phase_of(word) else [other, *own]
            if other in _NOISE or other in _LOOKS_ASIDE or other.endswith(("ed", "ing")) or other in self._ignored:
                break
            # A name such as `val_loss` is whole by itself.
            if other not in _FILLERS and not re.search("[_/']", word) and len(own) < 2:
                own.insert(0, other)
        return own
