"""Does slow work in order, beside a caller that must not wait for it."""

from __future__ import annotations

import collections
import contextlib
import threading
from collections.abc import Callable


class Backlog:
    """Its thread lasts while there is work, and the process does not end before it."""

    def __init__(self) -> None:
        self._jobs: collections.deque[tuple[Callable[[int], None], int]] = collections.deque()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def add(self, work: Callable[[int], None], argument: int) -> None:
        self._jobs.append((work, argument))

    def start(self) -> None:
        with self._lock:
            if self._jobs and not self._thread:
                thread = threading.Thread(target=self._work, daemon=False)
                # Python starts no thread once it is ending, which leaves the work to `finish`.
                with contextlib.suppress(RuntimeError):
                    thread.start()
                    self._thread = thread

    def finish(self) -> None:
        if thread := self._thread:
            thread.join()
        self._work()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._jobs:
                    self._thread = None
                    return
                work, argument = self._jobs.popleft()
            work(argument)
