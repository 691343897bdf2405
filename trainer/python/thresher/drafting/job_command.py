"""A job's command, and where in it options get their values."""

from __future__ import annotations

import contextlib
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from thresher.drafting import roles
from thresher.drafting.interface import Interface, named
from thresher.drafting.yaml_words import phrase
from thresher.plain.command import as_yaml
from thresher.plain.options import Option
from thresher.plain.shell_text import starts_script

_SHELL_WORD = r"""((?:'[^']*'|"(?:\\.|[^"\\])*"|\\[^\n]|[^\s;&|()<>\\])+)"""
_PLAIN_WORD = r"(?a)([\w./=:,+@%-]|\{\{[\w.-]+\}\})+"
_SETTINGS_FILE = r"\.(ya?ml|json|toml|gin|py|cfg|ini|txt|args)['\"]?$"


@dataclass
class Given:
    """A value that the job gave. In the word at `place`, it follows `lead`."""

    option: Option
    value: Any
    place: int
    lead: str


def _value_of(text: str, option: Option) -> Any:
    if isinstance(option.choices, (list, tuple)):
        return next((choice for choice in option.choices if str(choice) == text), text)
    for kind in (int, float) if option.kind != "str" else ():
        with contextlib.suppress(ValueError, OverflowError):
            if math.isfinite(number := kind(text)):
                return number
    return text


def _option_for(flag: str, interface: Interface) -> Option | None:
    def spelt(text: str) -> str:
        return text.lstrip("-+").replace("_", "-")

    options = [one for one in [*interface.leading, *interface.options] if not one.is_positional]
    exact = [one for one in options if spelt(flag) in map(spelt, one.flags)]
    # argparse takes the beginning of a flag.
    begun = [one for one in options if flag[:2] == "--" and any(own.startswith(flag) for own in one.flags)]
    return exact[0] if exact else begun[0] if len(begun) == 1 and interface.style == "argparse" else None


class JobCommand:
    def __init__(self, words: list[str]) -> None:
        self._shell = words[:-1] if starts_script(words[:-1]) else []
        pieces = re.split(_SHELL_WORD, words[-1]) if self._shell else []
        self._words = pieces[1::2] if self._shell else list(words)
        # What stands before each word of a shell's text, and after the last.
        self._gaps = pieces[::2]
        self._arguments = range(1, len(self._words))

    def find_script(self, folder: Path) -> Path | None:
        """The Python file that it runs, or of several the one that trains. Only its arguments count from then on."""
        found: list[tuple[int, Path]] = []
        for place, word in enumerate(self._plain(place) for place in range(len(self._words))):
            is_module = place > 0 and self._words[place - 1] in ("-m", "--module")
            names = [word.replace(".", "/") + end for end in (".py", "/__main__.py")] if is_module else [word]
            for path in (root / name for name in names for root in (folder, folder / "src")[: 1 + is_module]):
                with contextlib.suppress(OSError, ValueError):
                    if path.suffix == ".py" and path.is_file() and (not found or place >= self._end_of(found[-1][0])):
                        found.append((place, path))
        if not found:
            return None
        place, path = next((one for one in found if "train" in one[1].name), found[0])
        self._arguments = range(place + 1, self._end_of(place))
        return path

    def given(self, interface: Interface) -> list[Given]:
        found = []
        for place in self._arguments:
            pair = re.fullmatch(r"(?s)((?:--?|\+*)[A-Za-z][\w.-]*)(=(.*))?", self._plain(place))
            if not pair or not (pair[2] or (pair[1][0] == "-" and place + 1 in self._arguments)):
                continue
            name = pair[1].lstrip("-+").replace("-", "_")
            option = _option_for(pair[1], interface) or named(name)
            if roles.takes_one_value(option):
                text, lead = (pair[3], pair[1] + "=") if pair[2] else (self._plain(place + 1), "")
                found.append(Given(option, _value_of(text, option), place if pair[2] else place + 1, lead))
        return found

    def may_change_defaults(self, interface: Interface) -> bool:
        """As a file of settings does, or a choice in one of Hydra's groups."""
        words = [self._plain(place) for place in self._arguments]
        has_group = any(word[:1] == "-" or not _option_for(word.partition("=")[0], interface) for word in words)
        return any(re.search(_SETTINGS_FILE, word) for word in words) or (interface.style == "hydra" and has_group)

    def replace(self, given: Given, text: str) -> None:
        self._words[given.place] = given.lead + text

    def as_entrypoint(self) -> str:
        """A list wherever a shell would read a word otherwise."""
        if self._shell:
            text = "".join(gap + word for gap, word in zip(self._gaps, [*self._words, ""]))
            return phrase(text) if self._shell in (["sh", "-c"], ["/bin/sh", "-c"]) else as_yaml([*self._shell, text])
        is_plain = all(re.fullmatch(_PLAIN_WORD, word) for word in self._words) and not {*"=:"} & {*self._words[0]}
        return phrase(" ".join(self._words)) if is_plain and len(self._words) > 1 else as_yaml(self._words)

    def _plain(self, place: int) -> str:
        return re.sub("['\"]", "", self._words[place]) if self._shell else self._words[place]

    def _end_of(self, place: int) -> int:
        """The place after the last word of that word's command."""
        ends = (at for at, gap in enumerate(self._gaps) if at > place and gap.replace("\\\n", "").strip(" \t"))
        return next(ends, len(self._words))
