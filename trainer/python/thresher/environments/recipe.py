"""The file that an environment is built from."""

from __future__ import annotations

import os

from thresher.environments.failure import CannotBuild
from thresher.environments.texts import read_text, toml_values

LOCK, PROJECT, REQUIREMENTS = "uv.lock", "pyproject.toml", "requirements.txt"


def _has_dependencies(path: str) -> bool:
    values = toml_values(read_text(path))
    of_poetry = [key for key in values if key.startswith("tool.poetry.dependencies.") and not key.endswith("s.python")]
    return bool("project.dependencies" in values or "dependencies" in values.get("project.dynamic", []) or of_poetry)


def usual_file(folder: str) -> str | None:
    """What `auto` stands for. Many a pyproject.toml only holds the settings of tools."""
    for name in (LOCK, PROJECT, REQUIREMENTS):
        path = os.path.join(folder, name)
        if _has_dependencies(path) if name == PROJECT else os.path.isfile(path):
            return name
    return None


class Recipe:
    """Its paths count from the working copy, which is the current folder."""

    def __init__(self, setting: str) -> None:
        path = usual_file(".") if setting == "auto" else os.path.normpath(setting)
        if path is None:
            raise CannotBuild(f"the code has no {LOCK}, no {PROJECT} with dependencies, and no {REQUIREMENTS}")
        if not os.path.isfile(path):
            raise CannotBuild(f"the code has no file {path}. If git ignores it, put !{path} into .detignore")
        if path.endswith((".yml", ".yaml")):
            raise CannotBuild(f"{path} is conda's. Name a {LOCK}, a {PROJECT} or a requirements file")
        self.path = path
        self.folder = os.path.dirname(path) or "."
        name = os.path.basename(path)
        self.kind = name if name in (LOCK, PROJECT) else REQUIREMENTS
        if self.kind == LOCK and not os.path.isfile(self.beside(PROJECT)):
            raise CannotBuild(f"{path} has no {PROJECT} beside it")

    def beside(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.folder, name))

    def project(self) -> dict[str, list[str]]:
        return {} if self.kind == REQUIREMENTS else toml_values(read_text(self.beside(PROJECT)))

    def pinned_python(self) -> str:
        texts = [os.environ.get("UV_PYTHON", ""), *map(read_text, (self.beside(".python-version"), ".python-version"))]
        lines = (line.strip() for text in texts for line in text.split("\n"))
        return next((line for line in lines if line and line[0] != "#"), "")
