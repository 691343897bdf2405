"""What this process has to do with the arguments: it may be the script, a launcher, or some tool that either runs."""

from __future__ import annotations

import os
import sys

from .imports import FIRST_WORDS
from .plan import Argument, Plan
from .telling import flat_options, record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PARSING = (
    *("argparse", "click", "typer", "absl", "jsonargparse", "tyro", "fire", "simple_parsing", "configargparse", "tap"),
    *("draccus", "pyrallis", "transformers.hf_argparser", "lightning.pytorch.cli", "pytorch_lightning.cli"),
    str(__package__),
)
_PARSING_PREFIXES = tuple(f"{name}." for name in _PARSING)
_STANDARD_LIBRARY = (os.path.dirname(os.__file__) + "/", "<frozen")


def place_of(part: list[str], words: list[str], end: int | None = None) -> int | None:
    """Where `part` last begins, within the words before `end`."""
    last = (len(words) if end is None else end) - len(part)
    for start in range(last, -1, -1):
        if words[start : start + len(part)] == part:
            return start
    return None


def is_library(file: str) -> bool:
    return "-packages/" in file or file.startswith(_STANDARD_LIBRARY)


class Call:
    """Who has called a parser."""

    def __init__(self) -> None:
        self.library_frames: list[Any] = []
        frame: Any = sys._getframe()
        while frame.f_back and (frame.f_globals.get("__name__", "") + ".").startswith(_PARSING_PREFIXES):
            self.library_frames.append(frame)
            frame = frame.f_back
        self.libraries = {one.f_globals["__name__"].partition(".")[0] for one in self.library_frames}
        self.is_by_project = not is_library(frame.f_code.co_filename)
        self.lines: list[tuple[str, int]] = []
        while frame and len(self.lines) < 4:
            self.lines.append((os.path.abspath(frame.f_code.co_filename), frame.f_lineno))
            frame = frame.f_back


class Process:
    _current: Process | None = None

    def __init__(self) -> None:
        self.plan = Plan.load()
        self.taken: set[str] = set()
        # What parsers have left to later ones.
        self.handed_on: set[tuple[str, ...]] = set()
        self._options: dict[str, Any] = {}
        self._told: dict[str, Any] = {}
        # What a repeated parse need not do again.
        self._last_recorded = ""
        self._noted: set[str] = set()

    @classmethod
    def current(cls) -> Process:
        cls._current = cls._current or cls()
        return cls._current

    @property
    def script(self) -> str:
        return os.path.basename(sys.argv[0]) if sys.argv else ""

    @property
    def is_named(self) -> bool:
        module = getattr(getattr(sys.modules.get("__main__"), "__spec__", None), "name", "")
        return not {self.script, module, module.rpartition(".__main__")[0]}.isdisjoint(self.plan.scripts)

    def was_given(self, words: list[str]) -> bool:
        return place_of(words, FIRST_WORDS) is not None or place_of(words, sys.argv[1:]) is not None

    def arguments(self) -> list[Argument]:
        """Those that are meant for this process."""
        styled = [one for one in self.plan.arguments if not one.flag]
        if not all(self.was_given(one.words) for one in styled):
            styled = []
        given = [one for one in self.plan.arguments if one in styled or (one.flag and self.was_given(one.words))]
        # A tool that the script runs may be given the same words, or like it none at all.
        if given and not self.is_named:
            takers = self._takers()
            if takers and self.script not in takers and (self.plan.scripts or not any(one.words for one in styled)):
                return [one for one in given if one.words] if len(given) == len(self.plan.arguments) else []
        return given

    def is_command_line(self, words: list[str]) -> bool:
        own = sys.argv[1:]
        return words == own or tuple(words) in self.handed_on or (bool(own) and place_of(own, words) is not None)

    def note(self, fate: str, details: dict[str, dict[str, Any]]) -> None:
        if details and (key := repr((fate, details, sys.argv[:1]))) not in self._noted:
            self._noted.add(key)
            script = self.script
            self.plan.note([{"name": name, "fate": fate, "script": script, **more} for name, more in details.items()])

    def record(self, options: dict[str, Any]) -> None:
        """Unless this is some other script than the one with the arguments."""
        if (text := repr(options)) == self._last_recorded:
            return
        takers = self._takers()
        if (
            self.is_named
            or (self.taken and not self.plan.scripts)
            or takers == {self.script}
            or not (takers or self.plan.scripts)
        ):
            self._options.update(flat_options(options))
            self._told = record(self._options, self._told, self.plan.options_file)
            self._last_recorded = text

    def _takers(self) -> set[str]:
        """The scripts whose parsers have taken any of the arguments."""
        return {fate["script"] for fate in self.plan.fates() if fate["fate"] == "taken"}
