"""Reads as much of YAML as configs use, since the user's Python may have no library for it.

What it does not understand stays text.
"""

from __future__ import annotations

import contextlib
import re
from typing import Any

_QUOTED = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_ENTRY = re.compile(rf"({_QUOTED}|[^\s\[{{\"'][^:]*?(?::\S[^:]*?)*?) *:(?: +(.*))?$")
_BEFORE_COMMENT = re.compile(rf"(?:{_QUOTED}|[^#]|(?<=\S)#)*")
UNREAD = "?"
_KEYWORDS = {"null": None, "~": None, "": None, "true": True, "false": False}


def _items(text: str) -> list[str]:
    items, depth = [""], 0
    for piece in re.findall(rf"{_QUOTED}|.", text):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == "," and not depth:
            items.append("")
        else:
            items[-1] += piece
    return [item.strip() for item in items if item.strip()]


def _value(text: str) -> Any:
    if re.fullmatch(_QUOTED, text):
        return text[1:-1]
    if text.startswith("[") and text.endswith("]"):
        return [_item(item) for item in _items(text[1:-1])]
    if text.startswith("{") and text.endswith("}"):
        entries = filter(None, map(_ENTRY.match, _items(text[1:-1])))
        return {str(_value(entry[1])): _value(entry[2] or "") for entry in entries}
    for kind in (int, float):
        with contextlib.suppress(ValueError):
            return kind(text)
    return _KEYWORDS.get(text.lower(), text)


def _item(text: str) -> Any:
    return _value("{" + text + "}" if _ENTRY.match(text) else text)


def _node(text: str, rest: list[str], anchors: dict[str, Any] | None) -> Any:
    if anchor := re.match(r"&(\S+) *", text):
        text = text[anchor.end() :]
    value = _block(rest, anchors) if rest and not text else _value(" ".join([text, *map(str.strip, rest)]))
    if anchors is None:
        return value
    if anchor:
        anchors["*" + anchor[1]] = value
    return anchors.get(text, value)


def _block(lines: list[str], anchors: dict[str, Any] | None) -> Any:
    """The lines have the indentation of the first, or more."""
    indent = len(lines[0]) - len(lines[0].lstrip())
    is_list = bool(re.match(r" *-( |$)", lines[0]))
    if not is_list and not _ENTRY.match(lines[0].strip()):
        return _node(lines[0].strip(), lines[1:], anchors)
    parts: list[list[str]] = []
    for line in lines:
        starts_part = not line[: indent + 1].isspace() and is_list == bool(re.match(r" *-( |$)", line))
        if starts_part or not parts:
            parts.append([])
        parts[-1].append(line)
    if is_list:
        return [_block([part[0].replace("-", " ", 1), *part[1:]], anchors) for part in parts]
    values = {}
    for first, *rest in parts:
        if entry := _ENTRY.match(first.strip()):
            values[entry[1].strip("\"'")] = _node(entry[2] or "", rest, anchors)
        elif anchors is not None:
            values[UNREAD] = UNREAD
    return values


def read_yaml(text: str, is_exact: bool = False) -> dict[str, Any]:
    """If it `is_exact`, aliases are followed, and what is no entry leaves UNREAD as a key and its value."""
    found = filter(None, map(_BEFORE_COMMENT.match, text.splitlines()))
    lines = [line[0].rstrip() for line in found if line[0].strip() not in ("", "---")]
    values = _block(lines, {} if is_exact else None) if lines else {}
    return values if isinstance(values, dict) else {UNREAD: UNREAD} if is_exact else {}
