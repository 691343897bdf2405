"""jsonargparse, and so LightningCLI."""

from __future__ import annotations

import sys

from .argparse_parser import ArgparseParser
from .process import Call
from .spelling import ABSENT, Option
from .telling import flat_options
from .values import as_text
from .visit import observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Parser(ArgparseParser):
    def __init__(self, call: Call, parser: Any, words: list[str]) -> None:
        super().__init__(call, parser, words)
        self.is_strict, self.swallows = True, False

    def option_of(self, action: Any) -> Option:
        option = super().option_of(action)
        if (hint := getattr(action, "_typehint", None)) is not None:
            kinds = [one for one in getattr(hint, "__args__", None) or [hint] if one is not type(None)]
            option.kind = kinds[0] if len(kinds) == 1 else None
            option.is_converted = option.kind not in (str, int, float, bool)
            option.write = as_text
        return option

    def named(self, name: str) -> list[Option]:
        """The arguments of a class are options only once that class is chosen."""
        if found := super().named(name):
            return found
        if not any(one.write and one.is_converted and name.startswith(one.name + ".") for one in self.options):
            return []
        option = Option(name, ["--" + name])
        option.write = as_text
        return [option]

    def values(self, result: Any) -> dict[str, Any]:
        return flat_options(vars(result))

    def value(self, result: Any, option: Option) -> Any:
        values = {name.replace(".init_args.", "."): one for name, one in self.values(result).items()}
        return values.get(option.name.replace(".init_args.", "."), ABSENT)

    def set(self, result: Any, option: Option, value: Any) -> None:
        result[option.name] = value

    def leftovers(self, result: Any) -> list[str]:
        return []


def patch(module: Any) -> None:
    original = module.ArgumentParser.parse_args

    def parse_args(self: Any, args: Any = None, *others: Any, **named: Any) -> Any:
        words = sys.argv[1:] if args is None else list(args)
        return observe(
            lambda call: _Parser(call, self, words), words, lambda new: original(self, new, *others, **named)
        )

    module.ArgumentParser.parse_args = parse_args
