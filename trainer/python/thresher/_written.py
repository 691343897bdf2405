"""Notes the files of metrics that a tracked command's Pythons write, since its folder is not its alone.

Each of them imports this at its start, so it imports next to nothing.
"""

from __future__ import annotations

import os
import sys

from .plain.sources.old_files import JSON_LINES, PERHAPS_JSON_LINES, TABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# It names the file of notes: real paths and process ids, each followed by a zero byte.
NOTES = "THRESHER_WRITTEN"
_ENDINGS = TABLES + JSON_LINES + PERHAPS_JSON_LINES
_noted: set[tuple[str, str]] = set()


def _note(text: str) -> None:
    if (notes := os.environ.get(NOTES)) and (notes, text) not in _noted:
        _noted.add((notes, text))
        with open(notes, "ab", buffering=0) as file:
            file.write(os.fsencode(text) + b"\0")


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    """Python calls it before the act, so a note is never later than its file."""
    if event != "open" and event != "os.rename":
        return
    try:
        if event == "os.rename" or arguments[2] & (os.O_WRONLY | os.O_RDWR):
            path = os.fsdecode(arguments[event == "os.rename"])
            if path.lower().endswith(_ENDINGS) or "tfevents" in path:
                _note(os.path.realpath(path))
    except Exception:
        pass  # It would fail the script's own call.


def watch() -> None:
    if not _noted:
        sys.addaudithook(_hear)
    _note(str(os.getpid()))
