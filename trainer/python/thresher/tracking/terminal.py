"""A pty for a command's output alone.

The command keeps the real terminal as its input and its controlling one, so keys, signals and job control need no help.
"""

from __future__ import annotations

import contextlib
import fcntl
import os
import signal
import stat
import termios

_OUTPUT_FLAGS = 1


def _size_of(terminal: int) -> bytes:
    return fcntl.ioctl(terminal, termios.TIOCGWINSZ, bytes(8))


def open_like(terminal: int) -> tuple[int, int]:
    """The ends to read from and to write to."""
    outlet, inlet = os.openpty()
    modes = termios.tcgetattr(terminal)
    # The real terminal does that to the same bytes.
    modes[_OUTPUT_FLAGS] &= ~termios.ONLCR
    termios.tcsetattr(inlet, termios.TCSANOW, modes)
    fcntl.ioctl(inlet, termios.TIOCSWINSZ, _size_of(terminal))
    return outlet, inlet


def _has_reader(path: str) -> bool:
    for process in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            for name in os.listdir(f"/proc/{process}/fd") if os.readlink(f"/proc/{process}/fd/2") == path else ():
                link = f"/proc/{process}/fd/{name}"
                if os.readlink(link) == path and not os.lstat(link).st_mode & stat.S_IWUSR:
                    return True
    return False


class Mirror:
    """Keeps the pty and the real terminal alike. `group` is that of the command, and `path` the pty's."""

    def __init__(self, outlet: int, terminal: int, path: str, group: int) -> None:
        self.outlet, self.terminal = outlet, terminal
        # A pager opens the terminal of its stderr, and waits for its keys there.
        self.wants_keys = False
        self._path = path
        self._group = group
        self._modes = termios.tcgetattr(outlet)

    def tend(self) -> None:
        with contextlib.suppress(OSError, termios.error):
            if (size := _size_of(self.terminal)) != _size_of(self.outlet):
                fcntl.ioctl(self.outlet, termios.TIOCSWINSZ, size)
                # At the kernel's own signal, the command may have read the old size.
                os.killpg(self._group, signal.SIGWINCH)
            # curses sets the modes of its output, and means those of its input.
            if (modes := termios.tcgetattr(self.outlet)) != self._modes:
                self._modes = modes
                real = termios.tcgetattr(self.terminal)
                termios.tcsetattr(self.terminal, termios.TCSANOW, [modes[0], real[_OUTPUT_FLAGS], *modes[2:]])
                self.wants_keys = not modes[3] & termios.ICANON and _has_reader(self._path)

    def pass_keys(self) -> None:
        keys = b""
        with contextlib.suppress(OSError):
            os.write(self.outlet, keys := os.read(self.terminal, 256))
        self.wants_keys = bool(keys)
