"""A module for each kind of parser. Its `read` gives the script's interface, or None if the script has no such."""

from __future__ import annotations

from thresher.drafting.interface import Interface
from thresher.drafting.parsers import (
    absl_flags,
    argparse_calls,
    click_commands,
    hydra_configs,
    lightning_cli,
    module_globals,
    typed_parsers,
    wandb_config,
)
from thresher.drafting.sources import Sources

# Those that are built on argparse, or often stand beside it, come before it.
_KINDS = (
    hydra_configs,
    lightning_cli,
    typed_parsers,
    click_commands,
    absl_flags,
    argparse_calls,
    module_globals,
    wandb_config,
)


def interface_of(sources: Sources) -> Interface:
    return next(filter(None, (kind.read(sources) for kind in _KINDS)), Interface([], style=""))
