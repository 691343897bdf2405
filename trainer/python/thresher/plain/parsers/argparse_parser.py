"""Describes an argparse parser."""

from __future__ import annotations

from .process import Call
from .spelling import ABSENT, Option
from .values import as_text
from .visit import Parser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REMAINDER, _SUBCOMMAND, _SUPPRESSED = "...", "A...", "==SUPPRESS=="
_STORING = ("_StoreAction", "_AppendAction", "_ExtendAction")
# These take argparse's text, and convert it afterwards.
_WRITERS: dict[str, Any] = {"tyro": str, "draccus": as_text, "pyrallis": as_text}


def pair_of_switches(flags: list[str]) -> dict[str, Any]:
    """A flag is the negative one if it is another with `no` put in."""
    plain = {flag.replace("_", "-") for flag in flags}
    return {
        flag: not any(
            (positive := flag.replace("_", "-").replace(no, no[0], 1)) in plain and positive != flag.replace("_", "-")
            for no in ("-no-", ".no-", "-no")
        )
        for flag in flags
    }


class ArgparseParser(Parser):
    def __init__(self, call: Call, parser: Any, words: list[str]) -> None:
        super().__init__(call)
        self._write = next((write for library, write in _WRITERS.items() if library in call.libraries), None)
        self.options = self._options_of(parser)
        self.abbreviates = parser.allow_abbrev
        self.is_strict = self._is_strict(parser)
        self.swallows = not self.is_strict
        places = _positional_places(parser, words)
        positionals = [action for action in parser._actions if not action.option_strings]
        for index, action in enumerate(positionals):
            if action.nargs == _REMAINDER and len(places) >= max(index, 1):
                self.rest = places[index - 1] + 1 if index else places[0]
                self.first_positional, self.rest_holder = places[0], action.dest
            elif action.nargs == _SUBCOMMAND:
                self.subcommand = next((place for place in places if words[place] in action.choices), None)
                if self.subcommand is not None:
                    self.subcommand_options = self._options_below(action.choices[words[self.subcommand]], words)

    def _is_strict(self, parser: Any) -> bool:
        """A subcommand's parser is as strict as the one above it."""
        for frame in self.call.library_frames:
            name, variables = frame.f_code.co_name, frame.f_locals
            if name == "__call__" and getattr(variables.get("self"), "nargs", None) == _SUBCOMMAND:
                parser = None
            elif parser is None:
                parser = variables.get("self")
            elif variables.get("self") is parser and name in ("parse_args", "parse_intermixed_args"):
                return not variables.get("known_only")
            elif variables.get("self") is parser and name == "parse_args_into_dataclasses":
                return not variables["return_remaining_strings"]
        return False

    def _options_below(self, parser: Any, words: list[str]) -> list[Option]:
        chosen = [
            one.choices[word]
            for one in parser._actions
            if one.nargs == _SUBCOMMAND
            for word in words
            if word in one.choices
        ]
        return self._options_of(parser) + (self._options_below(chosen[0], words) if chosen else [])

    def _options_of(self, parser: Any) -> list[Option]:
        actions = [one for one in parser._actions if one.nargs not in (_REMAINDER, _SUBCOMMAND)]
        return [self.option_of(one) for one in actions if type(one).__name__ not in ("_HelpAction", "_VersionAction")]

    def option_of(self, action: Any) -> Option:
        flags, kind = list(action.option_strings), type(action).__name__
        # One that stores nothing is known by its flag, and cannot be checked.
        option = Option(flags[0] if flags and action.dest == _SUPPRESSED else action.dest, flags)
        option.kind, option.choices, option.write = action.type, action.choices, self._write
        option.default = None if action.default is _SUPPRESSED else action.default
        # Trying out a file's type would open it.
        option.convert = action.type if callable(action.type) and type(action.type).__name__ != "FileType" else None
        option.is_converted = action.type not in (None, str, int, float, bool) or kind not in _STORING
        option.has_callback = type(action).__module__.partition(".")[0] not in ("argparse", *self.call.libraries)
        option.takes_several = action.nargs not in (None, "?", 0)
        option.repeats = option.adds_to_default = kind in ("_AppendAction", "_ExtendAction")
        option.counts = kind == "_CountAction"
        if self._write:
            option.kind = {"INT": int, "FLOAT": float, "STR": str, "{True,False}": bool}.get(action.metavar)
            option.takes_several = option.takes_several and action.nargs != 1
        if action.nargs == 0 and not option.counts:
            is_constant = action.const is not None or kind.endswith("ConstAction")
            option.switches = (
                dict.fromkeys(option.flags, action.const) if is_constant else pair_of_switches(option.flags)
            )
            if kind == "_AppendConstAction" or not (is_constant or False in option.switches.values()):
                # Nobody knows what it sets.
                option.switches = dict.fromkeys(option.flags, ABSENT)
        return option

    def values(self, result: Any) -> dict[str, Any]:
        # tyro has marks in the place of defaults.
        return {
            name: one
            for name, one in vars(result[0]).items()
            if not type(one).__module__.startswith("tyro") and name not in ("_unrecognized_args", _SUPPRESSED)
        }

    def value(self, result: Any, option: Option) -> Any:
        value = super().value(result, option)
        if option.write and option.kind is not str and value in (option.write(None), [option.write(None)]):
            return None
        return value

    def set(self, result: Any, option: Option, value: Any) -> None:
        if option.name not in option.flags:
            setattr(result[0], option.name, value)

    def leftovers(self, result: Any) -> list[str]:
        words: list[str] = result[1]
        return words


def _positional_places(parser: Any, words: list[str]) -> list[int]:
    """The indices of the words that are neither options nor their values."""
    actions = parser._option_string_actions
    subcommands = {name for action in parser._actions if action.nargs == _SUBCOMMAND for name in action.choices}
    places, wanted = [], 0
    for index, word in enumerate(words):
        if (
            word.startswith("-")
            and not word[1:2].isdigit()
            and word[1:2] not in ("", ".")
            and " " not in word.partition("=")[0]
        ):
            longer = (action for flag, action in actions.items() if word.startswith("--") and flag.startswith(word))
            action = actions.get(word) or next(longer, None)
            # An option that this parser lacks may be one of ours, with its values.
            count = 0 if "=" in word else action.nargs if action else "*" if word.startswith("--") else 0
            wanted = count if isinstance(count, int) else 1 if count in (None, "?") else len(words)
        elif wanted == 1 or (wanted and word not in subcommands):
            wanted -= 1
        else:
            places.append(index)
            wanted = 0
    return places
