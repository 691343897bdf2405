"""The folder for a script's own TensorBoard files."""

from __future__ import annotations

import atexit
import enum
import os
import threading
import time

from thresher._backend import Backend
from thresher._info import read_info

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path

    from thresher.plain.sources.metric_files import MetricFiles

_LOOK_SECONDS = 2


class TensorboardMode(enum.Enum):
    AUTO = "AUTO"
    MANUAL = "MANUAL"


class Board:
    def __init__(self, backend: Backend, mode: TensorboardMode = TensorboardMode.AUTO, is_chief: bool = True) -> None:
        self.mode = mode
        self._backend = backend
        self._is_chief = is_chief
        self._files: MetricFiles | None = None
        self._lock = threading.Lock()

    def folder(self) -> Path:
        """Nothing is watched before a script has asked for it."""
        import glob
        from pathlib import Path

        from thresher._media import MediaWriter
        from thresher.plain.sources.metric_files import MetricFiles
        from thresher.plain.sources.old_files import old_files

        info = read_info()
        path = Path((info or {}).get("tensorboard_path") or "tensorboard").absolute()
        path.mkdir(parents=True, exist_ok=True)
        if info and self._is_chief and not self._files:
            places = [glob.escape(str(path))]
            media = MediaWriter(self._backend, info.get("media_path"))
            self._files = MetricFiles(places, "tensorboard", old_files(places, "tensorboard"), print, media=media)
            if self.mode is TensorboardMode.AUTO:
                atexit.register(self._finish, os.getpid())
                threading.Thread(target=self._watch, daemon=True).start()
        return path

    def collect(self, may_grow: bool = True) -> None:
        with self._lock:
            for reading in self._files.read(is_final=True, may_grow=may_grow) if self._files else []:
                if reading.numbers:
                    self._backend.report("tensorboard", reading.step or 0, reading.values)

    def _finish(self, owner: int) -> None:
        # A forked child that exits would report the same again.
        if self._files and os.getpid() == owner:
            self.collect(may_grow=False)
            self._files.wait_for_media()

    def _watch(self) -> None:
        while True:
            time.sleep(_LOOK_SECONDS)
            self.collect()
