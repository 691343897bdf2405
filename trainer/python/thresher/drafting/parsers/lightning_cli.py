"""LightningCLI, whose options are the arguments of the model, the data module and the trainer."""

from __future__ import annotations

import ast

from thresher.drafting.interface import Interface, named
from thresher.drafting.parsers import argparse_calls
from thresher.drafting.parsers.signatures import lineage_of, options_of
from thresher.drafting.sources import Sources, argument_of
from thresher.plain.options import last_name

_PARTS = (("model", "model_class", "LightningModule"), ("data", "datamodule_class", "LightningDataModule"))


def _heirs_of(sources: Sources, base: str) -> list[str]:
    return [
        node.name
        for node in sources.nodes
        if isinstance(node, ast.ClassDef)
        and any(last_name(parent) == base for one in lineage_of(sources, node) for parent in one.bases)
    ]


def _default_epochs(sources: Sources, call: ast.Call) -> object:
    """Its `trainer_defaults` often hold callbacks too, and so are no literal."""
    defaults = argument_of(call, None, "trainer_defaults")
    if isinstance(defaults, ast.Call):
        return sources.value_of(argument_of(defaults, None, "max_epochs"))
    pairs = zip(defaults.keys, defaults.values) if isinstance(defaults, ast.Dict) else []
    return next((sources.value_of(value) for key, value in pairs if sources.value_of(key) == "max_epochs"), None)


def read(sources: Sources) -> Interface | None:
    call = next(iter(sources.calls("LightningCLI", *_heirs_of(sources, "LightningCLI"))), None)
    if not call:
        return None
    has_commands = sources.value_of(argument_of(call, None, "run")) is not False
    interface = Interface([], command=["fit"] if has_commands else [])
    for place, (part, keyword, base) in enumerate(_PARTS):
        reference, heirs = argument_of(call, place, keyword), _heirs_of(sources, base)
        if reference is None and len(heirs) == 1:
            reference = ast.Name(heirs[0])
            interface.command += ["--" + part, heirs[0]]
        elif reference is None and part == "model":
            interface.options.append(named("config", is_required=True))
        interface.options += options_of(sources, reference, part + ".")
    for added in sources.calls("add_optimizer_args"):
        key = sources.value_of(argument_of(added, 1, "nested_key")) or "optimizer"
        interface.options.append(named(f"{key}.lr", 1e-3))
    # A linked option gets its value from another, and cannot be given.
    linked = [sources.value_of(argument_of(link, 1, "target")) for link in sources.calls("link_arguments")]
    own = argparse_calls.read(sources)
    interface.options = [
        *(option for option in interface.options if option.name not in linked),
        *(own.options if own else []),
        named("seed_everything"),
        named("trainer.max_epochs", _default_epochs(sources, call)),
        named("trainer.default_root_dir"),
        *([named("ckpt_path")] if has_commands else []),
    ]
    return interface
