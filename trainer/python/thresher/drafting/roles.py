"""Tells by their names which options are a script's length, seed, output folder and way to resume."""

from __future__ import annotations

import posixpath
import re
import shlex
from dataclasses import dataclass
from typing import Any

from thresher.drafting.interface import Interface
from thresher.plain.options import Option
from thresher.plain.parsers.values import is_number

_COUNT = r"((num|n|nb|max|total|train|training)_?)*"
# With the unit, and a length for one that has no default. A script that counts timesteps has epochs within each update.
_LENGTHS = (
    (_COUNT + r"(timesteps|time_steps|env_steps|frames)", "batches", 100_000),
    (_COUNT + r"epochs?(_num)?", "epochs", 10),
    (_COUNT + r"(estimators|boost_rounds?|rounds?|trees)", "batches", 100),
    (r"(num_)?(max|total|train|training)_?(train_)?(iters?|iterations|steps|updates)", "batches", 1000),
    (_COUNT + r"(iters?|iterations|steps|updates)", "batches", 1000),
)
_LIMIT = r"(num_)?max_?(train_|training_)?(iters?|iterations|steps|updates)"
_SCHEDULE = r"t_max|(lr_)?(decay|schedule|scheduler|anneal)_(iters|steps|epochs)"
_SEED = r"((random|manual|rng|global)_?)?seed|seed_everything|random_state"
_OUTPUT_FOLDER = (
    r"(out|output|save|save_model|model_save|checkpoint|ckpt|model|log|logging|result|work|exp|experiment|run|default_root)"
    r"s?_?(dir|directory|folder)|outf|hydra_run_dir"
)
# Each of these is a file or a folder, which only its default tells.
_OUTPUT = r"out|output|save|(out|output|save|model_save|save_model)_(path|file|to)|model_out"
_RESUMES = (
    r"resume(_from|_training)?(_checkpoint|_ckpt)?(_path|_file)?|auto_resume",
    r"(restore|continue|load)(_from)?(_checkpoint|_ckpt)?(_path)?",
    r"(ckpt|checkpoint)(_path|_file)?",
)
_ENABLING = r"do_(train|eval|valid|validation)|save_(model|checkpoints?|ckpt)"
_INTERVAL = r"(eval|val|valid|validation|validate|evaluate)_(interval|freq|frequency|every|steps|every_n_steps)"
# The settings of these are not the training's, whatever they are called.
_ASIDE = re.compile(r"(^|\.)(callbacks?|loggers?|wandb|(lr_)?scheduler|eval|evaluation|test|profiler)\.")


def is_called(option: Option, pattern: str) -> bool:
    """By its name or a flag, whole or from the last dot on."""
    names = [name.lstrip("-").lower().replace("-", "_") for name in (option.name, *option.flags)]
    return any(re.fullmatch(pattern, one) for name in names for one in (name.replace(".", "_"), name.split(".")[-1]))


def is_switch(option: Option) -> bool:
    return isinstance(option.default, bool) or option.action in ("store_true", "store_false", "BooleanOptionalAction")


def takes_one_value(option: Option) -> bool:
    is_single = not option.takes_list and not isinstance(option.default, (list, tuple, dict))
    return is_single and option.action in ("", "store") and not is_switch(option)


def is_aside(option: Option) -> bool:
    return bool(_ASIDE.search(option.name))


def _called(options: list[Option], pattern: str) -> list[Option]:
    """The least nested first."""
    found = [option for option in options if is_called(option, pattern) and not is_aside(option)]
    return sorted(found, key=lambda option: option.name.count("."))


@dataclass
class Length:
    option: Option
    unit: str
    count: int


def length_of(options: list[Option]) -> Length | None:
    lengths = [
        Length(option, unit, int(option.default) if _is_set(option) else usual)
        for pattern, unit, usual in _LENGTHS
        for option in _called(options, pattern)
        if takes_one_value(option) and not isinstance(option.default, str)
    ]
    # One without a default is mostly a limit that is switched off. But timesteps are the length wherever they appear.
    is_likely = (one for one in lengths if _is_set(one.option) or is_called(one.option, _LENGTHS[0][0]))
    length = next(is_likely, lengths[0] if lengths else None)
    if length and length.unit == "epochs":
        return next((one for one in lengths if _cuts_epochs_short(one)), length)
    return length


def own_length(options: list[Option]) -> Length | None:
    """For a script that will not be told its length."""
    length = length_of(options)
    return length if length and _is_set(length.option) else None


def _cuts_epochs_short(length: Length) -> bool:
    """A limit on all steps does, unless it is so high as to stand for none."""
    option = length.option
    is_of_a_part = re.search(r"(?i)\b(per|each|every|episodes?|inner)\b", option.help)
    return is_called(option, _LIMIT) and _is_set(option) and length.count < 999_999 and not is_of_a_part


def _is_set(option: Option) -> bool:
    return is_number(option.default) and 1 <= option.default < 1e15


def _output_for(option: Option) -> str | None:
    if re.search(r"pre-?trained|\b(load|read)", option.help, re.IGNORECASE) and not re.search(
        "save|writ|output|store", option.help, re.IGNORECASE
    ):
        return None
    if is_called(option, _OUTPUT_FOLDER):
        return "{{output_dir}}"
    if not is_called(option, _OUTPUT) or is_number(option.default) or option.choices:
        return None
    name = posixpath.basename(str(option.default or ""))
    if "." in name.strip("."):
        return "{{output_dir}}/" + shlex.quote(name)
    is_folder = is_called(option, "out|output") or re.search("folder|dir", option.help, re.IGNORECASE)
    return "{{output_dir}}" if is_folder else None


def placeholders_for(options: list[Option], length: Length | None) -> dict[str, str]:
    """By the options' names."""
    plain = [option for option in options if takes_one_value(option)]
    texts = {option.name: text for option in plain if not is_aside(option) and (text := _output_for(option))}
    texts.update({option.name: "{{seed}}" for option in _called(plain, _SEED)[:1]})
    if length:
        # A schedule that was as long as the training stays so.
        schedules = [one for one in plain if is_called(one, _SCHEDULE) and one.default == length.count]
        texts.update({option.name: "{{length}}" for option in [length.option, *schedules]})
    return texts


def needs_of(options: list[Option], length: Length | None) -> dict[str, Any]:
    """The values that make it train, validate several times, and save."""
    needs: dict[str, Any] = {
        option.name: True
        for option in _called(options, _ENABLING)
        if is_switch(option) and not option.default and option.action != "store_false"
    }
    if length and length.unit == "batches":
        for option in _called(options, _INTERVAL)[:1]:
            # `eval_steps` is as often the size of a validation, so one that has a value keeps it.
            if isinstance(option.default, int) and not is_switch(option):
                needs[option.name] = option.default if option.default > 0 else max(1, length.count // 16)
    return needs


def resume_arguments(interface: Interface, texts: list[str]) -> str | None:
    """A guess, which a test tries out. `texts` are those of the script's source."""
    options = [option for option in interface.options if not option.is_positional and not option.is_required]
    for option in (one for pattern in _RESUMES for one in _called(options, pattern)):
        if is_switch(option) and is_called(option, _RESUMES[0]) and not option.default:
            is_bare = option.action and option.action != "store"
            return shlex.quote(option.flag) if is_bare else interface.spell(option, "True")
        if takes_one_value(option) and not option.default and option.kind not in ("int", "float", "bool"):
            return interface.spell(option, "{{checkpoint}}")
    for option in _called(options, r"init(_from|_mode)?|start_from"):
        if "resume" in (option.choices or texts):
            return interface.spell(option, "resume")
    return None
