"""Passes a tracked process's output on, and stands between it and the run. It never waits for the run."""

from __future__ import annotations

import collections
import contextlib
import json
import os
import select
import shutil
import signal
import socket
import sys
import tempfile
import threading
from typing import Any

from thresher.tracking import link
from thresher.tracking.proxy import Proxy
from thresher.tracking.terminal import Mirror

_MEETING_SECONDS = 30
_MOST_BACKLOG = 32 << 20
_MIRROR_SECONDS = 0.1
# More than a pipe or a pty holds. There is a limit because the command's children may go on writing.
_MOST_LEFT_OVER = 2 << 20
_KILLED = "The tracked process has gone without a word: it or its tracker was killed, or has crashed.\n"


class _Backlog:
    """What the run has yet to take. Beyond a limit the oldest output goes, since the newest explains an end."""

    def __init__(self, run: socket.socket) -> None:
        self._run = run
        self._messages: collections.deque[bytes] = collections.deque()
        self._size = self._dropped = 0
        self._changed = threading.Condition()
        threading.Thread(target=self._send, daemon=True).start()

    def add(self, kind: int, content: Any) -> None:
        with self._changed:
            self._messages.append(link.packed(kind, content))
            self._size += len(self._messages[-1])
            while self._size > _MOST_BACKLOG:
                self._dropped += len(self._take())
            self._changed.notify()

    def _take(self) -> bytes:
        self._size -= len(self._messages[0])
        return self._messages.popleft()

    def _send(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._messages)
                dropped, self._dropped = self._dropped, 0
                batch = b"".join([self._take() for _ in range(min(len(self._messages), 100))])
            if dropped:
                note = f"\n[thresher] About {dropped:,} bytes of output came too fast to be recorded.\n"
                link.send(self._run, link.packed(2, note.encode()))
            link.send(self._run, batch)


def _meet(path: str, tracker: socket.socket) -> socket.socket | None:
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(path)
        listener.listen()
        has_come = select.select([listener, tracker], [], [], _MEETING_SECONDS)[0] == [listener]
        # A later run of the trial is to find nobody.
        with contextlib.suppress(OSError):
            os.unlink(path)
        return listener.accept()[0] if has_come else None


def _write(descriptor: int, data: bytes) -> None:
    while data:
        try:
            data = data[os.write(descriptor, data) :]
        except BlockingIOError:
            select.select([], [descriptor], [])


class _Relay:
    def __init__(self, plan: dict[str, Any], tracker: socket.socket, run: socket.socket) -> None:
        self._tracker, self._run = tracker, run
        self._process = plan["process"]
        self._is_recording = True
        self._channels = {channel["outlet"]: channel for channel in plan["channels"]}
        self._mirrors = [
            Mirror(one["outlet"], one["stream"], one["pty"], plan["group"]) for one in plan["channels"] if one["pty"]
        ]
        self._backlog = _Backlog(run)
        self._listener = threading.Thread(target=self._listen_to_run, daemon=True)

    def serve(self) -> None:
        """Until the tracker has left, and all that has inherited the output."""
        self._listener.start()
        awaited = [self._tracker.fileno()]
        while awaited or self._channels:
            keyboards = {one.terminal: one for one in self._mirrors if one.wants_keys}
            patience = _MIRROR_SECONDS if self._mirrors else None
            ready = select.select([*self._channels, *keyboards, *awaited], [], [], patience)[0]
            for mirror in self._mirrors:
                mirror.tend()
            for source in ready:
                if source in keyboards:
                    if keyboards[source].wants_keys:
                        keyboards[source].pass_keys()
                elif source in awaited:
                    awaited = awaited if self._hear_tracker() else []
                elif source in self._channels and select.select([source], [], [], 0)[0]:
                    self._pass_on(source)
        # Whoever reads the output waits for its end.
        for stream in (1, 2):
            os.dup2(0, stream)
        self._listener.join()

    def _listen_to_run(self) -> None:
        for kind, content, _ in link.messages(self._run):
            link.send(self._tracker, link.packed(kind, content))
            if kind == link.END and self._is_recording:
                # After Ctrl+Z, it would not hear.
                with contextlib.suppress(OSError):
                    os.kill(self._process, signal.SIGCONT)
        self._is_recording = False
        link.send(self._tracker, link.packed(link.LEAVE))

    def _hear_tracker(self) -> bool:
        """False once it has said its last."""
        kind, content, _ = next(link.messages(self._tracker), (link.EXIT, {"status": 1, "words": _KILLED}, 0))
        if kind == link.EXIT:
            for outlet in list(self._channels):
                left = _MOST_LEFT_OVER
                while left > 0 and outlet in self._channels and select.select([outlet], [], [], 0)[0]:
                    left -= self._pass_on(outlet)
            link.send(self._tracker, link.packed(link.EXIT))
        self._backlog.add(kind, content)
        self._is_recording = self._is_recording and kind != link.EXIT
        return kind != link.EXIT

    def _pass_on(self, outlet: int) -> int:
        channel = self._channels[outlet]
        try:
            data = os.read(outlet, 1 << 16)
            if data and self._is_recording:
                self._backlog.add(channel["stream"], data)
            if channel["is_shown"]:
                _write(channel["stream"], data)
        except OSError:
            # A pty's way to end. Or the output's reader has gone, which the command is to learn as it would by hand.
            data = b""
        if not data:
            self._mirrors = [one for one in self._mirrors if one.outlet != outlet]
            del self._channels[outlet]
            os.close(outlet)
        return len(data)


def main() -> None:
    plan = json.loads(sys.argv[1])
    # It is no child for the tracked script to wait for, and keeps no folder in use.
    if os.fork():
        os._exit(0)
    os.chdir("/")
    tracker = socket.socket(fileno=plan["tracker"])
    run = _meet(plan["path"], tracker)
    if not run or not (first := next(link.messages(run), None)):
        return
    variables = first[1]
    # The path of a socket must be short.
    folder = tempfile.mkdtemp(prefix="thresher-track-", dir=None if len(tempfile.gettempdir()) < 60 else "/tmp")
    try:
        proxy = Proxy(f"{folder}/socket", variables["THRESHER_SOCKET"], plan["process"])
        # The run's own goes when the run does.
        info = shutil.copy(variables["THRESHER_INFO"], folder)
        relay = _Relay(plan, tracker, run)
        own = {"THRESHER_SOCKET": f"{folder}/socket", "THRESHER_INFO": info}
        link.send(tracker, link.packed(link.BEGIN, {**variables, **own}))
        relay.serve()
        proxy.wait_for_others()
    finally:
        shutil.rmtree(folder, ignore_errors=True)
