"""Experiments and their results, for notebooks and scripts. It drives the `thresher` command."""

from __future__ import annotations

import importlib
import json
import mmap
import os
import shutil
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Dict, List, NamedTuple

from thresher.plain.command import flatten

Record = Dict[str, Any]
_NOT_FINITE = ("NaN", "Infinity", "-Infinity")


class ThresherError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Records(List[Record]):
    def to_dataframe(self) -> Any:
        """Needs pandas. Nested maps become columns such as `hparams.lr`."""
        return importlib.import_module("pandas").DataFrame([flatten(record) for record in self])


class Curve(NamedTuple):
    """NumPy and Matplotlib take these as they are. Times are milliseconds since 1970."""

    steps: memoryview[int]
    times: memoryview[int]
    values: memoryview[float]


def _with_numbers(record: Record) -> Record:
    for key in ("value", "metric", "last_metric", "best_metric", "last", "at_best"):
        if isinstance(record.get(key), str) and record[key] in _NOT_FINITE:
            record[key] = float(record[key])
    return record


class Client:
    def __init__(self, workspace: str | os.PathLike[str] | None = None, program: str | None = None) -> None:
        found = program or shutil.which("thresher")
        if not found:
            raise ThresherError("client.no_program", "`thresher` is not on the PATH: pass its path as `program`")
        self._command = [found, *(["--workspace", os.fspath(workspace)] if workspace else [])]

    def call(self, *arguments: object) -> Any:
        """Any command that has JSON, as in `call("experiment", "pause", 3)`."""
        command = [*self._command, "--json", *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
        if not result.stdout:
            raise ThresherError("client.no_answer", result.stderr.decode(errors="replace"))
        answer = json.loads(result.stdout, object_hook=_with_numbers)
        if isinstance(answer, dict) and "error" in answer:
            raise ThresherError(answer["error"]["code"], answer["error"]["message"])
        if arguments[:2] == ("trial", "metrics"):
            _pass_on_warnings(result.stderr)
        return answer

    def submit(
        self,
        config: str | os.PathLike[str] | Mapping[str, Any],
        folder: str | os.PathLike[str] | None = None,
        overrides: Mapping[str, Any] | None = None,
    ) -> int:
        """Gives the experiment's id at once. The code of a config that is not a file is the current folder."""
        settings = [f"--set={key}={json.dumps(value)}" for key, value in (overrides or {}).items()]
        with tempfile.TemporaryDirectory() as scratch:
            if isinstance(config, Mapping):
                Path(scratch, "config.yaml").write_text(json.dumps(config, ensure_ascii=False), encoding="utf-8")
                config, folder = Path(scratch, "config.yaml"), folder or "."
            places = [os.path.abspath(place) for place in (config, folder) if place]
            return int(self.call("experiment", "create", *settings, *places)["id"])

    def wait(self, experiment: int) -> Record:
        """Until it has ended, in whichever `state`, or has paused itself."""
        return dict(self.call("experiment", "wait", experiment))

    def experiment(self, experiment: int) -> Record:
        return dict(self.call("experiment", "show", experiment))

    def experiments(self) -> Records:
        return Records(self.call("experiment", "list"))

    def trials(self, experiment: int, *others: int) -> Records:
        """Each has a `summary`, with the `last`, `min`, `max` and `at_best` of every metric."""
        return Records(trial for one in (experiment, *others) for trial in self.call("trial", "list", one))

    def annotate_trial(
        self,
        trial: int,
        name: str | None = None,
        notes: str | None = None,
        starred: bool | None = None,
        hidden: bool | None = None,
        tags: Iterable[str] = (),
        removed_tags: Iterable[str] = (),
    ) -> Record:
        """Changes what is given. `tags` are added to those that it has."""
        words: list[str] = []
        for option, text in (("--name", name), ("--notes", notes)):
            words += [] if text is None else [f"{option}={text}"] if text else [option, ""]
        for flag, is_set in (("star", starred), ("hide", hidden)):
            words += [] if is_set is None else [f"--{flag}" if is_set else f"--un{flag}"]
        for option, names in (("--tag", tags), ("--untag", removed_tags)):
            words += [f"{option}={tag}" for tag in ([names] if isinstance(names, str) else names) if tag]
        return dict(self.call("trial", "annotate", trial, *words)[0])

    def metrics(self, *trials: int) -> Records:
        """Every point, as `trial`, `group`, `name`, `step`, `time` and `value`."""
        return Records({"trial": trial, **point} for trial in trials for point in self.call("trial", "metrics", trial))

    def curve(self, trial: int, name: str, group: str = "training") -> Curve:
        """Every point of one metric, and far quicker than `metrics`."""
        words = ["trial", "metrics", str(trial), f"--group={group}", f"--name={name}"]
        # A file, since a pipe would hand it over in thousands of pieces.
        with tempfile.TemporaryFile() as file:
            result = subprocess.run([*self._command, *words, "--raw"], stdout=file, stderr=subprocess.PIPE)
            if result.returncode != 0:
                raise ThresherError("client.no_curve", result.stderr.decode(errors="replace").strip())
            _pass_on_warnings(result.stderr)
            points = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY) if file.tell() else b"")
        return Curve(points.cast("q")[0::3], points.cast("q")[1::3], points.cast("d")[2::3])

    def best_checkpoint(self, experiment: int) -> Record | None:
        best: list[Record] = self.call("checkpoint", "list", experiment, "--best")
        return best[0] if best else None

    def download(self, checkpoint: Record | str, folder: str | os.PathLike[str]) -> Path:
        return Path(self.call("checkpoint", "download", "-o", os.path.abspath(folder), _uuid(checkpoint))["path"])

    def outputs(self, trial: int) -> Records:
        """The files that it has written, as `path` and `size`."""
        return Records(self.call("trial", "outputs", trial))

    def download_outputs(self, trial: int, folder: str | os.PathLike[str], *paths: str) -> Path:
        """All of them, or only those files and folders."""
        self.call("trial", "outputs", "-o", os.path.abspath(folder), "--", trial, *paths)
        return Path(folder).absolute()

    def delete_outputs(self, trial: int) -> None:
        self.call("trial", "outputs", trial, "--delete")

    def media(self, trial: int, *names: str) -> Records:
        """Its images, audio, video, histograms, tables and texts, as `name`, `step`, `kind`, `caption` and `size`."""
        return Records(self.call("trial", "media", "--", trial, *names))

    def download_media(self, trial: int, folder: str | os.PathLike[str], *names: str) -> Records:
        """All of them, or only those of these names. Each record's `path` is that of its file."""
        listed = self.call("trial", "media", "-o", os.path.abspath(folder), "--", trial, *names)
        return Records({**one, "path": os.path.join(os.path.abspath(folder), one["path"])} for one in listed)

    def register(self, model: str, checkpoint: Record | str) -> Record:
        return dict(self.call("model", "register", "--", model, _uuid(checkpoint)))

    def models(self) -> Records:
        return Records(self.call("model", "list"))

    def download_model(self, model: str, folder: str | os.PathLike[str], version: int | None = None) -> Path:
        self.call("model", "download", "-o", os.path.abspath(folder), "--", model, *([version] if version else []))
        return Path(folder).absolute()


def _pass_on_warnings(errors: bytes) -> None:
    """The command names there the points that damage has cost."""
    for line in errors.decode(errors="replace").splitlines():
        if line.startswith("Warning: "):
            warnings.warn(line.partition(" ")[2], stacklevel=3)


def _uuid(checkpoint: Record | str) -> str:
    return checkpoint if isinstance(checkpoint, str) else str(checkpoint["uuid"])
