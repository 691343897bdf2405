"""A script, and what it uses of the project's files that it imports."""

from __future__ import annotations

import ast
import contextlib
import operator
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from thresher.plain.options import last_name, literal, parse_source
from thresher.plain.parsers.values import is_number

_MOST_FILES = 300
_MOST_LEVELS_UP = 3
# A library has hundreds of files. Of those that the script does not import itself, only these can bear on its options.
_MAY_HAVE_OPTIONS = re.compile(rb"add_argument|DEFINE_|dataclass\b|Lightning|\b(hydra|click|typer|tyro)\b")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ARITHMETIC: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
}


def is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__main__" in ast.dump(statement.test)


def argument_of(call: ast.Call, place: int | None, *names: str) -> ast.expr | None:
    by_place = call.args[place] if place is not None and place < len(call.args) else None
    return next((keyword.value for keyword in call.keywords if keyword.arg in names), by_place)


def assignments_in(statements: list[ast.stmt]) -> Iterator[tuple[str, ast.expr]]:
    for statement in statements:
        if isinstance(statement, (ast.Assign, ast.AnnAssign)) and statement.value:
            for target in statement.targets if isinstance(statement, ast.Assign) else [statement.target]:
                if isinstance(target, ast.Name):
                    yield target.id, statement.value


def _imports_in(node: ast.AST) -> Iterator[tuple[int, list[str]]]:
    """Of each module that it may import: the number of leading dots, and the parts of its name."""
    for one in ast.walk(node):
        if isinstance(one, ast.Import):
            yield from ((0, alias.name.split(".")) for alias in one.names)
        elif isinstance(one, ast.ImportFrom):
            yield from ((one.level, [*filter(None, (one.module or "").split(".")), alias.name]) for alias in one.names)


def _files_of(folder: Path, parts: list[str]) -> Iterator[Path]:
    for part in parts:
        folder = folder / part
        yield from (file for file in (folder / "__init__.py", folder.parent / f"{part}.py") if file.is_file())


def _levels_above_file(node: ast.AST) -> int | None:
    """Of a path that is made from `__file__`: 1 for its folder. None for any other expression."""
    if isinstance(node, ast.Name):
        return 0 if node.id == "__file__" else None
    rest: list[ast.expr] = []
    if isinstance(node, ast.Attribute):
        start, levels = node.value, int(node.attr == "parent")
    elif isinstance(node, ast.Subscript) and last_name(node.value) == "parents":
        numbers = (one.value for one in ast.walk(node.slice) if isinstance(one, ast.Constant))
        start, levels = node.value, 1 + next((one for one in numbers if isinstance(one, int)), 0)
    elif isinstance(node, ast.BinOp):
        start, levels, rest = node.left, 0, [node.right]
    elif isinstance(node, ast.Call):
        is_method = not node.args or last_name(node.func) == "joinpath"
        start, *rest = [node.func, *node.args] if is_method else node.args
        levels = int(last_name(node.func) == "dirname")
    else:
        return None
    below = _levels_above_file(start)
    return None if below is None else below + levels + sum(str(literal(one)).split("/").count("..") for one in rest)


