"""What the wrapper has passed, and what became of it. Both go through files, as a script may be many processes."""

from __future__ import annotations

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VARIABLE = "THRESHER_ARGUMENTS"


class Argument:
    """A hyperparameter on the command line. `flag` is what a placeholder stands behind, and empty for `args_style`."""

    def __init__(self, name: str, drawn: Any, passed: Any, words: list[str], flag: str = "") -> None:
        self.name = name
        self.drawn = drawn
        self.passed = passed
        self.words = words
        self.flag = flag


class Plan:
    def __init__(self, folder: str, style: str | None, scripts: list[str], arguments: list[Argument]) -> None:
        """`scripts` are the files and modules that the command with the arguments names."""
        self.folder = folder
        self.style = style
        self.scripts = scripts
        self.arguments = arguments
        self.options_file = os.path.join(folder, "options.json")
        self._fates_file = os.path.join(folder, "arguments.jsonl")

    def save(self) -> str:
        for old in (self._fates_file, self.options_file):
            if os.path.exists(old):
                os.remove(old)
        with open(path := os.path.join(self.folder, "arguments.json"), "w", encoding="utf-8") as file:
            file.write(json.dumps([self.style, self.scripts, [vars(one) for one in self.arguments]]))
        return path

    @staticmethod
    def load() -> Plan:
        with open(path := os.environ[VARIABLE], encoding="utf-8") as file:
            style, scripts, arguments = json.load(file)
        return Plan(os.path.dirname(path), style, scripts, [Argument(**one) for one in arguments])

    def note(self, fates: list[dict[str, Any]]) -> None:
        """Each has a `name` and a `fate`: taken by a parser, swallowed by one, or missed by one that has its option."""
        if fates:
            with open(self._fates_file, "ab", buffering=0) as file:
                file.write("".join(json.dumps(fate) + "\n" for fate in fates).encode())

    def fates(self) -> list[dict[str, Any]]:
        if not os.path.exists(self._fates_file):
            return []
        with open(self._fates_file, encoding="utf-8") as file:
            return [json.loads(line) for line in file if line.endswith("\n")]
