"""Records what a script logs through wandb or mlflow. An installed one is tapped; a missing one has a stand-in.

Every Python of a trial loads this and `hooks` at its start, under another name, so both import only relatively.
"""

from __future__ import annotations

import sys


def install() -> None:
    """For a process that has got THRESHER_INFO and THRESHER_SOCKET after its start."""
    from .hooks import watch

    watch()


def finish() -> None:
    """Writes what is still held back. Nothing more is recorded in that trial."""
    if recorder := sys.modules.get("thresher.trackers.recorder"):
        recorder.Recorder.close_current()
