"""Makes the shared environment, in a folder from which it can be moved."""

from __future__ import annotations

import glob
import json
import operator
import os
import re
import sys
from urllib.parse import unquote, urlparse

from thresher.environments.failure import CannotBuild, say
from thresher.environments.files import replace_text
from thresher.environments.recipe import LOCK, PROJECT, Recipe
from thresher.environments.texts import read_text, requirement_lines
from thresher.environments.uv import Uv

_COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "==": operator.eq,
    "!=": operator.ne,
    "": operator.eq,
}


def _is_running(request: str) -> bool:
    """Whether this Python is such as `3.11` or `>=3.9,<3.13` asks for. Where in doubt, uv finds one."""
    for clause in filter(None, request.replace(" ", "").split(",")):
        found = re.fullmatch(r"([<>]=?|[=!~]=|)(\d+(?:\.\d+)*)(\.\*)?", clause)
        if not found:
            return False
        wanted = tuple(map(int, found[2].split(".")))
        own = sys.version_info[: len(wanted)]
        if not (own >= wanted and own[:-1] == wanted[:-1] if found[1] == "~=" else _COMPARISONS[found[1]](own, wanted)):
            return False
    return True


def _python_for(recipe: Recipe) -> str:
    pinned = recipe.pinned_python()
    # pyenv keeps the names of its own environments in the same file.
    if pinned and not re.match(
        r"[\d/<>=~]|(c?python|pypy|graalpy)\b", re.sub(r"(?<=[a-z])\d.*|.*/envs/.*", "", pinned)
    ):
        say(f".python-version names {pinned}, which is no version of Python, and is passed over.")
        pinned = ""
    request = pinned or "".join(recipe.project().get("project.requires-python", []))
    return sys.executable if _is_running(request) else request


def _install_project(recipe: Recipe, uv: Uv, environment: str) -> None:
    """What `uv sync` would, but it writes no uv.lock, and resolves for this platform alone."""
    values = recipe.project()
    has_build = any(key.startswith("build-system.") for key in values) or os.path.exists(recipe.beside("setup.py"))
    is_package = values.get("tool.uv.package", ["true" if has_build else "false"]) == ["true"]
    words = ["-e", "."] if is_package else ["-r", PROJECT]
    if any(re.match(r"dependency-groups\.dev($|\.)", key) for key in values) and not os.environ.get("UV_NO_DEV"):
        words += ["--group", "dev"]
    uv.install(*words, environment=environment, folder=recipe.folder)


def _install_lock_from_index(recipe: Recipe, uv: Uv, environment: str) -> None:
    """A lock has each file's address, which a server with an index of its own may not reach."""
    listing = os.path.join(environment, "thresher-locked.txt")
    uv.run("export", "--frozen", "--quiet", "-o", listing, environment=environment, folder=recipe.folder)
    # Without a hash, the index might give a stranger's package of that name.
    lines = [line for line in requirement_lines(read_text(listing)) if "==" in line and "--hash=" in line]
    replace_text(listing, "\n".join(lines))
    try:
        if lines:
            uv.install("--no-deps", "--require-hashes", "-r", listing, environment=environment, folder=recipe.folder)
    except CannotBuild:
        say(f"This server's index did not give all of {recipe.path}. Trying the addresses in it.")


def _install_lock(recipe: Recipe, uv: Uv, environment: str) -> None:
    if uv.indexes.is_redirected:
        _install_lock_from_index(recipe, uv, environment)
    offline = ["--offline"] if uv.indexes.is_off else []
    # See Indexes.refreshing. Here it must spare what the index has just given.
    local = re.findall(
        r'\nname = "(.*)"\nversion = .*\nsource = \{ (?:registry|path) = "[^":]*"', read_text(recipe.path)
    )
    refreshing = [f"--reinstall-package={name}" for name in local]
    uv.run("sync", "--frozen", *offline, *refreshing, environment=environment, folder=recipe.folder)


def _normal_name(requirement: str) -> str:
    return re.sub(r"[_.]", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def _require_current_lock(recipe: Recipe, uv: Uv, environment: str) -> None:
    """`uv lock --check` would also refuse a lock that was made with another index than this server's."""
    values = recipe.project()
    exempt = [*values.get("tool.uv.override-dependencies", []), *values.get("tool.uv.exclude-dependencies", [])]
    names = set(map(_normal_name, exempt))
    wanted = [
        one for one in values.get("project.dependencies", []) if "@" not in one and _normal_name(one) not in names
    ]
    try:
        if wanted:
            uv.run("pip", "install", "--no-index", "--no-deps", *wanted, environment=environment, is_plain=True)
    except CannotBuild as error:
        found = re.search(r"you require (\S+?),? ", str(error))
        lacking = found[1] if found else "a dependency"
        raise CannotBuild(f"{recipe.path} lacks {lacking}, which {PROJECT} asks for. Run `uv lock`") from None


def _take_out_folders(uv: Uv, environment: str) -> list[str]:
    """Removes the packages that came from folders, and gives those. They were put in for their dependencies."""
    folders = {}
    for file in glob.glob(glob.escape(environment) + "/lib/*/site-packages/*.dist-info/direct_url.json"):
        origin = json.loads(read_text(file))
        if "dir_info" in origin:
            folders[os.path.basename(os.path.dirname(file)).partition("-")[0]] = unquote(urlparse(origin["url"]).path)
    if folders:
        uv.run("pip", "uninstall", *folders, environment=environment, is_plain=True)
    return sorted(folders.values())


def build(recipe: Recipe, uv: Uv, environment: str) -> list[str]:
    """Gives the folders of the project's own packages, which each run must install for itself."""
    python = _python_for(recipe)
    try:
        uv.run("venv", "--relocatable", "--no-project", "--python", python, environment)
    except CannotBuild as error:
        if python == sys.executable:
            raise
        wish = f"the project asks for Python {python}, and this server has {sys.version.split()[0]}"
        raise CannotBuild(f"{wish}. {error}", error.status) from None
    if recipe.kind == LOCK:
        _install_lock(recipe, uv, environment)
        _require_current_lock(recipe, uv, environment)
    elif recipe.kind == PROJECT:
        _install_project(recipe, uv, environment)
    else:
        uv.install("-r", recipe.path, environment=environment)
    return _take_out_folders(uv, environment)
