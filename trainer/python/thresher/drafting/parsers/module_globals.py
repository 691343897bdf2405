"""Settings that are a module's variables, which `--key=value` overrides, as in nanoGPT."""

from __future__ import annotations

import ast

from thresher.drafting.interface import Interface, named
from thresher.drafting.sources import Sources, assignments_in
from thresher.plain.options import last_name


def _configures(statement: ast.stmt) -> bool:
    """It runs another file in the script's own scope, or puts the arguments among the globals."""
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return False
    names = {last_name(node) for node in ast.walk(statement) if isinstance(node, (ast.Name, ast.Attribute))}
    return "exec" in names or {"globals", "argv"} <= names


def read(sources: Sources) -> Interface | None:
    body = sources.tree.body
    end = next((place for place, statement in enumerate(body) if _configures(statement)), 0)
    values = {name: sources.value_of(node) for name, node in assignments_in(body[:end]) if not name.startswith("_")}
    options = [named(name, value) for name, value in values.items() if isinstance(value, (int, float, str))]
    return Interface(options, style="equals") if options else None
