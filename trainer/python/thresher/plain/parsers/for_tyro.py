"""tyro's own parser. Before version 1 it used argparse."""

from __future__ import annotations

import sys

from .process import Call
from .spelling import ABSENT, Option
from .visit import Parser, observe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Parser(Parser):
    def __init__(self, call: Call, specification: Any, words: list[str], is_lenient: bool) -> None:
        super().__init__(call)
        self.is_strict, self.swallows = not is_lenient, is_lenient
        self._definitions: dict[str, Any] = {}
        # Each subcommand's options stand between it and the next.
        level, choices = specification, []
        for index, word in enumerate(words):
            choices += [one for one in level.subparsers_from_intern_prefix.values() if one not in choices]
            if chosen := next((one.parser_from_name[word] for one in choices if word in one.parser_from_name), None):
                self._add(level, index)
                level = chosen.evaluate()
        self._add(level, None)
        self.options.reverse()
        self.options.sort(key=lambda option: 0 if option.flags else list(self._definitions).index(option.name))

    def _add(self, specification: Any, before: int | None) -> None:
        flag_to_inverse = sys.modules["tyro._arguments"].flag_to_inverse
        for definition in (one.arg for one in specification.get_args_including_children()):
            lowered = definition.lowered
            if lowered.is_fixed():
                continue
            flags = [] if definition.is_positional() else list(lowered.name_or_flags)
            option = Option(definition.get_output_key(), flags)
            option.write, option.before, option.default = str, before, definition.field.default
            kinds = {"INT": int, "FLOAT": float, "STR": str, "{True,False}": bool}
            found = {kind for word, kind in kinds.items() if word in (lowered.metavar or "")}
            option.kind = found.pop() if len(found) == 1 else None
            option.is_converted = option.kind is None
            option.takes_several = lowered.nargs not in (None, "?", 1)
            option.repeats, option.counts = lowered.action == "append", lowered.action == "count"
            if lowered.action in ("store_true", "store_false", "boolean_optional_action"):
                option.switches = dict.fromkeys(flags, lowered.action != "store_false")
            if lowered.action == "boolean_optional_action":
                option.switches.update(dict.fromkeys(filter(None, map(flag_to_inverse, flags)), False))
            self._definitions[option.name] = definition
            self.options.append(option)

    def value(self, result: Any, option: Option) -> Any:
        definition, texts = self._definitions[option.name], result[0].get(option.name, ABSENT)
        if texts is ABSENT or type(texts).__module__.startswith("tyro"):
            return ABSENT if type(option.default).__module__.startswith("tyro") else option.default
        try:
            return definition.lowered.instance_from_str([texts] if definition.lowered.nargs == "?" else texts)
        except (TypeError, ValueError) as error:
            return str(error)

    def values(self, result: Any) -> dict[str, Any]:
        values = {one.name.replace("__tyro_dummy_inner__.", ""): self.value(result, one) for one in self.options}
        return {name.replace("-", "_"): value for name, value in values.items() if value is not ABSENT}

    def set(self, result: Any, option: Option, value: Any) -> None:
        if option.switches or option.counts:
            result[0][option.name] = value

    def leftovers(self, result: Any) -> list[str]:
        return result[1] or []


def patch(module: Any) -> None:
    original = module.TyroBackend.parse_args

    def parse_args(self: Any, parser_spec: Any, args: Any, *others: Any, **named: Any) -> Any:
        words = list(args)
        return observe(
            lambda call: _Parser(call, parser_spec, words, named["return_unknown_args"]),
            words,
            lambda new: original(self, parser_spec, new, *others, **named),
        )

    module.TyroBackend.parse_args = parse_args
