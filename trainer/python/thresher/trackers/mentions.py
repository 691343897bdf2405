"""Decides whether a missing library gets a stand-in. Programs that only look whether it is there must not change."""

from __future__ import annotations

import contextlib
import functools
import itertools
import json
import os
import sys
from collections.abc import Iterator

from thresher._info import read_info
from thresher.plain.parsers.process import is_library
from thresher.trackers.kept_files import working_copy

_ENDINGS = (".py", ".ipynb", ".sh", ".bash", ".yaml", ".yml", ".toml", ".json", ".jsonnet", ".ini", ".cfg", ".gin")
# The folder may be a user's home, or hold a data set.
_MOST_ENTRIES = 20_000
_MOST_BYTES_OF_ONE = 1 << 20
_MOST_BYTES_OF_ALL = 64 << 20


def _is_asked_by_project() -> bool:
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").lstrip("_").startswith(
        ("thresher.", "importlib", "frozen")
    ):
        frame = frame.f_back
    return not is_library(frame.f_code.co_filename)


def _files_in(folder: str) -> Iterator[str]:
    """Those nearest the top first."""
    folders = [folder]
    for current in folders:
        with contextlib.suppress(OSError), os.scandir(current) as entries:
            for entry in itertools.islice(entries, _MOST_ENTRIES // 10):
                if entry.is_dir() and entry.name[0] != "." and entry.name not in ("site-packages", "wandb", "mlruns"):
                    folders.append(entry.path)
                yield entry.path


@functools.lru_cache(maxsize=None)
def _is_in(library: str, folder: str) -> bool:
    room = _MOST_BYTES_OF_ALL
    for path in itertools.islice(_files_in(folder), _MOST_ENTRIES):
        if room > 0 and path.endswith(_ENDINGS) and os.path.isfile(path):
            with contextlib.suppress(OSError), open(path, "rb") as file:
                text = file.read(_MOST_BYTES_OF_ONE)
                room -= len(text)
                if library.encode() in text.lower():
                    return True
    return False


def is_wanted(library: str) -> bool:
    try:
        info = read_info()
    except OSError:
        # The script has started a container, which the trial's files are not in.
        return False
    if not info:
        return False
    config = info["config"]
    is_sweep = library == "wandb" and (config.get("metrics") or {}).get("source") == "logged"
    settings = json.dumps([config["entrypoint"], config.get("environment"), info["hparams"], sys.argv[1:]])
    if is_sweep or library in settings.lower() or _is_asked_by_project():
        return True
    folders = [info.get("tracked_folder") or working_copy(info)]
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    if script and script.endswith(".py") and not is_library(script):
        folders.append(os.path.dirname(os.path.abspath(script)))
    return any(_is_in(library, os.path.realpath(folder)) for folder in folders)
