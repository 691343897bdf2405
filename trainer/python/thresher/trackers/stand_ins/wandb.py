"""The functions of the stand-in for wandb, and its table of names."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from thresher.trackers import accounts
from thresher.trackers.stand_ins import wandb_types as types
from thresher.trackers.stand_ins.idle import idle, impossible, nothing, tell_of_server
from thresher.trackers.stand_ins.wandb_config import Config, defaults, parse_config
from thresher.trackers.stand_ins.wandb_run import Run, Settings
from thresher.trackers.wandb_config import lock_hyperparameters
from thresher.trackers.wandb_session import SWEEP_ID, run_once

# The module has these of its current run.
_OF_A_RUN = ("log", "save", "define_metric", "log_artifact", "log_model", "use_artifact", "alert", "mark_preempting")
# The arguments of `init` that a variable may give, by its name.
_VARIABLES = {"id": "RUN_ID", "name": "NAME", "project": "PROJECT", "entity": "ENTITY", "group": "RUN_GROUP"}
_FACTS = (*_VARIABLES, "job_type", "notes", "tags", "sync_tensorboard", "tensorboard")


def _names() -> dict[str, Any]:
    return vars(sys.modules["wandb"])


def active_run(what: str) -> Run:
    run: Run | None = _names()["run"]
    if not run:
        raise types.Error(f"wandb.init() must come before wandb.{what}()")
    return run


def _forwarding(name: str) -> Callable[..., Any]:
    """Also for a script that has imported the function before `init`."""
    return lambda *arguments, **options: getattr(active_run(name), name)(*arguments, **options)


def _set_run(run: Run | None) -> None:
    names = _names()
    names.update(run=run, config=run.config if run else Config(), summary=run.summary if run else {})
    names.update({name: getattr(run, name) if run else _forwarding(name) for name in _OF_A_RUN})
    if run:
        run.on_finish = lambda ended: _set_run(None) if names["run"] is ended else None


def generate_id(length: int = 8) -> str:
    # Not from `random`, whose sequence is the script's.
    return os.urandom(length).hex()[:length]


def init(entity: str | None = None, project: str | None = None, *_: Any, **options: Any) -> Run:
    options.update(entity=entity, project=project)
    previous: Run | None = _names()["run"]
    reinit = options.get("reinit") or accounts.given_setting("reinit", options.get("settings"))
    if previous and reinit in (True, "finish_previous"):
        previous.finish()
    elif previous and reinit != "create_new":
        return previous
    facts = {name: options.get(name) for name in _FACTS}
    facts.update({name: facts[name] or os.environ.get(f"WANDB_{variable}") for name, variable in _VARIABLES.items()})
    facts.update(id=str(facts["id"] or generate_id()), mode="disabled" if accounts.is_disabled(options) else "offline")
    mode = options.get("mode") or accounts.setting("mode", options.get("settings"))
    if mode in (None, "online") and accounts.is_logged_in(options.get("settings")):
        tell_of_server("wandb")
    given = options.get("config")
    chosen = options.get("config_exclude_keys"), options.get("config_include_keys")
    config = Config({**defaults(), **parse_config({} if given is None else given, *chosen)})
    lock_hyperparameters(config)
    run = Run(facts, config)
    if reinit != "create_new":
        _set_run(run)
    return run


def _attach(attach_id: str | None = None, run_id: str | None = None, **_: Any) -> Run:
    """For a process that Lightning has spawned."""
    lock_hyperparameters(config := Config())
    _set_run(run := Run({"id": attach_id or run_id, "mode": "offline"}, config, is_new=False))
    return run


def finish(*_: Any, **__: Any) -> None:
    if run := _names()["run"]:
        run.finish()


def agent(sweep_id: str, function: Callable[[], Any] | None = None, *_: Any, **__: Any) -> None:
    run_once(function, finish)


def _say(string: str = "", *_: Any, **__: Any) -> None:
    print(f"wandb: {string}", file=sys.stderr)


def _keras_logger(*_: Any, **__: Any) -> Any:
    """Logs each epoch's metrics under the names that W&B's callback gives them."""
    run = active_run("integration.keras.WandbMetricsLogger")
    run.define_metric("epoch/*", step_metric="epoch/epoch")
    run.define_metric("epoch/epoch")

    def log(epoch: int, logs: dict[str, Any] | None) -> None:
        run.log({"epoch/epoch": epoch, **{f"epoch/{name}": value for name, value in (logs or {}).items()}})

    return importlib.import_module("keras").callbacks.LambdaCallback(on_epoch_end=log)


def _keras_checkpoint(*arguments: Any, **options: Any) -> Any:
    """A script may load what it has saved."""
    return importlib.import_module("keras").callbacks.ModelCheckpoint(*arguments, **options)


SUBMODULES = ("sdk", "lib", "util", "errors", "data_types", "wandb_run", "plot", "integration", "keras", "helper")
_OF_TYPES = ("Image", "Audio", "Video", "Histogram", "Html", "Table", "Artifact", "plot_table")
NAMES: dict[str, Any] = {
    **{one.__name__: one for one in (init, _attach, finish, agent, generate_id, parse_config, Run, Config, Settings)},
    **{name: getattr(types, name) for name in (*_OF_TYPES, "Error", "UsageError", "CommError", "ConfigError")},
    **{name: impossible(f"wandb.{name}", types.CommError) for name in ("Api", "restore", "use_model", "controller")},
    **dict.fromkeys(("line", "scatter", "bar", "histogram"), types.chart),
    **dict.fromkeys(("require", "setup", "teardown", "unwatch", "ensure_configured"), nothing),
    **dict.fromkeys(("termlog", "termwarn", "termerror"), _say),
    "join": finish,
    "login": lambda *_, **__: True,
    "sweep": lambda *_, **__: SWEEP_ID,
    "api": SimpleNamespace(api_key="offline"),
    "RunDisabled": type("RunDisabled", (), {}),
    "WandbMetricsLogger": _keras_logger,
    "WandbModelCheckpoint": _keras_checkpoint,
    "watch": idle("wandb.watch"),
}


def begin(module: ModuleType) -> None:
    _set_run(None)
