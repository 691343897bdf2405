"""The environments that a server's runs share.

NAME is a finished one: it gets there by a rename, after it is on disk. Its builder holds NAME.lock, and leaves the
cause in NAME.failed for those who waited. Each run touches its manifest, and holds a shared lock on that.
"""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import time

from thresher.environments.failure import CannotBuild, say
from thresher.environments.files import replace_text, sync_disk, try_lock
from thresher.environments.texts import read_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MANIFEST = "thresher.json"
_KEPT_SECONDS = 30 * 24 * 3600


def _remove(path: str) -> None:
    import shutil

    shutil.rmtree(path, ignore_errors=True)


class SharedEnvironment:
    def __init__(self, cache: str, name: str) -> None:
        self._cache = cache
        self.folder = os.path.join(cache, name)
        if os.path.isdir(self.folder) and not self._has_python():
            # uv has fetched its Python to another host's disk, where it may be in use.
            self.folder += "-" + os.uname().nodename.replace(".", "-")
        self.manifest: dict[str, Any] = {}

    def obtain(self, scratch: str, build: Callable[[str], dict[str, Any]]) -> None:
        """It is then in use until this process, and what it becomes, has ended. `build` gives the manifest."""
        if self._use():
            return
        os.makedirs(self._cache, exist_ok=True)
        earlier = read_text(self.folder + ".failed")
        with open(self.folder + ".lock", "w") as lock:
            if not try_lock(lock.fileno()):
                say("Another trial is building the environment. Waiting for it.")
                try_lock(lock.fileno(), fcntl.LOCK_EX)
            if self._use():
                return
            if (failure := read_text(self.folder + ".failed")) not in ("", earlier):
                raise CannotBuild(*json.loads(failure)[:2])
            self._remove_unused()
            try:
                self._build(scratch, build)
            except CannotBuild as error:
                replace_text(self.folder + ".failed", json.dumps([str(error), error.status, time.time()]))
                raise
            if not self._use():
                raise CannotBuild(f"{self.folder} has no Python that runs", 1)

    def _has_python(self) -> bool:
        return os.path.exists(self.folder + "/bin/python")

    def _use(self) -> bool:
        path = os.path.join(self.folder, _MANIFEST)
        try:
            descriptor = os.open(path, os.O_RDONLY)
        except FileNotFoundError:
            return False
        try_lock(descriptor, fcntl.LOCK_SH)
        # It may have been removed while this waited.
        if not self._has_python() or not (text := read_text(path)):
            os.close(descriptor)
            return False
        os.utime(path)
        os.set_inheritable(descriptor, True)
        self.manifest = json.loads(text)
        return True

    def _building_site(self, scratch: str) -> str:
        """The run's folder goes when the run does. But a container has it and the cache as two mounts."""
        name = f"{os.path.basename(self.folder)}.{os.urandom(6).hex()}.partial"
        near, far = os.path.join(scratch, name), os.path.join(self._cache, name)
        os.mkdir(near)
        try:
            os.rename(near, far)
        except OSError:
            os.rmdir(near)
            return far
        os.rmdir(far)
        return near

    def _build(self, scratch: str, build: Callable[[str], dict[str, Any]]) -> None:
        site = self._building_site(scratch)
        try:
            replace_text(os.path.join(site, _MANIFEST), json.dumps(build(site)))
            sync_disk(site)
            if os.path.isdir(self.folder) and not (self._has_python() and os.path.exists(f"{self.folder}/{_MANIFEST}")):
                self._discard(self.folder)
            try:
                os.rename(site, self.folder)
            except OSError:
                # Where locks do not reach other hosts, one of those may have been quicker.
                if not self._has_python():
                    raise
        finally:
            _remove(site)

    @staticmethod
    def _discard(folder: str) -> None:
        """No half of it may stay under its name."""
        aside = f"{folder}.{os.urandom(6).hex()}.removed"
        os.rename(folder, aside)
        _remove(aside)

    def _remove_unused(self) -> None:
        for entry in list(os.scandir(self._cache)):
            with contextlib.suppress(OSError):
                self._remove_if_unused(entry)

    def _remove_if_unused(self, entry: os.DirEntry[str]) -> None:
        def is_old(path: str) -> bool:
            return time.time() - os.stat(path).st_mtime > _KEPT_SECONDS

        name, _, ending = entry.path.rpartition(".")
        if ending == "removed":
            _remove(entry.path)
        elif ending == "partial":
            owner = name.rpartition(".")[0]
            if owner == self.folder:
                _remove(entry.path)
            else:
                with open(owner + ".lock", "a") as lock:
                    if try_lock(lock.fileno()):
                        _remove(entry.path)
        elif ending in ("lock", "failed"):
            if is_old(entry.path):
                os.remove(entry.path)
        elif is_old(path := os.path.join(entry.path, _MANIFEST)):
            with open(path, "r+") as manifest:
                if try_lock(manifest.fileno()) and is_old(path):
                    self._discard(entry.path)
