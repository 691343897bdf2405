"""The stand-in's `MlflowClient`. It remembers its runs while the process lives; the tap records what is logged."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

from thresher.trackers.feed import ARTIFACTS
from thresher.trackers.mlflow_tap import tap_client
from thresher.trackers.stand_ins.idle import idle, impossible, nothing, tell_of_server


class MlflowException(Exception):
    pass


@dataclass
class Metric:
    key: str
    value: Any
    timestamp: int = 0
    step: int = 0


@dataclass
class Param:
    key: str
    value: Any


_runs: dict[str, SimpleNamespace] = {}


def _experiment(name: str) -> SimpleNamespace:
    return SimpleNamespace(experiment_id="0", name=name, lifecycle_stage="active", artifact_location="", tags={})


def note_address(uri: Any) -> None:
    if str(uri).startswith(("http", "databricks")):
        tell_of_server("mlflow")


class MlflowClient:
    def __init__(self, tracking_uri: str | None = None, *_: Any, **__: Any) -> None:
        self.tracking_uri = tracking_uri
        note_address(tracking_uri)

    def create_experiment(self, *_: Any, **__: Any) -> str:
        return "0"

    def get_experiment_by_name(self, name: str) -> SimpleNamespace:
        return _experiment(name)

    def get_experiment(self, experiment_id: str) -> SimpleNamespace:
        return _experiment("Default")

    def search_experiments(self, *_: Any, **__: Any) -> list[Any]:
        return []

    def create_run(
        self, experiment_id: Any = "0", start_time: Any = None, tags: Any = None, run_name: Any = None
    ) -> Any:
        run = self.get_run(os.urandom(16).hex())
        run.info.run_name = run_name or run.info.run_name
        run.data.tags.update(tags or {})
        return run

    def get_run(self, run_id: str) -> SimpleNamespace:
        if run_id not in _runs:
            info = SimpleNamespace(run_id=run_id, run_uuid=run_id, run_name=run_id[:8], experiment_id="0")
            info.status, info.lifecycle_stage, info.artifact_uri = "RUNNING", "active", os.path.abspath(ARTIFACTS)
            _runs[run_id] = SimpleNamespace(info=info, data=SimpleNamespace(metrics={}, params={}, tags={}))
        return _runs[run_id]

    def set_terminated(self, run_id: str, status: str | None = None, end_time: Any = None) -> None:
        self.get_run(run_id).info.status = status or "FINISHED"

    def set_tag(self, run_id: str, key: str, value: Any, *_: Any, **__: Any) -> None:
        self.get_run(run_id).data.tags[key] = str(value)

    def log_metric(self, run_id: str, key: str, value: Any, *_: Any, **__: Any) -> None:
        self.get_run(run_id).data.metrics[key] = float(value)

    def log_param(self, run_id: str, key: str, value: Any, *_: Any, **__: Any) -> Any:
        self.get_run(run_id).data.params[key] = str(value)
        return value

    def log_batch(self, run_id: str, metrics: Any = (), params: Any = (), *_: Any, **__: Any) -> None:
        data = self.get_run(run_id).data
        data.metrics.update({one.key: float(one.value) for one in metrics})
        data.params.update({one.key: str(one.value) for one in params})

    def log_text(self, run_id: str, text: str, artifact_file: str) -> None:
        self._log_file(run_id, artifact_file, lambda file: file.write(text.encode()))

    def log_dict(self, run_id: str, dictionary: Any, artifact_file: str) -> None:
        """As JSON, which is YAML too."""
        text = json.dumps(dictionary, indent=2, default=str)
        self._log_file(run_id, artifact_file, lambda file: file.write(text.encode()))

    def log_figure(self, run_id: str, figure: Any, artifact_file: str, save_kwargs: Any = None) -> None:
        if hasattr(figure, "savefig"):
            self._log_file(run_id, artifact_file, lambda file: figure.savefig(file.name, **(save_kwargs or {})))

    def _log_file(self, run_id: str, artifact_file: str, write: Callable[[Any], object]) -> None:
        inner, name = os.path.split(artifact_file)
        with tempfile.TemporaryDirectory() as folder:
            with open(path := os.path.join(folder, name), "wb") as file:
                write(file)
            self.log_artifact(run_id, path, inner)

    log_artifact = log_artifacts = log_image = nothing
    search_runs = impossible("mlflow.search_runs", MlflowException)
    download_artifacts = impossible("mlflow.download_artifacts", MlflowException)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return idle(f"mlflow.MlflowClient.{name}")


tap_client(MlflowClient)
