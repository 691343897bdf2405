"""`thresher.track()`."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from types import TracebackType
from typing import Any

from thresher._info import read_info
from thresher._values import to_json, to_step
from thresher.client import Client, ThresherError
from thresher.core._train import TrainContext
from thresher.importing.secrets import Secrets
from thresher.trackers.recorder import hyperparameters_to_impose
from thresher.tracking.points import Points
from thresher.tracking.session import Session, outcome_of

# It is one word of a command line.
_LONGEST_CONFIG = 100_000


class Run:
    """`id` is the experiment's, and `train` has the calls of the Core API's."""

    def __init__(self, session: Session | None, config: dict[str, Any]) -> None:
        info = read_info()
        assert info
        self.id: int = info["experiment_id"]
        self.trial_id: int = info["trial_id"]
        self.config = _merged(config, hyperparameters_to_impose(info))
        self._session = session
        self._next_step = info["steps_completed"] + 1 if info["latest_checkpoint"] else 0
        self._points = Points(info, is_own=bool(session))
        self._train = TrainContext(self._points.backend)

    @property
    def train(self) -> TrainContext:
        self._require_open()
        return self._train

    def log(self, metrics: Mapping[str, Any], step: int | None = None) -> None:
        """Without a step, it takes the one after the last. Text and lists go to the trial's log."""
        self._require_open()
        at = self._next_step if step is None else to_step(step)
        self._next_step = at + 1
        self._points.add(at, step is not None, metrics)

    def finish(self, exit_code: int = 0) -> None:
        """Any other code than 0 fails the run. Inside a trial, this does nothing."""
        self._finish(exit_code, "")

    def __enter__(self) -> Run:
        if self._session:
            self._session.is_in_block = True
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._finish(*outcome_of(error))

    def _finish(self, status: int, words: str) -> None:
        if self._session:
            self._session.finish(status, words)

    def _require_open(self) -> None:
        if self._session and self._session.has_finished:
            raise RuntimeError(f"Run {self.id} has finished. thresher.track() begins another.")


def _merged(own: Mapping[str, Any], drawn: Mapping[str, Any]) -> dict[str, Any]:
    merged = {**own, **drawn}
    for name, value in drawn.items():
        if isinstance(value, Mapping) and isinstance(own.get(name), Mapping):
            merged[name] = _merged(own[name], value)
    return merged


def _as_constants(config: Mapping[str, Any]) -> dict[str, Any]:
    """A map stays a group, unless it could be taken for a range."""
    return {
        name: _as_constants(value)
        if isinstance(value, dict) and value and "type" not in value
        else {"type": "const", "val": value}
        for name, value in config.items()
    }


def track(
    name: str | None = None,
    config: Any = None,
    metric: str | None = None,
    *,
    smaller_is_better: bool | None = None,
    workspace: str | os.PathLike[str] | None = None,
    program: str | None = None,
) -> Run:
    """Records this process as an experiment, until the `with` block's end, `finish()`, the next `track()`, or exit.

    `config` is a map, or an object such as argparse's. Inside a trial, the run is that trial.
    """
    settings = dict(config or {}) if config is None or isinstance(config, Mapping) else dict(vars(config))
    if Session.current:
        Session.current.finish(0)
    if read_info():
        return Run(None, settings)
    # A path or a class among the settings is shown as its text. Nothing later looks for secrets in hyperparameters.
    constants = _as_constants(Secrets(json.loads(json.dumps(to_json(settings), default=str))).config)
    options = [f"--{key}={value}" for key, value in (("name", name), ("metric", metric)) if value]
    if constants:
        options.append(f"--set=hyperparameters={json.dumps(constants, ensure_ascii=False)}")
        if len(options[-1].encode(errors="replace")) > _LONGEST_CONFIG:
            raise ValueError("A tracked run's config may take at most 100 kB")
    if smaller_is_better is not None:
        options.append(f"--set=searcher.smaller_is_better={json.dumps(smaller_is_better)}")
    client = Client(workspace, program)
    submitted = client.call("track", "--attach", *options, "--", *_command())
    try:
        return Run(Session(submitted["socket"]), settings)
    except BaseException as error:
        client.call("experiment", "kill", submitted["id"])
        if isinstance(error, ConnectionError):
            raise ThresherError("track.no_run", f"The run of experiment {submitted['id']} has not begun") from None
        raise


def _command() -> list[str]:
    with open("/proc/self/cmdline", "rb") as file:
        return os.fsdecode(file.read()).split("\0")[:-1]
