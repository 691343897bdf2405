"""Puts hyperparameters into a command. A value is always one argument, and never shell text.

Each start of a script waits for this module, so what is seldom needed is imported where it is.
"""

from __future__ import annotations

import json
import os
import re

from thresher.plain.argument_place import (
    scripts_given_arguments,
    scripts_in,
    source_of,
    uses_positionals,
    with_arguments,
)
from thresher.plain.arrival_check import ArrivalCheck
from thresher.plain.parsers.plan import VARIABLE, Argument, Plan
from thresher.plain.parsers.values import as_text
from thresher.plain.shell_text import ShellReader, is_harmless, starts_script
from thresher.plain.styles import MACROS, STYLES
from thresher.plain.whole_numbers import WholeNumbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

_PLACEHOLDER = re.compile(r"\{\{ *([\w.-]+) *\}\}")
_STARTUP = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "_startup")
# An entrypoint with the first and without the second starts a Python that runs our sitecustomize.
_PYTHON = r"(^|\s)(python3?|torchrun|accelerate|deepspeed)\s"
_UNOBSERVED = (
    r"PYTHONPATH|\.sh\b|\bsource\s|\s-[a-zA-Z]{0,3}[IES][a-zA-Z]{0,3}\s"
    r"|\b(env|sudo|ssh|docker|podman|apptainer|singularity|module|activate|\w*conda|\w*mamba)\s"
)


