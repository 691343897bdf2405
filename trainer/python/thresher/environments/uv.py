"""Runs uv, with its output in the trial's log."""

from __future__ import annotations

import contextlib
import os
import shutil
import subprocess
from typing import Any

from thresher.environments.failure import CannotBuild, failure_in, say, without_credentials
from thresher.environments.indexes import Indexes

# Each would have uv, or a package's build, work on some other environment.
_MISLEADING = ("VIRTUAL_ENV", "CONDA_PREFIX", "UV_PYTHON", "UV_SYSTEM_PYTHON", "UV_PROJECT", "UV_LOCKED")
_OURS = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))


class Stopped(OSError):
    """uv was ended from outside, which says nothing of what it was to build."""


def _find(own: str, server: str) -> str:
    broken = ""
    for path in filter(None, (own, shutil.which("uv"), os.path.expanduser("~/.local/bin/uv"))):
        try:
            subprocess.run([path, "--version"], check=True, stdout=subprocess.DEVNULL)
            return path
        except (OSError, subprocess.CalledProcessError):
            broken = broken or (f"{path} does not run" if os.path.exists(path) else "")
    raise CannotBuild(f"{broken or 'this server has no uv'}. Run `thresher agent install {server or 'NAME'} --uv`")


def _has_usual_cache() -> bool:
    """A container's home, or one on a cluster's node, may be closed to writing."""
    folder = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "uv")
    with contextlib.suppress(OSError):
        os.makedirs(folder, exist_ok=True)
    return os.access(folder, os.W_OK)


class Uv:
    def __init__(self, info: dict[str, Any], indexes: Indexes) -> None:
        self.indexes = indexes
        self._path = _find(info.get("uv_path", ""), info.get("agent_id", ""))
        self._variables = {name: value for name, value in indexes.variables.items() if name not in _MISLEADING}
        # A package's build is no part of the trial, and must not report as one.
        paths = self._variables.get("PYTHONPATH", "").split(":")
        self._variables["PYTHONPATH"] = ":".join(path for path in paths if not path.startswith(_OURS))
        self._variables["NO_COLOR"] = "1"
        if "UV_CACHE_DIR" not in self._variables and not _has_usual_cache():
            self._variables["UV_CACHE_DIR"] = os.path.join(info["scratch_path"], "uv-cache")

    def run(self, *words: str, environment: str = "", folder: str = ".", is_plain: bool = False) -> None:
        """`is_plain` is for a step that needs no packages: it has none of the user's settings, and no output."""
        variables = {name: text for name, text in self._variables.items() if not (is_plain and name[:3] == "UV_")}
        if environment:
            variables.update(VIRTUAL_ENV=environment, UV_PROJECT_ENVIRONMENT=environment, UV_PYTHON=environment)
        lines = []
        with subprocess.Popen(
            [self._path, *words, *(["--no-config", "--offline", "--no-cache"] if is_plain else [])],
            env=variables,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            for raw in process.stdout or ():
                lines.append(without_credentials(raw.decode(errors="replace").rstrip()))
                # Those name a folder that is about to be moved.
                if not is_plain and not lines[-1].startswith(("Using Python", "Creating virtual", "Activate with")):
                    say(lines[-1])
        if process.returncode < 0:
            raise Stopped(f"uv was ended by signal {-process.returncode}")
        if process.returncode:
            raise failure_in(lines or [f"uv ended with status {process.returncode}"])

    def install(self, *words: str, environment: str, folder: str = ".") -> None:
        options = [*(["--no-index"] if self.indexes.is_off else []), *self.indexes.refreshing]
        self.run("pip", "install", *options, *words, environment=environment, folder=folder)
