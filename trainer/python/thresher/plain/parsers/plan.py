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
        # By their lines. A script may parse thousands of times, so each is written once and read once.
        self._fates: dict[bytes, dict[str, Any]] = {}
        self._bytes_read = 0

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
        """Each has a `name` and a `fate`: taken, swallowed, remaining unread, or missed by a parser with its option."""
        self.fates()
        lines = [(json.dumps(fate) + "\n").encode() for fate in fates]
        if new := b"".join(line for line in lines if line not in self._fates):
            with open(self._fates_file, "ab", buffering=0) as file:
                file.write(new)

    def fates(self) -> list[dict[str, Any]]:
        if os.path.exists(self._fates_file) and os.path.getsize(self._fates_file) > (start := self._bytes_read):
            with open(self._fates_file, "rb") as file:
                file.seek(start)
                lines = [line for line in file if line.endswith(b"\n")]
            self._fates.update({line: json.loads(line) for line in lines})
            self._bytes_read = start + sum(map(len, lines))
        return list(self._fates.values())