def flatten(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in values.items():
        flat.update(flatten(value, f"{prefix}{name}.") if isinstance(value, dict) and value else {prefix + name: value})
    return flat


def fill(text: str, values: Mapping[str, Any]) -> str:
    return _PLACEHOLDER.sub(lambda found: as_text(values[found[1]]) if found[1] in values else found[0], text)


def _text_of(entrypoint: str | list[str]) -> str:
    return entrypoint if isinstance(entrypoint, str) else " ".join(entrypoint)


def as_passed(config: Mapping[str, Any], hparams: dict[str, Any]) -> dict[str, Any]:
    """The hyperparameters as placeholders and `args_style` write them."""
    text = _text_of(config["entrypoint"])
    numbers = WholeNumbers(text, source_of(re.findall(r"[^\s\"']+\.py\b", text)), config.get("args_style") == "equals")
    passed: dict[str, Any] = numbers.within(hparams, config.get("hyperparameters"))
    return passed


def _searched(space: Mapping[str, Any], prefix: str = "") -> list[str]:
    names = []
    for name, entry in space.items():
        if isinstance(entry, dict) and "type" not in entry:
            names += _searched(entry, f"{prefix}{name}.")
        elif isinstance(entry, dict) and (
            len(entry.get("vals") or []) > 1 or entry.get("minval") != entry.get("maxval")
        ):
            names.append(prefix + name)
    return names


def _is_within(name: str, others: set[str]) -> bool:
    return any(name == other or name.startswith(other + ".") for other in others)


def _variable_of(name: str) -> str:
    return re.sub(r"\W", "_", name).upper()


def as_yaml(value: Any) -> str:
    """JSON, but for the numbers that PyYAML would take for text, such as 1e-05."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_yaml(name)}: {as_yaml(item)}" for name, item in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(as_yaml, value)) + "]"
    if isinstance(value, float) and not abs(value) < float("inf"):
        return repr(value).replace("nan", ".nan").replace("inf", ".inf")
    if isinstance(value, float):
        return re.sub(r"^(-?\d+)e", r"\1.0e", repr(float(value)))
    return json.dumps(value, ensure_ascii=False)


class Command:
    """`words` and `variables` are what to run. Ends the search if a hyperparameter has no way into the script."""

    def __init__(
        self,
        config: Mapping[str, Any],
        hparams: dict[str, Any],
        extras: dict[str, Any],
        scratch: str | os.PathLike[str],
    ):
        self.variables: dict[str, str] = {}
        self._drawn = {**hparams, **flatten(hparams)}
        passed = as_passed(config, hparams)
        self.values = {**extras, **passed, **flatten(passed)}
        style, entrypoint = config.get("args_style"), config["entrypoint"]
        text = _text_of(entrypoint)
        named = set(_PLACEHOLDER.findall(text))
        # What the entrypoint names itself is not passed twice.
        rest = {name: value for name, value in flatten(passed).items() if not _is_within(name, named)}
        if style in MACROS and (config.get("metrics") or {}).get("source") == "logged":
            # A sweep's agent passes a group as one value.
            rest = {name: value for name, value in passed.items() if name not in named}
        unsent = [] if style else self._require_way(config, text, rest)
        if "args" not in named:
            entrypoint = self._with_place(entrypoint, list(rest))
        scripts = self._scripts(entrypoint)
        styled = self._styled(style, rest, source_of(scripts))
        said = {one.name for one in styled if one.words}
        if style == "argparse" and (not re.search(_PYTHON, text) or re.search(_UNOBSERVED, text)):
            from thresher.plain.guessing import guess

            said |= guess(styled, scripts)
        arguments = [word for one in styled for word in one.words]
        if style in ("json", "yaml"):
            file = self.values["hparams_file"] = os.path.join(scratch, f"hparams.{style}")
            with open(file, "w", encoding="utf-8") as written:
                written.write((json.dumps if style == "json" else as_yaml)(passed) + "\n")
            arguments += [] if "hparams_file" in named else [file]
        elif style == "json_text":
            arguments.append(json.dumps(passed))
        if "checkpoint" in extras:
            arguments += self._resume_words(config["resume_args"])
        self.words = self._words(entrypoint, arguments)
        plan = Plan(
            os.path.abspath(scratch), style, list(map(os.path.basename, scripts)), styled + self._behind_flags(text)
        )
        space = set(_searched(config.get("hyperparameters") or {}))
        searched = {
            name: self._drawn[name]
            for name in rest
            if any(_is_within(name, {one}) or _is_within(one, {name}) for one in space)
        }
        variables = {_variable_of(name): name for name in searched if style == "env"}
        self.arrival = ArrivalCheck(text, plan, searched, variables, said, unsent)
        self.variables.update({VARIABLE: plan.save(), "THRESHER_STARTUP": _STARTUP})
        folders = [_STARTUP, *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
        self.variables["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(folders if any(folders[1:]) else [_STARTUP]))

    def fail_with_pipes(self, launcher: list[str]) -> None:
        """Has a crash before a pipe count as the command's."""
        if (
            len(self.words) > 2
            and self.words[1] == "-c"
            and "|" in self.words[2]
            and os.path.basename(self.words[0]) in ("sh", "bash")
        ):
            self.words[:2] = [*launcher, self.words[0]]

    def _require_way(self, config: Mapping[str, Any], text: str, rest: dict[str, Any]) -> list[tuple[str, Any]]:
        """Gives those that the script may yet read from `wandb.config`, with their values."""
        searched = _searched(config.get("hyperparameters") or {})
        lost = [name for name in searched if any(_is_within(one, {name}) for one in rest)]
        # Of a drawn map, the entrypoint may name only some parts.
        lost = [name for name in lost if all(one in rest for one in flatten({name: self._drawn.get(name)}))]
        if lost and (config.get("metrics") or {}).get("source") != "none":
            from thresher.plain.arrival import asks_for_hyperparameters
            from thresher.plain.config_reads import mentions_wandb
            from thresher.plain.parsers.telling import stop

            if asks_for_hyperparameters(text):
                return []
            if mentions_wandb(text) or (config.get("metrics") or {}).get("source") == "logged":
                return [(name, self._drawn.get(name)) for name in lost]
            stop("no_way", lost[0], self._drawn.get(lost[0]))
        return []

    def _styled(self, style: str | None, rest: dict[str, Any], source: str) -> list[Argument]:
        if style == "env":
            self.variables = {_variable_of(name): as_text(value) for name, value in rest.items()}
        spell = STYLES.get(style or "")
        return (
            [Argument(name, self._drawn[name], value, spell(name, value, source)) for name, value in rest.items()]
            if spell
            else []
        )

    def _behind_flags(self, text: str) -> list[Argument]:
        """The placeholders that are an option's whole value, as in `--lr {{lr}}` and `lr={{lr}}`."""
        before = r"""(?<![^\s"'])(?:(--?[a-zA-Z][\w.-]*)(?:\s|\\\n)+|([-+]*[a-zA-Z][\w./@-]*)=)["']?"""
        pattern = before + _PLACEHOLDER.pattern + r"""["']*(?![^\s;&|)])"""
        arguments = []
        for spaced, joined, name in re.findall(pattern, text) if "{{" in text else []:
            if name in self._drawn:
                value = as_text(self.values[name])
                words = [spaced, value] if spaced else [f"{joined}={value}"]
                arguments.append(Argument(name, self._drawn[name], self.values[name], words, spaced or joined))
        return arguments

    def _resume_words(self, resume: str | list[str]) -> list[str]:
        import shlex

        return [fill(word, self.values) for word in (shlex.split(resume) if isinstance(resume, str) else resume)]

    @staticmethod
    def _with_place(entrypoint: str | list[str], names: list[str]) -> str | list[str]:
        if isinstance(entrypoint, str):
            return with_arguments(entrypoint, names, '"$@"')
        if starts_script(entrypoint[:-1]) and not uses_positionals(entrypoint[-1]):
            return [*entrypoint[:-1], with_arguments(entrypoint[-1], names)]
        return [*entrypoint, "{{args}}"]

    @staticmethod
    def _scripts(entrypoint: str | list[str]) -> list[str]:
        if isinstance(entrypoint, str):
            return scripts_given_arguments(entrypoint)
        nested = [word for index, word in enumerate(entrypoint) if starts_script(entrypoint[:index])]
        return scripts_given_arguments(nested[0]) if nested else scripts_in(entrypoint)

    def _words(self, entrypoint: str | list[str], arguments: list[str]) -> list[str]:
        if isinstance(entrypoint, str):
            return ["/bin/sh", "-c", self._shell(entrypoint, arguments, has_them=True), "sh", *arguments]
        words: list[str] = []
        for word in entrypoint:
            if word.replace(" ", "") == "{{args}}":
                words += arguments
            elif starts_script(words):
                words.append(self._shell(word, arguments, has_them=False))
            else:
                words.append(fill(word, self.values))
        return words

    def _shell(self, text: str, arguments: list[str], has_them: bool) -> str:
        """Each placeholder becomes a variable, quoted as its place needs. `has_them` if `"$@"` works."""
        result: list[str] = []
        reader = ShellReader()
        for found in re.finditer(_PLACEHOLDER.pattern + r"|\$\(|.", text, re.DOTALL):
            piece, name = found[0], found[1]
            if name != "args" and name not in self.values:
                for part in [piece] if name is None else piece:
                    reader.read(part)
                result.append(piece)
                if piece == "=" and reader.word == "PYTHONPATH=" and text[found.end() :][:1].strip(" \n;"):
                    # Ours stays first on a path that the entrypoint sets.
                    result.append(reader.expansion(["THRESHER_STARTUP"], False) + ":")
                continue
            values = arguments if name == "args" else [as_text(self.values[name])]
            is_plain = all(map(is_harmless, values))
            if reader.rereader and not is_plain:
                raise SystemExit(
                    f"{piece} is {values!r}, which {reader.rereader} would read as shell text. Put that in a script."
                )
            if name == "args" and has_them and not reader.is_nested:
                result.append(reader.expansion(["@"], False))
                continue
            variables = [f"THRESHER_VALUE_{len(self.variables) + index}" for index in range(len(values))]
            self.variables.update(zip(variables, values))
            # A nested shell may run where our variables are not, as under sudo. It must fail there.
            needs_inner = reader.is_nested and (not is_plain or name == "args")
            result.append(reader.expansion([f"{one}?" for one in variables] if needs_inner else variables, needs_inner))
        return "".join(result)
