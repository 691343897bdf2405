"""All that decides what an environment holds, as one digest. No run's own folder is part of it."""

from __future__ import annotations

import hashlib
import os
import re
import sys

from thresher.environments.failure import CannotBuild
from thresher.environments.recipe import LOCK, PROJECT, Recipe
from thresher.environments.texts import read_text, requirement_lines, toml_values

ARCHIVES = (".whl", ".tar.gz", ".tgz", ".zip", ".tar.bz2", ".tar.xz", ".tar")
# An archive ends with the checksums of its content.
_ARCHIVE_END = 16384
_OF_A_PACKAGE = r"pyproject\.toml|setup\.(py|cfg)|.*requirements.*\.(txt|in)"
_OPTION = r"(-[a-z]|--[a-z-]+)[\s=]*(.*)"


def _local_path(text: str) -> str | None:
    """Of a requirement or an address, if that is on this machine."""
    text = re.sub(r"^[\w.-]+\s*(\[.*?\])?\s*@\s*", "", re.split(r";|\s--", text)[0]).strip().strip("\"'")
    text = re.sub(r"\[[\w\s,.-]*\]$", "", text).replace("${PROJECT_ROOT}", os.getcwd())
    if text.startswith("file:"):
        from urllib.parse import unquote

        return unquote(re.sub(r"^file:(//(localhost)?)?|#.*", "", text))
    return None if "://" in text or not text else os.path.expanduser(text)


def _is_path(requirement: str) -> bool:
    head = requirement.partition(";")[0]
    return head.startswith(".") or "/" in head or "file:" in head or head.strip().endswith(ARCHIVES)


class Inputs:
    def __init__(self, recipe: Recipe) -> None:
        self._digest = hashlib.sha256()
        self._seen: set[tuple[str, str]] = set()
        # Whether the files name an index in place of the usual one, or beside it.
        self.names_index = self.names_extra_index = False
        self.has_archives = False
        self.add(recipe.path, recipe.pinned_python())
        if recipe.kind == LOCK:
            self._add_lock(recipe.path)
        if recipe.kind in (LOCK, PROJECT):
            self._add_package(recipe.folder)
        else:
            self.add_requirements(recipe.path)
            # uv takes its settings from there too.
            self._add_settings(PROJECT, {})
        own = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
        for path in (recipe.beside("uv.toml"), own + "/uv/uv.toml", "/etc/uv/uv.toml", os.getenv("UV_CONFIG_FILE", "")):
            self._add_settings(path, toml_values(read_text(path)))
        # Hosts that share a cache may differ, and a package that was compiled fits only its like.
        self.add(os.path.realpath(sys.executable), sys.version, os.uname().machine, read_text("/etc/os-release"))

    def name(self) -> str:
        return self._digest.hexdigest()[:20]

    def add(self, *facts: object) -> None:
        self._digest.update(ascii(facts).encode())

    def add_requirements(self, path: str) -> None:
        if not self._is_new("requirements", path):
            return
        folder = os.path.dirname(path)
        for line in requirement_lines(read_text(path)):
            self.add(line.replace(os.getcwd(), "."))
            found = re.match(_OPTION, line)
            option, value = found.groups() if found else ("", line)
            self.names_index |= option in ("-i", "--index-url")
            self.names_extra_index |= option == "--extra-index-url"
            target = _local_path(value) if option or _is_path(value) else None
            if target is None:
                continue
            if option in ("-r", "--requirement", "-c", "--constraint"):
                self.add_requirements(os.path.join(folder, target))
            elif option in ("-f", "--find-links", "-i", "--index-url", "--extra-index-url"):
                self.add_wheels(os.path.join(folder, target))
                self.add_wheels(target)
            elif option in ("", "-e", "--editable"):
                if not os.path.exists(target) and ";" not in value:
                    raise CannotBuild(f"{os.path.normpath(path)} has `{line}`, {_why_missing(line, target)}")
                self._add_package(target)

    def add_wheels(self, place: str, depth: int = 1) -> None:
        """A folder of them, or an index with a folder for each name."""
        path = _local_path(place)
        if path and os.path.isdir(path) and self._is_new("wheels", path):
            for entry in sorted(os.scandir(path), key=lambda entry: entry.name):
                if entry.name.endswith(ARCHIVES):
                    self._add_archive(entry.path)
                elif depth and entry.is_dir():
                    self.add_wheels(entry.path, depth - 1)

    def _is_new(self, role: str, path: str) -> bool:
        count = len(self._seen)
        self._seen.add((role, os.path.realpath(path)))
        return len(self._seen) > count

    def _add_archive(self, path: str) -> None:
        if os.path.isfile(path) and os.access(path, os.R_OK):
            self.has_archives = True
            with open(path, "rb") as file:
                size = file.seek(0, os.SEEK_END)
                file.seek(max(0, size - _ARCHIVE_END))
                self.add(os.path.basename(path), size)
                self._digest.update(file.read())

    def _add_package(self, path: str) -> None:
        """Of a folder only what may state its dependencies, since its code never gets into the shared environment."""
        if not os.path.isdir(path):
            self._add_archive(path)
        elif self._is_new("package", path):
            for name in sorted(os.listdir(path)):
                if re.fullmatch(_OF_A_PACKAGE, name):
                    self.add(name, read_text(os.path.join(path, name)))
                elif name == "requirements" and os.path.isdir(folder := os.path.join(path, name)):
                    self.add([read_text(os.path.join(folder, one)) for one in sorted(os.listdir(folder))])
            self._add_project(path, toml_values(read_text(os.path.join(path, PROJECT))))

    def _add_project(self, folder: str, values: dict[str, list[str]]) -> None:
        self._add_settings(os.path.join(folder, PROJECT), values)
        for key, texts in values.items():
            for text in texts:
                if re.fullmatch(r"tool\.setuptools\.dynamic\..*dependencies.*file|.*requirements_txt\.files", key):
                    self.add(read_text(os.path.join(folder, text)))
                elif key == "tool.uv.workspace.members":
                    import glob

                    for member in sorted(glob.glob(os.path.join(glob.escape(folder), text))):
                        self._add_package(member)
                elif re.fullmatch(r"tool\.(uv\.sources|poetry\.dependencies)\..*\.path", key) or "file:" in text:
                    self._add_package(os.path.join(folder, _local_path(text) or "."))

    def _add_settings(self, path: str, values: dict[str, list[str]]) -> None:
        """uv's own, from a uv.toml or a pyproject.toml."""
        if path.endswith(PROJECT):
            values = values or toml_values(read_text(path))
            values = {key[len("tool.uv.") :]: texts for key, texts in values.items() if key.startswith("tool.uv.")}
        self.add(values)
        self.names_index |= "true" in values.get("index.default", []) or bool(
            {"index-url", "pip.index-url"} & {*values}
        )
        for key in ("find-links", "pip.find-links", "index.url", "index-url"):
            for place in filter(None, map(_local_path, values.get(key, []))):
                self.add_wheels(os.path.join(os.path.dirname(path), place))

    def _add_lock(self, path: str) -> None:
        text = read_text(path)
        self.add(text)
        for kind, place in re.findall(r'\nsource = \{ (\w+) = "([^":]*)"', text):
            (self.add_wheels if kind == "registry" else self._add_package)(os.path.join(os.path.dirname(path), place))


def _why_missing(line: str, target: str) -> str:
    if "@" in line and re.search(r"conda|croot|feedstock|/work(/|$)|/tmp/build/", target):
        return "which names the folder where conda built it. Write the file with `pip list --format=freeze`"
    return f"but {target} is " + ("not on this server" if os.path.isabs(target) else "not in the submitted code")
