"""Listens to MLflow's client, through which its functions and the loggers of other libraries all go."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Any

from thresher._values import to_float
from thresher.trackers.channel import Channel
from thresher.trackers.feed import ARTIFACTS, COUNT, STEP
from thresher.trackers.kept_files import keep
from thresher.trackers.recorder import Recorder
from thresher.trackers.wrapping import listen, wrap


class _Run:
    """Its methods have the names and arguments of the client's."""

    def __init__(self, recorder: Recorder, run_id: str) -> None:
        self.recorder = recorder
        self._channel = Channel(recorder, "mlflow", run_id)
        self._first_row = recorder.first_row
        # By name: the next step of one that is logged without any. None once it has had a step.
        self._counts: dict[str, int | None] = {}

    def log_metric(self, key: str, value: Any, timestamp: Any = None, step: Any = None, *_: Any, **__: Any) -> None:
        self._write([(key, value, step)])

    def log_param(self, key: str, value: Any, *_: Any, **__: Any) -> None:
        self.recorder.add_options({key: value})

    def log_batch(self, metrics: Any = (), params: Any = (), *_: Any, **__: Any) -> None:
        # MLflow logs a run's metrics again for each of its models.
        own = (one for one in metrics if not (getattr(one, "model_id", None) and getattr(one, "run_id", None)))
        self._write((one.key, one.value, one.step) for one in own)
        if params:
            self.recorder.add_options({one.key: one.value for one in params})

    def log_artifact(self, local_path: Any, artifact_path: Any = None) -> None:
        name = os.path.basename(os.path.abspath(local_path))
        keep(self.recorder.info, os.fspath(local_path), ARTIFACTS, f"{artifact_path or ''}/{name}")

    def log_artifacts(self, local_dir: Any, artifact_path: Any = None) -> None:
        keep(self.recorder.info, os.fspath(local_dir), ARTIFACTS, str(artifact_path or ""))

    def log_image(
        self, image: Any, artifact_file: Any = None, key: Any = None, step: Any = None, *_: Any, **__: Any
    ) -> None:
        if name := self._channel.name_of_media(key or artifact_file):
            self.recorder.media.image(name, step or 0, image.to_pil() if hasattr(image, "to_pil") else image)

    def log_figure(self, figure: Any, artifact_file: str, **_: Any) -> None:
        if hasattr(figure, "savefig"):
            self.log_image(figure, artifact_file)

    def log_text(self, text: str, artifact_file: str) -> None:
        if name := self._channel.name_of_media(artifact_file):
            self.recorder.media.text(name, 0, text)

    def _write(self, metrics: Iterable[tuple[str, Any, Any]]) -> None:
        """MLflow gives the step 0 to all values that have none. Here they are counted, so that they make a curve."""
        rows: list[tuple[int, str, dict[str, float]]] = []
        for name, value, given in metrics:
            count = None if given else self._counts.get(name, self._first_row)
            self._counts[name] = None if count is None else count + 1
            step, axis = (
                (int(given or 0), STEP) if count is None else (count, COUNT if count > self._first_row else STEP)
            )
            if not rows or rows[-1][:2] != (step, axis) or name in rows[-1][2]:
                rows.append((step, axis, {}))
            rows[-1][2][name] = float(value) if isinstance(value, str) else to_float(value, name)
        for step, axis, numbers in rows:
            self._channel.write(step, axis, numbers, numbers, max(filter(None, self._counts.values()), default=0))


_runs: dict[tuple[str | None, str], _Run | None] = {}


def _run_of(run_id: str) -> _Run | None:
    key = (os.environ.get("THRESHER_INFO"), run_id)
    if key not in _runs and (recorder := Recorder.current()):
        with recorder.guard():
            _runs[key] = _Run(recorder, run_id)
    run = _runs.setdefault(key, None)
    return run if run and run.recorder.is_open else None


def _listener(method: str) -> Callable[..., None]:
    def tell(client: Any, run_id: str, *arguments: Any, **options: Any) -> None:
        if run := _run_of(run_id):
            with run.recorder.guard(), run.recorder.lock:
                getattr(run, method)(*arguments, **options)

    return tell


def _create_run(original: Any, /, *arguments: Any, **options: Any) -> Any:
    run = original(*arguments, **options)
    _run_of(run.info.run_id)
    return run


def tap_client(client: Any) -> None:
    wrap(client, "create_run", _create_run)
    for method in vars(_Run):
        if method.startswith("log_"):
            listen(client, method, _listener(method))


def tap(mlflow: Any) -> None:
    # mlflow-tracing has the module, and no client.
    if hasattr(mlflow, "tracking"):
        tap_client(mlflow.tracking.MlflowClient)
