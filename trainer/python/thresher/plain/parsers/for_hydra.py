"""Hydra. Its overrides need no new spelling, but their types follow its config."""

from __future__ import annotations

import re
import sys

from .plan import Argument
from .process import Process
from .spelling import ABSENT
from .telling import flat_options, shown, stop
from .values import is_same, number_for, truth_of
from .visit import quietly, similar

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _library() -> Any:
    return sys.modules["omegaconf"].OmegaConf


def _select(config: Any, key: str) -> Any:
    try:
        value = _library().select(config, key, default=ABSENT)
        return _library().to_container(value, resolve=True) if _library().is_config(value) else value
    except Exception:
        # It refers to something that is not there yet.
        return ABSENT


def _key_of(argument: Argument) -> str:
    return (argument.flag or argument.name).lstrip("+")


class _Composition:
    """One composing of a config."""

    def __init__(self, lines: list[str]) -> None:
        self._process = Process.current()
        meant = [one for one in self._process.arguments() if len(one.words) == 1 and not one.words[0].startswith("-")]
        self._ours = {one.words[0]: one for one in meant if one.words[0] in lines}
        self._missed = [one for one in meant if one.words[0] not in lines]
        # Only for values. The choice of a config group leaves none.
        self._wanted: dict[Argument, Any] = {}
        self._config: Any = None

    def adjust(self, overrides: list[Any], config: Any) -> None:
        """`config` is still without its overrides."""
        self._config = config
        for override in overrides:
            if argument := self._ours.get(override.input_line):
                default, truth = _select(config, _key_of(argument)), truth_of(argument.drawn)
                value = number_for(argument.drawn, argument.passed, None, default)
                if isinstance(default, bool) and isinstance(value, str) and truth is not None:
                    value = truth
                if type(value) is not type(argument.passed):
                    override._value = value
                self._wanted[argument] = value

    def fail(self, error: BaseException) -> None:
        text = str(error)
        for line, argument in self._ours.items():
            key = _key_of(argument)
            if f"Could not override '{key}'" in text and argument in self._wanted:
                names = list(flat_options(_library().to_container(self._config)))
                stop("unknown", argument.name, argument.drawn, hint=similar(key, names))
            if line in text or re.search(rf"'{re.escape(key)}['/]", text):
                stop("differs", argument.name, argument.drawn, f"({text.splitlines()[0]})")

    def finish(self, config: Any, is_for_run: bool) -> None:
        process = self._process
        process.note("taken", {argument.name: {} for argument in self._ours.values()})
        process.taken.update(argument.name for argument in self._ours.values())
        if not is_for_run:
            return
        for argument, wanted in self._wanted.items():
            parsed = _select(config, _key_of(argument))
            # A placeholder's text is read by Hydra's grammar, which may be the point of it.
            if not is_same(wanted, parsed, is_converted=bool(argument.flag)):
                stop("differs", argument.name, argument.drawn, shown(parsed))
        for argument in self._missed:
            if not is_same(argument.drawn, parsed := _select(config, _key_of(argument))):
                process.note("missed", {argument.name: {"parsed": shown(parsed)}})
        if self._ours or not process.taken:
            values = _library().to_container(config)
            values.pop("hydra", None)
            process.record(values)


def patch(module: Any) -> None:
    loader = module.ConfigLoaderImpl
    load, apply = loader.load_configuration, loader._apply_overrides_to_config
    under_way: list[_Composition] = []

    def load_configuration(
        self: Any, config_name: Any, overrides: Any, run_mode: Any, *others: Any, **named: Any
    ) -> Any:
        composition = quietly(_Composition, overrides)
        if composition is None:
            return load(self, config_name, overrides, run_mode, *others, **named)
        # Hydra composes once before, only to learn its mode, and forgives errors there.
        is_for_run = getattr(run_mode, "name", "") == "RUN"
        under_way.append(composition)
        try:
            config = load(self, config_name, overrides, run_mode, *others, **named)
        except Exception as error:
            if is_for_run:
                quietly(composition.fail, error)
            raise
        finally:
            under_way.remove(composition)
        quietly(composition.finish, config, is_for_run)
        return config

    def apply_overrides(overrides: Any, cfg: Any) -> Any:
        if under_way:
            quietly(under_way[-1].adjust, overrides, cfg)
        return apply(overrides, cfg)

    loader.load_configuration = load_configuration
    loader._apply_overrides_to_config = staticmethod(apply_overrides)
