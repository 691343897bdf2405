"""Reads a script's argparse options from its source, without running it."""

from __future__ import annotations

import ast
import contextlib
import itertools
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_MOST_FILES = 500


@dataclass(frozen=True)
class Option:
    flags: tuple[str, ...]
    name: str
    # These two are last names as written, such as "store_true" and "float".
    action: str = ""
    kind: str = ""
    default: Any = None
    choices: Any = None
    is_required: bool = False
    takes_list: bool = False
    help: str = ""

    @property
    def flag(self) -> str:
        return next((flag for flag in self.flags if flag.startswith("--")), self.flags[0])

    @property
    def is_positional(self) -> bool:
        return not self.flags[0].startswith("-")


def literal(node: ast.expr | None) -> Any:
    """None for anything that only running it could tell."""
    with contextlib.suppress(ValueError, TypeError):
        return ast.literal_eval(node) if node else None
    return None


def last_name(node: ast.expr | None) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", None) or literal(node) or "")


def parse_source(file: Path) -> ast.Module:
    source = file.read_bytes()
    # Python itself finds every other encoding.
    is_wide = source.startswith((b"\xff\xfe", b"\xfe\xff"))
    return ast.parse(source.decode("utf-16") if is_wide else source, str(file))


def option_of(call: ast.Call, value_of: Callable[[ast.expr | None], Any] = literal) -> Option | None:
    """What a call of `add_argument` adds."""
    flags = tuple(flag for flag in map(value_of, call.args) if isinstance(flag, str) and flag)
    if not flags:
        return None
    given = {keyword.arg: keyword.value for keyword in call.keywords}
    longest = next((flag for flag in flags if flag.startswith("--")), flags[0])
    count = value_of(given.get("nargs"))
    return Option(
        flags=flags,
        name=str(value_of(given.get("dest")) or longest.lstrip("-").replace("-", "_")),
        action=last_name(given.get("action")),
        kind=last_name(given.get("type")),
        default=value_of(given.get("default")),
        choices=value_of(given.get("choices")),
        is_required=bool(value_of(given.get("required"))) or (flags[0][0] != "-" and count not in ("?", "*")),
        takes_list=count not in (None, "?"),
        help=str(value_of(given.get("help")) or ""),
    )


def options_in(tree: ast.Module) -> list[Option]:
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and last_name(node.func) == "add_argument"]
    return [option for option in map(option_of, sorted(calls, key=lambda call: call.lineno)) if option]


def options_near(scripts: list[Path], folder: Path) -> list[Option]:
    """Those of the scripts, and then of the project's other files, one of which may build the parser."""
    others = (Path(root, name) for root, _, names in os.walk(folder) for name in sorted(names) if name.endswith(".py"))
    options = []
    for file in itertools.chain(scripts, itertools.islice(others, _MOST_FILES)):
        with contextlib.suppress(OSError, SyntaxError, ValueError):
            if b"add_argument" in file.read_bytes():
                options += options_in(parse_source(file))
    return options
