"""Tells a tracked command's files from those that something else writes in the same folder."""

from __future__ import annotations

import contextlib
import os
import re

from thresher.plain.open_files import files_open_for_writing

# PyTorch's and TensorFlow's writers name their host and their process.
_EVENT_FILE = re.compile(r"tfevents\.\d+\.(.*)\.(\d+)\.\d+(\.v2)?$")


def _is_ours(process: int, tracked: int) -> bool | None:
    """None if it has ended."""
    try:
        while process not in (0, tracked):
            with open(f"/proc/{process}/stat", "rb") as file:
                process = int(file.read().rpartition(b") ")[2].split()[1])
    except (OSError, IndexError):
        return None
    return process == tracked


class Writers:
    """What is known at this moment. `notes` is the file of `thresher._written`."""

    def __init__(self, tracked: int, notes: str) -> None:
        self._tracked = tracked
        self._holders: dict[str, list[int]] = {}
        for process in filter(str.isdigit, os.listdir("/proc")):
            for path in files_open_for_writing(process):
                self._holders.setdefault(path, []).append(int(process))
        self._noted: set[str] = set()
        with contextlib.suppress(OSError), open(notes, "rb") as file:
            self._noted = set(os.fsdecode(file.read()).split("\0"))

    def is_ours(self, path: str) -> bool | None:
        """None if nothing shows who writes it."""
        path = os.path.realpath(path)
        processes = self._holders.get(path, [])
        if named := _EVENT_FILE.search(os.path.basename(path)):
            if named[1] != os.uname().nodename:
                return False
            processes = [int(named[2])]
        signs = {str(one) in self._noted or _is_ours(one, self._tracked) for one in processes} - {None}
        return all(signs) if signs else path in self._noted or None
