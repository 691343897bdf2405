"""Finds the runs under a path, and gives each a label."""

from __future__ import annotations

import collections
import os
import re
from collections.abc import Callable
from pathlib import Path

from thresher.importing.tensorboard_runs import TensorboardRun, runs_among
from thresher.importing.wandb_run import WandbRun


def _by_numbers(name: str) -> str:
    """So that version_9 comes before version_10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)


def _files_under(path: Path, complain: Callable[[str], None]) -> list[Path]:
    if not path.exists():
        raise SystemExit(f"{path} does not exist.")
    if not path.is_dir():
        return [path]
    files = []

    def pass_over(error: OSError) -> None:
        complain(f"{error.filename} cannot be read: {error.strerror}.")

    for root, folders, names in os.walk(path, onerror=pass_over):
        # macOS puts a `._NAME` beside each file that it copies.
        names = sorted(name for name in names if not name.startswith("._"))
        own = [name for name in names if name.endswith(".wandb")]
        # A run of W&B's has the event files that it followed under files/, and their numbers in its own record.
        passed_over = (".git", "__pycache__", "site-packages", *(["files"] if own else []))
        folders[:] = sorted((name for name in folders if name not in passed_over), key=_by_numbers)
        files += [Path(root, name) for name in names if "tfevents" in name or name in own]
    return files


def find_runs(path: Path, complain: Callable[[str], None]) -> dict[str, TensorboardRun | WandbRun]:
    """A label is the name that the run was given, if no other has it, or else its place under `path`."""
    files = [file for file in _files_under(path, complain) if file.is_file()]
    top = path if path.is_dir() else path.parent
    runs: list[TensorboardRun | WandbRun] = [WandbRun(file) for file in files if file.suffix == ".wandb"]
    runs += runs_among([file for file in files if "tfevents" in file.name and file.suffix != ".wandb"], top)
    names = collections.Counter(run.name for run in runs)
    labelled: dict[str, TensorboardRun | WandbRun] = {}
    for run in runs:
        place = top.name if run.folder == top else str(run.folder.relative_to(top))
        label = base = (run.name if run.name and names[run.name] == 1 else place).encode(errors="replace").decode()
        copies = 1
        while label in labelled:
            copies += 1
            label = f"{base} ({copies})"
        labelled[label] = run
    return labelled
