"""Usage: python3 -m thresher.launch.entry [--rank] MODULE:NAME

Runs a Trial class, on as many ranks as there are slots, an Optuna objective, or a function of DeepHyper's kind.
`--rank` is for one of those ranks.
"""

from __future__ import annotations

import functools
import importlib
import logging
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import thresher
from thresher._info import read_info
from thresher.launch import torch_distributed


def _load(entrypoint: str, import_module: Callable[[str], ModuleType] = importlib.import_module) -> Any:
    module_name, _, name = entrypoint.partition(":")
    sys.path.insert(0, os.getcwd())
    module = import_module(module_name)
    try:
        return functools.reduce(getattr, name.split("."), module)
    except AttributeError:
        raise SystemExit(f"The entrypoint is {entrypoint}, but {module_name} has no {name}") from None


def main(arguments: list[str]) -> int:
    if not arguments or ":" not in arguments[-1]:
        print(__doc__, file=sys.stderr)
        return 2
    if (run := read_info()) and run["config"].get("args_style") == "optuna":
        from thresher._optuna.objective import import_without_search, run_objective

        # The module may parse its command line, where it expects nothing of ours.
        sys.argv[1:] = []
        return run_objective(_load(arguments[-1], import_without_search), run)
    target = _load(arguments[-1])
    if not isinstance(target, type):
        from thresher._function import run_function

        return run_function(target)
    from thresher import pytorch

    if not issubclass(target, pytorch.PyTorchTrial):
        raise SystemExit(f"{arguments[-1]} is not a PyTorchTrial")
    info = thresher.get_cluster_info()
    if info and sum(info.container_slot_counts) > 1 and arguments[0] != "--rank":
        return torch_distributed.main(["--trial", arguments[-1]])
    logging.basicConfig(level=logging.DEBUG if info and info.trial._debug else logging.INFO, format=thresher.LOG_FORMAT)
    with pytorch.init() as context:
        pytorch.Trainer(target(context), context).fit()
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
