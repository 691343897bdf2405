"""Makes this very process a tracked one, for a while."""

from __future__ import annotations

import atexit
import contextlib
import os
import signal
import sys
import threading
import traceback
from typing import Any, NoReturn

from thresher import _packages, _written
from thresher.trackers import finish as finish_trackers
from thresher.trackers import install as install_trackers
from thresher.trackers.recorder import SELF_TRACKED
from thresher.tracking.capture import Capture, goes_to_descriptor, replaced
from thresher.tracking.tracker import ENDED, Tracker, say, with_variables


def _is_interactive() -> bool:
    """Then the process holds more of the user's work than this run."""
    return hasattr(sys, "ps1") or bool(sys.flags.interactive) or not hasattr(sys.modules["__main__"], "__file__")


def outcome_of(error: BaseException | None) -> tuple[int, str]:
    """The status and the last words with which Python would exit."""
    if error is None:
        return 0, ""
    if isinstance(error, SystemExit):
        code = 0 if error.code is None else error.code
        return (code & 0xFF, "") if isinstance(code, int) else (1, f"{code}\n")
    words = "".join(traceback.format_exception(type(error), error, error.__traceback__))
    return 128 + signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1, words


class Session:
    current: Session | None = None

    def __init__(self, path: str) -> None:
        """Raises ConnectionError if no run comes to that socket."""
        self.is_in_block = self.has_finished = False
        self._exit: SystemExit | None = None
        self._earlier_error = getattr(sys, "last_value", None)
        streams = {stream: goes_to_descriptor(stream) for stream in (1, 2)}
        self._tracker = Tracker(path, streams)
        if not (given := self._tracker.meet()):
            raise ConnectionError
        given[SELF_TRACKED] = given["THRESHER_INFO"]
        self._undo = contextlib.ExitStack()
        for name, value in with_variables(os.environ, given).items():
            self._undo.callback(_set_variable, name, os.environ.get(name))
            os.environ[name] = value
        self._note_exits()
        self._capture = Capture(self._tracker.inlets, streams)
        Session.current = self
        self._tracker.begin(os.getpid(), self._interrupt, self._capture.end)
        if _written.NOTES in os.environ:
            with contextlib.suppress(OSError):
                _written.watch()
        _packages.report()
        install_trackers()

    def finish(self, status: int, words: str = "") -> None:
        if Session.current is not self:
            return
        Session.current, self.has_finished = None, True
        try:
            finish_trackers()
        finally:
            self._capture.end()
            self._undo.close()
            self._tracker.finish(status, words)

    def _note_exits(self) -> None:
        """Python tells nobody the status that it is about to exit with."""
        original = sys.exit

        def exit(status: Any = None) -> NoReturn:
            if threading.current_thread() is threading.main_thread():
                self._exit = SystemExit(status)
            original(status)

        self._undo.enter_context(replaced(sys, "exit", exit))

    def _interrupt(self) -> None:
        say(ENDED)
        # Outside a block, a notebook may be at some other work by now.
        if _is_interactive() and not self.is_in_block:
            return
        # A shell starts its background jobs deaf to SIGINT.
        is_deaf = signal.getsignal(signal.SIGINT) is signal.SIG_IGN and not _is_interactive()
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM if is_deaf else signal.SIGINT)

    @classmethod
    def _finish_at_exit(cls) -> None:
        if not (session := cls.current):
            return
        error = getattr(sys, "last_value", None)
        if error is session._earlier_error or hasattr(sys, "ps1"):
            error = session._exit
        # Python has printed the words.
        session.finish(outcome_of(error)[0])

    @classmethod
    def _leave_to_parent(cls) -> None:
        """A forked child reports to the run, but neither ends it nor keeps it open."""
        if session := cls.current:
            cls.current = None
            session._tracker.let_go()


def _set_variable(name: str, value: str | None) -> None:
    if value is None:
        os.environ.pop(name, None)
    else:
        os.environ[name] = value


atexit.register(Session._finish_at_exit)
os.register_at_fork(after_in_child=Session._leave_to_parent)
