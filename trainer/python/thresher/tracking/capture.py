"""Leads this process's output through a tracker, and back."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
from collections.abc import Iterator
from typing import Any


def _python_stream(stream: int) -> Any:
    return sys.stdout if stream == 1 else sys.stderr


def _flush() -> None:
    for file in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(AttributeError, OSError, ValueError):
            file.flush()  # type: ignore[union-attr]


@contextlib.contextmanager
def replaced(owner: object, name: str, function: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, function)
    yield
    # Something else may have wrapped ours in turn.
    if getattr(owner, name) is function:
        setattr(owner, name, original)


def goes_to_descriptor(stream: int) -> bool:
    """Not so in a notebook, whose kernel sends what is printed to the cell."""
    try:
        return bool(_python_stream(stream).fileno() == stream)
    except (AttributeError, OSError, ValueError):
        return False


class Capture:
    def __init__(self, inlets: dict[int, int], streams: dict[int, bool]) -> None:
        self._undo = contextlib.ExitStack()
        self._inlets = {stream: inlet for stream, inlet in inlets.items() if not streams[stream]}
        self._writers: dict[int, object] = {}
        self._writing = threading.local()
        _flush()
        for stream, inlet in inlets.items():
            if streams[stream]:
                original = os.dup(stream)
                self._undo.callback(os.close, original)
                self._undo.callback(os.dup2, original, stream)
                os.dup2(inlet, stream)
        self._copy_all_writes()
        # After each cell, IPython puts back the `write` that the streams had before it.
        if shell := getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)():
            shell.events.register("pre_run_cell", self._copy_all_writes)
            self._undo.callback(shell.events.unregister, "pre_run_cell", self._copy_all_writes)

    def end(self) -> None:
        _flush()
        self._inlets = {}
        self._undo.close()

    def _copy_all_writes(self, cell: object = None) -> None:
        for stream in self._inlets:
            # Some streams take no attributes.
            with contextlib.suppress(AttributeError):
                if _python_stream(stream).write is not self._writers.get(stream):
                    self._copy_writes(stream)

    def _copy_writes(self, stream: int) -> None:
        """The stream itself stays, since loggers and progress bars hold on to it."""
        file = _python_stream(stream)
        write = file.write

        def write_both(text: str) -> Any:
            # An earlier one of ours may lie further in.
            if getattr(self._writing, "is_busy", False):
                return write(text)
            self._writing.is_busy = True
            try:
                count = write(text)
            finally:
                self._writing.is_busy = False
            with contextlib.suppress(OSError, KeyError, AttributeError):
                data = text.encode(errors="replace")
                while data:
                    data = data[os.write(self._inlets[stream], data) :]
            return count

        self._writers[stream] = write_both
        self._undo.enter_context(replaced(file, "write", write_both))
