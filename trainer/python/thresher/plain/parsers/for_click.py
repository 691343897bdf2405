"""click, and typer with its own copy of it."""

from __future__ import annotations

from .process import Call
from .spelling import Option
from .visit import Parser, observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_KINDS = {"int": int, "float": float, "bool": bool, "text": str, "str": str}


def _option_of(parameter: Any) -> Option:
    is_positional = parameter.param_type_name == "argument"
    option = Option(parameter.name, [] if is_positional else [*parameter.opts, *parameter.secondary_opts])
    kind = getattr(getattr(parameter, "type", None), "name", None) or ""
    annotation = getattr(getattr(parameter, "type_descriptor", None), "annotation", None)
    option.kind = next((one for name, one in _KINDS.items() if kind.startswith(name) or annotation is one), None)
    option.default = parameter.default
    option.is_converted = option.kind is None or parameter.callback is not None
    option.has_callback = parameter.callback is not None or option.kind is None
    option.takes_several, option.repeats = parameter.nargs != 1, parameter.multiple
    option.counts = getattr(parameter, "count", False)
    if getattr(parameter, "is_flag", False) and not option.counts:
        value = getattr(parameter, "flag_activation_value", getattr(parameter, "flag_value", True))
        value = True if parameter.secondary_opts or value is None else value
        option.switches = {**dict.fromkeys(parameter.opts, value), **dict.fromkeys(parameter.secondary_opts, False)}
    return option


class _Parser(Parser):
    def __init__(self, call: Call, command: Any, context: Any, words: list[str]) -> None:
        super().__init__(call)
        self._context = context
        self.options = [_option_of(one) for one in command.params if one.name]
        self.is_strict = not context.ignore_unknown_options
        if hasattr(command, "list_commands"):
            names = command.list_commands(context)
            self.subcommand = next((index for index, word in enumerate(words) if word in names), None)
            # A group may resolve a name that it does not list.
            self.is_strict = False
            below = command
            for word in words:
                if word in getattr(below, "commands", ()):
                    below = below.commands[word]
                    self.subcommand_options += [_option_of(one) for one in below.params if one.name]
        elif not context.allow_interspersed_args and any(one.takes_several and not one.flags for one in self.options):
            self.rest = next((index for index, word in enumerate(words) if not word.startswith("-")), None)

    def values(self, result: Any) -> dict[str, Any]:
        return dict(self._context.params)

    def set(self, result: Any, option: Option, value: Any) -> None:
        if option.name in self._context.params:
            self._context.params[option.name] = value


def patch(module: Any) -> None:
    original = module.Command.parse_args

    def parse_args(self: Any, ctx: Any, args: list[str]) -> Any:
        words = list(args)
        return observe(lambda call: _Parser(call, self, ctx, words), words, lambda new: original(self, ctx, new))

    module.Command.parse_args = parse_args
