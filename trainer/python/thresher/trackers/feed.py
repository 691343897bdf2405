"""The files through which a script's processes and the reader of a plain script tell each other what is logged.

They lie in the run's scratch folder. Each has lines of JSON, which any process appends whole.
"""

from __future__ import annotations

import json
import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

# The owner of the names that were read from the script's output or files, and their group beside a tracker.
OUTPUT = "output"
SUMMARY = "summary"
# What a curve's steps count: the rows of a log that names no step, the script's own steps, or its epochs.
COUNT, STEP, EPOCH = "count", "step", "epoch"
# The time metric that is the number of the objective's values.
ITERATION = "_iteration"
# Among the names that were read from `wandb.config`: the script has printed the whole of it.
ALL_SHOWN = ""
# In the working copy, for the files that a tracker is handed. Projects have their own `artifacts` and `saved`.
ARTIFACTS, SAVED = "logged-artifacts", "logged-files"

_encode = json.JSONEncoder(check_circular=False).encode


class Lines:
    def __init__(self, scratch: str, name: str) -> None:
        self._path = os.path.join(scratch, f"logged.{name}")
        self._descriptor = -1
        self._bytes_read = 0

    def add(self, *entries: Any) -> None:
        self.add_text("\n".join(map(_encode, entries)))

    def add_text(self, text: str) -> None:
        if self._descriptor < 0:
            self._descriptor = os.open(self._path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        os.write(self._descriptor, (text + "\n").encode())

    def take(self) -> list[Any]:
        """Those that are new."""
        if not os.path.exists(self._path) or os.path.getsize(self._path) <= self._bytes_read:
            return []
        with open(self._path, "rb") as file:
            file.seek(self._bytes_read)
            text = file.read()
        text = text[: text.rfind(b"\n") + 1]
        self._bytes_read += len(text)
        entries = []
        for line in text.splitlines():
            try:
                entries.append(json.loads(line))
            except ValueError:
                continue  # The disk was full.
        return entries


class Claims:
    """A name belongs to the first that claims it, in whichever process, so that no curve has two sources."""

    def __init__(self, scratch: str) -> None:
        self._lines = Lines(scratch, "names")
        self.owners: dict[str, str] = {}
        # The names that a tracker has logged, and all that have claimed any, in order.
        self.logged: dict[str, None] = {}
        self.claimants: dict[str, None] = {}

    def claim(self, names: Iterable[str], owner: str) -> None:
        self._lines.add([owner, list(names)])
        self.refresh()

    def refresh(self) -> None:
        for owner, names in self._lines.take():
            self.claimants[owner] = None
            for name in names:
                self.owners.setdefault(name, owner)
            self.logged.update(dict.fromkeys(names if owner != OUTPUT else ()))


def takes_logged(config: dict[str, Any], is_watched: bool) -> bool:
    """Whether a reader takes what the script logs for its metrics. `is_watched` if one is known to be there."""
    metrics, entrypoint = config.get("metrics") or {}, config["entrypoint"]
    if isinstance(entrypoint, str) and re.fullmatch(r"[\w.]*:[\w.]*", entrypoint):
        return False
    source = metrics.get("source") or ("auto" if is_watched else "none")
    return source == "logged" or (source == "auto" and not metrics.get("pattern") and not metrics.get("path"))


def yields_to_core_api(config: dict[str, Any]) -> bool:
    """Whether the reader stops once the script reports by itself."""
    metrics = config.get("metrics") or {}
    is_named = (metrics.get("source") or "auto") not in ("auto", "none")
    return not (config.get("resume_args") or is_named or metrics.get("pattern"))


def shown_axis(axis: str) -> str:
    """Rows are numbered from 0, and W&B calls that number the step. Thresher's own counts begin at 1."""
    return STEP if axis == COUNT else axis


def summed_up(objective: str) -> tuple[str, str]:
    """`val_acc` and `max` for `val_acc.max`. Both are empty for any other name."""
    name, _, way = objective.rpartition(".")
    return (name, way) if name and way in ("min", "max", "best", "mean", "last") else ("", "")
