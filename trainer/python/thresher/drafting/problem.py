"""Drafts from a problem of DeepHyper's. Its file is run, as far as its last hyperparameter."""

from __future__ import annotations

import ast
import contextlib
import re
import sys
from pathlib import Path
from typing import Any

from thresher.drafting.ranges import log_range
from thresher.drafting.sources import is_main_guard
from thresher.drafting.yaml_words import word
from thresher.plain.command import as_yaml
from thresher.plain.options import parse_source


def has_problem(tree: ast.Module) -> bool:
    return any(getattr(node, "id", getattr(node, "attr", "")) == "HpProblem" for node in ast.walk(tree))


def _problem_in(script: Path, tree: ast.Module) -> Any:
    """What follows its last hyperparameter, such as the search itself, is not run."""
    statements = []
    for statement in tree.body:
        statements += statement.body if isinstance(statement, ast.If) and is_main_guard(statement) else [statement]
    builds = re.compile(
        r"attr='add_(hyperparameters?|dim|conditions?|forbidden_clause)'|Call\(func=\w+\([^)]*'HpProblem'"
    )
    last = max((place for place, one in enumerate(statements) if builds.search(ast.dump(one))), default=-1)
    names: dict[str, Any] = {"__name__": script.stem, "__file__": str(script)}
    sys.path.insert(0, str(script.parent))
    with contextlib.redirect_stdout(sys.stderr):
        exec(compile(ast.Module(statements[: last + 1], []), str(script), "exec"), names)
    for value in names.values():
        if type(value).__name__ == "HpProblem":
            return value
    raise SystemExit(f"{script.name} makes no HpProblem outside of its functions")


def _dimension(one: Any) -> str:
    values = getattr(one, "choices", None) or getattr(one, "sequence", None)
    if values is None and hasattr(one, "value"):
        return f"{{type: const, val: {as_yaml(one.value)}}}"
    is_whole = "Integer" in type(one).__name__
    if values is not None:
        return (
            f"{{type: categorical, vals: {as_yaml([getattr(value, 'item', lambda v=value: v)() for value in values])}}}"
        )
    step = getattr(one, "q", None)
    if is_whole:
        extra = ", log: true" if one.log else f", step: {int(step)}" if step else ""
        return f"{{type: int, minval: {int(one.lower)}, maxval: {int(one.upper)}{extra}}}"
    if one.log:
        return log_range(one.lower, one.upper)
    extra = f", step: {as_yaml(float(step))}" if step else ""
    return f"{{type: double, minval: {as_yaml(float(one.lower))}, maxval: {as_yaml(float(one.upper))}{extra}}}"


def lines_for_problem(script: Path, tree: ast.Module) -> list[str]:
    space = _problem_in(script, tree).space
    function = None
    for file in [script, *sorted(script.parent.glob("*.py"))]:
        with contextlib.suppress(SyntaxError, ValueError):
            names = [
                node.name
                for node in parse_source(file).body
                if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef))
            ]
            name = "run" if "run" in names else next((name for name in names if name.startswith("run")), None)
            function = function or (name and f"{file.stem}:{name}")
    if not function:
        raise SystemExit(f"No file beside {script.name} has a function called run")
    lines = [f"entrypoint: {function}", "max_restarts: 0", "", "hyperparameters:"]
    if getattr(space, "conditions", None) or getattr(space, "forbidden_clauses", None):
        lines.append(
            '  # The problem\'s conditions and forbidden clauses are left out. Return "F" for a setting that cannot be.'
        )
    lines += [f"  {word(name)}: {_dimension(space[name])}" for name in space]
    return [
        *lines,
        "",
        "searcher:",
        "  name: random",
        "  sampler: auto",
        "  max_trials: 32",
        "  metric: objective",
        "  smaller_is_better: false",
    ]
