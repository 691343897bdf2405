"""The user's end of a recording: it starts the relay, hears what becomes of the run, and says how the work ended."""

from __future__ import annotations

import contextlib
import json
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from thresher.tracking import link, terminal

# For the run to read the last of the command's files, before something else writes them.
_PARTING_SECONDS = 5
_PACKAGE_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
_START_RELAY = "import sys; sys.path.append(sys.argv.pop()); from thresher.tracking.relay import main; main()"

NOT_BEGUN = "Thresher's run has not begun, so nothing is recorded."
LEFT = "Thresher no longer records this. It goes on by itself."
ENDED = "This run has been ended in Thresher."


def say(text: str) -> None:
    with contextlib.suppress(AttributeError, OSError, ValueError):
        sys.stderr.write(f"[thresher] {text}\n")
        sys.stderr.flush()


def with_variables(own: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str]:
    """The variables to set. Thresher's PYTHONPATH goes before the user's."""
    return {**given, "PYTHONPATH": os.pathsep.join(filter(None, [given["PYTHONPATH"], own.get("PYTHONPATH")]))}


@contextlib.contextmanager
def _closed_streams_held() -> Iterator[list[int]]:
    """So that no descriptor of ours takes the number of one."""
    held = []
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        held.append(descriptor)
    try:
        yield held
    finally:
        for one in (*held, descriptor):
            os.close(one)


class Tracker:
    """`streams` says of 1 and 2 whether what is written to their `inlets` is to be shown too, at that descriptor."""

    def __init__(self, path: str, streams: dict[int, bool]) -> None:
        self.inlets: dict[int, int] = {}
        self._has_finished = False
        self._is_shown, self._has_left = threading.Event(), threading.Event()
        with _closed_streams_held() as closed:
            channels = [one for stream in streams if stream not in closed and (one := self._open(stream, streams))]
            self._relay, theirs = socket.socketpair()
        # The script may have set a default.
        self._relay.settimeout(None)
        theirs.settimeout(None)
        plan = dict(path=path, tracker=theirs.fileno(), channels=channels, process=os.getpid(), group=os.getpgrp())
        passed = [theirs.detach(), *(channel["outlet"] for channel in channels)]
        try:
            # In a session of its own, it outlasts Ctrl+C and shows what the command says to that.
            command = [sys.executable, "-I", "-S", "-c", _START_RELAY, json.dumps(plan), _PACKAGE_ROOT]
            subprocess.run(command, stdin=subprocess.DEVNULL, pass_fds=passed, start_new_session=True)
        finally:
            for descriptor in passed:
                os.close(descriptor)

    def meet(self) -> dict[str, str] | None:
        """The run's variables, or None if it has not come."""
        try:
            first = next(link.messages(self._relay), None)
        except BaseException:
            self._drop()
            raise
        if not first:
            self._drop()
        return first[1] if first else None

    def begin(self, process: int, on_end: Callable[[], None], on_loss: Callable[[], None] = lambda: None) -> None:
        """On a thread, `on_end` is called if the user ends the run, and `on_loss` if the relay is killed."""
        link.send(self._relay, link.packed(link.PROCESS, process))
        threading.Thread(target=self._listen, args=(on_end, on_loss), daemon=True).start()

    def finish(self, status: int, words: str = "") -> None:
        """Returns once all the output has been shown."""
        self._has_finished = True
        try:
            link.send(self._relay, link.packed(link.EXIT, {"status": status, "words": words}))
            self._is_shown.wait()
            self._has_left.wait(_PARTING_SECONDS)
        finally:
            link.hang_up(self._relay)
            self._drop()

    def close_inlets(self) -> None:
        inlets, self.inlets = self.inlets, {}
        for inlet in set(inlets.values()):
            os.close(inlet)

    def let_go(self) -> None:
        self._relay.close()

    def _drop(self) -> None:
        self.close_inlets()
        self.let_go()

    def _open(self, stream: int, streams: dict[int, bool]) -> dict[str, Any] | None:
        # One channel keeps the order of two streams that go to one place.
        if stream == 2 and 1 in self.inlets and all(streams.values()) and os.path.sameopenfile(1, 2):
            self.inlets[2] = self.inlets[1]
            return None
        is_terminal = streams[stream] and os.isatty(stream)
        outlet, self.inlets[stream] = terminal.open_like(stream) if is_terminal else os.pipe()
        pty = is_terminal and os.ttyname(self.inlets[stream])
        return {"outlet": outlet, "stream": stream, "is_shown": streams[stream], "pty": pty}

    def _listen(self, on_end: Callable[[], None], on_loss: Callable[[], None]) -> None:
        is_told = False
        for kind, _, _ in link.messages(self._relay):
            if kind == link.EXIT:
                self._is_shown.set()
                continue
            if kind == link.LEAVE:
                self._has_left.set()
            if not (is_told or self._has_finished):
                is_told = True
                on_end() if kind == link.END else say(LEFT)
        self._is_shown.set()
        self._has_left.set()
        if not self._has_finished:
            on_loss()
