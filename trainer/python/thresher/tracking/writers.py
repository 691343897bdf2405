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


def _named_writer_is_ours(name: str, tracked: int) -> bool | None:
    found = _EVENT_FILE.search(name)
    return found and found[1] == os.uname().nodename and _is_ours(int(found[2]), tracked)


def is_of_another(path: str, tracked: int) -> bool:
    """Only where something shows it: an event file's name, the event files beside it, or who holds it open."""
    folder, name = os.path.split(path)
    if _EVENT_FILE.search(name):
        return _named_writer_is_ours(name, tracked) is False
    holders = (one for one in os.listdir("/proc") if one.isdigit() and path in files_open_for_writing(one))
    signs = {_is_ours(int(holder), tracked) for holder in holders} - {None}
    with contextlib.suppress(OSError):
        # An earlier run on another host may have left its events there.
        here = (one for one in os.listdir(folder) if os.uname().nodename in one)
        signs = signs or {_named_writer_is_ours(one, tracked) for one in here} - {None}
    return signs == {False}
