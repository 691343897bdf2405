"""The entrypoint of a trial whose config has placeholders, `args_style`, `metrics` or `checkpoint_pattern`."""

from __future__ import annotations

import contextlib
import dataclasses
import glob
import os
import re
import signal
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from thresher._backend import SupervisorBackend
from thresher._info import read_info
from thresher.plain.command import Command, fill, flatten
from thresher.plain.curves import Curves
from thresher.plain.lines import LineReader
from thresher.plain.metric_files import MetricFiles
from thresher.plain.reading import Reading
from thresher.plain.saves import Saves
from thresher.plain.steering import Steering
from thresher.plain.streams import Streams
from thresher.plain.timeline import Timeline

_LOOK_SECONDS = 0.05
_GRACE_SECONDS = 5


def _patterns(metrics: dict[str, Any]) -> list[re.Pattern[str]]:
    given = metrics.get("pattern") or []
    try:
        return [re.compile(text) for text in ([given] if isinstance(given, str) else given)]
    except re.error as error:
        raise SystemExit(f"metrics.pattern is not a regular expression of Python's: {error}") from None


class PlainRun:
    def __init__(self, info: dict[str, Any]) -> None:
        config = self._config = info["config"]
        self._info = info
        self._is_chief = info["container_rank"] == 0
        self._metrics = config.get("metrics") or {}
        self._source = self._metrics.get("source") or "auto"
        # Only a script that can resume may be taken for one that can be asked to leave.
        self._backend = SupervisorBackend(os.environ["THRESHER_SOCKET"], attaches=bool(config.get("resume_args")))
        self._scratch = Path(info["scratch_path"])
        self._output = Path(info["output_dir"])
        self._output.mkdir(exist_ok=True)
        self._extras = {
            "seed": info["trial_seed"],
            "slots": len(info["slot_ids"]),
            "output_dir": str(self._output),
            "trial_id": info["trial_id"],
            "length": info["full_length"],
        }
        self._curves = Curves(config["searcher"]["metric"], info["unit"], info["time_metric"], flatten(info["hparams"]))
        pattern = config.get("checkpoint_pattern")
        self._timeline = Timeline(time.time())
        self._saves = Saves(
            self._backend, info, self._timeline, self._curves, self._as_glob(pattern) if pattern else None
        )
        self._is_silenced = self._source == "none" or not self._is_chief
        self._was_signalled = False

    def run(self) -> int:
        if start := self._saves.begin():
            self._extras["checkpoint"] = str(start)
        command = Command(self._config, self._info["hparams"], self._extras, self._scratch)
        command.fail_with_pipes(self._info["pipe_launcher"])
        if any((self._config.get("mpi") or {}).values()):
            command.words[:0] = [sys.executable, "-m", "thresher.launch.mpi", "--"]
        patterns = _patterns(self._metrics)
        files = self._metric_files()
        steering = self._steering()
        try:
            pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            script = subprocess.Popen(command.words, env={**os.environ, **command.variables}, **pipes)
        except (OSError, ValueError) as error:
            print(f"Cannot run {command.words[0]}: {error}", file=sys.stderr)
            return 127
        # The supervisor signals the script too, whose last words are still to be read.
        signal.signal(signal.SIGTERM, lambda *_: setattr(self, "_was_signalled", True))
        was_ended = self._follow(script, patterns, files, steering)
        status = script.wait()
        self._take(files.read(is_final=True) if files else [], steering)
        if self._is_chief:
            self._store_last_saves(steering, status == 0, was_ended or self._was_signalled)
        steering.finish(was_ended, status == 0)
        return 0 if was_ended else 128 - status if status < 0 else status

    def _store_last_saves(self, steering: Steering, has_succeeded: bool, was_ended: bool) -> None:
        self._timeline.was_cut_short = was_ended
        # What a script has written since its last result may be half a file, and stays among the outputs.
        last = self._timeline.result_before(time.time())
        is_whole = has_succeeded or steering.has_overrun
        self._saves.tend(is_final=True, until=steering.overran_at if is_whole else last.time if last else 0)
        self._saves.finish()
        if (has_succeeded or was_ended) and not self._has_own_reports():
            self._saves.keep_output_dir()

    def _as_glob(self, text: str) -> str:
        values = {**self._extras, **flatten(self._info["hparams"])}
        literal = {name: glob.escape(value) if isinstance(value, str) else value for name, value in values.items()}
        return os.path.expanduser(fill(text, literal))

    def _steering(self) -> Steering:
        info = self._info if self._is_chief else {**self._info, "full_length": 0}
        return Steering(self._backend, info, self._curves, self._timeline, self._saves)

    def _metric_files(self) -> MetricFiles | None:
        named = self._metrics.get("path")
        if self._is_silenced or self._source == "output" or (self._metrics.get("pattern") and not named):
            return None
        places = [self._as_glob(named)] if named else [".", glob.escape(str(self._output))]
        return MetricFiles(places, self._source, bool(named), lambda text: print(text, file=sys.stderr))

    def _follow(
        self,
        script: subprocess.Popen[Any],
        patterns: list[re.Pattern[str]],
        files: MetricFiles | None,
        steering: Steering,
    ) -> bool:
        """Until the script has ended. True if that was our doing."""
        objective = self._config["searcher"]["metric"]
        reads_output = self._source == "output" or (
            self._source == "auto" and (patterns or not self._metrics.get("path"))
        )
        streams = Streams(script)
        readers: dict[int, LineReader] = defaultdict(lambda: LineReader(objective, patterns))
        kill_at = None
        while not streams.has_ended:
            for piece in streams.take(_LOOK_SECONDS):
                if reads_output and not self._is_silenced and not kill_at:
                    readings = [
                        dataclasses.replace(one, time=piece.time) for one in readers[piece.source].add(piece.data)
                    ]
                    self._take([("output", reading) for reading in readings], steering)
            if not kill_at and script.returncode is None and not self._was_signalled:
                self._take(files.read() if files else [], steering)
                if self._is_chief:
                    self._saves.tend(until=steering.overran_at)
                if steering.must_end():
                    kill_at = time.monotonic() + _GRACE_SECONDS
                    # Its group is ours, and holds whatever a shell has started.
                    os.killpg(0, signal.SIGTERM)
            elif kill_at and time.monotonic() > kill_at:
                with contextlib.suppress(OSError):
                    script.kill()
        # One that has overrun may finish by itself while a save is waited for.
        return kill_at is not None or (steering.has_overrun and script.returncode == 0)

    def _take(self, readings: list[tuple[str, Reading]], steering: Steering) -> None:
        if readings and not self._is_silenced and self._has_own_reports():
            self._is_silenced = True
        for source, reading in [] if self._is_silenced else readings:
            for report in self._curves.take(source, reading):
                if not steering.has_overrun:
                    steering.report(report)

    def _has_own_reports(self) -> bool:
        """A script that takes its arguments from us may still use the Core API."""
        is_asked_for = (
            self._config.get("resume_args") or self._source not in ("auto", "none") or self._metrics.get("pattern")
        )
        return not is_asked_for and bool(self._backend.request("status")["has_worker"])


if __name__ == "__main__":
    _info = read_info()
    if _info is None:
        raise SystemExit("thresher.plain runs only as a trial")
    sys.exit(PlainRun(_info).run())
