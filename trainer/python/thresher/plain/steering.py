"""Speaks for a plain script: it reports, asks the searcher, and says when the script must end."""

from __future__ import annotations

import dataclasses
import math
import re
import time
from typing import Any

from thresher._backend import SupervisorBackend
from thresher._ring import PROGRESS_GROUP
from thresher.plain.meaning.curves import Curves, Report
from thresher.plain.noise import NoiseWatch
from thresher.plain.open_files import SaveWatch
from thresher.plain.reporter import Reporter
from thresher.plain.saves import Saves
from thresher.plain.timeline import Moment, Result, Timeline
from thresher.trackers.feed import ITERATION

# A script that saves only its best may never save again.
_MOST_RESULTS_WHILE_LEAVING = 3
# What looks like a save before the first result may be a file that is written all along.
_MOST_SECONDS_WITHOUT_RESULT = 60.0


class Steering:
    def __init__(
        self,
        backend: SupervisorBackend,
        info: dict[str, Any],
        curves: Curves,
        reporter: Reporter,
        timeline: Timeline,
        saves: Saves,
    ) -> None:
        self._backend = backend
        self._reporter = reporter
        self._info = info
        self._is_given_length = bool(re.search(r"\{\{ *length *\}\}", str(info["config"]["entrypoint"])))
        # A sweep does not know its script's length.
        self._may_go_on = self._is_given_length or info["time_metric"] == ITERATION
        self._asked: list[tuple[str | None, int]] | None = None
        self._judged = -1
        self._curves = curves
        self._saves = saves
        self._can_resume = bool(info["config"].get("resume_args"))
        # Under the other searchers a length is often a mere formality, and the script decides.
        is_asha = info["config"]["searcher"]["name"] in ("async_halving", "adaptive_asha")
        self._last_rung = info["full_length"] if is_asha else 0
        self._has_operations = bool(self._can_resume and self._last_rung and not info["time_metric"])
        self._target = self._next_target()
        self._timeline = timeline

        self._sign = 1 if info["config"]["searcher"]["smaller_is_better"] else -1
        self._best = math.inf
        self._noise = NoiseWatch(curves.objective.base_name)
        self._latest: Report | None = None
        # The result that ends the trial waits for the script's end, or the searcher would cut its last save short.
        self._final: Report | None = None
        # One that cannot resume is ended by the verdict itself, so its result waits for the save that follows it.
        self._held: Report | None = None
        self._watch = SaveWatch()
        self._is_cut = self._has_operations and not self._target
        self._lengths_while_leaving: set[object] | None = None
        self._last_welcome = time.monotonic()
        self.has_overrun = False
        # What the script saves from then on is of training that the searcher does not know.
        self.overran_at = math.inf

    def take(self, reports: list[Report], is_final: bool) -> None:
        self._reporter.introduce(reports)
        objective = self._curves.objective
        for report in reports:
            # With a question open, nothing is judged, and the choices' curves are to be whole.
            if objective.choices and (self._last_rung or report.length is None):
                self._reporter.record(report)
            elif not self.has_overrun:
                self._take(report)
        if objective.choices and (is_final or (not objective.awaits_end and (reports or self._asked is None))):
            self._ask(objective.question())
        self._reporter.flush()

    def _ask(self, question: dict[str, Any]) -> None:
        """Under ASHA the trial starts over with the answer, so it need not go on."""
        shown = [(choice.get("name"), len(choice.get("values", ()))) for choice in question["choices"]]
        if self._asked != shown:
            self._asked = shown
            self._reporter.request("question", **question)
        if (self._last_rung or self._info.get("is_test")) and not question.get("only_first"):
            self._held = self._final = None
            self.has_overrun = True

    def _take(self, report: Report) -> None:
        if report.length is None:
            if report.group == "training":
                self._timeline.add_progress(
                    Moment(report.time, report.step if report.has_own_step else None, report.epoch)
                )
            self._reporter.record(report)
            return
        self._watch.note_result(report.time or time.time())
        self._release()
        if self._last_rung and report.length_before and self._latest and not self._final:
            self._reach(dataclasses.replace(self._latest, length=report.length_before, replaces=True))
            self._release()
        full_length = self._info["full_length"]
        is_past = self._final and report.length > max(
            self._final.length or 0, full_length + self._curves.lengths.leeway
        )
        if self._is_cut or (is_past and not self._may_go_on):
            self.has_overrun, self.overran_at = True, (report.time or time.time()) - 0.1
            if not self._is_cut and (doubt := self._curves.lengths.doubt_at_overrun()):
                self._ask(doubt)
            elif not self._is_cut:
                self._say(f"The script goes on past the config's length of {full_length}, and is ended.")
            return
        self._latest = report
        self._note_result(report)
        if self._lengths_while_leaving is not None:
            self._lengths_while_leaving.add(report.length)
        if full_length:
            self._reporter.record(Report(PROGRESS_GROUP, 0, {"progress": report.length / full_length}))
        self._reach(report)

    def _reach(self, report: Report) -> None:
        assert report.length is not None
        if not self._last_rung or report.length < self._last_rung:
            self._held = report
            if self._can_resume or not self._last_rung or report.length <= self._judged:
                self._release()
            return
        if self._final:
            self._reporter.record(self._final)
        self._final = report

    def must_end(self) -> bool:
        """To be asked often."""
        if self._can_resume or self._last_rung:
            self._watch.tend()
        if self._held and self._watch.is_quiet():
            self._release()
        self._reporter.flush()
        return self._is_to_end() and self._watch.is_quiet()

    def finish(self, was_ended: bool, has_succeeded: bool, is_whole: bool) -> None:
        """`is_whole` if the script has ended by itself."""
        last = self._latest
        if self._last_rung and is_whole and last and not self.has_overrun:
            if doubt := self._curves.lengths.doubt_at_end(self._is_given_length):
                self._ask(doubt)
            # It has done all that it meant to, even if it has stopped early. A time_metric says so by itself.
            has_own_time = self._info["config"]["searcher"].get("time_metric") and not self._is_given_length
            reached = last.final_length if has_own_time else self._last_rung
            if not self._final and not self.has_overrun and reached > (last.length or 0):
                self._final = dataclasses.replace(last, length=reached, replaces=last is not self._held)
                self._held = None
        was_ended = was_ended or self.has_overrun
        self._release()
        if self._final and (was_ended or has_succeeded):
            # From now on, the supervisor waits for our exit.
            self._reporter.request("should_preempt")
            self._submit(self._final)
        elif self._final:
            self._reporter.record(self._final)
        elif was_ended:
            self._reporter.request("acknowledge")
        self._reporter.flush()

    def _release(self) -> None:
        if held := self._held:
            self._held = None
            self._submit(held)

    def _is_to_end(self) -> bool:
        if self.has_overrun or not self._can_resume or self._final:
            return self.has_overrun
        if not self._is_cut and not self._backend.should_preempt():
            self._lengths_while_leaving = None
            self._last_welcome = time.monotonic()
            return False
        if not self._curves.objective.name and self._timeline.has_progress:
            return self._saves.has_saved_since(time.time() - (time.monotonic() - self._last_welcome))
        # Before its first result, it has done nothing that the searcher knows of.
        if not self._timeline.results:
            return not self._saves.is_saving or time.monotonic() - self._last_welcome > _MOST_SECONDS_WITHOUT_RESULT
        if self._saves.is_up_to_date:
            return True
        if self._lengths_while_leaving is None:
            self._lengths_while_leaving = set()
            self._say("The script is ended once it has saved.")
        return self._saves.can_fall_back and len(self._lengths_while_leaving) >= _MOST_RESULTS_WHILE_LEAVING

    def _note_result(self, report: Report) -> None:
        value = report.result
        is_best = self._sign * value <= self._best
        self._best = self._sign * value if is_best else self._best
        state, chosen = report.state or {}, self._curves.objective.chosen
        self._timeline.add_result(Result(report.time, report.step, report.has_own_step, is_best, state, report.epoch))
        if self._noise.add(value, report.has_own_step, bool(chosen and chosen.is_within_epoch)):
            self._reporter.request("noisy_objective")

    def _say(self, text: str) -> None:
        self._reporter.request("log", text=f"[thresher] {text}")

    def _submit(self, report: Report) -> None:
        """Records it, and has the searcher judge it."""
        self._judged = report.length or 0
        if self._info["time_metric"]:
            report.values[self._info["time_metric"]] = report.length or 0
        self._reporter.record(report)
        while self._target and (report.length or 0) >= self._target:
            self._reporter.request("complete_operation", length=self._target, value=report.result)
            self._target = self._next_target()
            # One that was asked to leave goes on until it has saved.
            self._is_cut = not self._target and not self._backend.should_preempt()

    def _next_target(self) -> int:
        return int(self._reporter.request("next_operation")["length"]) if self._has_operations else 0
