"""A run's own environment: a few links in its scratch folder, with the shared packages behind its own on the path."""

from __future__ import annotations

import fcntl
import os
import time

from thresher.environments.cache import SharedEnvironment
from thresher.environments.failure import say
from thresher.environments.files import try_lock
from thresher.environments.indexes import Indexes
from thresher.environments.inputs import Inputs
from thresher.environments.own_packages import OwnPackages, state_of
from thresher.environments.recipe import Recipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from thresher.environments.uv import Uv

_LARGEST_SCRIPT = 1 << 20
# The next pip on the PATH would install into some other Python, and say nothing of it.
_NO_PIP = """#!/bin/sh
echo "The environment of environment.requirements has no pip. List the package in its file, or list pip there." >&2
exit 1
"""


def _link(source: str, target: str) -> None:
    """Scripts find their Python beside their real path, so a symbolic link would lead to the shared one."""
    try:
        os.link(source, target)
    except OSError:
        import shutil

        shutil.copy(source, target)


def _lay_over(shared: str, layer: str, inner: str = "") -> None:
    os.mkdir(os.path.join(layer, inner))
    for entry in os.scandir(os.path.join(shared, inner)):
        path = os.path.join(inner, entry.name)
        target = os.path.join(layer, path)
        if entry.is_symlink():
            os.symlink(os.readlink(entry.path), target)
        elif entry.name == "site-packages":
            os.mkdir(target)
            # Such files are read in the order of their names, and the project's own go first.
            with open(os.path.join(target, "zzz_shared.pth"), "w") as file:
                file.write(f"import site; site.addsitedir({entry.path!a})\n")
        elif path in ("bin", "lib") or os.path.isdir(os.path.join(entry.path, "site-packages")):
            _lay_over(shared, layer, path)
        elif path == "pyvenv.cfg" or (inner == "bin" and entry.is_file() and entry.stat().st_size < _LARGEST_SCRIPT):
            _link(entry.path, target)
        elif not path.startswith(("thresher", ".")):
            os.symlink(entry.path, target)


class _Preparation:
    def __init__(self, info: dict[str, Any]) -> None:
        self._info = info
        self._scratch = os.path.realpath(info["scratch_path"])
        settings = info["config"]["environment"]
        self._recipe = Recipe(settings["requirements"])
        inputs = Inputs(self._recipe)
        inputs.add(settings.get("image"))
        self._indexes = Indexes(inputs)
        self._shared = SharedEnvironment(info["environment_cache"], inputs.name())
        self._state_before_build: dict[str, int] | None = None

    def make(self, layer: str) -> None:
        self._shared.obtain(self._scratch, self._build)
        if os.path.exists(layer):
            import shutil

            shutil.rmtree(layer)
        _lay_over(self._shared.folder, layer)
        for name in ("pip", "pip3"):
            if not os.path.lexists(path := os.path.join(layer, "bin", name)):
                with open(os.open(path, os.O_WRONLY | os.O_CREAT, 0o755), "w") as file:
                    file.write(_NO_PIP)
        if folders := self._shared.manifest["own_packages"]:
            own = OwnPackages(folders, self._shared.folder, self._scratch)
            if self._state_before_build or not own.recall(layer):
                own.install(layer, self._uv(), self._state_before_build)

    def _uv(self) -> Uv:
        # Most starts need neither uv nor the imports for it.
        from thresher.environments.uv import Uv

        return Uv(self._info, self._indexes)

    def _build(self, folder: str) -> dict[str, Any]:
        from thresher.environments.building import build

        uv, began = self._uv(), time.monotonic()
        say(f"Building the environment of {self._recipe.path}. Later trials on this server use it too.")
        self._state_before_build = state_of(".")
        own = build(self._recipe, uv, folder)
        say(f"The environment is ready, after {time.monotonic() - began:.0f} s.")
        # Another run has its code, and the links to that code's neighbours, in another place.
        own = [os.path.relpath(path) if path.startswith(self._scratch + "/") else path for path in own]
        return {"file": self._recipe.path, "own_packages": own}


def prepare(info: dict[str, Any]) -> dict[str, str]:
    """Gives the variables for the run's command."""
    layer = os.path.join(os.path.realpath(info["scratch_path"]), "environment")
    # `thresher shell` comes here too, at any time, and must find what the trial has.
    with open(layer + ".lock", "w") as lock:
        try_lock(lock.fileno(), fcntl.LOCK_EX)
        if not os.path.exists(layer + "/ready"):
            _Preparation(info).make(layer)
            open(layer + "/ready", "w").close()
    variables = {name: value for name, value in os.environ.items() if name not in ("PYTHONHOME", "UV_PYTHON")}
    # With the last two, `uv run` in an entrypoint takes this environment as it is.
    return {
        **variables,
        "PATH": f"{layer}/bin:{os.environ.get('PATH', os.defpath)}",
        "VIRTUAL_ENV": layer,
        "UV_PROJECT_ENVIRONMENT": layer,
        "UV_NO_SYNC": "1",
    }
