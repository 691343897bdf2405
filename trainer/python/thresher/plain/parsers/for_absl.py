"""absl's flags."""

from __future__ import annotations

import sys

from .process import Call, is_library
from .spelling import ABSENT, Option
from .visit import Parser, observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KINDS = {"int": int, "float": float, "string": str}


class _Parser(Parser):
    def __init__(self, call: Call, flags: Any, known_only: bool, words: list[str]) -> None:
        super().__init__(call)
        self._flags = flags
        self.options = [self._option_of(name, flags[name]) for name in flags]
        self.is_strict = not known_only and not any(word.startswith("--undefok") for word in words)
        self.swallows = known_only

    def _option_of(self, name: str, flag: Any) -> Option:
        option, kind = Option(flag.name, ["--" + name]), flag.flag_type()
        option.repeats = kind.startswith("multi ")
        option.kind = _KINDS.get(kind.rpartition("multi ")[2])
        option.is_converted = option.kind is None
        if flag.boolean:
            option.switches = {"--" + name: True, "--no" + name: False}
        elif "list of strings" in kind:
            option.convert = flag.parser.parse
        return option

    def named(self, name: str) -> list[Option]:
        """ml_collections defines `--config.lr` while it parses `--config`, if it finds that in sys.argv."""
        found = super().named(name)
        if found or "." not in name or name.partition(".")[0] not in self._flags:
            return found
        option = Option(name, ["--" + name])
        option.write, option.is_joined, option.is_converted = str, True, True
        return [option]

    def value(self, result: Any, option: Option) -> Any:
        return self._flags[option.name].value if option.name in self._flags else ABSENT

    def values(self, result: Any) -> dict[str, Any]:
        """Not the flags that libraries define for themselves."""
        return {
            flag.name: flag.value
            for module, flags in self._flags.flags_by_module_dict().items()
            for flag in flags
            if flag.present or not is_library(getattr(sys.modules.get(module), "__file__", None) or module)
        }

    def set(self, result: Any, option: Option, value: Any) -> None:
        self._flags[option.name].value = value

    def leftovers(self, result: Any) -> list[str]:
        return list(result[1:]) if self.swallows else []


def patch(module: Any) -> None:
    original = module.FlagValues.__call__

    def call(self: Any, argv: Any, known_only: bool = False) -> Any:
        if not argv or not isinstance(argv, (list, tuple)):
            return original(self, argv, known_only)
        words = list(argv[1:])

        def parse(new: list[str]) -> Any:
            # For flags that look there by themselves.
            first = sys.argv
            sys.argv = [first[0], *new] if first and first[1:] == words != new else first
            try:
                return original(self, [argv[0], *new], known_only)
            finally:
                sys.argv = first

        return observe(lambda call: _Parser(call, self, known_only, words), words, parse)

    module.FlagValues.__call__ = call
