"""Watches a plain script until it ends: its output, its files of metrics, and its saves."""

from __future__ import annotations

import contextlib
import glob
import json
import os
import re
import signal
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from thresher._backend import SupervisorBackend
from thresher._media import MediaWriter
from thresher.plain.command import flatten
from thresher.plain.meaning.curves import Curves
from thresher.plain.reading import Reading, simplified
from thresher.plain.reporter import Reporter
from thresher.plain.saves import Saves
from thresher.plain.sources.lines import line_readers
from thresher.plain.sources.metric_files import MetricFiles
from thresher.plain.sources.old_files import OldFile, old_files
from thresher.plain.steering import Steering
from thresher.plain.streams import Script
from thresher.plain.timeline import Timeline
from thresher.plain.trackers import Trackers
from thresher.trackers.feed import yields_to_core_api

if TYPE_CHECKING:
    from thresher.plain.start import Start

_LOOK_SECONDS = 0.05
# A steady flow of lines is read in larger lots, which costs far less.
_GATHER_SECONDS = 0.25
_GRACE_SECONDS = 5


def _patterns(metrics: dict[str, Any]) -> list[re.Pattern[str]]:
    given = metrics.get("pattern") or []
    try:
        return [re.compile(text) for text in ([given] if isinstance(given, str) else given)]
    except re.error as error:
        raise SystemExit(f"metrics.pattern is not a regular expression of Python's: {error}") from None


class _GivenValues:
    """The hyperparameters, and the options that the script's parser has been seen to parse, by simplified name."""

    def __init__(self, info: dict[str, Any]) -> None:
        self._file = Path(info["scratch_path"], "options.json")
        self._modified = 0
        self.values: dict[str, object] = {}
        self._add(info["hparams"])

    def refresh(self) -> None:
        with contextlib.suppress(OSError, ValueError):
            if (modified := self._file.stat().st_mtime_ns) != self._modified:
                self._add(json.loads(self._file.read_bytes()))
                self._modified = modified

    def _add(self, values: dict[str, Any]) -> None:
        for name, value in flatten(values).items():
            self.values[simplified(name)] = self.values[simplified(name.rpartition(".")[2])] = value


