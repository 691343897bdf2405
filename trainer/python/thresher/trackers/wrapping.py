"""Puts a function of ours around one of a library's."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any


def wrap(owner: Any, name: str, around: Callable[..., Any]) -> None:
    """`around` gets the original, and then its arguments. A name that this version lacks is passed over."""
    if original := getattr(owner, name, None):

        @functools.wraps(original)
        def call(*arguments: Any, **options: Any) -> Any:
            return around(original, *arguments, **options)

        if inspect.ismodule(owner):
            # pickle looks for a function under its module's name.
            call.__module__ = owner.__name__
        setattr(owner, name, call)


def listen(owner: Any, name: str, listener: Callable[..., None], is_before: bool = False) -> None:
    """Unless it `is_before`, the listener hears only of calls that have succeeded."""

    def around(original: Any, /, *arguments: Any, **options: Any) -> Any:
        if is_before:
            listener(*arguments, **options)
        result = original(*arguments, **options)
        if not is_before:
            listener(*arguments, **options)
        return result

    wrap(owner, name, around)


def arguments_of(function: Any, arguments: tuple[Any, ...], options: dict[str, Any]) -> dict[str, Any]:
    """By name, since their order differs between a library's versions."""
    return {**dict(zip(inspect.signature(function).parameters, arguments)), **options}
