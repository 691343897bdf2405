"""The stand-in's run, with its config and its summary."""

from __future__ import annotations

import copy
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from types import SimpleNamespace
from typing import Any

from thresher.trackers.kept_files import working_copy
from thresher.trackers.recorder import trial_info
from thresher.trackers.stand_ins.idle import idle, impossible, nothing
from thresher.trackers.stand_ins.wandb_config import Config
from thresher.trackers.stand_ins.wandb_types import Artifact, CommError, UsageError
from thresher.trackers.wandb_history import History
from thresher.trackers.wandb_session import Session


class Settings(SimpleNamespace):
    def __getattr__(self, name: str) -> None:
        if name.startswith("__"):
            raise AttributeError(name)


class Summary:
    """The last value of each name, and what the script has put there."""

    _history: History

    def __init__(self, history: History) -> None:
        vars(self)["_history"] = history

    def _as_dict(self) -> dict[str, Any]:
        history = self._history
        return {"_step": max(0, history.step - 1), **history.latest, **history.definitions.summaries()}

    def update(self, values: Mapping[str, Any] | None = None, **more: Any) -> None:
        values = {**(values or {}), **more}
        self._history.latest.update(values)
        self._history.sum_up(values)

    def __setitem__(self, name: str, value: Any) -> None:
        self.update({name: value})

    __setattr__ = __setitem__

    def __getitem__(self, name: str) -> Any:
        return self._as_dict()[name]

    def __delitem__(self, name: str) -> None:
        self._history.latest.pop(name, None)

    def __getattr__(self, name: str) -> Any:
        """Also `get`, `keys` and `items`."""
        if name.startswith("__") or name == "_history":
            raise AttributeError(name)
        values = self._as_dict()
        return values[name] if name in values else getattr(values, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._as_dict())

    def __repr__(self) -> str:
        return repr(self._as_dict())


class Run:
    """`facts` are the arguments of `wandb.init`. Unless it `is_new`, another process has started it."""

    offline = True
    resumed = False
    starting_step = 0
    url = project_url = sweep_url = sweep_id = None

    def __init__(self, facts: dict[str, Any], config: Config, is_new: bool = True) -> None:
        self._facts = facts
        self.id = self._attach_id = facts["id"]
        self.name = facts.get("name") or f"run-{self.id}"
        self.project, self.entity = facts.get("project") or "uncategorized", facts.get("entity") or ""
        self.group, self.job_type, self.notes = (
            facts.get("group") or "",
            facts.get("job_type") or "",
            facts.get("notes"),
        )
        self.tags = tuple(facts.get("tags") or ())
        self.path = f"{self.entity}/{self.project}/{self.id}"
        self.disabled = facts["mode"] == "disabled"
        self.start_time = time.time()
        self.settings = self._settings = Settings(mode=facts["mode"], run_id=self.id, _offline=True)
        self._session = Session(self.id, 0 if is_new else None, self.disabled)
        self._log = self._session.history.log
        self._is_finished = False
        self._folder = ""
        self.on_finish: Callable[[Run], None] = nothing
        self.summary = Summary(self._session.history)
        self.config = self._config = config
        config._set_callback(self._session.add_config)
        if facts.get("sync_tensorboard") or facts.get("tensorboard"):
            self._session.sync_tensorboard()

    @property
    def step(self) -> int:
        return self._session.history.step

    @property
    def dir(self) -> str:
        """That of a tracked command is in the user's own folder, since it may outlast the recording."""
        if not self._folder:
            info = trial_info()
            top = (info.get("tracked_folder") or working_copy(info)) if info else os.getcwd()
            self._folder = os.path.join(top, "wandb", f"run-{self.id}", "files")
            self._session.keep_at_end(self._folder)
        os.makedirs(self._folder, exist_ok=True)
        return self._folder

    def log(
        self, data: Mapping[str, Any], step: int | None = None, commit: bool | None = None, sync: Any = None
    ) -> None:
        if self._is_finished:
            raise UsageError(f"The run {self.id} is finished, and takes no more values")
        if type(data) is not dict and not isinstance(data, Mapping):
            raise TypeError("wandb.log must be given a dictionary")
        self._log(data, step, commit)

    def define_metric(self, name: str, *arguments: Any, **options: Any) -> SimpleNamespace:
        self._session.history.definitions.define(name, *arguments, **options)
        return SimpleNamespace(name=name)

    def save(self, glob_str: Any = None, base_path: Any = None, *_: Any, **__: Any) -> list[str]:
        return self._session.save(glob_str, base_path) if glob_str else []

    def log_artifact(self, artifact_or_path: Any, name: str | None = None, *_: Any, **__: Any) -> Artifact:
        if isinstance(artifact_or_path, Artifact):
            self._session.keep_artifact(artifact_or_path.name, artifact_or_path.files)
            return artifact_or_path
        if "://" not in str(artifact_or_path):
            self._session.keep_path(os.fspath(artifact_or_path), name)
        return Artifact(name or os.path.basename(artifact_or_path))

    def log_model(self, path: Any, name: str | None = None, *_: Any, **__: Any) -> None:
        self.log_artifact(path, name)

    def use_artifact(self, artifact_or_name: Any, *_: Any, **__: Any) -> Artifact:
        if not isinstance(artifact_or_name, Artifact):
            impossible("wandb.use_artifact", CommError)()
        return artifact_or_name

    def alert(self, title: str, text: str = "", *_: Any, **__: Any) -> None:
        print(f"{title}: {text}", file=sys.stderr)

    def finish(self, *_: Any, **__: Any) -> None:
        if not self._is_finished:
            self._is_finished = True
            self._session.finish()
            self.on_finish(self)

    def project_name(self) -> str:
        return str(self.project)

    use_model = impossible("wandb.use_model", CommError)
    restore = impossible("wandb.restore", CommError)
    log_code = unwatch = mark_preempting = link_artifact = get_url = get_project_url = _label = nothing

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return idle(f"wandb.{name}")

    def __enter__(self) -> Run:
        return self

    def __exit__(self, *_: object) -> None:
        self.finish()

    def __deepcopy__(self, memo: Any) -> Run:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Run, (self._facts, copy.copy(self.config), False)
