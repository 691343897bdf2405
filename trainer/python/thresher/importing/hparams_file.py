"""Lightning's hparams.yaml, as PyYAML writes it. Nothing that it names is imported or run."""

from __future__ import annotations

import contextlib
import re
from pathlib import Path
from typing import Any

from thresher.drafting.parsers.simple_yaml import read_yaml

_LARGEST = 1 << 20
_QUOTED_VALUE = re.compile(
    r"""^( *(?:- +)*(?:[^\s"'#][^\n:]*: +)?)("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(?= *$)""", re.M | re.S
)
_ESCAPE = re.compile(r"\\(\n *|x[0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|U000[0-9A-Fa-f]{5}|.)|\n(\n*) *")
_ESCAPED = {"0": "\0", "a": "\a", "b": "\b", "e": "\x1b", "n": "\n", "r": "\r", "t": "\t", "N": "\x85", "_": "\xa0"}
_NOT_FINITE = {".inf": float("inf"), "-.inf": float("-inf"), ".nan": float("nan")}


def _unescaped(found: re.Match[str]) -> str:
    code = found[1]
    if code is None:
        return found[2] or " "
    return "" if code[0] == "\n" else chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)


def _unquoted(quoted: str) -> str:
    inner = quoted[1:-1]
    return _ESCAPE.sub(_unescaped, inner if quoted[0] == '"' else inner.replace("''", "'").replace("\\", "\\\\"))


def read_hparams(file: Path) -> dict[str, Any]:
    """Empty if there is no such file."""
    if not file.is_file() or file.stat().st_size > _LARGEST:
        return {}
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

    content = _QUOTED_VALUE.sub(marked, file.read_text("utf-8-sig", "replace"))
    # Python's tags: a class is given by its name, and a tuple or an object by what it holds.
    content = re.sub(r"!!python/\S+", "", re.sub(r"!!python/name:(\S+) ''", r"\1", content))
    with contextlib.suppress(RecursionError):
        return dict(restored(read_yaml(content)))
    return {}
