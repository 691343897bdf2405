"""Usage: python3 -m thresher.launch.wrap_rank [--no-redirect-stdio] RANK [--] COMMAND...

Runs COMMAND with `[rank=N] ` before each line of its output, passes signals on, and exits with its status.
RANK is a number, or names of environment variables joined by commas, of which the first that is set counts.
"""

from __future__ import annotations

import contextlib
import fcntl
import os
import select
import subprocess
import sys
import time

from thresher.launch import _failures
from thresher.launch._child import Child
from thresher.launch._marker import RankMarker

_LOOK_SECONDS = 0.05


def _write(target: int, data: bytes) -> None:
    if not data:
        return
    # The system keeps only short writes to a pipe whole.
    with contextlib.suppress(OSError):
        fcntl.lockf(target, fcntl.LOCK_EX)
    while data:
        data = data[os.write(target, data) :]
    with contextlib.suppress(OSError):
        fcntl.lockf(target, fcntl.LOCK_UN)


def _copy_output(process: subprocess.Popen[bytes], rank: int) -> str:
    """Until the process ends. Gives its last words on stderr."""
    assert process.stdout and process.stderr
    streams = {process.stdout.fileno(): (1, RankMarker(rank)), process.stderr.fileno(): (2, RankMarker(rank))}
    sources = list(streams)
    shown_at = time.monotonic()
    # Enough to empty a pipe. There is a limit because the rank's own children may go on writing to it.
    reads_after_exit = 16
    while sources and reads_after_exit:
        has_ended = process.poll() is not None
        ready = select.select(sources, [], [], 0 if has_ended else _LOOK_SECONDS)[0]
        reads_after_exit -= has_ended
        if time.monotonic() >= shown_at + _LOOK_SECONDS:
            shown_at = time.monotonic()
            for target, marker in streams.values():
                _write(target, marker.settle() + marker.show_unfinished())
        for source in ready:
            target, marker = streams[source]
            if data := os.read(source, 1 << 16):
                _write(target, marker.add(data))
            else:
                sources.remove(source)
    for target, marker in streams.values():
        _write(target, marker.finish())
    return streams[process.stderr.fileno()][1].last_words.decode(errors="replace")


def _find_rank(text: str) -> int:
    for value in [text, *(os.environ.get(name, "") for name in text.split(","))]:
        if value.isdecimal():
            return int(value)
    raise SystemExit(f"wrap_rank: {text} is neither a rank nor the name of a variable that holds one")


def main(arguments: list[str]) -> int:
    marks_output = arguments[:1] != ["--no-redirect-stdio"]
    arguments = arguments if marks_output else arguments[1:]
    command = arguments[2:] if arguments[1:2] == ["--"] else arguments[1:]
    if not command:
        print(__doc__, file=sys.stderr)
        return 2
    rank = _find_rank(arguments[0])
    failures = os.environ.pop(_failures.FILE_VARIABLE, None)
    pipe = subprocess.PIPE if marks_output else None
    try:
        # Python would hold back what it prints to a pipe.
        child = Child(command, stdout=pipe, stderr=pipe, env={"PYTHONUNBUFFERED": "1", **os.environ})
        # torchrun signals the rank's whole group. One more SIGTERM would enter its handler again.
        child.is_reached_anyway = failures is not None
    except OSError as error:
        cause = f"Cannot run {command[0]}: {error.strerror}"
        print(f"[rank={rank}] {cause}", file=sys.stderr)
        if failures:
            _failures.record(failures, rank, 127, cause)
        return 127
    last_words = _copy_output(child.process, rank) if marks_output else ""
    status = child.process.wait()
    if failures and status != 0 and -status not in child.signals_passed_on:
        _failures.record(failures, rank, status, last_words)
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
