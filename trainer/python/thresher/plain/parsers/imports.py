"""Waits for a parsing library to be imported, and then has its adapter patch it."""

from __future__ import annotations

import sys

from ..._import_watch import ImportWatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ADAPTERS = {
    "argparse": "for_argparse",
    "tyro._argparse": "for_argparse",
    "tyro._backends._argparse": "for_argparse",
    "tyro._backends._tyro_backend": "for_tyro",
    "jsonargparse._core": "for_jsonargparse",
    "click.core": "for_click",
    "typer._click.core": "for_click",
    "absl.flags._flagvalues": "for_absl",
    "hydra._internal.config_loader_impl": "for_hydra",
    "fire.core": "for_fire",
}
# A script may change sys.argv before it parses.
FIRST_WORDS = list(getattr(sys, "argv", []))[1:]


def _patch(module: Any) -> None:
    try:
        __import__(f"{__package__}.{_ADAPTERS[module.__name__]}", fromlist=["patch"]).patch(module)
    except Exception:
        # It is the project's own module of that name, or a version that we do not know.
        return


def watch() -> None:
    sys.meta_path.insert(0, ImportWatch(_ADAPTERS, _patch))
    for name in _ADAPTERS:
        if name in sys.modules:
            _patch(sys.modules[name])
