"""Finds the command in shell text that is to get the arguments, where `{{args}}` does not say."""

from __future__ import annotations

import os
import re

from thresher.plain.shell_text import starts_script

_TOKEN = re.compile(
    r"""(?P<space>(?:[ \t]|\\\n)+|\#[^\n]*)|(?P<end>&&|\|[|&]?|[;()\n]|&(?!>))
    |(?:[<>]&|&>|\\.|'[^']*'|"(?:\\.|\$\((?:[^()]|\([^()]*\))*\)|[^"\\])*"|`[^`]*`|[$<>]\((?:[^()]|\([^()]*\))*\)
    |[^\s;&|()])+""",
    re.VERBOSE | re.DOTALL,
)
_LEADS = "{ ! do then else elif if while until time exec nohup stdbuf command xargs"
_UTILITIES = (
    "tee grep egrep rg sed awk gawk cut tr sort uniq head tail cat ts less wc jq logger gzip zip tar echo printf "
    "cp mv rm rmdir ln ls mkdir touch chmod rsync scp sync sleep date true false : exit wait kill cd test [ [[ "
    "export source . set unset done fi esac } for read curl wget mail aws gsutil rclone git nvidia-smi"
)
_FOLLOW_UP = r"eval|test|infer|predict|plot|report|summar|upload|export|convert|filter|clean|notify|post"


def scripts_in(words: list[str]) -> list[str]:
    """The Python files and modules that the words name."""
    pairs = zip(["", *words], words)
    return [
        word for before, word in pairs if before in ("-m", "--module") or (word.endswith(".py") and "=" not in word)
    ]


def source_of(scripts: list[str]) -> str:
    texts = []
    for script in scripts:
        if os.path.isfile(script) and os.access(script, os.R_OK):
            with open(script, encoding="utf-8", errors="replace") as file:
                texts.append(file.read())
    return "\n".join(texts)


class _Simple:
    """A command without operators. `spans` are where its words stand in the text."""

    def __init__(self, text: str, spans: list[tuple[int, int]], is_piped: bool) -> None:
        self.spans = spans
        self.texts = [text[start:end] for start, end in spans]
        self.words = [word.strip("\"'") for word in self.texts]
        self.is_piped = is_piped

    @property
    def is_utility(self) -> bool:
        rest = (word for word in self.words if word not in _LEADS.split() and not re.match(r"\w+=|-|\d*[<>]", word))
        return os.path.basename(next(rest, ":")) in _UTILITIES.split()


def _commands(text: str) -> list[_Simple]:
    commands: list[_Simple] = []
    spans: list[tuple[int, int]] = []
    is_piped, skipped_until, delimiter = False, 0, None
    for token in _TOKEN.finditer(text + "\n"):
        if token["space"] or token.start() < skipped_until:
            continue
        if not token["end"]:
            spans.append((token.start(), min(token.end(), len(text))))
            if token[0].startswith("<<") and not token[0].startswith("<<<"):
                delimiter = re.match(r"""<<-?\s*["']?(\w*)""", text[token.start() :])
            continue
        commands += [_Simple(text, spans, is_piped)] if spans else []
        spans, is_piped = [], token[0] in ("|", "|&") or (is_piped and not spans)
        if delimiter and token[0] == "\n":
            last = re.compile(rf"(?m)^\t*{delimiter[1]}$").search(text, token.end())
            skipped_until, delimiter = last.end() if last else len(text), None
    return commands


def _follows_up(command: _Simple, earlier: _Simple, names: list[str]) -> bool:
    """Whether the earlier command is the one that trains, as in `train.py && evaluate.py`."""
    scripts, earlier_scripts = scripts_in(command.words), scripts_in(earlier.words)
    if not earlier_scripts:
        return False
    source = source_of(scripts)
    if not source:
        return command.is_piped and "-c" in command.words and "argv" not in " ".join(command.words)
    if not re.search(r"(?i)arg|click|typer|hydra|flags|fire|tyro|config|cfg|cli|opt|main|import \*|run", source):
        return True
    texts = (source.replace("-", "_"), source_of(earlier_scripts).replace("-", "_"))
    own, others = (sum(name in text for name in names) for text in texts)
    name = os.path.basename(next(script for script in scripts if os.path.isfile(script)))
    is_named_so = bool(re.search(_FOLLOW_UP, name)) and "train" not in name
    return (is_named_so and others >= own) or (command.is_piped and others > own)


def with_arguments(text: str, names: list[str], place: str = "{{args}}") -> str:
    """Puts `place` at the end of the last command that may be the script. `names` are the hyperparameters'."""
    commands = _commands(text)
    if not commands:
        return text
    candidates = [command for command in commands if not command.is_utility] or commands[-1:]
    names = [name.rpartition(".")[2].replace("-", "_") for name in names]
    while len(candidates) > 1 and _follows_up(candidates[-1], candidates[-2], names):
        candidates.pop()
    target = candidates[-1]
    end = target.spans[-1][1]
    for index, word in enumerate(target.texts):
        is_quoted = len(word) > 1 and word[0] in "\"'" and word[-1] == word[0]
        if is_quoted and starts_script(target.words[:index]) and not uses_positionals(word):
            start, end = target.spans[index]
            return text[: start + 1] + with_arguments(word[1:-1], names) + text[end - 1 :]
    return text if "$@" in target.words else f"{text[:end]} {place}{text[end:]}"


def uses_positionals(script: str) -> bool:
    return bool(re.search(r"\$\{?[@*0-9]", script))


def scripts_given_arguments(text: str) -> list[str]:
    """Those of the command that has `{{args}}`, or else of all."""
    commands = _commands(text)
    chosen = [one for one in commands if re.search(r"\{\{ *args *\}\}|\$@", " ".join(one.texts))] or commands
    return [
        script
        for one in chosen
        for script in scripts_in(one.words)
        + [
            inner
            for index, word in enumerate(one.words)
            if starts_script(one.words[:index])
            for inner in scripts_given_arguments(word)
        ]
        if " " not in script or os.path.exists(script)
    ]
