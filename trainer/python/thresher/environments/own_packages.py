"""Installs the packages that are folders, such as the project itself, so that a run imports its own copy of them.

Mostly that only writes a few small files which point at the folders. Those are then remembered, and later runs write
them with their own paths. Where it compiles or generates something, each run does so.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import re

from thresher.environments.files import replace_text
from thresher.environments.texts import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from thresher.environments.uv import Uv

# These may state a version, and the others' names tell which modules there are.
_READ_BY_A_BUILD = r"(?i)__(init|about)__\.py|.*version(\.py|\.txt)?"
_MODULES = (".py", ".so")
_HERE = "\0scratch\0"


def _files_in(folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "__pycache__")
        yield from (os.path.join(parent, name) for name in sorted(names))


def state_of(*folders: str) -> dict[str, int]:
    """When each file was changed, by its whole path."""
    state = {}
    for path in (path for folder in folders for path in _files_in(os.path.abspath(folder))):
        with contextlib.suppress(OSError):
            state[path] = os.lstat(path).st_mtime_ns
    return state


def _shape_of(folders: list[str]) -> str:
    digest = hashlib.sha256()
    is_read = re.compile(_READ_BY_A_BUILD).fullmatch
    for path in (path for folder in folders for path in _files_in(folder)):
        text = read_text(path) if is_read(os.path.basename(path)) else ""
        if text or path.endswith(_MODULES):
            digest.update(ascii((path, text)).encode())
    return digest.hexdigest()[:20]


class OwnPackages:
    def __init__(self, folders: list[str], shared: str, scratch: str) -> None:
        self._folders = folders
        self._scratch = scratch
        self._memory = os.path.join(shared, "thresher-own-" + _shape_of(folders))

    def recall(self, layer: str) -> bool:
        text = read_text(self._memory) if self._has_plain_path() else ""
        for name, (mode, content) in json.loads(text or "{}").items():
            path = os.path.join(layer, name)
            os.makedirs(os.path.dirname(path), exist_ok=True)
            # What is there may be a link to the shared environment's file.
            with contextlib.suppress(FileNotFoundError):
                os.remove(path)
            with open(os.open(path, os.O_WRONLY | os.O_CREAT, mode), "w", encoding="utf-8") as file:
                file.write(content.replace(_HERE, self._scratch))
        return bool(text)

    def install(self, layer: str, uv: Uv, before: dict[str, int] | None) -> None:
        """`before` is the working copy's state, if this run has built the shared environment from it since."""
        before = {**state_of(*filter(os.path.isabs, self._folders)), **(before or state_of(*self._folders))}
        empty = state_of(layer)
        editables = [word for folder in self._folders for word in ("-e", os.path.abspath(folder))]
        uv.install("--no-deps", *editables, environment=layer)
        changed = [path for path, time in state_of(*self._folders).items() if before.get(path) != time]
        # setuptools leaves these behind. They would be listed as every trial's outputs.
        litter = [path for path in changed if os.path.dirname(path).endswith(".egg-info")]
        for path in litter:
            if path not in before and path.startswith(os.getcwd() + "/"):
                os.remove(path)
                with contextlib.suppress(OSError):
                    os.rmdir(os.path.dirname(path))
        if changed == litter and self._has_plain_path():
            with contextlib.suppress(UnicodeError):
                self._remember(layer, [path for path, time in state_of(layer).items() if empty.get(path) != time])

    def _has_plain_path(self) -> bool:
        """Any other is spelt in several ways, in Python's texts and in addresses."""
        return bool(re.fullmatch(r"[\w./+=,@-]+", self._scratch, re.ASCII))

    def _remember(self, layer: str, paths: list[str]) -> None:
        files = {}
        for path in paths:
            with open(path, encoding="utf-8") as file:
                text = file.read().replace(self._scratch, _HERE)
            # A backend that copies the code in place of pointing at it would have it frozen here.
            if path.endswith(_MODULES) and _HERE not in text:
                return
            files[os.path.relpath(path, layer)] = (os.stat(path).st_mode & 0o777, text)
        replace_text(self._memory, json.dumps(files))
