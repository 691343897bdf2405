"""Listens to the real wandb, which goes on getting all that it is given."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable, Mapping
from typing import Any

from thresher.trackers import accounts
from thresher.trackers.recorder import trial_info
from thresher.trackers.wandb_config import lock_hyperparameters, watch_reads
from thresher.trackers.wandb_session import SWEEP_ID, Session, is_in_search, run_once
from thresher.trackers.wrapping import arguments_of, listen, wrap

# The library makes artifacts of these types by itself.
_OWN_ARTIFACTS = ("run_table", "wandb-run-incremental-table", "code", "job")


class _Tap:
    def __init__(self, wandb: Any) -> None:
        self._wandb = wandb
        # By the trial's file, since a notebook may track one run after another, and by W&B's id.
        self._sessions: dict[tuple[str | None, str], Session] = {}
        self._has_given_key = False
        self._is_starting = False

    def _is_set_up(self, settings: Any = None, host: str | None = None) -> bool:
        return self._has_given_key or accounts.is_logged_in(settings, host)

    def _key_of(self, run: Any) -> tuple[str | None, str]:
        return os.environ.get("THRESHER_INFO"), str(run.id)

    def _session(self, run: Any) -> Session:
        """Also for a run that another process has started, or that began before the trial."""
        key = self._key_of(run)
        if key not in self._sessions:
            is_own = getattr(run, "_init_pid", None) == os.getpid()
            self._sessions[key] = Session(key[1], run.step if is_own else None, bool(run.disabled))
            self._sessions[key].add_config(run.config._items)
        return self._sessions[key]

    def listen(self, kind: Any, name: str, listener: Callable[..., None], is_before: bool = False) -> None:
        def tell(run: Any, *arguments: Any, **options: Any) -> None:
            if not self._is_starting and "THRESHER_INFO" in os.environ:
                session = self._session(run)
                if session.recorder:
                    with session.recorder.guard():
                        listener(session, *arguments, **options)

        listen(kind, name, tell, is_before)

    def init(self, original: Any, *arguments: Any, **options: Any) -> Any:
        if not trial_info():
            return original(*arguments, **options)
        is_disabled = accounts.is_disabled(options)
        if not is_disabled and not self._is_set_up(options.get("settings")):
            options["mode"] = "offline"
        previous = self._wandb.run
        self._is_starting = True
        try:
            run = original(*arguments, **options)
            if run is not previous:
                lock_hyperparameters(run.config)
        finally:
            self._is_starting = False
        if run is not previous:
            if earlier := self._sessions.get(self._key_of(run)):
                earlier.finish()
            is_disabled = is_disabled or run.disabled is True
            session = self._sessions[self._key_of(run)] = Session(str(run.id), run.step or 0, is_disabled)
            session.add_config(run.config._items)
            if session.recorder:
                session.keep_at_end(run.dir)
            if self._wandb.patched.get("tensorboard"):
                session.sync_tensorboard()
        return run

    def login(self, original: Any, *arguments: Any, **options: Any) -> Any:
        given = arguments_of(original, arguments, options)
        self._has_given_key |= bool(given.get("key"))
        # Some scripts log nothing unless it has succeeded.
        is_left_out = trial_info() and not self._is_set_up(host=given.get("host"))
        return True if is_left_out else original(*arguments, **options)

    def _is_ours_to_sweep(self) -> bool:
        return is_in_search() or bool(trial_info() and not self._is_set_up())

    def sweep(self, original: Any, *arguments: Any, **options: Any) -> Any:
        return SWEEP_ID if self._is_ours_to_sweep() else original(*arguments, **options)

    def agent(self, original: Any, *arguments: Any, **options: Any) -> Any:
        if not self._is_ours_to_sweep():
            return original(*arguments, **options)
        return run_once(arguments_of(original, arguments, options).get("function"), self._wandb.finish)


def _log(session: Session, data: Any = None, step: Any = None, commit: Any = None) -> None:
    # The library refuses anything else.
    if isinstance(data, Mapping) and all(isinstance(name, str) for name in data):
        session.history.log(data, step, commit)


def _configure(session: Session, key: Any = None, val: Any = None, data: Any = None) -> None:
    session.add_config(data or ({key: val} if isinstance(key, str) else {}))


def _sum_up(session: Session, record: Any) -> None:
    session.history.sum_up({".".join(map(str, item.key)): item.value for item in record.update})


def _save(session: Session, glob_str: Any = None, base_path: Any = None, *_: Any, **__: Any) -> None:
    if glob_str:
        session.save(glob_str, base_path)


def _keep_artifact(session: Session, artifact_or_path: Any, name: str | None = None, *_: Any, **__: Any) -> None:
    if not isinstance(artifact_or_path, (str, os.PathLike)):
        if artifact_or_path.type in _OWN_ARTIFACTS:
            return
        entries = artifact_or_path.manifest.entries.items()
        files = {str(inner): entry.local_path for inner, entry in entries if entry.local_path}
        session.keep_artifact(artifact_or_path.name.partition(":")[0], files)
    elif os.path.exists(artifact_or_path):
        session.keep_path(os.fspath(artifact_or_path), name)


def tap(wandb: Any) -> None:
    run, own = wandb.sdk.wandb_run.Run, _Tap(wandb)
    watch_reads(wandb.sdk.wandb_config.Config)
    for name in ("init", "login", "sweep", "agent"):
        wrap(wandb, name, getattr(own, name))

    signature = inspect.unwrap(run.define_metric)

    def define(session: Session, *arguments: Any, **options: Any) -> None:
        given = arguments_of(functools.partial(signature, None), arguments, options)
        session.history.definitions.define(**given)

    # These two go first: the library changes nested values in place, and removes an artifact's files once it has them.
    own.listen(run, "_log", _log, is_before=True)
    own.listen(run, "_log_artifact", _keep_artifact, is_before=True)
    own.listen(run, "_config_callback", _configure)
    own.listen(run, "_summary_update_callback", _sum_up)
    own.listen(run, "define_metric", define)
    own.listen(run, "save", _save)
    own.listen(run, "_finish", lambda session, *_, **__: session.finish(), is_before=True)
    if current := wandb.run:
        # They were bound to the methods as they were.
        current.config._set_callback(current._config_callback)
        current.summary._set_update_callback(current._summary_update_callback)
        wandb.define_metric, wandb.save = current.define_metric, current.save
