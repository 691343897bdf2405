"""Passes a script's output on, and notes when each piece came."""

from __future__ import annotations

import os
import queue
import select
import subprocess
import sys
import threading
import time
from typing import Any, NamedTuple


class Piece(NamedTuple):
    source: int
    # Empty at the end of its stream.
    data: bytes
    time: float


class Streams:
    """A thread does the reading, since the times must be right even while a large checkpoint is being copied."""

    def __init__(self, script: subprocess.Popen[Any]) -> None:
        assert script.stdout and script.stderr
        self._script = script
        self._targets = {script.stdout.fileno(): sys.stdout.buffer, script.stderr.fileno(): sys.stderr.buffer}
        self._pieces: queue.Queue[Piece | None] = queue.Queue(maxsize=1000)
        self.has_ended = False
        threading.Thread(target=self._read, daemon=True).start()

    def take(self, seconds: float) -> list[Piece]:
        """All that has come, after waiting so long at most for the first."""
        try:
            pieces = [self._pieces.get(timeout=seconds)]
        except queue.Empty:
            return []
        pieces += [self._pieces.get() for _ in range(self._pieces.qsize())]
        self.has_ended = pieces[-1] is None
        return [piece for piece in pieces if piece]

    def _read(self) -> None:
        try:
            # Enough to empty a pipe. There is a limit because the script's own children may go on writing to it.
            reads_after_exit = 16
            while reads_after_exit and self._targets:
                has_exited = self._script.poll() is not None
                reads_after_exit -= has_exited
                for source in select.select(list(self._targets), [], [], 0 if has_exited else 0.05)[0]:
                    piece = Piece(source, os.read(source, 1 << 16), time.time())
                    self._targets[source].write(piece.data)
                    self._targets[source].flush()
                    self._pieces.put(piece)
                    if not piece.data:
                        del self._targets[source]
            self._script.wait()
        finally:
            self._pieces.put(None)