class PlainRun:
    """Unless the script `has_begun`, this puts back what it is to resume from."""

    def __init__(self, start: Start, has_begun: bool) -> None:
        self._start = start
        info = start.info
        config = self._config = info["config"]
        patterns = _patterns(start.metrics)
        # Only a script that can resume may be taken for one that can be asked to leave.
        self._backend = SupervisorBackend(os.environ["THRESHER_SOCKET"], attaches=bool(config.get("resume_args")))
        self._timeline = Timeline(start.began)
        self._saves = Saves(self._backend, info, self._timeline, start.saves_pattern)
        if checkpoint := None if has_begun else self._saves.begin():
            start.extras["checkpoint"] = str(checkpoint)
        self._given = _GivenValues(info)
        self._curves = Curves(info, self._given.values, self._saves.reader_state)
        steered = info if start.is_chief else {**info, "full_length": 0}
        self._trackers = Trackers(self._backend, info, self._curves)
        self._saves.state_at = self._trackers.state_at
        reporter = Reporter(self._backend, self._curves, self._trackers, bool(info.get("is_test")))
        self._steering = Steering(self._backend, steered, self._curves, reporter, self._timeline, self._saves)
        self._is_silenced = start.source == "none" or not start.is_chief
        self._files: MetricFiles | None = None
        texts = (value for value in flatten(info["hparams"]).values() if isinstance(value, str))
        ignored = frozenset(word for text in texts for word in re.findall(r"[\w@-]+", text.lower()))
        reads_output = start.source == "output" or (
            start.source == "auto" and (patterns or not start.metrics.get("path"))
        )
        objective = self._curves.objective.base_name
        self._readers = line_readers(objective, patterns, ignored) if reads_output else {}

    def follow(self, script: Script) -> int:
        """Gives the run's exit status."""
        start, steering = self._start, self._steering
        self._files = self._metric_files(start.places, start.source, start.old_files)
        was_ended = self._watch(script)
        has_succeeded = script.status == 0
        is_whole = has_succeeded and not was_ended and not start.was_signalled
        start.command.arrival.check_after_exit(is_whole)
        self._take_logged()
        # A script that was cut off may have written half a number.
        if has_succeeded and not was_ended:
            self._take(self._printed([(stream, b"", time.time()) for stream in self._readers]))
        self._take(self._files.read(is_final=True, is_whole=is_whole))
        self._report(is_final=True, is_whole=is_whole)
        # One that has overrun may finish by itself while a save is waited for.
        was_ended = was_ended or (steering.has_overrun and has_succeeded)
        if start.is_chief:
            self._store_last_saves(has_succeeded, was_ended or start.was_signalled)
        steering.finish(was_ended, has_succeeded, is_whole)
        return 0 if was_ended else 1 if script.status is None else script.status

    def _metric_files(self, places: list[str], source: str, old: dict[str, OldFile]) -> MetricFiles:
        start = self._start
        return MetricFiles(
            places,
            source,
            old,
            lambda text: print(text, file=sys.stderr),
            objective=self._curves.objective.base_name,
            is_named=bool(start.metrics.get("path")),
            is_resumed="checkpoint" in start.extras,
            media=MediaWriter(self._backend, start.info.get("media_path")),
        )

    def _take_logged(self) -> None:
        start, trackers = self._start, self._trackers
        was_syncing = trackers.syncs_tensorboard
        self._take(trackers.read())
        if trackers.syncs_tensorboard and not was_syncing and start.source == "logged":
            # W&B takes the scalars of event files for logged ones.
            places = [glob.escape(folder) for folder in (".", start.info["output_dir"])]
            found = old_files(places, "tensorboard").items()
            old = {path: file for path, file in found if file.modified < (start.began - 0.01) * 1e9}
            self._files = self._metric_files(places, "tensorboard", old)

    def _store_last_saves(self, has_succeeded: bool, was_ended: bool) -> None:
        self._timeline.was_cut_short = was_ended
        # What a script has written since its last result may be half a file, and stays among the outputs.
        last = self._timeline.result_before(time.time())
        is_whole = has_succeeded or self._steering.has_overrun
        self._saves.tend(is_final=True, until=self._steering.overran_at if is_whole else last.time if last else 0)
        self._saves.finish()
        if (has_succeeded or was_ended) and not self._has_own_reports():
            self._saves.keep_output_dir()

    def _watch(self, script: Script) -> bool:
        """Until the script has ended. True if that was our doing."""
        kill_at = None
        pieces: list[tuple[int, bytes, float]] = []
        while not script.has_ended:
            pieces += (new := script.take(_LOOK_SECONDS))
            is_steady = 2 < len(new) <= len(pieces) < 100 and time.time() - pieces[0][2] < _GATHER_SECONDS
            if is_steady and not (script.has_ended or kill_at or self._saves.finds_new()):
                continue
            if not kill_at:
                self._take(self._printed(pieces))
            pieces = []
            if not kill_at and script.status is None and not self._start.was_signalled:
                self._tend()
                if self._steering.must_end():
                    kill_at = time.monotonic() + _GRACE_SECONDS
                    # Its group is ours, and holds whatever a shell has started.
                    os.killpg(0, signal.SIGTERM)
            elif kill_at and time.monotonic() > kill_at:
                with contextlib.suppress(OSError):
                    script.kill()
        return kill_at is not None

    def _tend(self) -> None:
        if not self._is_silenced:
            self._take_logged()
            assert self._files
            self._take(self._files.read(is_urgent=self._curves.is_about_to_choose(time.time())))
            self._report()
        if self._start.is_chief:
            # Saves are told apart by the results between them, so none is stored while the first are held back.
            self._saves.tend(until=0 if self._curves.objective.is_settling(time.time()) else self._steering.overran_at)

    def _printed(self, pieces: list[tuple[int, bytes, float]]) -> list[Reading]:
        readings = []
        for stream, data, moment in pieces if self._readers and not self._is_silenced else []:
            for reading in self._readers[stream].add(data):
                reading.time, reading.source = moment, stream
                readings.append(reading)
        return [reading for reading in readings if not self._trackers.is_own_line(reading)]

    def _take(self, readings: list[Reading]) -> None:
        if readings and not self._is_silenced:
            if not self._curves.has_trained:
                self._given.refresh()
            self._curves.take(readings)

    def _report(self, is_final: bool = False, is_whole: bool = False) -> None:
        reports = [] if self._is_silenced else self._trackers.reports(time.time(), is_final, is_whole)
        if reports and self._has_own_reports():
            self._is_silenced = True
        if not self._is_silenced:
            if any(report.length is not None for report in reports):
                self._start.command.arrival.check()
            self._steering.take(reports, is_final)

    def _has_own_reports(self) -> bool:
        """A script that takes its arguments from us may still use the Core API."""
        return yields_to_core_api(self._config) and bool(self._backend.request("status")["has_worker"])
