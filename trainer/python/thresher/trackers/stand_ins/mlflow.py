"""The functions of the stand-in for mlflow, and its table of names."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from thresher.trackers.feed import ARTIFACTS
from thresher.trackers.stand_ins.idle import impossible, nothing
from thresher.trackers.stand_ins.mlflow_client import Metric, MlflowClient, MlflowException, Param, note_address

_client = MlflowClient()


class ActiveRun:
    def __init__(self, run: Any) -> None:
        self.info, self.data = run.info, run.data

    def __enter__(self) -> ActiveRun:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        end_run("FAILED" if kind else "FINISHED")


_active: list[ActiveRun] = []
_started: list[ActiveRun] = []


def start_run(run_id: str | None = None, experiment_id: Any = None, run_name: Any = None, *_: Any, **more: Any) -> Any:
    run = _client.get_run(run_id) if run_id else _client.create_run(tags=more.get("tags"), run_name=run_name)
    _active.append(ActiveRun(run))
    _started[:] = _active[-1:]
    return _active[-1]


def end_run(status: str = "FINISHED") -> None:
    if _active:
        _client.set_terminated(_active.pop().info.run_id, status)


def active_run() -> ActiveRun | None:
    return _active[-1] if _active else None


def last_active_run() -> ActiveRun | None:
    return active_run() or next(iter(_started), None)


def _id_of(run_id: str | None) -> str:
    return run_id or str((active_run() or start_run()).info.run_id)


def _of_active_run(method: str) -> Callable[..., Any]:
    def call(*arguments: Any, run_id: str | None = None, **options: Any) -> Any:
        return getattr(_client, method)(_id_of(run_id), *arguments, **options)

    return call


def log_metric(key: str, value: Any, step: int | None = None, *_: Any, run_id: str | None = None, **__: Any) -> None:
    _client.log_metric(_id_of(run_id), key, value, step=step)


def log_metrics(metrics: Mapping[str, Any], step: Any = None, *_: Any, run_id: str | None = None, **__: Any) -> None:
    _client.log_batch(_id_of(run_id), [Metric(key, value, 0, step or 0) for key, value in metrics.items()])


def log_params(params: Mapping[str, Any], *_: Any, run_id: str | None = None, **__: Any) -> None:
    _client.log_batch(_id_of(run_id), params=[Param(key, str(value)) for key, value in params.items()])


def set_tags(tags: Mapping[str, Any], *_: Any, **__: Any) -> None:
    for key, value in tags.items():
        _client.set_tag(_id_of(None), key, value)


def set_experiment(experiment_name: str = "Default", *_: Any, **__: Any) -> Any:
    return _client.get_experiment_by_name(experiment_name)


SUBMODULES = ("tracking", "client", "entities", "exceptions", "utils", "validation", "context", "artifacts")
SUBMODULES += ("pytorch", "sklearn", "tensorflow", "keras", "transformers", "pyfunc")  # type: ignore[assignment]
_OF_A_RUN = ("log_param", "log_artifact", "log_artifacts", "log_text", "log_dict", "log_figure", "log_image", "set_tag")
_OF_THE_CLIENT = ("create_experiment", "get_experiment", "get_experiment_by_name", "search_experiments", "get_run")
NAMES: dict[str, Any] = {
    **{one.__name__: one for one in (start_run, end_run, active_run, last_active_run, set_experiment, set_tags)},
    **{one.__name__: one for one in (log_metric, log_metrics, log_params)},
    **{one.__name__: one for one in (MlflowClient, MlflowException, Metric, Param, ActiveRun)},
    **{name: _of_active_run(name) for name in _OF_A_RUN},
    **{name: getattr(_client, name) for name in _OF_THE_CLIENT},
    **{
        name: impossible(f"mlflow.{name}", MlflowException)
        for name in ("search_runs", "load_model", "download_artifacts")
    },
    "set_tracking_uri": note_address,
    **dict.fromkeys(("set_registry_uri", "flush_async_logging"), nothing),
    "get_tracking_uri": lambda: "file:" + os.path.abspath("mlruns"),
    "get_artifact_uri": lambda artifact_path=None: os.path.abspath(os.path.join(ARTIFACTS, artifact_path or "")),
    "is_tracking_uri_set": lambda: False,
    "resolve_tags": lambda tags=None: dict(tags or {}),
    "RunTag": Param,
    "MLFLOW_RUN_NAME": "mlflow.runName",
    "MAX_PARAM_VAL_LENGTH": 6000,
    "MAX_PARAMS_TAGS_PER_BATCH": 100,
}


def begin(module: ModuleType) -> None:
    _active.clear()
    note_address(os.environ.get("MLFLOW_TRACKING_URI"))
