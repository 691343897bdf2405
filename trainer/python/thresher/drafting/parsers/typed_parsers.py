"""Parsers that take their options from dataclasses or a function: Hugging Face's, tyro, simple_parsing and others."""

from __future__ import annotations

import ast
import contextlib
import dataclasses
import re
from importlib import metadata

from thresher.drafting.interface import Interface, named
from thresher.drafting.parsers import argparse_calls
from thresher.drafting.parsers.signatures import lineage_of, options_of, parameters_of
from thresher.drafting.sources import Sources, argument_of
from thresher.plain.options import Option, last_name

_TRAINING_ARGUMENTS = [
    named("output_dir"),
    named("num_train_epochs", 3),
    named("seed", 42),
    named("learning_rate", 5e-5),
    named("per_device_train_batch_size", 8),
    named("per_device_eval_batch_size", 8),
    named("gradient_accumulation_steps", 1),
    named("weight_decay", 0.0),
    named("warmup_steps", 0),
    named("lr_scheduler_type", "linear"),
    named("logging_steps", 500),
    named("resume_from_checkpoint"),
]
# TRL's classes extend TrainingArguments.
_TRAINER_CLASSES = re.compile(r"TrainingArguments$|^(SFT|DPO|GRPO|KTO|ORPO|Reward)Config$")


def _strategy_option() -> str:
    """It was renamed in version 4.41."""
    with contextlib.suppress(metadata.PackageNotFoundError, ValueError):
        if tuple(map(int, metadata.version("transformers").split(".")[:2])) < (4, 41):
            return "evaluation_strategy"
    return "eval_strategy"


def _is_for_trainer(sources: Sources, reference: ast.expr) -> bool:
    """A class of the project's is one by its bases alone: `DataTrainingArguments` is not."""
    definition = sources.definition(reference)
    if not isinstance(definition, ast.ClassDef):
        return bool(_TRAINER_CLASSES.search(last_name(reference)))
    lineage = lineage_of(sources, definition)
    bases = [base for one in lineage for base in one.bases if sources.definition(base) in (None, one)]
    return any(_TRAINER_CLASSES.search(last_name(base)) for base in bases)


def _hugging_face(sources: Sources, call: ast.Call) -> Interface:
    given = argument_of(call, 0, "dataclass_types")
    classes = given.elts if isinstance(given, (ast.Tuple, ast.List)) else [given] if given else []
    options = [option for one in classes for option in options_of(sources, one)]
    if not any(_is_for_trainer(sources, one) for one in classes):
        return Interface(options)
    own = {option.name for option in options}
    return Interface(
        options + [option for option in _TRAINING_ARGUMENTS if option.name not in own],
        needs={"do_train": True, "do_eval": True, _strategy_option(): "epoch", "save_strategy": "epoch"},
        objective="eval_loss",
    )


def _tyro(sources: Sources, reference: ast.expr | None) -> list[Option]:
    return [
        dataclasses.replace(option, flags=(option.flag.replace("_", "-"),), action=_switch_action(option))
        for option in options_of(sources, reference)
    ]


def _switch_action(option: Option) -> str:
    return "BooleanOptionalAction" if isinstance(option.default, bool) else ""


def _wrapped(sources: Sources) -> list[Option]:
    """`@draccus.wrap()` fills the function's first parameter."""
    for node in sources.nodes:
        if isinstance(node, ast.FunctionDef) and set(node.decorator_list) & set(sources.calls("wrap")):
            return [option for one in parameters_of(node)[:1] for option in options_of(sources, one.annotation)]
    return []


def _typed_options(sources: Sources) -> list[Option]:
    def of_first(library: str, *functions: str) -> list[ast.expr | None]:
        calls = sources.calls(*functions) if sources.imports(library) else []
        return [argument_of(call, 0, "config_class", "dataclass", "component", "components") for call in calls]

    options = [option for one in of_first("tyro", "cli") for option in _tyro(sources, one)]
    for one in of_first("simple_parsing", "add_arguments", "parse"):
        options += options_of(sources, one, is_flat=True)
    for one in [*of_first("fire", "Fire"), *of_first("draccus", "parse"), *of_first("pyrallis", "parse")]:
        options += options_of(sources, one)
    for one in of_first("jsonargparse", "CLI", "auto_cli"):
        options += [
            dataclasses.replace(option, flags=(option.name,)) if option.is_required else option
            for option in options_of(sources, one)
        ]
    return options or (_wrapped(sources) if sources.imports("draccus", "pyrallis") else [])


def read(sources: Sources) -> Interface | None:
    calls = sources.calls("HfArgumentParser", "TrlParser")
    interface = _hugging_face(sources, calls[0]) if calls else Interface(_typed_options(sources))
    # These two are argparse's parsers, and so may be given further options.
    if interface.options and (calls or sources.imports("simple_parsing")) and (more := argparse_calls.read(sources)):
        interface.options += more.options
    return interface if interface.options else None
