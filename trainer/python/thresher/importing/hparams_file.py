"""Lightning's hparams.yaml, as PyYAML writes it. Nothing that it names is imported or run."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from thresher.drafting.parsers.simple_yaml import UNREAD, read_yaml

_LARGEST = 1 << 20
_QUOTED_VALUE = re.compile(
    r"""^( *(?:- +)*(?:[^\s"'#][^\n:]*: +)?)("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?= *$)""", re.M | re.S
)
_ESCAPE = re.compile(r"\\(\n *|x[0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|U000[0-9A-Fa-f]{5}|.)|\n(\n*) *")
_ESCAPED = {"0": "\0", "a": "\a", "b": "\b", "e": "\x1b", "n": "\n", "r": "\r", "t": "\t", "N": "\x85", "_": "\xa0"}
# No text without quotes is like this, so the reader has not understood it.
_NOT_PLAIN = re.compile(r"""^([][{}"'*!|>@`%]|[-?]( |$))|:( |$)""")
_NOT_FINITE = {".inf": float("inf"), "-.inf": float("-inf"), ".nan": float("nan")}


def _unescaped(found: re.Match[str]) -> str:
    code = found[1]
    if code is None:
        return found[2] or " "
    return "" if code[0] == "\n" else chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)


def _unquoted(quoted: str) -> str:
    inner = quoted[1:-1]
    return _ESCAPE.sub(_unescaped, inner if quoted[0] == '"' else inner.replace("''", "'").replace("\\", "\\\\"))


def _is_understood(value: Any) -> bool:
    if isinstance(value, (dict, list)):
        return all(map(_is_understood, value.values() if isinstance(value, dict) else value))
    return not (isinstance(value, str) and _NOT_PLAIN.search(value))


def read_hparams(file: Path, complain: Callable[[str], None] = lambda _: None) -> dict[str, Any]:
    """Empty if there is no such file. What cannot be read is left out, with a complaint."""
    try:
        if not file.is_file():
            return {}
        if file.stat().st_size > _LARGEST:
            fault = "It is larger than 1 MiB"
        elif re.search(r"[\0-\x08\x0e-\x1f]|^ *\t", content := file.read_text("utf-8-sig"), re.M):
            fault = "It is not YAML"
        else:
            config, unread = _parsed(content)
            if unread:
                names = ", ".join("a line without a key" if key == UNREAD else key for key in unread[:20])
                complain(f"{file} is not all understood. Left out of the config: {names}.")
            return config
    except OSError as error:
        fault = str(error.strerror)
    except UnicodeError:
        fault = "It is not UTF-8"
    except RecursionError:
        fault = "It is nested too deeply"
    complain(f"{file} cannot be read, and is left out. {fault}.")
    return {}


def _parsed(content: str) -> tuple[dict[str, Any], list[str]]:
    """The config, and the keys that are left out of it."""
    # The reader of configs knows no escapes, so each quoted text gets a mark while that is at work.
    exact: dict[str, Any] = dict(_NOT_FINITE)

    def marked(found: re.Match[str]) -> str:
        mark = f"\0{len(exact)}"
        exact[mark] = _unquoted(found[2])
        return found[1] + mark

    def restored(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: restored(item) for key, item in value.items()}
        return list(map(restored, value)) if isinstance(value, list) else exact.get(value, value)

    content = _QUOTED_VALUE.sub(marked, content)
    # Python's tags: a class is given by its name, and a tuple or an object by what it holds.
    content = re.sub(r"!!python/\S+", "", re.sub(r"!!python/name:(\S+) ''", r"\1", content))
    values = read_yaml(content, is_exact=True)
    unread = [key for key, value in values.items() if not _is_understood(value)]
    return {key: restored(value) for key, value in values.items() if key not in unread}, unread
