"""Usage: python3 -m thresher.plain.draft SCRIPT

Prints a config for a script, from its source. Only an HpProblem is run, as far as its last hyperparameter.
"""

from __future__ import annotations

import ast
import contextlib
import json
import math
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

from thresher.plain.command import as_yaml
from thresher.plain.options import Option, options_in, options_near, parse_source
from thresher.plain.reading import is_validation

_RATES = re.compile(r"(^|_)(lr|learning_rate|weight_decay|wd)$")
_EPOCHS = re.compile(r"^((num|n|max|nb|num_train)_?)?epochs?$")
_OUTPUTS = re.compile(r"^(out|output|save|checkpoint|ckpt|model|log|result)s?(_?(dir|folder))$|^(out|output|outdir)$")
_RESUMES = re.compile(r"^resume(_from(_checkpoint)?|_path)?$")
_SWITCHES = ("store_true", "store_false", "BooleanOptionalAction")


def _word(text: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z][\w.-]*", text) and text.lower() not in ("true", "false", "null")
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _range_for(option: Option) -> str | None:
    """For the few settings that nearly everybody searches."""
    default = option.default
    if isinstance(option.choices, (list, tuple)) and re.search("optim|activation|sched", option.name):
        return f"{{type: categorical, vals: {as_yaml(list(option.choices))}}}"
    if isinstance(default, bool) or not isinstance(default, (int, float)) or default <= 0:
        return None
    if _RATES.search(option.name):
        middle = round(math.log10(default))
        return f"{{type: log, base: 10, minval: {middle - 1}, maxval: {middle + 1}}}"
    if "dropout" in option.name:
        return "{type: double, minval: 0.0, maxval: 0.6}"
    if option.name == "batch_size" and isinstance(default, int):
        return f"{{type: categorical, vals: {sorted({max(1, default // 2), default, default * 2})}}}"
    return None


def _objective(tree: ast.Module) -> str:
    """A guess from the script's texts. The test shows which names there really are."""
    texts = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    for text in texts:
        if found := re.search(r"\b(val|valid|validation|eval|test)[_/ ]loss|\bloss/(val\w*|test)", text, re.IGNORECASE):
            return found[0].lower().replace(" ", "_")
    for text in texts:
        if (found := re.match(r"\s*(\w+)\b.*\bloss\b", text, re.IGNORECASE)) and is_validation(found[1]):
            return found[1].lower() + "_loss"
    return "loss"


def _for_script(script: Path, tree: ast.Module) -> list[str]:
    uses_hydra = any(isinstance(node, ast.Name) and node.id == "hydra" for node in ast.walk(tree))
    options = [] if uses_hydra else options_in(tree) or options_near([], script.parent)
    command = f"python3 {shlex.quote(script.name if script.name[0] != '-' else './' + script.name)}"
    searched, others, resume = [], [], []
    epochs, length = None, ""
    for option in {option.name: option for option in options}.values():
        flag = "" if option.is_positional else " " + shlex.quote(option.flag)
        takes_value = option.action in ("", "store")
        if takes_value and option.name == "seed":
            command += flag + " {{seed}}"
        elif takes_value and _OUTPUTS.match(option.name):
            command += flag + " {{output_dir}}"
        elif takes_value and _RESUMES.match(option.name):
            resume = [f"# resume_args:{flag} {{{{checkpoint}}}}"]
        elif space := _range_for(option):
            searched.append(f"  {_word(option.name)}: {space}")
        elif option.is_required:
            others.append(f"  {_word(option.name)}: null  # The script needs this: fill it in.")
        elif option.action in _SWITCHES or option.default is not None:
            value = option.action == "store_false" if option.default is None else option.default
            with contextlib.suppress(TypeError):
                others.append(f"  # {_word(option.name)}: {as_yaml(value)}")
        if _EPOCHS.match(option.name) and isinstance(option.default, int) and option.default > 1:
            epochs = option.default
            length = flag + " {{length}}"
    if resume:
        pattern = "{{output_dir}}/**/*.pt" if "{{output_dir}}" in command else "**/*.pt"
        advice = "# To pause, resume and promote trials, say what the script saves:"
        resume = [advice, f"# checkpoint_pattern: '{pattern}'", *resume]
    if searched and epochs:
        command += length
        others = [line for line in others if not _EPOCHS.match(line.strip(" #").partition(":")[0])]
    searcher = (
        ["name: adaptive_asha" if epochs else "name: random", "sampler: auto", "max_trials: 16"]
        if searched
        else ["name: single"]
    )
    searcher += [
        f"metric: {_word(_objective(tree))}",
        *([f"max_length: {{epochs: {epochs}}}"] if searched and epochs else []),
    ]
    style = (
        ["args_style: hydra"] if uses_hydra else ["args_style: argparse"] if options else ["metrics: {source: auto}"]
    )
    entrypoint = command if re.fullmatch(r"[\w {}./-]+", command) else as_yaml(command)
    return [
        f"entrypoint: {entrypoint}",
        *style,
        *resume,
        "",
        "hyperparameters:",
        *searched,
        *others,
        "",
        "searcher:",
    ] + ["  " + line for line in searcher]


def _problem_in(script: Path, tree: ast.Module) -> Any:
    """What follows its last hyperparameter, such as the search itself, is not run."""
    statements = []
    for statement in tree.body:
        is_guard = isinstance(statement, ast.If) and "__main__" in ast.dump(statement.test)
        statements += statement.body if isinstance(statement, ast.If) and is_guard else [statement]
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
    if values is None and is_whole and one.log:
        values = sorted({round(one.lower * (one.upper / one.lower) ** (place / 15)) for place in range(16)})
    if values is not None:
        return (
            f"{{type: categorical, vals: {as_yaml([getattr(value, 'item', lambda v=value: v)() for value in values])}}}"
        )
    if one.log:
        return f"{{type: log, base: 10, minval: {math.log10(one.lower):.10g}, maxval: {math.log10(one.upper):.10g}}}"
    kind = int if is_whole else float
    return f"{{type: {'int' if is_whole else 'double'}, minval: {kind(one.lower)}, maxval: {kind(one.upper)}}}"


def _for_problem(script: Path, tree: ast.Module) -> list[str]:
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
    lines += [f"  {_word(name)}: {_dimension(space[name])}" for name in space]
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


def draft(script: Path) -> str:
    try:
        tree = parse_source(script)
    except (OSError, SyntaxError, ValueError) as error:
        raise SystemExit(f"{script.name} cannot be read as Python: {error}") from None
    has_problem = any(getattr(node, "id", getattr(node, "attr", "")) == "HpProblem" for node in ast.walk(tree))
    lines = (_for_problem if has_problem else _for_script)(script, tree)
    return "\n".join([f"name: {_word(script.parent.name)}", *lines]) + "\n"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    # The mark parts it from whatever an HpProblem's imports have printed.
    sys.stdout.buffer.write(
        b"\n@thresher draft\n" + draft(Path(os.path.abspath(sys.argv[1]))).encode() + b"@thresher end\n"
    )