class Sources:
    def __init__(self, script: Path, tree: ast.Module) -> None:
        self.script = script
        self.tree = tree
        self._trees = {script: tree}
        self._read_imports()
        # The script's own come first.
        self.nodes = [node for statement in self._used_statements() for node in _in_order(statement)]
        self._constants: dict[str, ast.expr] = {}
        for one in reversed(list(self._trees.values())):
            self._constants.update(assignments_in(one.body))
        self._libraries = {
            parts[0] for one in self._trees.values() for dots, parts in _imports_in(one) if not dots and parts
        }

    def imports(self, *libraries: str) -> bool:
        return not self._libraries.isdisjoint(libraries)

    def calls(self, *names: str) -> list[ast.Call]:
        return [node for node in self.nodes if isinstance(node, ast.Call) and last_name(node.func) in names]

    def texts(self) -> list[str]:
        return [node.value for node in self.nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]

    def definition(self, reference: ast.expr | None) -> ast.FunctionDef | ast.ClassDef | None:
        name = last_name(reference)
        found = (node for node in self.nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name == name)
        return next(found, None)

    def value_of(self, node: ast.expr | None, depth: int = 0) -> Any:
        """A literal, a module's constant, or arithmetic on them. None for what only running it could tell."""
        if depth > 8:
            return None
        if isinstance(node, ast.Name):
            return self.value_of(self._constants.get(node.id), depth + 1)
        if isinstance(node, ast.BinOp) and type(node.op) in _ARITHMETIC:
            left, right = self.value_of(node.left, depth + 1), self.value_of(node.right, depth + 1)
            return _ARITHMETIC[type(node.op)](left, right) if is_number(left) and is_number(right) and right else None
        if isinstance(node, ast.Call) and len(node.args) == 1 and last_name(node.func) in ("int", "float", "Path"):
            with contextlib.suppress(TypeError, ValueError, OverflowError):
                value = self.value_of(node.args[0], depth + 1)
                return {"int": int, "float": float}.get(last_name(node.func), lambda same: same)(value)
        return literal(node)

    def highest_folder(self) -> Path:
        """The farthest that the script climbs from its own file, to find code or data. It stays in the project."""
        levels = max(filter(None, map(_levels_above_file, ast.walk(self.tree))), default=1)
        folder = self.script.parent
        for _ in range(min(levels - 1, _MOST_LEVELS_UP)):
            if (folder / ".git").exists() or folder.parent in (Path.home(), *Path.home().parents):
                break
            folder = folder.parent
        return folder

    def package_root(self) -> Path | None:
        """The folder above the script's own package, if the script imports from that package."""
        folder = self.script.parent
        for dots, parts in _imports_in(self.tree):
            if dots:
                while (folder / "__init__.py").is_file() and folder != folder.parent:
                    folder = folder.parent
                return folder if folder != self.script.parent else folder.parent
            if not any(_files_of(folder, parts)):
                for package in [folder, *folder.parents][:_MOST_LEVELS_UP]:
                    if package.name == parts[0] and set(_files_of(package, parts[1:])) - {self.script}:
                        return package.parent
        return None

    def _read_imports(self) -> None:
        above = list(self.script.parents)[:_MOST_LEVELS_UP]
        roots = [root for folder in above for root in (folder, folder / "src")]
        files, seen = [self.script], {self.script}
        for file in files:
            for dots, parts in _imports_in(self._trees[file]):
                folders = list(file.parents)[dots - 1 : dots] if dots else roots
                for other in next(filter(None, (list(_files_of(folder, parts)) for folder in folders)), []):
                    if other not in seen and len(files) < _MOST_FILES:
                        seen.add(other)
                        with contextlib.suppress(OSError, SyntaxError, ValueError):
                            is_near = file == self.script or other.name == "__init__.py"
                            if is_near or _MAY_HAVE_OPTIONS.search(other.read_bytes()):
                                self._trees[other] = parse_source(other)
                                files.append(other)

    def _used_statements(self) -> list[ast.stmt]:
        """An imported file may be a program too, whose `main` has a parser of its own."""
        statements = [(file, one) for file, tree in self._trees.items() for one in tree.body]
        unused: dict[str, list[tuple[Path, ast.stmt]]] = {}
        used = []
        for file, one in statements:
            if file != self.script and isinstance(one, _DEFINITIONS):
                unused.setdefault(one.name, []).append((file, one))
            elif file == self.script or not is_main_guard(one):
                used.append((file, one))
        for file, statement in used:
            for node in ast.walk(statement):
                name = node.name if isinstance(node, ast.alias) else getattr(node, "id", getattr(node, "attr", ""))
                for other in list(unused.get(name, [])):
                    if other[0] == file or not isinstance(node, ast.Name):
                        unused[name].remove(other)
                        used.append(other)
        kept = {one for _, one in used}
        return [one for _, one in statements if one in kept]


def _in_order(statement: ast.stmt) -> list[ast.AST]:
    return sorted(ast.walk(statement), key=lambda node: (getattr(node, "lineno", 0), getattr(node, "col_offset", 0)))
