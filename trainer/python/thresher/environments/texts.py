"""Reads as much of a project's files as is needed to choose and name an environment. uv reads them in earnest."""

from __future__ import annotations

import os
import re

_TOML_TOKEN = r"""(?s)#[^\n]*|"{3}(?:\\.|.)*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[\w+:-]+|[][{}=,\n]"""


def read_text(path: str) -> str:
    """Empty if there is no such file. PowerShell's `>` writes UTF-16."""
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        data = file.read()
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def requirement_lines(text: str) -> list[str]:
    """Without comments, and with `${NAME}` filled in."""
    text = re.sub(r"(?m)(^|[ \t])#.*", "", text).replace("\\\n", " ")
    text = re.sub(r"\$\{(\w+)\}", lambda found: os.environ.get(found[1], found[0]), text)
    return [line.strip() for line in text.split("\n") if line.strip()]


def toml_values(text: str) -> dict[str, list[str]]:
    """The texts of all values by dotted key, with arrays left out of account. Before 3.11, Python reads no TOML."""
    values: dict[str, list[str]] = {}
    table: list[str] = []
    key: list[str] = []
    # Each open bracket of a value, with the key that it belongs to.
    within: list[tuple[str, list[str]]] = []
    is_key, is_header = True, False
    for token in re.findall(_TOML_TOKEN, text):
        if token[0] == "#":
            continue
        if token == "\n":
            if not within:
                table = key if is_header else table
                key, is_key, is_header = list(table), True, False
        elif is_key and token == "[":
            key, is_header = [], True
        elif token in ("[", "{"):
            within.append((token, list(key)))
            is_key = token == "{"
        elif token in ("]", "}"):
            if within:
                key, is_key = within.pop()[1], False
        elif token == ",":
            if within:
                key, is_key = list(within[-1][1]), within[-1][0] == "{"
        elif token == "=":
            is_key = False
        elif is_key:
            key.append(_unquoted(token))
        else:
            values.setdefault(".".join(key), []).append(_unquoted(token))
    return values


def _unquoted(token: str) -> str:
    width = 3 if token[:3] in ('"""', "'''") else int(token[0] in "\"'")
    text = token[width : len(token) - width]
    return re.sub(r'\\(["\\])', r"\1", text) if token[0] == '"' else text
