"""A process's connection to its trial, which all the runs of its trackers share."""

from __future__ import annotations

import atexit
import contextlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from thresher._backend import SupervisorBackend
from thresher._info import read_info
from thresher.plain.parsers.plan import VARIABLE
from thresher.plain.parsers.telling import fitted_options, flat_options, is_first_rank
from thresher.trackers.feed import Claims, Lines, takes_logged, yields_to_core_api

if TYPE_CHECKING:
    from thresher._media import MediaWriter

# In a process of `thresher.track()` and those below it, this variable is the same as THRESHER_INFO.
SELF_TRACKED = "THRESHER_SELF_TRACKED"


def trial_info() -> dict[str, Any] | None:
    """None outside a trial, and where its files are out of reach."""
    with contextlib.suppress(OSError):
        return read_info() if "THRESHER_SOCKET" in os.environ else None
    return None


def hyperparameters_to_impose(info: dict[str, Any]) -> dict[str, Any]:
    """Empty where they only tell of what the script has chosen itself, or has asked an Optuna trial for."""
    is_own = os.environ.get(SELF_TRACKED) == os.environ["THRESHER_INFO"]
    return {} if is_own or info["config"].get("args_style") == "optuna" else dict(info["hparams"])


def _is_chief(info: dict[str, Any]) -> bool:
    """The processes of `torch.multiprocessing.spawn` have no variable that tells."""
    distributed: Any = sys.modules.get("torch.distributed")
    if distributed and distributed.is_available() and distributed.is_initialized():
        return bool(distributed.get_rank() == 0)
    return info["container_rank"] == 0 and is_first_rank()


class Recorder:
    _current: Recorder | None = None

    def __init__(self, info: dict[str, Any]) -> None:
        self.info = info
        self.backend = SupervisorBackend(os.environ["THRESHER_SOCKET"], attaches=False)
        self.events = Lines(info["scratch_path"], "events")
        self.claims = Claims(info["scratch_path"])
        self.is_open = True
        # Re-entrant, since a signal handler may log.
        self.lock = threading.RLock()
        # Each writes what a run has held back.
        self.closers: list[Callable[[], None]] = []
        self._is_read: bool | None = None
        self._media: MediaWriter | None = None
        self._options: dict[str, Any] = {}
        self._warned: set[str] = set()
        atexit.register(self.close)
        os.register_at_fork(after_in_child=self._leave_parent)

    @classmethod
    def current(cls) -> Recorder | None:
        """None outside a trial, and for any rank but the first."""
        info = trial_info()
        if not info or not _is_chief(info):
            return None
        if not cls._current or cls._current.info["scratch_path"] != info["scratch_path"]:
            cls._current = cls(info)
        return cls._current if cls._current.is_open else None

    @classmethod
    def close_current(cls) -> None:
        if cls._current:
            cls._current.close()

    def close(self) -> None:
        with self.lock:
            while self.closers:
                with self.guard():
                    self.closers.pop()()
            self.is_open = False

    @property
    def is_read(self) -> bool:
        """Whether logged points are the trial's metrics. It is settled late, as the Core API may start second."""
        if self._is_read is None:
            config = self.info["config"]
            self._is_read = takes_logged(config, is_watched=VARIABLE in os.environ) and not (
                yields_to_core_api(config) and self.backend.request("status")["has_worker"]
            )
        return self._is_read

    @property
    def first_row(self) -> int:
        """Where a log without steps of its own goes on, in a run that resumes."""
        told = Lines(self.info["scratch_path"], "resumed").take()
        return int(told[-1] if told else self.info["steps_completed"] + 1 if self.info["latest_checkpoint"] else 0)

    @property
    def media(self) -> MediaWriter:
        if not self._media:
            from thresher._media import MediaWriter

            self._media = MediaWriter(self.backend, self.info.get("media_path"))
        return self._media

    def add_options(self, values: Any) -> None:
        with self.guard():
            options = fitted_options({**self._options, **flat_options(values)})
            new = {name: value for name, value in options.items() if self._options.get(name, self) != value}
            self._options = options
            if new and self.is_open:
                self.backend.request("options", options=new)

    @contextlib.contextmanager
    def guard(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.complain(error)

    def complain(self, error: Exception) -> None:
        """No fault of ours may end a script's training."""
        if isinstance(error, ConnectionError) or "supervisor has gone" in str(error):
            self.is_open = False
        self.warn(f"Thresher could not record all that the script has logged: {error}", type(error).__name__)

    def warn(self, text: str, cause: str) -> None:
        """Once for each cause."""
        if cause not in self._warned:
            self._warned.add(cause)
            try:
                if self.is_open:
                    self.backend.request("alert", text=text)
                    return
            except (OSError, RuntimeError):
                self.is_open = False
            print(text, file=sys.stderr)

    def _leave_parent(self) -> None:
        self.lock = threading.RLock()
        self.closers = []
