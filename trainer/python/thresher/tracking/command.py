"""Usage: python3 -m thresher.tracking SOCKET -- COMMAND...

Runs the command as a shell would, for the run that comes to that socket. `thresher track` starts both.
"""

from __future__ import annotations

import contextlib
import errno
import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Iterable

from thresher.plain.streams import shell_status
from thresher.tracking.tracker import ENDED, NOT_BEGUN, Tracker, say, with_variables

# The supervisor waits for five.
_GRACE_SECONDS = 4
# These reach the command by themselves, as one of the terminal's foreground group.
_OF_KEYS = {signal.SIGINT, signal.SIGQUIT}
_PASSED_ON = {signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1, signal.SIGUSR2}


def _own_variables() -> dict[str, str]:
    """As they were before Python changed the locale's."""
    with open("/proc/self/environ", "rb") as file:
        pairs = (entry.partition("=") for entry in os.fsdecode(file.read()).split("\0"))
    return {name: value for name, sign, value in pairs if name and sign}


def _spawn(words: list[str], variables: dict[str, str], inlets: dict[int, int], mask: Iterable[int]) -> int:
    try:
        return os.posix_spawnp(
            words[0],
            words,
            variables,
            file_actions=[(os.POSIX_SPAWN_DUP2, inlet, stream) for stream, inlet in inlets.items()],
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
            setsigmask=mask,
        )
    except OSError as error:
        if error.errno != errno.ENOEXEC:
            raise
        # A shell takes a file without `#!` for a script of its own.
        return _spawn(["/bin/sh", shutil.which(words[0]) or words[0], *words[1:]], variables, inlets, mask)


def _processes() -> dict[tuple[int, str], int]:
    """The parent of each that lives. With its start time, an id cannot be taken for a later stranger's."""
    parents = {}
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", errors="replace") as file:
            fields = file.read().rpartition(") ")[2].split()
            if fields[0] != "Z":
                parents[int(name), fields[19]] = int(fields[1])
    return parents


def _family(known: set[tuple[int, str]]) -> set[tuple[int, str]]:
    """Those that still live, and the descendants of those and of this process."""
    parents = _processes()
    family = known & parents.keys()
    while True:
        ids = {os.getpid(), *(process for process, _ in family)}
        if not (new := {one for one, parent in parents.items() if parent in ids} - family):
            return family
        family |= new


def _signal(family: set[tuple[int, str]], *numbers: int) -> None:
    for number in numbers:
        for process, _ in family:
            with contextlib.suppress(OSError):
                os.kill(process, number)


def _end_command(ending: threading.Lock) -> None:
    with ending:
        say(ENDED)
        # Stopped first, or a shell whose child has ended would start its next command.
        _signal(family := _family(set()), signal.SIGSTOP, signal.SIGTERM, signal.SIGCONT)
        deadline = time.monotonic() + _GRACE_SECONDS
        while (family := _family(family)) and time.monotonic() < deadline:
            time.sleep(0.05)
        _signal(family, signal.SIGKILL)


def _wait_for(process: int) -> int:
    while True:
        ended, status = os.waitpid(process, os.WNOHANG)
        if ended:
            return shell_status(status)
        if (number := signal.sigwait({signal.SIGCHLD, *_PASSED_ON})) in _PASSED_ON:
            os.kill(process, number)


def _run(path: str, words: list[str]) -> int:
    tracker, variables = Tracker(path, {1: True, 2: True}), _own_variables()
    if given := tracker.meet():
        variables.update(with_variables(variables, given))
    else:
        say(NOT_BEGUN)
    # Blocked, and not handled, so that the command inherits what the shell has set for them.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGCHLD, *_OF_KEYS, *_PASSED_ON})
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    ending, last_words = threading.Lock(), ""
    try:
        process = _spawn(words, variables, tracker.inlets, mask)
    except OSError as error:
        process, status = 0, 127 if error.errno == errno.ENOENT else 126
        last_words = f"Cannot run {words[0]}: {error.strerror}\n"
        say(last_words.strip())
    tracker.close_inlets()
    if given:
        tracker.begin(process or os.getpid(), lambda: _end_command(ending))
    if process:
        status = _wait_for(process)
    with ending:
        if given:
            tracker.finish(status, last_words)
    return status


def main(arguments: list[str]) -> int:
    if len(arguments) < 3 or arguments[1] != "--":
        print(__doc__, file=sys.stderr)
        return 2
    try:
        return _run(arguments[0], arguments[2:])
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
