"""Judges whether a hyperparameter has reached the script through `wandb.config`."""

from __future__ import annotations

import re

from thresher._info import read_info
from thresher.plain.arrival import code_of
from thresher.trackers.feed import ALL_SHOWN, Lines


def mentions_wandb(entrypoint: str) -> bool:
    return any(b"wandb" in text.lower() for text in code_of(entrypoint))


def _is_read_somewhere(key: str, entrypoint: str) -> bool:
    """As `config.momentum`, which only some trials come to, or come to late."""
    texts = list(code_of(entrypoint))
    given = rb"""([\w.]+) *(?::[^=\n]+)?= *(?:\w+\.)*(?:wandb|run|experiment)(?:\([^\n]*\))?\.config *(?:#|;|\r?$)"""
    holders = {rb"(?:wandb|run|experiment)\.config"}
    holders |= {re.escape(found) for text in texts for found in re.findall(given, text, re.MULTILINE)}
    name = re.escape(key.encode())
    read = rb"""(?<![\w])(?:%b)(?:\.%b\b|(?:\[|\.get\()["']%b["']\]?)(?! *=[^=])""" % (b"|".join(holders), name, name)
    return any(re.search(read, text) for text in texts)


class ConfigReads:
    def __init__(self, scratch: str, entrypoint: str) -> None:
        self._entrypoint = entrypoint
        self._read = set(Lines(scratch, "reads").take())
        # On a further host, a script may get its values from the first.
        self._is_further_host = bool((read_info() or {}).get("container_rank"))

    def has(self, name: str) -> bool:
        """Of a group, the script reads the whole."""
        parts = name.split(".")
        keys = [".".join(parts[:count]) for count in range(1, len(parts) + 1)]
        if self._is_further_host:
            return mentions_wandb(self._entrypoint)
        if ALL_SHOWN in self._read and len(self._read) > 1:
            # One that uses its config too may read this name only in some trials, in a way that the code does not show.
            return True
        return not self._read.isdisjoint(keys) or (
            bool(self._read) and any(_is_read_somewhere(key, self._entrypoint) for key in keys)
        )
