"""Fire, whose options are a function's parameters."""

from __future__ import annotations

import inspect

from .process import Call
from .spelling import Option
from .visit import Parser, observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _option(name: str, default: Any = None) -> Option:
    option = Option(name, ["--" + name])
    option.write, option.default = repr, default
    option.kind = bool if isinstance(default, bool) else None
    return option


class _Parser(Parser):
    # It calls the function first, and looks at the remaining words after that.
    is_strict = False

    def __init__(self, call: Call, function: Any) -> None:
        super().__init__(call)
        self._signature = inspect.signature(function)
        parameters = self._signature.parameters.values()
        self._takes_any = any(one.kind is one.VAR_KEYWORD for one in parameters)
        self.options = [
            _option(one.name, one.default)
            for one in parameters
            if one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)
        ]
        self.swallows = not inspect.isclass(function)
        # No caller gets what is left over.
        call.lines.clear()

    def named(self, name: str) -> list[Option]:
        return super().named(name) or ([_option(name.replace("-", "_"))] if self._takes_any else [])

    def values(self, result: Any) -> dict[str, Any]:
        positional, named = result[0]
        defaults = {one.name: one.default for one in self.options if one.default is not inspect.Parameter.empty}
        return {**defaults, **self._signature.bind_partial(*positional).arguments, **named}


def patch(module: Any) -> None:
    original = module._MakeParseFn

    def make(function: Any, *others: Any) -> Any:
        parse = original(function, *others)
        return lambda args: observe(lambda call: _Parser(call, function), list(args), parse)

    module._MakeParseFn = make
