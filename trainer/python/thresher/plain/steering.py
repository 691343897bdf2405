"""Speaks for a plain script: it reports, asks the searcher, and says when the script must end."""

from __future__ import annotations

import copy
import dataclasses
import math
import time
from typing import Any

from thresher._backend import Backend
from thresher._ring import PROGRESS_GROUP
from thresher.plain.curves import Curves, Report
from thresher.plain.noise import NoiseWatch
from thresher.plain.open_files import SaveWatch
from thresher.plain.saves import Saves
from thresher.plain.timeline import Moment, Result, Timeline

# A script that saves only its best may never save again.
_MOST_RESULTS_WHILE_LEAVING = 3


class Steering:
    def __init__(
        self, backend: Backend, info: dict[str, Any], curves: Curves, timeline: Timeline, saves: Saves
    ) -> None:
        self._backend = backend
        self._info = info
        self._curves = curves
        self._saves = saves
        self._can_resume = bool(info["config"].get("resume_args"))
        # Under the other searchers a length is often a mere formality, and the script decides.
        is_asha = info["config"]["searcher"]["name"] in ("async_halving", "adaptive_asha")
        self._last_rung = info["full_length"] if is_asha else 0
        self._has_operations = bool(self._can_resume and self._last_rung and not info["time_metric"])
        self._target = self._next_target()
        self._timeline = timeline
        self._objective = info["config"]["searcher"]["metric"]
        self._sign = 1 if info["config"]["searcher"]["smaller_is_better"] else -1
        self._best = math.inf
        self._noise = NoiseWatch(self._objective)
        self._latest: Report | None = None
        # The result that ends the trial waits for the script's end, or the searcher would cut its last save short.
        self._final: Report | None = None
        # One that cannot resume is ended by the verdict itself, so its result waits for the save that follows it.
        self._held: Report | None = None
        self._watch = SaveWatch()
        self._is_cut = self._has_operations and not self._target
        self._lengths_while_leaving: set[object] | None = None
        self.has_overrun = False
        # What the script saves from then on is of training that the searcher does not know.
        self.overran_at = math.inf

    def report(self, report: Report) -> None:
        if report.length is None:
            if report.group == "training":
                self._timeline.add_progress(
                    Moment(report.time, report.step if report.has_own_step else None, report.epoch)
                )
            self._record(report)
            return
        self._watch.note_result(report.time or time.time())
        self._release()
        full_length = self._info["full_length"]
        if self._is_cut or (
            self._final and report.length > max(self._final.length or 0, full_length + self._curves.leeway)
        ):
            self.has_overrun, self.overran_at = True, (report.time or time.time()) - 0.1
            if not self._is_cut:
                self._say(f"The script goes on past the config's length of {full_length}, and is ended.")
            return
        self._latest = report
        self._note_result(report)
        if self._lengths_while_leaving is not None:
            self._lengths_while_leaving.add(report.length)
        if full_length:
            self._record(Report(PROGRESS_GROUP, 0, {"progress": report.length / full_length}))
        if not self._last_rung or report.length < self._last_rung:
            self._held = report
            if self._can_resume or not self._last_rung:
                self._release()
            return
        if self._final:
            self._record(self._final)
        self._final = report

    def must_end(self) -> bool:
        """To be asked often."""
        if self._can_resume or self._last_rung:
            self._watch.tend()
        if self._held and self._watch.is_quiet():
            self._release()
        return self._is_to_end() and self._watch.is_quiet()

    def finish(self, was_ended: bool, has_succeeded: bool) -> None:
        self._release()
        last = self._latest
        if self._last_rung and not self._final and has_succeeded and last and last.final_length > (last.length or 0):
            self._final = dataclasses.replace(last, length=last.final_length)
        if self._final and (was_ended or has_succeeded):
            # From now on, the supervisor waits for our exit.
            self._backend.request("should_preempt")
            self._submit(self._final)
        elif self._final:
            self._record(self._final)
        elif was_ended:
            self._backend.request("acknowledge")

    def _release(self) -> None:
        if held := self._held:
            self._held = None
            self._submit(held)

    def _is_to_end(self) -> bool:
        if self.has_overrun or not self._can_resume or self._final:
            return self.has_overrun
        if not self._is_cut and not self._backend.should_preempt():
            self._lengths_while_leaving = None
            return False
        # Before its first result, it has done nothing that the searcher knows of.
        if not self._timeline.results or self._saves.is_up_to_date:
            return True
        if self._lengths_while_leaving is None:
            self._lengths_while_leaving = set()
            self._say("The script is ended once it has saved.")
        return self._saves.can_fall_back and len(self._lengths_while_leaving) >= _MOST_RESULTS_WHILE_LEAVING

    def _note_result(self, report: Report) -> None:
        value = report.values[self._objective]
        is_best = self._sign * value <= self._best
        self._best = self._sign * value if is_best else self._best
        state = copy.deepcopy(self._curves.state)
        self._timeline.add_result(Result(report.time, report.step, report.has_own_step, is_best, state, report.epoch))
        if self._noise.add(value, report.has_own_step, self._curves.is_within_epoch):
            self._backend.request("noisy_objective")

    def _say(self, text: str) -> None:
        self._backend.request("log", text=f"[thresher] {text}")

    def _record(self, report: Report) -> None:
        self._backend.request("metrics", group=report.group, step=report.step, metrics=report.values)

    def _submit(self, report: Report) -> None:
        """Records it, and has the searcher judge it."""
        if self._info["time_metric"]:
            report.values[self._info["time_metric"]] = report.length or 0
        self._record(report)
        while self._target and (report.length or 0) >= self._target:
            value = report.values[self._objective]
            self._backend.request("complete_operation", length=self._target, value=value)
            self._target = self._next_target()
            # One that was asked to leave goes on until it has saved.
            self._is_cut = not self._target and not self._backend.should_preempt()

    def _next_target(self) -> int:
        return int(self._backend.request("next_operation")["length"]) if self._has_operations else 0
