"""Writes the config's text."""

from __future__ import annotations

import contextlib
import os
import re
import shlex
from pathlib import Path

from thresher.drafting import roles
from thresher.drafting.interface import Interface
from thresher.drafting.objective import guess_objective
from thresher.drafting.parsers import interface_of
from thresher.drafting.problem import has_problem, lines_for_problem
from thresher.drafting.ranges import UNKNOWN_RATE, range_for, rate_within
from thresher.drafting.sources import Sources
from thresher.drafting.yaml_words import phrase, word
from thresher.plain.command import as_yaml
from thresher.plain.options import Option, parse_source

# The lines that a test fills in. gui/client/draft_marks.cpp knows them by these words.
_OBJECTIVE_MARK = "metric: {0}  # Test may replace the guess {0}."
_PATTERN_MARK = "# checkpoint_pattern:{0}  # Test fills this in."
_RESUME_MARK = "# resume_args: {0}  # Test tries this."

_MODEL_FILE = r"(\./)?\w[\w./-]*\.(pth?|ckpt|safetensors|h5|keras|joblib)"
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
        self._length = roles.length_of(self._options)
        self._placeholders = roles.placeholders_for(self._options, self._length)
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
        style = self._interface.style
        resume = roles.resume_arguments(self._interface, self._sources.texts())
        return [
            f"entrypoint: {phrase(self._entrypoint())}",
            f"args_style: {style}" if style else "metrics: {source: auto}",
            _PATTERN_MARK.format(self._saved_file()),
            *([_RESUME_MARK.format(phrase(resume))] if resume else []),
            "",
            "searcher:",
            *("  " + line for line in self._searcher()),
            "",
            "hyperparameters:",
            *("  " + line for line in self._hyperparameters()),
        ]

    def _saved_file(self) -> str:
        """After a space, if the script saves under a fixed name."""
        calls = self._sources.calls("save", "save_model", "save_weights", "save_file", "dump")
        names = (self._sources.value_of(argument) for call in calls for argument in call.args)
        return next((" " + name for name in names if isinstance(name, str) and re.fullmatch(_MODEL_FILE, name)), "")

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

    def _searcher(self) -> list[str]:
        length = self._length
        method = "adaptive_asha" if length and length.count > 1 else "random"
        return [
            *([f"name: {method}", "sampler: auto", "max_trials: 16"] if self._ranges else ["name: single"]),
            _OBJECTIVE_MARK.format(word(self._interface.objective or guess_objective(self._sources))),
            *([f"max_length: {{{length.unit}: {length.count}}}"] if length else []),
        ]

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


def draft(script: Path, config_folder: Path) -> str:
    try:
        tree = parse_source(script)
    except (OSError, SyntaxError, ValueError) as error:
        raise SystemExit(f"{script.name} cannot be read as Python: {error}") from None
    if has_problem(tree):
        root, lines = script.parent, lines_for_problem(script, tree)
    else:
        sources = Sources(script, tree)
        text = _ScriptDraft(sources, interface_of(sources))
        root, lines = text.root, text.lines()
    context = os.path.relpath(root.resolve(), config_folder.resolve())
    return "\n".join(
        [f"name: {word(root.name)}", *([f"context: {word(context)}"] if context != "." else []), *lines, ""]
    )
