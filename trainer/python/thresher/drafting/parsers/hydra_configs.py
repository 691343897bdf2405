"""Hydra: the keys of the config that its defaults lists compose."""

from __future__ import annotations

import ast
import os
import posixpath
import re
from pathlib import Path
from typing import Any

from thresher.drafting.interface import Interface, named
from thresher.drafting.parsers.signatures import options_of
from thresher.drafting.parsers.simple_yaml import read_yaml
from thresher.drafting.sources import Sources, argument_of
from thresher.plain.command import flatten
from thresher.plain.options import last_name

_MOST_LEVELS = 12


def _within(package: str, name: str) -> str:
    whole = f"{package}.{name}".replace("/", ".").rpartition("_global_")[2]
    return ".".join(part for part in whole.split(".") if part and part != "_here_")


class _Composer:
    """`values` has the dotted keys. A group is a folder of configs, and a package is where their keys go."""

    def __init__(self, sources: Sources, folder: Path) -> None:
        self._sources = sources
        self._folder = folder
        self._overrides: dict[str, Any] = {}
        self.values: dict[str, Any] = {}
        self.choices: dict[str, Any] = {}

    def compose(self, name: str) -> None:
        # An override stands after the choice that it replaces, so the first pass only finds them.
        for _ in range(2):
            self.values = {}
            self._add(name, "", is_placed=False, level=0)

    def _add(self, path: str, package: str, *, is_placed: bool, level: int) -> None:
        path = re.sub(r"\.ya?ml$", "", path)
        file = self._folder / f"{path}.yaml"
        text = file.read_text(encoding="utf-8-sig", errors="replace") if file.is_file() else ""
        header = re.search(r"^# *@package +(\S+)", text, re.MULTILINE)
        if header and not is_placed and "_group_" not in header[1]:
            package = _within("", header[1])
        own = read_yaml(text) if text else self._stored(path)
        defaults = own.pop("defaults", None)
        entries = defaults if isinstance(defaults, list) and level < _MOST_LEVELS else []
        for entry in entries if "_self_" in entries else [*entries, "_self_"]:
            if entry == "_self_":
                self.values.update({_within(package, name): value for name, value in flatten(own).items()})
            else:
                self._add_default(entry, posixpath.dirname(path), package, level + 1)

    def _add_default(self, entry: Any, parent: str, package: str, level: int) -> None:
        if not isinstance(entry, dict):
            path, _, place = str(entry).partition("@")
            entry = {posixpath.dirname(path) + (place and "@" + place): posixpath.basename(path)}
        for key, choice in entry.items():
            relative, _, place = key.rpartition(" ")[2].partition("@")
            group = posixpath.join(parent, relative).strip("/")
            if key.startswith("override "):
                self._overrides[group] = choice
                continue
            chosen = self._overrides.get(group, choice) if relative else choice
            self.choices[group] = chosen
            if chosen == "???":
                self.values[group] = chosen
            for name in filter(None, chosen if isinstance(chosen, list) else [chosen]):
                target = _within(package, place or relative)
                self._add(posixpath.join(group, str(name)), target, is_placed=bool(place), level=level)

    def _stored(self, path: str) -> dict[str, Any]:
        """A dataclass in the ConfigStore."""
        for call in self._sources.calls("store"):
            group = self._sources.value_of(argument_of(call, 2, "group")) or ""
            if posixpath.join(str(group), str(self._sources.value_of(argument_of(call, 0, "name")))) == path:
                node = argument_of(call, 1, "node")
                options = options_of(self._sources, getattr(node, "func", node))
                return {option.name: "???" if option.is_required else option.default for option in options}
        return {}


def _main_call(sources: Sources) -> ast.Call | None:
    calls = sources.calls("main", "hydra_main", "hydra_runner") if sources.imports("hydra") else []
    for call in calls:
        if last_name(getattr(call.func, "value", None)) == "hydra" or argument_of(call, None, "config_name"):
            return call
    return None


def _config_folder(sources: Sources, given: ast.expr | None, name: str) -> Path:
    """Where the path is computed, the usual places are tried."""
    beside = sources.script.parent
    if isinstance(path := sources.value_of(given), str):
        return Path(os.path.normpath(beside / path))
    usual = [folder / one for folder in (beside, beside.parent) for one in ("conf", "config", "configs")]
    return next((one for one in usual if given and (one / name).with_suffix(".yaml").is_file()), beside)


def read(sources: Sources) -> Interface | None:
    call = _main_call(sources)
    if not call:
        return None
    name = str(sources.value_of(argument_of(call, 1, "config_name")) or "config")
    path = argument_of(call, 0, "config_path")
    folder = _config_folder(sources, path, name)
    composer = _Composer(sources, folder)
    composer.compose(name)
    # A key that takes its value from another follows that one. But a path that only begins so is worth setting.
    values = {
        key: None if "${" in str(value) else value
        for key, value in composer.values.items()
        if not re.search(r"^hydra\.|(^|\.)_|[^\w./-]", key) and ("${" not in str(value) or "}/" in str(value))
    }
    options = [
        named(key, None if value == "???" else value, is_required=value == "???") for key, value in values.items()
    ]
    watched = (value for key, value in values.items() if re.search(r"(^|\.)(monitor|optimized_metric)$", key) and value)
    # With no logger, a script may show its metrics only in a progress bar that is drawn on terminals alone.
    lacks_logger = composer.choices.get("logger", "") is None and (folder / "logger/csv.yaml").is_file()
    return Interface(
        [*options, named("hydra.run.dir")],
        style="hydra",
        command=["logger=csv"] if lacks_logger else [],
        objective=str(next(watched, "")),
        config_folder=None if os.path.isabs(str(sources.value_of(path))) else folder,
    )
