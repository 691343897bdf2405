"""Spells arguments from a script's source, for when its parser may run unobserved."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from thresher.plain import options as source
from thresher.plain.parsers.plan import Argument
from thresher.plain.parsers.spelling import Option, Spelling, options_named, spell

_KINDS = {"int": int, "float": float, "bool": bool, "str": str}


def _option_of(found: source.Option) -> Option:
    option = Option(found.name, [] if found.is_positional else list(found.flags))
    option.kind = option.convert = _KINDS.get(found.kind)
    option.is_converted = bool(found.kind) and option.kind is None
    option.default, option.takes_several = found.default, found.takes_list
    option.choices = None if option.is_converted else found.choices
    option.repeats, option.counts = found.action == "append", found.action == "count"
    if found.action == "BooleanOptionalAction":
        option.switches = {found.flag: True, "--no-" + found.flag[2:]: False}
        option.flags = list(option.switches)
    elif found.action in ("store_true", "store_false", "store_const"):
        option.switches = dict.fromkeys(found.flags, found.action != "store_false")
        option.default = found.action == "store_false" if found.default is None else found.default
    return option


def _is_said(spelling: Spelling) -> bool:
    return not spelling.is_set or spelling.option.default is spelling.value or spelling.option.counts


def guess(arguments: list[Argument], scripts: list[str]) -> set[str]:
    """Changes their words and order. Gives the names of those for which it has found words that say the value."""
    paths = [Path(script) for script in scripts]
    own = [_option_of(one) for one in source.options_near(paths, Path(os.devnull))]
    others: list[Option] | None = None
    said: set[str] = set()
    places: dict[Argument, Any] = {}
    for argument in arguments:
        known = own
        if not (options := options_named(argument.name, own)):
            # Another file may build the parser. Two files' options of one name have nothing to do with each other.
            known = others = others or [_option_of(one) for one in source.options_near([], Path.cwd())]
            options = options_named(argument.name, known)
            options = [one for one in options if one is options[0] or set(one.flags).isdisjoint(options[0].flags)]
        if options:
            spelling = spell(argument.name, argument.drawn, argument.passed, options)
            argument.words = spelling.words
            said.update([argument.name] if _is_said(spelling) else [])
            places.update({} if spelling.option.flags else {argument: known.index(spelling.option)})
    arguments.sort(key=lambda argument: places.get(argument, float("inf")))
    return said
