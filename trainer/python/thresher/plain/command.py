"""Puts hyperparameters into a command. A value is always one argument, and never shell text."""

from __future__ import annotations

import json
import math
import re
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from thresher.plain.options import Option, options_near
from thresher.plain.shell_text import ShellReader, is_harmless, starts_script

_PLACEHOLDER = re.compile(r"\{\{ *([\w.-]+) *\}\}")
_SHELL_PIECE = re.compile(_PLACEHOLDER.pattern + r"|\$\(|.", re.DOTALL)


def flatten(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in values.items():
        flat.update(flatten(value, f"{prefix}{name}.") if isinstance(value, dict) and value else {prefix + name: value})
    return flat


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else repr(value) if isinstance(value, float) else json.dumps(value)


def fill(text: str, values: Mapping[str, Any]) -> str:
    return _PLACEHOLDER.sub(lambda found: as_text(values[found[1]]) if found[1] in values else found[0], text)


def _with_value(flag: str, value: Any) -> list[str]:
    text = as_text(value)
    return [f"{flag}={text}"] if text.startswith("-") else [flag, text]


def _switch(flag: str, value: bool, options: list[Option]) -> list[str]:
    if not options:
        return [flag] if value else []
    for option in options:
        if option.action == "BooleanOptionalAction":
            return [flag if value else "--no-" + flag[2:]]
        if option.action == ("store_true" if value else "store_false"):
            return [option.flag]
    if options[0].action.startswith("store_"):
        return []
    # To `type=bool`, any other text is true.
    return [flag, "" if options[0].kind == "bool" and not value else str(value)]


def argparse_arguments(hparams: Mapping[str, Any], known: list[Option]) -> list[str]:
    """Each is spelt as the script spells it, where that can be found."""
    positionals: list[tuple[int, list[str]]] = []
    words: list[str] = []
    for name, value in flatten(hparams).items():
        plain = re.sub("[-.]", "_", name)
        options = [
            option
            for option in known
            if plain in (option.name, *(re.sub("[-.]", "_", flag.lstrip("-")) for flag in option.flags))
        ]
        flag = options[0].flag if options else "--" + name
        items = value if isinstance(value, list) else [value]
        if value is None:
            continue
        if options and options[0].is_positional:
            positionals.append((known.index(options[0]), list(map(as_text, items))))
        elif isinstance(value, bool):
            words += _switch(flag, value, options)
        elif options and options[0].action == "append":
            words += [word for item in items for word in _with_value(flag, item)]
        elif isinstance(value, list) and (not options or options[0].takes_list):
            words += [flag, *map(as_text, value)]
        else:
            words += _with_value(flag, value)
    return [word for _, items in sorted(positionals) for word in items] + words


def _hydra_value(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ",".join(map(_hydra_value, value)) + "]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{name}:{_hydra_value(item)}" for name, item in value.items()) + "}"
    if not isinstance(value, str):
        return as_text(value)
    # Backslashes count only before a quote, and before an interpolation, which must not happen.
    text = re.sub(r"(\\*)\$\{", r"\1\1\\${", value)
    text = re.sub(r"(\\*)'", r"\1\1\\'", text)
    return "'" + text + "\\" * (len(text) - len(text.rstrip("\\"))) + "'"


def as_yaml(value: Any) -> str:
    """JSON, but for the numbers that PyYAML would take for text, such as 1e-05."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_yaml(name)}: {as_yaml(item)}" for name, item in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(as_yaml, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        return repr(value).replace("nan", ".nan").replace("inf", ".inf")
    if isinstance(value, float):
        return re.sub(r"^(-?\d+)e", r"\1.0e", repr(float(value)))
    return json.dumps(value, ensure_ascii=False)


class Command:
    """`words` and `variables` are what to run."""

    def __init__(self, config: Mapping[str, Any], hparams: dict[str, Any], extras: dict[str, Any], scratch: Path):
        self.variables: dict[str, str] = {}
        self.values = {**extras, **hparams, **flatten(hparams)}
        entrypoint = config["entrypoint"]
        text = entrypoint if isinstance(entrypoint, str) else " ".join(entrypoint)
        named = set(_PLACEHOLDER.findall(text))
        arguments = self._styled(config.get("args_style"), hparams, named, text, scratch)
        if "checkpoint" in extras:
            resume = config["resume_args"]
            arguments += [
                fill(word, self.values) for word in (shlex.split(resume) if isinstance(resume, str) else resume)
            ]
        if isinstance(entrypoint, str):
            script = self._shell(entrypoint, arguments, has_them=True).rstrip()
            self.words = ["/bin/sh", "-c", script if "args" in named else script + ' "$@"', "sh", *arguments]
        else:
            self.words = []
            for word in entrypoint if "args" in named else [*entrypoint, "{{args}}"]:
                if word.replace(" ", "") == "{{args}}":
                    self.words += arguments
                elif starts_script(self.words):
                    self.words.append(self._shell(word, arguments, has_them=False))
                else:
                    self.words.append(fill(word, self.values))

    def fail_with_pipes(self, launcher: list[str]) -> None:
        """Has a crash before a pipe count as the command's."""
        if (
            len(self.words) > 2
            and self.words[1] == "-c"
            and "|" in self.words[2]
            and Path(self.words[0]).name in ("sh", "bash")
        ):
            self.words[:2] = [*launcher, self.words[0]]

    def _styled(
        self, style: str | None, hparams: dict[str, Any], named: set[str], text: str, scratch: Path
    ) -> list[str]:
        # What the entrypoint names itself is not passed twice.
        rest = {
            name: value
            for name, value in flatten(hparams).items()
            if not any(name == other or name.startswith(other + ".") for other in named)
        }
        if style == "argparse":
            scripts = [Path(word) for word in re.findall(r"[^\s\"']+\.py\b", text)]
            return argparse_arguments(rest, options_near(scripts, Path.cwd()))
        if style == "hydra":
            return [f"{name}={_hydra_value(value)}" for name, value in rest.items()]
        if style == "env":
            self.variables = {re.sub(r"\W", "_", name).upper(): as_text(value) for name, value in rest.items()}
        elif style in ("json", "yaml"):
            file = self.values["hparams_file"] = str(scratch / f"hparams.{style}")
            Path(file).write_text((json.dumps if style == "json" else as_yaml)(hparams) + "\n", encoding="utf-8")
            return [] if "hparams_file" in named else [file]
        return []

    def _shell(self, text: str, arguments: list[str], has_them: bool) -> str:
        """Each placeholder becomes a variable, quoted as its place needs. `has_them` if `"$@"` works."""
        result: list[str] = []
        reader = ShellReader()
        for found in _SHELL_PIECE.finditer(text):
            piece, name = found[0], found[1]
            if name != "args" and name not in self.values:
                for part in [piece] if name is None else piece:
                    reader.read(part)
                result.append(piece)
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
