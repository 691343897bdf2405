"""The run's end of a recording. To the rest of `thresher.plain`, it is a script like any other."""

from __future__ import annotations

import glob
import os
import signal
import socket
import sys
import time
from typing import TYPE_CHECKING

from thresher._backend import SupervisorBackend
from thresher._written import NOTES
from thresher.plain.sources.old_files import old_files
from thresher.plain.streams import Script
from thresher.tracking import link
from thresher.tracking.folder import WatchedFolder

if TYPE_CHECKING:
    from thresher.plain.start import Start

_MEETING_SECONDS = 30
_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# None of the others: they would change how the command runs, and the run's mark would have it killed with the run.
_HANDED_OVER = ("INFO", "SOCKET", "EXPERIMENT_ID", "TRIAL_ID", "TRIAL_SEED")
_NO_TRACKER = "The tracked command is not connected any more, and Thresher cannot start it. Track it again."
_CANNOT_START = 126


def _meet(path: str, is_first_run: bool) -> socket.socket:
    deadline = time.monotonic() + (_MEETING_SECONDS if is_first_run else 0)
    peer = socket.socket(socket.AF_UNIX)
    while peer.connect_ex(path):
        if time.monotonic() >= deadline:
            print(_NO_TRACKER, file=sys.stderr)
            sys.exit(_CANNOT_START)
        time.sleep(0.01)
    return peer


class TrackedScript(Script):
    def __init__(self, start: Start) -> None:
        self._start = start
        self._backend = SupervisorBackend(os.environ["THRESHER_SOCKET"], attaches=False)
        self._has_heeded_signal = False
        self._folder = self._watch_files()
        self._relay = _meet(start.info["tracker"], start.info["attempt"] <= 1)
        variables = {f"THRESHER_{name}": os.environ[f"THRESHER_{name}"] for name in _HANDED_OVER}
        if self._folder:
            variables[NOTES] = self._folder.notes
        path = os.pathsep.join([os.path.join(_PACKAGE, "_startup"), os.path.dirname(_PACKAGE)])
        link.send(self._relay, link.packed(link.BEGIN, {**start.command.variables, **variables, "PYTHONPATH": path}))
        super().__init__()

    def take(self, seconds: float) -> list[tuple[int, bytes, float]]:
        pieces = super().take(seconds)
        if self._start.was_signalled and not self._has_heeded_signal and not self.has_ended:
            self._has_heeded_signal = True
            # A pause, a shutdown or a supervisor that is stopped ends only the recording.
            if self._backend.request("status")["is_over"]:
                link.send(self._relay, link.packed(link.END))
            else:
                self._say("The recording ends here. The command goes on.")
                self.kill()
        if self._folder:
            self._folder.look(is_final=self.has_ended)
        return pieces

    def kill(self) -> None:
        self.status = 128 + signal.SIGTERM if self.status is None else self.status
        link.hang_up(self._relay)

    def _watch_files(self) -> WatchedFolder | None:
        start, folder = self._start, self._start.info["tracked_folder"]
        if not start.places or start.metrics.get("path"):
            start.places[:] = [os.path.join(glob.escape(folder), place) for place in start.places]
            start.old_files = old_files(start.places, start.source)
            return None
        start.places.remove(".")
        # Other trials write under the agent's folder.
        agents = os.path.normpath(os.path.join(start.info["scratch_path"], "../../.."))
        notes = os.path.join(start.info["scratch_path"], "written")
        watched = WatchedFolder(folder, start.source, start.places, agents, notes, self._say)
        start.old_files = watched.old
        return watched

    def _say(self, text: str) -> None:
        self._backend.request("log", text=f"[thresher] {text}")

    def _read(self) -> None:
        for kind, content, moment in link.messages(self._relay):
            if kind == link.PROCESS:
                self._backend.request("watch_process", pid=content)
                if self._folder:
                    self._folder.process = content
            elif kind == link.EXIT:
                os.write(2, content["words"].encode(errors="replace"))
                self.status = content["status"]
                return
            else:
                self._pass_on(kind, content, moment)
        if self.status is None:
            print("The tracker's relay was killed, so how the command has ended is not known.", file=sys.stderr)
            self.status = 1
