"""Tells from a script's source whether it reads, by hand, the words that its parser has passed over."""

from __future__ import annotations

import ast
import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from thresher.plain.options import last_name, literal, parse_source
from thresher.plain.parsers.process import is_library

_TELLS = re.compile(r"^(p?print|warn(ing)?|info|debug|error|log|write|len|parse_(known_)?args)$")


def _is_used(name: str, node: ast.AST) -> bool:
    """For more than a message about it, or a later parser, which speaks for itself."""
    if isinstance(node, ast.Name):
        return node.id == name and isinstance(node.ctx, ast.Load)
    if isinstance(node, ast.Call) and _TELLS.search(getattr(node.func, "attr", "") + getattr(node.func, "id", "")):
        return False
    skipped = getattr(node, "test", None) if isinstance(getattr(node, "test", None), ast.Name) else None
    return any(_is_used(name, child) for child in ast.iter_child_nodes(node) if child is not skipped)


def uses_leftovers(lines: list[Any]) -> bool:
    """Whether the callers of `parse_known_args` use the words that it has left."""
    for file, line in lines:
        try:
            with open(file, "rb") as source:
                tree = ast.parse(source.read())
        except (OSError, SyntaxError, ValueError):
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


def _with_imports(files: list[Path]) -> Iterator[ast.Module]:
    """These files, and the project's modules that they import."""
    folders = {Path.cwd(), *(file.parent for file in files)}
    for file in files:
        with contextlib.suppress(OSError, SyntaxError, ValueError):
            yield (tree := parse_source(file))
            for node in (one for one in ast.walk(tree) if isinstance(one, (ast.Import, ast.ImportFrom))):
                package = getattr(node, "module", None) or ""
                names = [package, *(f"{package}.{alias.name}" for alias in node.names)]
                stems = [name.strip(".").replace(".", "/") for name in names if name]
                paths = {
                    folder / (stem + end)
                    for folder in {*folders, file.parent}
                    for stem in stems
                    for end in (".py", "/__init__.py")
                }
                files.extend(path for path in paths if path not in files and path.is_file())


def _is_argv(node: ast.AST) -> bool:
    is_read = isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Load)
    return is_read and getattr(node, "attr", getattr(node, "id", "")) in ("argv", "orig_argv")


def _reads_argv(node: ast.AST, idle: set[str], is_told: bool = False) -> bool:
    """For more than the program's name, a message or a parser. The `idle` functions do no more with what they get."""
    if isinstance(node, ast.Subscript) and _is_argv(node.value):
        # Before Python 3.9, an index is wrapped.
        index: Any = getattr(node.slice, "value", None) if type(node.slice).__name__ == "Index" else node.slice
        if not isinstance(index, ast.Slice):
            return bool(literal(index) != 0)
    if _is_argv(node):
        return not is_told
    if isinstance(node, ast.Call) and last_name(node.func) not in ("join", "format", "str", "repr", "list"):
        is_told = last_name(node.func) in idle or bool(_TELLS.search(last_name(node.func)))
    if isinstance(node, (ast.For, ast.comprehension)) and _reads_argv(node.iter, idle):
        return True
    return any(_reads_argv(child, idle, is_told) for child in ast.iter_child_nodes(node))


def _idle_functions(tree: ast.Module) -> set[str]:
    """Such as a `main(words)` that only parses them."""
    functions = [one for one in ast.walk(tree) if isinstance(one, ast.FunctionDef) and one.args.args]
    return {one.name for one in functions if not any(_is_used(given.arg, one) for given in one.args.args)}


def reads_argv(lines: list[Any]) -> bool:
    """Whether a parser's callers, given by file and line, or their modules go through sys.argv."""
    files = list(dict.fromkeys(Path(file) for file, _ in lines if not is_library(file)))
    return any(_reads_argv(tree, _idle_functions(tree)) for tree in _with_imports(files))
