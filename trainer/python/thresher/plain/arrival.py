"""Judges, from outside the script, whether each hyperparameter has a way in and has arrived."""

from __future__ import annotations

import ast
import contextlib
import itertools
import os
import re
import shutil
from collections.abc import Iterator
from typing import Any

from thresher.plain.parsers.plan import Argument
from thresher.plain.parsers.telling import stop
from thresher.plain.parsers.visit import similar

_ASKS_US = re.compile(
    rb"DET_HPARAMS|THRESHER_(?:INFO|SOCKET)|thresher-(?:train|demo)|thresher\.launch\.entry|\s--trial\s+\S+:"
    rb"""|\b(?:import[ \t]+(?:[\w. ]+,[ \t]*)*|import_module\(["']|include[ \t]*[<"])(?:thresher|determined)\b"""
    rb"|\bfrom[ \t]+(?:thresher|determined)[\w.]*[ \t]+import"
)
_READS_WORDS = re.compile(
    rb"argv|[pP]ars(?:e|er)\b|parse_|hydra|from_cli|sacred|docopt|cmdline"
    rb"|import[ \t].*(?:main|run|cli|CLI|launch|train)|\.(?:main|run|cli|launch)\("
)
_SOURCES = (
    ".py",
    ".ipynb",
    ".sh",
    ".bash",
    ".r",
    ".jl",
    ".lua",
    ".pl",
    ".rb",
    ".js",
    ".m",
    ".c",
    ".cc",
    ".cpp",
    ".h",
    ".rs",
    ".go",
)
_MOST_FILES = 5000
_MOST_BYTES = 64 << 20
_TELLS = re.compile(r"^(p?print|warn(ing)?|info|debug|error|log|write|len|parse_(known_)?args)$")


def _sources(folder: str) -> Iterator[str]:
    for root, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "site-packages"]
        yield from (os.path.join(root, name) for name in names if name.lower().endswith(_SOURCES))


def _texts(entrypoint: str) -> Iterator[bytes]:
    """The entrypoint, and the code that it may run."""
    yield os.fsencode(entrypoint)
    named = [shutil.which(word) or word for word in re.findall(r"[^\s\"';&|]+", entrypoint)]
    folders = dict.fromkeys([".", *(os.path.dirname(word) or "." for word in named if word.endswith(".py"))])
    # An interpreter is large, and never asks.
    named = [word for word in named if not os.path.basename(word).startswith("python")]
    for path in itertools.islice(itertools.chain(named, *map(_sources, folders)), _MOST_FILES):
        with contextlib.suppress(OSError, ValueError):
            if os.path.isfile(path):
                with open(path, "rb") as file:
                    yield file.read(_MOST_BYTES)


def asks_for_hyperparameters(entrypoint: str) -> bool:
    """Whether the code may fetch them by itself."""
    words = (b"hresher", b"THRESHER", b"determined", b"DET_")
    return any(any(word in text for word in words) and _ASKS_US.search(text) for text in _texts(entrypoint))


def may_read_by_hand(entrypoint: str) -> bool:
    """Whether the code has anything that could take words from its command line."""
    return any(map(_READS_WORDS.search, _texts(entrypoint))) or asks_for_hyperparameters(entrypoint)


def _is_used(name: str, node: ast.AST) -> bool:
    """For more than a message about it, or a later parser, which speaks for itself."""
    if isinstance(node, ast.Name):
        return node.id == name and isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.Call) and _TELLS.search(getattr(node.func, "attr", "") + getattr(node.func, "id", "")):
        return False
    skipped = getattr(node, "test", None) if isinstance(getattr(node, "test", None), ast.Name) else None
    return any(_is_used(name, child) for child in ast.iter_child_nodes(node) if child is not skipped)


def _uses_leftovers(lines: list[Any]) -> bool:
    """Whether the callers of `parse_known_args` use the words that it has left, or go through sys.argv."""
    for file, line in lines:
        try:
            with open(file, "rb") as source:
                tree = ast.parse(source.read())
        except (OSError, SyntaxError, ValueError):
            return True
        loops = (one for one in ast.walk(tree) if isinstance(one, (ast.For, ast.comprehension)))
        if any("argv" in ast.dump(one.iter) for one in loops):
            return True
        around = [
            one for one in ast.walk(tree) if isinstance(one, ast.stmt) and one.lineno <= line <= (one.end_lineno or 0)
        ]
        statement = around[-1] if around else None
        value = getattr(statement, "value", None)
        if isinstance(statement, ast.Return) and isinstance(value, ast.Call):
            continue
        if any(
            isinstance(one, ast.Subscript) and isinstance(one.value, ast.Call) for one in ast.walk(statement or tree)
        ):
            return False
        target = statement.targets[0] if isinstance(statement, ast.Assign) else None
        rest = target.elts[-1] if isinstance(target, (ast.Tuple, ast.List)) else None
        if not isinstance(rest, ast.Name):
            return not isinstance(statement, ast.Expr)
        scope = next((one for one in reversed(around) if isinstance(one, ast.FunctionDef)), tree)
        return rest.id != "_" and _is_used(rest.id, scope)
    return False


def judge(argument: Argument, fates: list[dict[str, Any]]) -> None:
    """For one that no parser has taken. Stops the search unless the script may have read it by hand."""
    swallowed = [fate for fate in fates if fate["fate"] == "swallowed"]
    is_read_by_hand = any(_uses_leftovers(fate["lines"]) for fate in swallowed)
    if argument.words and is_read_by_hand:
        return
    for fate in fates:
        if fate["fate"] == "missed":
            stop("differs", argument.name, argument.drawn, fate["parsed"])
    if swallowed and not is_read_by_hand:
        flags = [flag for fate in swallowed for flag in fate["flags"]]
        stop("unknown", argument.name, argument.drawn, hint=similar(argument.flag or argument.name, flags))
