"""Tells the rank that failed from those that it took down. Each rank's wrapper adds a line to the launcher's file."""

from __future__ import annotations

import os
import re
import signal

FILE_VARIABLE = "THRESHER_RANK_FAILURES"

_LOST_A_PEER = re.compile(r" by peer|remote process exited|Broken pipe")


def record(path: str, rank: int, status: int, last_words: str) -> None:
    cause = last_words or f"exited with status {status}"
    # torch marks a traceback's lines too.
    cause = re.sub(r"^\[rank\d+\]: ", "", cause)
    if status < 0:
        reason = f": {cause}" if last_words and -status == signal.SIGABRT else ""
        cause = f"killed by signal {-status} ({signal.strsignal(-status)}){reason}"
    with open(path, "ab", buffering=0) as file:
        file.write(os.fsencode(f"[rank={rank}] {cause}\n"))


def first_cause(records: bytes) -> str | None:
    lines = [line.decode(errors="replace") for line in records.splitlines()]
    return min(lines, key=lambda line: bool(_LOST_A_PEER.search(line)), default=None)
