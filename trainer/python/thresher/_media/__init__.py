"""Hands images, audio, video, histograms, tables and text to the supervisor, as files in the run's media folder."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import stat
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, cast

from thresher._media import documents, pictures, sounds
from thresher._media.limits import check_size
from thresher._values import to_step

if TYPE_CHECKING:
    from thresher._backend import Backend, SupervisorBackend

_LONGEST_CAPTION = 4096


class MediaWriter:
    """Bad content is told in an alert, and never raises. `time` is in ms since 1970.

    It holds no lock and no counter, so threads, signal handlers and forked children may share it.
    """

    def __init__(self, backend: Backend, folder: str | os.PathLike[str] | None) -> None:
        self._backend = backend
        self._folder = folder
        self._told: set[object] = set()

    def image(self, name: str, step: int, data: Any, caption: str = "", time: float | None = None) -> None:
        """A path, a file's bytes, a PIL image, a Matplotlib figure, or HW, HWC or CHW numbers, or a batch of those."""
        self._store("image", name, step, caption, time, lambda: _file_of(data) or pictures.images(data))

    def audio(
        self,
        name: str,
        step: int,
        data: Any,
        sample_rate: float | None = None,
        caption: str = "",
        time: float | None = None,
    ) -> None:
        """A path, a file's bytes, or samples."""
        self._store("audio", name, step, caption, time, lambda: _file_of(data) or [sounds.wav(data, sample_rate)])

    def video(
        self, name: str, step: int, data: Any, fps: float = 4, caption: str = "", time: float | None = None
    ) -> None:
        """A path, a file's bytes, or frames."""
        self._store("video", name, step, caption, time, lambda: _file_of(data) or pictures.videos(data, fps))

    def histogram(
        self,
        name: str,
        step: int,
        values: Any = None,
        *,
        edges: Any = None,
        counts: Any = None,
        bins: int = 64,
        caption: str = "",
        time: float | None = None,
    ) -> None:
        self._store("histogram", name, step, caption, time, lambda: [documents.histogram(values, edges, counts, bins)])

    def table(
        self, name: str, step: int, columns: Any, rows: Any, caption: str = "", time: float | None = None
    ) -> None:
        self._store("table", name, step, caption, time, lambda: [documents.table(columns, rows)])

    def text(self, name: str, step: int, text: Any, caption: str = "", time: float | None = None) -> None:
        self._store("text", name, step, caption, time, lambda: [documents.text(text)])

    def warn(self, text: str) -> None:
        """In the log, and on the experiment."""
        if text not in self._told:
            self._told.add(text)
            self._backend.request("alert", text=text)

    def refuse(self, kind: str, name: str, step: object, reason: str) -> None:
        """Once for a name and a cause, since a loop would repeat its mistake at each step."""
        if (cause := (kind, name, re.sub(r"[\d,]+|/\S+", "", reason))) not in self._told:
            self._told.add(cause)
            self.warn(f'The {kind} "{name[:200]}" of step {step} was not kept: {reason[:500].rstrip(".")}.')

    def _store(
        self, kind: str, name: str, step: int, caption: str, time: float | None, encode: Callable[[], Iterable[Any]]
    ) -> None:
        if not self._folder:
            print(f"{kind} step {step}: {name}", *([f"({caption})"] if caption else []))
            return
        files: list[str] = []
        try:
            fields: dict[str, Any] = {"kind": kind, "name": str(name), "step": to_step(step)}
            if caption:
                fields["caption"] = str(caption)[:_LONGEST_CAPTION]
            if time is not None:
                fields["time"] = int(time)
            for content in encode():
                files.append(os.path.join(self._folder, os.urandom(12).hex()))
                _write(kind, content, files[-1])
        # The objects of other libraries raise what they like.
        except Exception as error:
            for file in files:
                with contextlib.suppress(OSError):
                    os.unlink(file)
            self.refuse(kind, str(name), step, str(error) or type(error).__name__)
            return
        requests = [{"type": "media", "file": os.path.basename(file), **fields} for file in files]
        cast("SupervisorBackend", self._backend).request_all(requests)


def _file_of(data: Any) -> list[Any]:
    """Its path or its bytes, if `data` is a file already."""
    if isinstance(data, (str, os.PathLike)):
        return [os.fsdecode(data)]
    if isinstance(data, (bytes, bytearray)):
        return [data]
    return [data.getvalue()] if hasattr(data, "getbuffer") else []


def _write(kind: str, content: str | bytes, path: str) -> None:
    if not isinstance(content, str):
        check_size(kind, len(content))
        with open(path, "wb") as file:
            file.write(content)
        return
    status = os.stat(content)
    if not stat.S_ISREG(status.st_mode):
        raise ValueError(f"{content} is not a file")
    check_size(kind, status.st_size)
    # Not a link, since the script may write its file again at the next step.
    shutil.copyfile(content, path)
