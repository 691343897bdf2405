"""argparse, and the parsers that are built on it."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def patch(module: Any) -> None:
    for name in ("parse_known_args", "parse_known_intermixed_args"):
        setattr(module.ArgumentParser, name, _observed(getattr(module.ArgumentParser, name)))


def _observed(original: Any) -> Any:
    def parse(self: Any, args: Any = None, namespace: Any = None) -> Any:
        # Many programs import argparse and never parse.
        try:
            from .argparse_parser import ArgparseParser
            from .visit import observe
        except Exception:
            return original(self, args, namespace)
        words = sys.argv[1:] if args is None else list(args)
        # In some versions, intermixed parsing is two ordinary ones.
        if sys._getframe(1).f_code.co_name == "parse_known_intermixed_args":
            return original(self, words, namespace)
        return observe(
            lambda call: ArgparseParser(call, self, words), words, lambda new: original(self, new, namespace)
        )

    parse.__dict__["__wrapped__"] = original
    parse.__name__ = original.__name__
    return parse
