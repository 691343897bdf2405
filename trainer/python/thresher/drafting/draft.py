"""Writes the config's text."""

from __future__ import annotations

import ast
import contextlib
import os
import shlex
from pathlib import Path

from thresher.drafting import roles
from thresher.drafting.environment import environment_lines
from thresher.drafting.interface import Interface
from thresher.drafting.job_command import JobCommand
from thresher.drafting.job_draft import JobDraft
from thresher.drafting.layout import config_lines
from thresher.drafting.optuna_objective import lines_for_objective, objective_in
from thresher.drafting.parsers import interface_of
from thresher.drafting.problem import has_problem, lines_for_problem
from thresher.drafting.ranges import UNKNOWN_RATE, range_for, rate_within
from thresher.drafting.sources import Sources
from thresher.drafting.yaml_words import phrase, word
from thresher.plain.command import as_yaml
from thresher.plain.options import Option, parse_source

_DATA = r"(\w+_)?(data|dataset)(_?(dir|path|root|folder|name|file))?|(train|valid|validation|val)_(file|dir|path)"


def _distinct(options: list[Option]) -> list[Option]:
    """Two flags may share a name, as `--amp` and `--no-amp` do."""
    first: dict[str, Option] = {}
    for option in options:
        first.setdefault(option.name, option)
    return list(first.values())


class _ScriptDraft:
    def __init__(self, sources: Sources, interface: Interface) -> None:
        self._sources = sources
        self._interface = interface
        self._options = _distinct([*interface.leading, *interface.options])
        self._length = roles.length_of(self._options) if interface.has_command_line else roles.own_length(self._options)
        self._placeholders = roles.placeholders_for(self._options, self._length) if interface.has_command_line else {}
        self._needs = {**roles.needs_of(interface.options, self._length), **interface.needs}
        unit = self._length.unit if self._length else None
        free = [one for one in self._options if one.name not in self._placeholders]
        self._ranges = {one.name: space for one in free if (space := range_for(one, unit))}
        self._search_within_lists()
        self._placed = self._names_to_place()
        self._package_root = sources.package_root()
        folders = [sources.highest_folder(), self._package_root, interface.config_folder]
        self.root = Path(os.path.commonpath([folder for folder in folders if folder]))

    def lines(self) -> list[str]:
        entrypoint, space = phrase(self._entrypoint()), self._hyperparameters()
        return config_lines(
            entrypoint, self._sources, self._interface, self._length, space, is_search=bool(self._ranges)
        )

    def _search_within_lists(self) -> None:
        """Some scripts take their settings only as a list of pairs, which the option's help shows."""
        for option in [] if self._ranges else self._interface.options:
            if pair := rate_within(option):
                name, sign = pair
                self._placeholders[option.name] = name + sign + "{{" + name + "}}"
                self._ranges[name] = UNKNOWN_RATE
                return

    def _names_to_place(self) -> set[str]:
        """Hyperparameters are added at the end of the command, so one that must come earlier is named in it."""
        positionals = [one for one in self._options if one.is_positional]
        last = max((place for place, one in enumerate(positionals) if one.name in self._placeholders), default=0)
        leading = [one for one in self._interface.leading if one.is_required or one.name in self._ranges]
        return {one.name for one in [*positionals[:last], *leading]} - set(self._placeholders)

    def _program(self) -> str:
        script = self._sources.script.relative_to(self.root)
        # Such a script finds its own package only if it is run as a module of it.
        if self._package_root == self.root and not self._interface.config_folder:
            return "python3 -m " + shlex.quote(".".join(script.with_suffix("").parts))
        return "python3 " + shlex.quote(f"./{script}" if str(script).startswith("-") else str(script))

    def _entrypoint(self) -> str:
        texts = {**{name: "{{" + name + "}}" for name in self._placed}, **self._placeholders}
        interface = self._interface

        def words(options: list[Option]) -> list[str]:
            return [interface.spell(one, texts[one.name]) for one in _distinct(options) if one.name in texts]

        command = map(shlex.quote, interface.command)
        return " ".join([self._program(), *words(interface.leading), *command, *words(interface.options)])

    def _hyperparameters(self) -> list[str]:
        taken = {*self._placeholders, *self._ranges, *self._needs}
        rest = [one for one in self._options if one.name not in taken]
        required = [one for one in rest if one.is_required or one.name in self._placed]
        optional = [one for one in rest if one not in required and one in self._interface.options]
        data = [one for one in optional if roles.is_called(one, _DATA) and not roles.is_switch(one)]
        lines = [
            f"{word(one.name)}: {as_yaml(one.default)}"
            + ("  # The script needs this: fill it in." if one.default is None else "")
            for one in required
        ]
        lines += [line for one in data for line in _as_comment(one)]
        lines += [f"{word(name)}: {space}" for name, space in self._ranges.items()]
        lines += [f"{word(name)}: {as_yaml(value)}" for name, value in self._needs.items()]
        others = [one for one in optional if one not in data and (one.default is not None or roles.is_switch(one))]
        return lines + [line for one in others for line in _as_comment(one)]


def _as_comment(option: Option) -> list[str]:
    is_unset_switch = option.default is None and roles.is_switch(option)
    with contextlib.suppress(TypeError):
        return [
            f"# {word(option.name)}: {as_yaml(option.action == 'store_false' if is_unset_switch else option.default)}"
        ]
    return []


def _lines_for_script(script: Path, tree: ast.Module) -> tuple[Path, list[str]]:
    """With the folder that trials need."""
    if has_problem(tree):
        return script.parent, lines_for_problem(script, tree)
    sources = Sources(script, tree)
    if function := objective_in(sources):
        root = sources.package_root() or script.parent
        return root, lines_for_objective(sources, ".".join(script.relative_to(root).with_suffix("").parts), function)
    text = _ScriptDraft(sources, interface_of(sources))
    return text.root, text.lines()


def _text(root: Path, config_folder: Path, lines: list[str], tree: ast.Module | None) -> str:
    context = os.path.relpath(root.resolve(), config_folder.resolve())
    head = [f"name: {word(root.name)}", *([f"context: {word(context)}"] if context != "." else [])]
    return "\n".join([*head, *environment_lines(root, tree), *lines, ""])


def draft(script: Path, config_folder: Path) -> str:
    try:
        tree = parse_source(script)
    except (OSError, SyntaxError, ValueError) as error:
        raise SystemExit(f"{script.name} cannot be read as Python: {error}") from None
    root, lines = _lines_for_script(script, tree)
    return _text(root, config_folder, lines, tree)


def draft_from_job(words: list[str], folder: Path) -> str:
    """`folder` has the job's code, and is to have the config."""
    command, sources = JobCommand(words), None
    if script := command.find_script(folder):
        with contextlib.suppress(OSError, SyntaxError, ValueError):
            sources = Sources(script, parse_source(script))
    interface = interface_of(sources) if sources else Interface([], style="")
    # The job has run on what its server had, whatever this machine lacks.
    return _text(folder, folder, JobDraft(command, sources, interface).lines(), None)
