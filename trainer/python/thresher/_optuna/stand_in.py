"""Where Optuna is not installed: as much of it as an objective's module needs to be imported and run."""

from __future__ import annotations

import enum
import logging
import sys
from types import ModuleType
from typing import Any

from thresher._optuna import distributions
from thresher._optuna.trial import Trial


class TrialPruned(Exception):
    pass


class StudyDirection(enum.IntEnum):
    NOT_SET, MINIMIZE, MAXIMIZE = range(3)


class TrialState(enum.IntEnum):
    RUNNING, COMPLETE, PRUNED, FAIL, WAITING = range(5)


class _Unused:
    """A sampler, a pruner or a study of the script's own search, which Thresher's replaces."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        pass


class Study(_Unused):
    optimize = enqueue_trial = set_user_attr = _Unused


def _add_module(name: str, has_any_class: bool = False, **members: Any) -> ModuleType:
    def missing(member: str) -> Any:
        if has_any_class and member[0].isupper():
            return _Unused
        raise AttributeError(f"{name}.{member} needs Optuna itself, which is not installed here")

    module = sys.modules[name] = ModuleType(name)
    vars(module).update(members, __getattr__=missing, __path__=[])
    return module


def install() -> None:
    levels = {name: getattr(logging, name) for name in ("DEBUG", "INFO", "WARNING", "WARN", "ERROR", "CRITICAL")}
    parts: dict[str, dict[str, Any]] = {
        "distributions": {name: one for name, one in vars(distributions).items() if name.endswith("Distribution")},
        "exceptions": {"TrialPruned": TrialPruned, "ExperimentalWarning": type("ExperimentalWarning", (Warning,), {})},
        "logging": {"get_logger": logging.getLogger, "set_verbosity": _Unused, **levels},
        "study": {"Study": Study, "StudyDirection": StudyDirection, "create_study": Study},
        "trial": {"Trial": Trial, "BaseTrial": Trial, "FrozenTrial": _Unused, "TrialState": TrialState},
    }
    modules = {name: _add_module(f"optuna.{name}", **members) for name, members in parts.items()}
    modules.update({name: _add_module(f"optuna.{name}", True) for name in ("pruners", "samplers")})
    _add_module("optuna", False, Trial=Trial, TrialPruned=TrialPruned, Study=Study, create_study=Study, **modules)
