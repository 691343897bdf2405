"""The lines of a script's config."""

from __future__ import annotations

import re
from typing import Any

from thresher.drafting import roles
from thresher.drafting.interface import Interface
from thresher.drafting.objective import guess_objective
from thresher.drafting.sources import Sources
from thresher.drafting.yaml_words import phrase, word
from thresher.plain.command import as_yaml

# The lines that a test fills in. gui/client/draft_marks.cpp knows them by these words.
_OBJECTIVE_MARK = "metric: {0}  # Test may replace the guess {0}."
_PATTERN_MARK = "# checkpoint_pattern:{0}  # Test fills this in."
_RESUME_MARK = "# resume_args: {0}  # Test tries this."

_MODEL_FILE = r"(\./)?\w[\w./-]*\.(pth?|ckpt|safetensors|h5|keras|joblib)"


def _saved_file(sources: Sources) -> str:
    """After a space, if the script saves under a fixed name."""
    calls = sources.calls("save", "save_model", "save_weights", "save_file", "dump")
    names = (sources.value_of(argument) for call in calls for argument in call.args)
    return next((" " + name for name in names if isinstance(name, str) and re.fullmatch(_MODEL_FILE, name)), "")


def config_lines(
    entrypoint: str,
    sources: Sources | None,
    interface: Interface,
    length: roles.Length | None,
    hyperparameters: list[str],
    *,
    is_search: bool,
    start: dict[str, Any] | None = None,
) -> list[str]:
    """`entrypoint` is YAML already. There are no `sources` for a program in another language."""
    resume = roles.resume_arguments(interface, sources.texts()) if sources and interface.has_command_line else None
    method = "adaptive_asha" if length and length.count > 1 else "random"
    point = ", ".join(f"{word(name)}: {as_yaml(value)}" for name, value in (start or {}).items())
    searcher = [
        *([f"name: {method}", "sampler: auto", "max_trials: 16"] if is_search else ["name: single"]),
        _OBJECTIVE_MARK.format(word(interface.objective or (guess_objective(sources) if sources else "loss"))),
        *([f"max_length: {{{length.unit}: {length.count}}}"] if length else []),
        *([f"start_points: [{{{point}}}]"] if point else []),
    ]
    return [
        f"entrypoint: {entrypoint}",
        f"args_style: {interface.style}" if interface.style else "metrics: {source: auto}",
        _PATTERN_MARK.format(_saved_file(sources) if sources else ""),
        *([_RESUME_MARK.format(phrase(resume))] if resume else []),
        "",
        "searcher:",
        *("  " + line for line in searcher),
        "",
        "hyperparameters:",
        *("  " + line for line in hyperparameters),
    ]
