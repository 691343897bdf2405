"""Writes shell text in which values stand as variables, so that no shell ever reads one."""

from __future__ import annotations

import os
import re

_SHELLS = frozenset({"sh", "bash", "dash", "zsh", "ksh", "ash"})
# They join their arguments into text for a shell that does not have our variables, or has expanded them already.
_REREADERS = frozenset({"eval", "ssh", "su", "sg", "runuser", "watch", "parallel", "tmux"})
# These do so only with that option.
_REREADING_OPTIONS = {"flock": "-c", "script": "-c", "sbatch": "--wrap"}
_HARMLESS = re.compile(r"[A-Za-z0-9_@%+=:,./-]+")


def is_harmless(value: str) -> bool:
    """Whether it means the same to any shell, in any quotes."""
    return bool(_HARMLESS.fullmatch(value))


def starts_script(words: list[str]) -> bool:
    """Whether the word after these is the text of a shell's `-c`."""
    if not words or not re.fullmatch(r"-[a-zA-Z]*c[a-zA-Z]*", words[-1]):
        return False
    return any(os.path.basename(word) in _SHELLS for word in words[:-1]) and not any(
        word.endswith((".sh", ".py")) for word in words[:-1]
    )


class ShellReader:
    """Follows text as a shell would read it, piece by piece, into the text of a nested `sh -c` too."""

    def __init__(self) -> None:
        # Within a command substitution, quoting starts afresh.
        self._quotes = [""]
        self._is_escaped = False
        self._words: list[str] = []
        self._word: str | None = None
        self._inner: ShellReader | None = None

    @property
    def is_nested(self) -> bool:
        return self._inner is not None or (self._word is None and starts_script(self._words))

    @property
    def word(self) -> str | None:
        """The innermost word so far."""
        return self._inner.word if self._inner else self._word

    @property
    def rereader(self) -> str | None:
        """The command that would take a value here for shell text, whatever we do."""
        if self._inner and len(self._quotes) > 1:
            return "$(…)"
        own = next((word for word in self._words[:3] if word in _REREADERS), None)
        own = own or next(
            (word for word, option in _REREADING_OPTIONS.items() if {word, option} <= set(self._words)), None
        )
        return own or (self._inner.rereader if self._inner else None)

    def read(self, piece: str) -> None:
        """One character, or `$(`."""
        quote, was_escaped = self._quotes[-1], self._is_escaped
        self._is_escaped = not was_escaped and piece == "\\" and quote != "'"
        if was_escaped:
            self._add("\\" + piece if quote and piece not in '$`"\\' else piece)
        elif piece in ("'", '"') and quote in ("", piece):
            self._quotes[-1] = "" if quote else piece
            self._add("")
        elif (piece == "$(" and quote != "'") or (piece == "(" and not quote):
            self._quotes.append("")
            self._end_command()
        elif piece == ")" and not quote and len(self._quotes) > 1:
            self._quotes.pop()
        elif not quote and piece in ";&|\n":
            self._end_command()
        elif self._inner and len(self._quotes) > 1:
            pass
        elif not quote and piece.isspace():
            self._words += [] if self._word is None else [self._word]
            self._word = self._inner = None
        elif not self._is_escaped:
            self._add(piece)

    def expansion(self, variables: list[str], for_inner_shell: bool) -> str:
        """The text that gives each variable as one word, at this place."""
        self._add("")
        quote = self._quotes[-1]
        if self._inner and for_inner_shell:
            text = "'" + self._inner.expansion(variables, True).replace("'", "'\"'\"'") + "'"
        else:
            text = " ".join(f'"${{{variable}}}"' for variable in variables)
        # A backslash before it must not reach the quote.
        backslash, self._is_escaped = "\\" * self._is_escaped, False
        return backslash + quote + text + quote

    def _add(self, text: str) -> None:
        if self._word is None:
            self._word = ""
            self._inner = ShellReader() if starts_script(self._words) else None
        self._word += text
        for piece in re.findall(r"\$\(|.", text, re.DOTALL) if self._inner else []:
            assert self._inner
            self._inner.read(piece)

    def _end_command(self) -> None:
        # What is substituted into a nested shell's text is still a part of that text.
        if len(self._quotes) == 1 or not self._inner:
            self._words, self._word, self._inner = [], None, None
