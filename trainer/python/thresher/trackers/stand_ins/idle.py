"""What a stand-in has for the names that it does not know, and for those that cannot work without a server."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterator
from typing import Any, NoReturn


@functools.lru_cache(maxsize=None)
def _tell(path: str) -> None:
    print(f"[thresher] {path} does nothing here, since {path.partition('.')[0]} is not installed.", file=sys.stderr)


@functools.lru_cache(maxsize=None)
def tell_of_server(library: str) -> None:
    """For a user who has one, and would otherwise have seen the import fail."""
    print(f"[thresher] {library} is not installed here, so its server gets nothing of this run.", file=sys.stderr)


def _part(path: str, name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    return idle(f"{path}.{name}")


class _IdleKind(type):
    _path: str

    def __getattr__(cls, name: str) -> Any:
        return _part(cls._path, name)


class Idle(metaclass=_IdleKind):
    """It can be called, derived from, entered, and used as a decorator."""

    _path = ""

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        _tell(cls._path)
        return arguments[0] if cls._decorates(arguments, options) else super().__new__(cls)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        pass

    @staticmethod
    def _decorates(arguments: tuple[Any, ...], options: dict[str, Any]) -> bool:
        return len(arguments) == 1 and not options and type(arguments[0]).__name__ == "function"

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if self._decorates(arguments, options):
            return arguments[0]
        # Stable-Baselines3 ends training when a callback returns anything false.
        return True if ".sb3." in self._path else None

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __enter__(self) -> Idle:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def __iter__(self) -> Iterator[Any]:
        return iter(())


@functools.lru_cache(maxsize=None)
def idle(path: str) -> Any:
    """An exception stays one, so that a script can catch it."""
    name = path.rpartition(".")[2]
    if name.endswith(("Error", "Exception")):
        return type(name, (Exception,), {})
    return _IdleKind(name, (Idle,), {"_path": path})


def nothing(*_: Any, **__: Any) -> None:
    """For what has no meaning in Thresher, and so is not worth a word."""


def impossible(path: str, error: type[Exception]) -> Callable[..., NoReturn]:
    def fail(*_: Any, **__: Any) -> NoReturn:
        library = path.partition(".")[0]
        raise error(f"{path} needs the real {library} and its server. It is not installed, and Thresher stands in.")

    return fail
