"""Imports an objective, calls it once, and makes the trial's result of how it ends."""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import math
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from thresher._backend import Backend, SupervisorBackend
from thresher._optuna.progress import Progress
from thresher._optuna.suggestions import Suggestions
from thresher._optuna.trial import Trial
from thresher._values import to_float, to_plain


class _OwnSearch(BaseException):
    """Not an Exception, which the script might catch."""


def import_without_search(module_name: str) -> ModuleType:
    """A script without `if __name__ == "__main__"` would run its whole study in each trial."""
    # A folder of that name passes for a package.
    if not getattr(importlib.util.find_spec("optuna"), "origin", None):
        importlib.import_module("thresher._optuna.stand_in").install()
    study = importlib.import_module("optuna").Study

    def stop(*arguments: Any, **options: Any) -> None:
        raise _OwnSearch(sys.modules[module_name])

    optimize, study.optimize = study.optimize, stop
    try:
        importlib.import_module(module_name)
    except _OwnSearch as reached:
        # Python forgets a module whose import has not come to its end.
        sys.modules[module_name] = reached.args[0]
    finally:
        study.optimize = optimize
    return sys.modules[module_name]


def _scores(result: Any, backend: Backend) -> list[float]:
    plain = to_plain(result)
    values = list(plain) if isinstance(plain, (list, tuple)) and plain else [plain]
    try:
        scores = [to_float(value, "A result") for value in values]
    except TypeError:
        backend.request(
            "alert", text=f"The objective has returned {result!r:.80}, which is no number, and counts as NaN."
        )
        return [math.nan]
    if len(scores) > 1:
        backend.request("alert", text=f"The objective returns {len(scores)} values. Only the first is searched on.")
    return scores


def _end_pruned(backend: Backend, progress: Progress) -> None:
    """For the script's own rule. As in Optuna, such a trial is never the best."""
    if progress.values:
        backend.request("log", text="[thresher] The objective has pruned itself, so its result is NaN.")
        progress.finish(math.nan, {})
    else:
        backend.request("log", text="[thresher] The objective has pruned itself before any report.")
        backend.request("invalid_hp")


def run_objective(objective: Callable[[Trial], Any], info: dict[str, Any]) -> int:
    # Until its first report, it could not be asked to stop.
    backend = SupervisorBackend(os.environ["THRESHER_SOCKET"], attaches=False)
    suggestions, progress = Suggestions(backend, info), Progress(backend, info)
    try:
        try:
            result = objective(Trial(backend, info, suggestions, progress))
        finally:
            # The objective's own error is the one to show.
            with contextlib.suppress(OSError):
                suggestions.tell()
    except sys.modules["optuna"].TrialPruned:
        if not progress.was_told_to_stop:
            _end_pruned(backend, progress)
    else:
        scores = _scores(result, backend)
        progress.finish(scores[0], {f"objective_{place}": one for place, one in enumerate(scores) if len(scores) > 1})
    if progress.was_told_to_stop:
        backend.request("acknowledge")
    return 0
