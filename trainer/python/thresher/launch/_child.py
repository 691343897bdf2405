"""A launcher's child process."""

from __future__ import annotations

import signal
import subprocess
import sys
from typing import Any

_PASSED_ON = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2)


class Child:
    """It gets the signals that the launcher gets."""

    def __init__(self, command: list[str], **options: Any) -> None:
        # mpirun speaks to a rank through a descriptor that it has inherited.
        self.process = subprocess.Popen(command, close_fds=False, **options)
        self.signals_passed_on: set[int] = set()
        self.is_reached_anyway = False
        for number in _PASSED_ON:
            signal.signal(number, self._pass_on)

    def wait(self) -> int:
        """Its exit status, as a shell would give it."""
        status = self.process.wait()
        return 128 - status if status < 0 else status

    def _pass_on(self, number: int, _frame: object) -> None:
        self.signals_passed_on.add(number)
        if not (self.is_reached_anyway and number == signal.SIGTERM):
            self.process.send_signal(number)


def split_arguments(arguments: list[str]) -> tuple[list[str], list[str]]:
    """A launcher's options, and its command, which may have a `--` of its own."""
    options: list[str] = []
    if arguments and arguments[0].startswith("-") and not arguments[0].startswith("--trial"):
        end = arguments.index("--") if "--" in arguments else len(arguments)
        options, arguments = arguments[:end], arguments[end + 1 :]
    if arguments and arguments[0].startswith("--trial"):
        return options, [sys.executable, "-m", "thresher.launch.entry", "--rank", arguments[-1].rpartition("=")[2]]
    return options, arguments
