"""The parent of a fenced command, and of all that it orphans."""

import contextlib
import os
import select
import shutil
import signal
import sys
import time
from collections import Counter
from pathlib import Path

from census import Process, descendants
from namespaces import call_libc

PASSED_ON = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
SET_CHILD_SUBREAPER = 36
# Tiny processes would use up the machine's ids long before its memory.
BYTES_OF_CAP_PER_PROCESS = 5 * 10**6
SECONDS_BETWEEN_COUNTS = 0.25


def listen_for_signals(*more: signal.Signals) -> tuple[int, int]:
    """Gives a pipe that gets each signal's number as a byte. What `nohup` has had ignored stays so."""
    receiver, sender = os.pipe()
    os.set_blocking(sender, False)
    signal.set_wakeup_fd(sender)
    for number in (*more, *(number for number in PASSED_ON if signal.getsignal(number) != signal.SIG_IGN)):
        signal.signal(number, lambda *_: None)
    return receiver, sender


def say(words: str) -> None:
    # A closed terminal or pipe must not change the status.
    with contextlib.suppress(OSError):
        print(f"fence: {words}", file=sys.stderr, flush=True)


def names_of(processes: list[Process]) -> str:
    return ", ".join(f"{count} {name}" for name, count in Counter(one.label() for one in processes).most_common(5))


class Init:
    def __init__(self, orders: int, memory_cap: int, own_shared_memory: Path | None) -> None:
        self.orders = orders
        self.memory_cap = memory_cap
        self.own_shared_memory = own_shared_memory
        self.peak_memory = 0

    def run(self, command: list[str]) -> int:
        """Gives the command's status, as a shell would."""
        # Out of the caller's process group, which a signal to group 0 would reach even from a pid namespace.
        os.setsid()
        call_libc("prctl", SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        # If the machine runs out of memory all the same, the kernel picks one of ours.
        with contextlib.suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")
        signals, _ = listen_for_signals(signal.SIGCHLD)
        os.environ["THRESHER_FENCE"] = kind = "with namespaces" if os.getpid() == 1 else "without namespaces"
        ignored_by_python = (signal.SIGPIPE, signal.SIGXFSZ)
        try:
            pid = os.posix_spawnp(command[0], command, os.environ, setpgroup=0, setsigdef=ignored_by_python)
        except OSError as error:
            say(f"{command[0]}: {error.strerror}")
            return 127
        try:
            code, cause = self.watch(pid, signals)
            left = names_of(descendants())
        finally:
            end_descendants()
        # Only now, since a reader that has stalled would hold up whatever came after.
        if cause:
            say(cause)
        memory = f"{self.peak_memory / 1e6:.0f} of {self.memory_cap / 1e6:.0f} MB at the peak"
        say(f"{kind}; {memory}; left running, and now ended: {left or 'nothing'}")
        return shell_status(code)

    def watch(self, command: int, signals: int) -> tuple[int, str | None]:
        """Gives an exit code, and its cause if the command did not choose it."""
        next_count = 0.0
        while (code := reap(command)) is None:
            if time.monotonic() >= next_count:
                if excess := self.excess():
                    return -signal.SIGKILL, excess
                next_count = time.monotonic() + SECONDS_BETWEEN_COUNTS
            for pipe in select.select([self.orders, signals], [], [], SECONDS_BETWEEN_COUNTS)[0]:
                if not (numbers := os.read(pipe, 4096)):
                    return -signal.SIGKILL, "The fence was killed."
                for number in numbers:
                    if number in PASSED_ON:
                        pass_on(number, command)
        return code, f"The command ended by signal {-code} ({signal.strsignal(-code)})." if code < 0 else None

    def excess(self) -> str | None:
        processes = descendants()
        if len(processes) > (most := max(1, self.memory_cap // BYTES_OF_CAP_PER_PROCESS)):
            return f"Ended the run, which had over {most} processes: {names_of(processes)}."
        shared = shutil.disk_usage(self.own_shared_memory).used if self.own_shared_memory else 0
        self.peak_memory = max(self.peak_memory, shared + sum(one.memory for one in processes))
        if self.peak_memory < self.memory_cap:
            return None
        holders = [(one.memory, one.label()) for one in processes] + [(shared, "/dev/shm")] * (shared > 0)
        largest = ", ".join(f"{name} {size / 1e6:.0f} MB" for size, name in sorted(holders, reverse=True)[:5])
        return f"Ended the run, which reached its cap on memory (THRESHER_TEST_MEMORY_MB). Largest: {largest}."


def pass_on(number: int, command: int) -> None:
    # A stopped process would never act on it.
    for one in (number, signal.SIGCONT):
        os.killpg(command, one)  # noqa: TID251 - not yet reaped, so the id is still its own


def reap(command: int) -> int | None:
    """Reaps every child that has ended. Gives the command's exit code if it is one of them."""
    code = None
    with contextlib.suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == command:
                code = os.waitstatus_to_exitcode(ended[1])
    return code


def shell_status(code: int) -> int:
    return code if code >= 0 else 128 - code


def end_descendants() -> None:
    if os.getpid() == 1:
        with contextlib.suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)  # noqa: TID251 - from process 1, this reaches its own namespace alone
        return
    # Children go first, and theirs then become ours.
    while children := [one.pid for one in descendants() if one.parent == os.getpid()]:
        for pid in children:
            os.kill(pid, signal.SIGKILL)  # noqa: TID251 - not yet reaped, so the id is still its own
        for pid in children:
            os.waitpid(pid, 0)
