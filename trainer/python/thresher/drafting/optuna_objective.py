"""Drafts from an objective of Optuna's. Its space is not read here: the first trials tell it."""

from __future__ import annotations

import ast

from thresher.drafting.sources import Sources, argument_of
from thresher.plain.options import last_name


def _takes_one_argument(function: ast.FunctionDef) -> bool:
    given = function.args
    count = len(given.posonlyargs) + len(given.args)
    return count - len(given.defaults) <= 1 <= count and all(given.kw_defaults)


def objective_in(sources: Sources) -> str | None:
    """The name of the script's function, if a trial is all that it needs."""
    if not any(isinstance(node, ast.Attribute) and node.attr.startswith("suggest_") for node in sources.nodes):
        return None
    usable = [one.name for one in sources.tree.body if isinstance(one, ast.FunctionDef) and _takes_one_argument(one)]
    optimized = [last_name(argument_of(call, 0, "func")) for call in sources.calls("optimize")]
    return next((name for name in [*optimized, "objective"] if name in usable), None)


def _reported_steps(sources: Sources) -> int | None:
    """The length of the loop whose counter it reports, if it lets itself be pruned."""
    counters = [last_name(argument_of(call, 1, "step")) for call in sources.calls("report")]
    for loop in sources.nodes if sources.calls("should_prune") else []:
        if isinstance(loop, ast.For) and last_name(loop.target) in counters and isinstance(loop.iter, ast.Call):
            ends = [sources.value_of(argument) for argument in loop.iter.args]
            if last_name(loop.iter.func) == "range" and len(ends) in (1, 2) and all(type(end) is int for end in ends):
                return len(range(*ends))
    return None


def lines_for_objective(sources: Sources, module: str, function: str) -> list[str]:
    if not all(part.isidentifier() and part.isascii() for part in module.split(".")):
        raise SystemExit(f"{module} is no name that Python can import. Give the file a name such as train.py")
    counts = (sources.value_of(argument_of(call, 1, "n_trials")) for call in sources.calls("optimize"))
    steps = _reported_steps(sources) or 0
    return [
        f"entrypoint: {module}:{function}  # Its suggest_ calls are the hyperparameters.",
        "args_style: optuna",
        "",
        "searcher:",
        f"  name: {'adaptive_asha' if steps > 1 else 'random'}",
        "  sampler: auto",
        f"  max_trials: {next((count for count in counts if type(count) is int and count > 0), 32)}",
        "  metric: objective",
        *(
            []
            if sources.calls("create_study")
            else ["  # smaller_is_better: true  # No study says which way: set this."]
        ),
        *([f"  max_length: {{epochs: {steps}}}"] if steps > 1 else []),
    ]
