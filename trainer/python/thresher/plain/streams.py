"""Runs a script, passes its output on, and notes when each piece came."""

from __future__ import annotations

import _thread
import os
import select
import signal
import time

# With more waiting, the script is held up until it has been read.
_MOST_PIECES = 1000


class Script:
    """A thread does the reading, since the times must be right even while a large checkpoint is being copied."""

    def __init__(self) -> None:
        self._pieces: list[tuple[int, bytes, float]] = []
        # As a shell gives it, once the script has ended.
        self.status: int | None = None
        self._reading = _thread.allocate_lock()
        self._reading.acquire()
        self.has_ended = False
        _thread.start_new_thread(self._read_and_end, ())

    def take(self, seconds: float) -> list[tuple[int, bytes, float]]:
        """What has come after so long, or by its end: the stream, the data and the time."""
        self.has_ended = self._reading.acquire(timeout=0 if len(self._pieces) > _MOST_PIECES / 4 else seconds)
        pieces = self._pieces[:]
        del self._pieces[: len(pieces)]
        return pieces

    def kill(self) -> None:
        raise NotImplementedError

    def _read(self) -> None:
        """Until the script has ended, and has its status."""
        raise NotImplementedError

    def _read_and_end(self) -> None:
        try:
            self._read()
        finally:
            self._reading.release()

    def _pass_on(self, stream: int, data: bytes, moment: float) -> None:
        self._pieces.append((stream, data, moment))
        while data:
            data = data[os.write(stream, data) :]
        while len(self._pieces) > _MOST_PIECES:
            time.sleep(0.001)


def shell_status(status: int) -> int:
    """From that of `waitpid`."""
    return 128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)


class ChildScript(Script):
    def __init__(self, words: list[str], variables: dict[str, str]) -> None:
        pipes = {stream: os.pipe() for stream in (1, 2)}
        self._pid = os.posix_spawnp(
            words[0],
            words,
            variables,
            file_actions=[(os.POSIX_SPAWN_DUP2, inlet, stream) for stream, (_, inlet) in pipes.items()],
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
        )
        for _, inlet in pipes.values():
            os.close(inlet)
        self._streams = {outlet: stream for stream, (outlet, _) in pipes.items()}
        super().__init__()

    def kill(self) -> None:
        if self.status is None:
            os.kill(self._pid, signal.SIGKILL)

    def _reap(self, options: int) -> None:
        pid, status = os.waitpid(self._pid, options)
        if pid:
            self.status = shell_status(status)

    def _read(self) -> None:
        # Enough to empty a pipe. There is a limit because the script's own children may go on writing to it.
        reads_after_exit, looked_at = 16, 0.0
        while reads_after_exit and self._streams:
            if self.status is None and time.time() - looked_at > 0.04:
                self._reap(os.WNOHANG)
                looked_at = time.time()
            has_exited = self.status is not None
            reads_after_exit -= has_exited
            for outlet in select.select(list(self._streams), [], [], 0 if has_exited else 0.05)[0]:
                if data := os.read(outlet, 1 << 16):
                    self._pass_on(self._streams[outlet], data, time.time())
                else:
                    del self._streams[outlet]
        if self.status is None:
            self._reap(0)
