"""One W&B run as Thresher follows it, behind the real library and the stand-in alike."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Callable, Mapping
from typing import Any

from thresher.trackers.feed import ARTIFACTS, SAVED
from thresher.trackers.kept_files import is_output, keep
from thresher.trackers.recorder import Recorder, trial_info
from thresher.trackers.wandb_history import History

SWEEP_ID = "thresher"
# What W&B itself writes to a run's folder.
_OWN_FILES = re.compile(r"/files/(media/.*|output\.log|requirements\.txt|wandb-\w+\.json)$")


def is_in_search() -> bool:
    info = trial_info()
    return bool(info and info["hparams"] and not info.get("tracker"))


def run_once(function: Callable[[], Any] | None, finish: Callable[[], None]) -> None:
    """Stands for `wandb.agent`. Thresher has drawn the values, and starts the script again for the next."""
    if not is_in_search():
        raise RuntimeError("wandb.agent needs W&B's server. Write the sweep as a YAML file, for `thresher run`.")
    if function is None:
        raise RuntimeError("In a trial, wandb.agent needs a function. Or name the sweep's program as the entrypoint.")
    function()
    finish()


class Session:
    """`first_step` is as for `History`. A run that is disabled records nothing."""

    def __init__(self, run_id: str, first_step: int | None, is_disabled: bool = False) -> None:
        self.recorder = None if is_disabled else Recorder.current()
        try:
            self.history = History(self.recorder, run_id, first_step)
        except OSError as error:
            if self.recorder:
                self.recorder.complain(error)
            self.recorder, self.history = None, History(None, run_id, first_step)
        # Each pattern, with the folder that names start from. They are looked at again when the run ends.
        self._saved: dict[str, str] = {}
        self._copied: dict[str, tuple[int, int]] = {}
        if self.recorder:
            self.recorder.closers.append(self._keep_saved)

    def add_config(self, values: Mapping[str, Any]) -> None:
        if self.recorder:
            self.recorder.add_options({name: value for name, value in values.items() if not name.startswith("_")})

    def sync_tensorboard(self) -> None:
        if self.recorder:
            self.recorder.events.add(["tensorboard"])

    def save(self, pattern: Any, base_path: Any = None) -> list[str]:
        """Gives the files that it has found."""
        pattern = os.fsdecode(pattern)
        base = base_path or (os.path.dirname(os.path.dirname(pattern)) if os.path.isabs(pattern) else ".")
        self._saved[os.path.abspath(pattern)] = os.path.abspath(base)
        return self._keep_matches(os.path.abspath(pattern))

    def keep_at_end(self, folder: str) -> None:
        """W&B takes whatever is written to a run's folder."""
        self._saved[os.path.join(glob.escape(folder), "**")] = folder

    def keep_artifact(self, name: str, files: Mapping[str, str]) -> None:
        """Always a copy, since a script may remove what it has logged. `files` are paths by their names within it."""
        if self.recorder and self.recorder.is_open:
            with self.recorder.guard():
                for inner, path in files.items():
                    keep(self.recorder.info, path, ARTIFACTS, f"{name}/{inner}")

    def keep_path(self, path: str, name: str | None) -> None:
        """For an artifact that is one file or folder."""
        last = os.path.basename(os.path.abspath(path))
        self.keep_artifact(name or (last if os.path.isdir(path) else ""), {"" if os.path.isdir(path) else last: path})

    def finish(self) -> None:
        self.history.finish()
        self._keep_saved()

    def _keep_saved(self) -> None:
        for pattern in self._saved:
            self._keep_matches(pattern)

    def _keep_matches(self, pattern: str) -> list[str]:
        files = [pattern] if os.path.isfile(pattern) else glob.glob(pattern, recursive=True)
        files = sorted(filter(os.path.isfile, files))
        recorder = self.recorder
        for file in files:
            if recorder and recorder.is_open and not is_output(recorder.info, file) and not _OWN_FILES.search(file):
                with recorder.guard():
                    status = os.stat(file)
                    if self._copied.get(file) != (stamp := (status.st_mtime_ns, status.st_size)):
                        keep(recorder.info, file, SAVED, os.path.relpath(file, self._saved[pattern]))
                        self._copied[file] = stamp
        return files
