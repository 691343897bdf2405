"""One call of one parser: our words are spelt anew before it, and its result is checked after it."""

from __future__ import annotations

import os
import re
import sys

from .plan import Argument
from .process import Call, Process, place_of
from .spelling import ABSENT, Option, Spelling, options_named, plain_name, spell
from .telling import shown, stop
from .values import as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The styles that write `key=value`.
_ASSIGNING = ("hydra", "bare", "hydra_append", "hydra_override")


class Parser:
    """What an adapter tells of its library's parser, for the words that it is about to parse."""

    # The index from which it leaves words unread, as a launcher does with those of its program.
    rest: int | None = None
    # The name under which the script gets those, and an index at which it still reads options.
    rest_holder = ""
    first_positional = 0
    # It refuses what it does not know.
    is_strict = True
    # It drops what it does not know, unless its caller looks at that.
    swallows = False
    abbreviates = False
    # The index of the word from which another parser takes over.
    subcommand: int | None = None

    def __init__(self, call: Call) -> None:
        self.call = call
        self.options: list[Option] = []
        self.subcommand_options: list[Option] = []

    def named(self, name: str) -> list[Option]:
        return options_named(name, self.options)

    def values(self, result: Any) -> dict[str, Any]:
        raise NotImplementedError

    def value(self, result: Any, option: Option) -> Any:
        return self.values(result).get(option.name, ABSENT)

    def set(self, result: Any, option: Option, value: Any) -> None:
        """A parser whose options can all `write` has no need of it."""

    def leftovers(self, result: Any) -> list[str]:
        return []


def similar(name: str, names: list[str]) -> str:
    import difflib

    by_plain = {plain_name(one): one for one in names}
    plain = plain_name(name)
    initials = [one for one in by_plain if plain == _initials(one) or one == _initials(plain)]
    longer = [one for one in by_plain if one.startswith(plain) or one.endswith("_" + plain)]
    found = [one for one in initials if len(one) > 1] or difflib.get_close_matches(plain, by_plain, 1, 0.7) or longer
    return by_plain[found[0]] if found else ""


def _dashed(words: list[str]) -> list[str]:
    """tyro changes a flag's underscores before its parser sees them."""
    return [word.replace("_", "-") if word.startswith("--") else word for word in words]


def _initials(name: str) -> str:
    return "".join(word[:1] for word in name.split("_"))


def _reads_null(call: Call) -> bool:
    """Whether the script expects a placeholder's JSON."""
    try:
        with open(call.lines[0][0], "rb") as file:
            return bool(re.search(rb"""["']null["']|json\.loads\(""", file.read()))
    except OSError:
        return False


def _is_program(word: str) -> bool:
    paths = [word, *(os.path.join(folder, word) for folder in os.get_exec_path())]
    return word.endswith((".py", ".sh")) or any(os.path.isfile(path) and os.access(path, os.X_OK) for path in paths)


class Visit:
    def __init__(self, parser: Parser, words: list[str]) -> None:
        self._parser = parser
        self._process = process = Process.current()
        self._given = words
        self._arguments = process.arguments()
        self._places = self._find()
        self._is_ours = bool(self._places) or process.is_command_line(words)
        self._passes_on = self._names_program = self._moves_ahead = False
        # Those that the script itself leaves unread.
        self._remaining: list[Argument] = []
        self._rest = min(len(words) if parser.rest is None else parser.rest, [*words, "--"].index("--"))
        if parser.rest is not None or "--" in words:
            self._leave_rest()
        self._spelt: dict[Argument, Spelling] = {}
        self._unknown: list[Argument] = []
        self._assignments: list[Argument] = []
        self._withheld: list[str] = []
        for argument in self._arguments:
            if argument in self._places or (self._is_ours and not argument.words):
                self._take(argument)
        process.taken.update(argument.name for argument in self._spelt)
        self._refuse_unknown()
        self.words = self._rewritten()
        if self._is_ours and parser.subcommand is not None:
            process.handed_on.add(tuple(self.words[self.words.index(words[parser.subcommand]) + 1 :]))

    def _leave_rest(self) -> None:
        """A launcher's options are none of ours, whatever their names."""
        parser = self._parser
        unread = [one for one, place in self._places.items() if place >= self._rest]
        reads_some = any(not one.flag and one not in unread for one in self._places)
        names_script = any(word.rpartition("/")[2] in self._process.plan.scripts for word in self._given)
        is_script = self._process.is_named and parser.call.is_by_project
        self._names_program = names_script or any(
            map(_is_program, self._given[parser.first_positional : self._rest + 2])
        )
        # A script that takes pairs such as `SOLVER.STEPS 10` at its end must get its own options before those.
        may_move = self._arguments if is_script and not self._names_program else []
        own = [one for one in may_move if not one.flag and any(option.flags for option in parser.named(one.name))]
        self._moves_ahead = any(one in own for one in unread)
        unread = [one for one in unread if one not in own]
        self._remaining = [one for one in unread if is_script and one.words[0].startswith("-")]
        if not reads_some and (names_script or not is_script):
            self._is_ours, unread = False, self._arguments
        elif any(not one.flag for one in unread):
            unread += [one for one in self._arguments if not one.words and one not in own]
        self._arguments = [one for one in self._arguments if one not in unread]
        self._places = {one: place for one, place in self._places.items() if one not in unread}
        self._passes_on = True

    def _refuse_unknown(self) -> None:
        parser = self._parser
        for argument in self._unknown if parser.is_strict and parser.subcommand is None else []:
            if argument.words or (self._process.is_named and parser.call.is_by_project):
                hint = similar(argument.flag or argument.name, [option.flag for option in parser.options])
                stop("unknown", argument.name, argument.drawn, hint=hint)

    def _find(self) -> dict[Argument, int]:
        places: dict[Argument, int] = {}
        end, given = None, _dashed(self._given)
        for argument in reversed(self._arguments):
            place = place_of(_dashed(argument.words), given, None if argument.flag else end) if argument.words else None
            if place is not None:
                places[argument] = place
                end = end if argument.flag else place
        return places

    def _take(self, argument: Argument) -> None:
        parser = self._parser
        if argument.flag[:1] != "-" and (argument.flag or self._process.plan.style in _ASSIGNING):
            # `key=value` is for a positional, or for Hydra or OmegaConf after this parser.
            if not argument.flag and "omegaconf" not in sys.modules:
                self._assignments.append(argument)
        elif argument.flag:
            self._take_placeholder(argument)
        elif options_named(argument.name, parser.subcommand_options):
            return
        elif options := parser.named(argument.name):
            self._spelt[argument] = spell(argument.name, argument.drawn, argument.passed, options)
        elif argument.words or argument.name not in self._process.taken:
            self._unknown.append(argument)

    def _take_placeholder(self, argument: Argument) -> None:
        """The entrypoint has chosen the option. One that abbreviates it, or gives it more values, is left alone."""
        parser, drawn, text = self._parser, argument.drawn, as_text(argument.passed)
        if parser.subcommand is not None and self._places[argument] > parser.subcommand:
            return
        options = parser.named(argument.flag.lstrip("-"))
        if not options or plain_name(argument.flag) not in map(plain_name, options[0].flags):
            flags = (flag for option in parser.options for flag in option.flags)
            if argument.flag.startswith("--") and not any(flag.startswith(argument.flag) for flag in flags):
                self._unknown.append(argument)
            return
        option = options[0]
        if option.switches and not (isinstance(drawn, bool) and plain_name(argument.name) in plain_name(argument.flag)):
            return
        is_one_of_several = (option.takes_several or option.repeats) and not isinstance(drawn, list)
        is_text = drawn is None and not option.write and option.kind not in (int, float) and _reads_null(parser.call)
        if option.counts or is_one_of_several or is_text:
            self._spelt[argument] = Spelling(option, argument.words, ABSENT)
        else:
            self._spelt[argument] = spell(argument.flag, drawn, argument.passed, options, text)

    def _rewritten(self) -> list[str]:
        parser = self._parser
        # What stands in the place of each word. The last is the end.
        slots = [[word] for word in self._given] + [[]]
        styled = [one for one in self._places if not one.flag]
        home = min((self._places[one] for one in styled), default=self._rest)
        home = min(home, parser.first_positional) if self._moves_ahead else home
        added: dict[int, list[Spelling]] = {}

        def lift(argument: Argument) -> list[str]:
            for index in range(len(argument.words)):
                slots[self._places[argument] + index] = []
            return argument.words

        for argument, spelling in self._spelt.items():
            lift(argument)
            before = parser.subcommand if parser.subcommand is not None else spelling.option.before
            place = self._places[argument] if argument.flag else home if before is None else min(home, before)
            added.setdefault(place, []).append(spelling)
        for argument in reversed([one for one in styled if one not in self._spelt]):
            if parser.subcommand is not None:
                slots[-1] += lift(argument) if home < parser.subcommand else []
            elif parser.abbreviates and self._is_abbreviation(argument.words[0].partition("=")[0]):
                self._withheld += lift(argument)
        for place, spellings in added.items():
            slots[place][:0] = [word for one in sorted(spellings, key=self._order) for word in one.words]
        return [word for slot in slots for word in slot]

    def _order(self, spelling: Spelling) -> tuple[int, int]:
        """A list would take in a positional or a subcommand that follows it."""
        option = spelling.option
        return (1, not option.takes_several) if option.flags else (0, self._parser.options.index(option))

    def _is_abbreviation(self, flag: str) -> bool:
        """`lr` must not set `--lr-decay`."""
        return flag.startswith("--") and any(
            one.startswith(flag) for option in self._parser.options for one in option.flags
        )

    def fail(self, error: BaseException | None) -> None:
        """Stops the search if the parser has refused one of our values."""
        while error is not None and getattr(error, "code", 1) not in (0, None):
            text = getattr(error, "format_message", error.__str__)()
            for argument, spelling in self._spelt.items():
                names = "|".join(map(re.escape, [*spelling.option.flags, spelling.option.name]))
                if re.search(rf"""(^|[\s/"'])({names})(?![\w.-])""", text.partition("\n")[0]):
                    stop("differs", argument.name, argument.drawn, f"({' '.join(text.split())})")
            error = error.__cause__ or error.__context__

    def finish(self, result: Any) -> None:
        parser, process = self._parser, self._process
        leftovers = parser.leftovers(result)
        leftovers += self._withheld
        for argument, spelling in self._spelt.items():
            self._check(argument, spelling, result)
        process.note("taken", {argument.name: {} for argument in self._spelt})
        if self._is_ours:
            process.handed_on.add(tuple(leftovers))
        self._unknown += [one for one in self._assignments if one.words[0] in leftovers]
        self._refuse_unknown()
        self._note_remaining(result)
        if not parser.call.is_by_project and not self._spelt:
            return
        if parser.swallows and parser.subcommand is None:
            flags = [option.flag for option in parser.options]
            details = {"flags": flags, "lines": parser.call.lines}
            process.note("swallowed", {argument.name: details for argument in self._unknown})
        if not self._passes_on:
            self._note_missed(result)
        if self._is_ours:
            process.record(parser.values(result))

    def _check(self, argument: Argument, spelling: Spelling, result: Any) -> None:
        parser, option, wanted = self._parser, spelling.option, spelling.value
        if spelling.is_set:
            parser.set(result, option, wanted)
        parsed = parser.value(result, option)
        if wanted is ABSENT or parsed is ABSENT:
            return
        # A list is the option's whole value.
        if option.adds_to_default and isinstance(option.default, list) and isinstance(wanted, list) and spelling.words:
            parser.set(result, option, parsed := parsed[len(option.default) :])
        if not spelling.is_met_by(parsed, option.has_callback and self._is_sole(spelling)):
            stop("differs", argument.name, argument.drawn, shown(parsed))

    def _is_sole(self, spelling: Spelling) -> bool:
        flags = spelling.option.flags
        own, given = (sum(word.partition("=")[0] in flags for word in one) for one in (spelling.words, self.words))
        return own == given

    def _note_remaining(self, result: Any) -> None:
        parser = self._parser
        for argument in self._remaining:
            details = {"holder": parser.rest_holder, "names_program": self._names_program, "lines": parser.call.lines}
            details["flags"] = [option.flag for option in parser.options]
            self._process.note("remaining", {argument.name: {**details, **self._miss(argument, result)}})

    def _miss(self, argument: Argument, result: Any) -> dict[str, Any]:
        """What the parser has in the place of a value that it has not read. Empty if it has nothing, or the same."""
        if not (options := self._parser.named(argument.flag.lstrip("-") or argument.name)):
            return {}
        spelling = spell(argument.flag or argument.name, argument.drawn, argument.passed, options)
        parsed = self._parser.value(result, spelling.option)
        is_met = parsed is ABSENT or spelling.value is ABSENT or spelling.is_met_by(parsed)
        return {} if is_met else {"parsed": shown(parsed)}

    def _note_missed(self, result: Any) -> None:
        """As with `parse_args([])`, or a shell script that does not pass its arguments on."""
        process = self._process
        meant = self._arguments or (
            [] if process.plan.scripts else [one for one in process.plan.arguments if not one.flag]
        )
        for argument in meant:
            if argument in self._places or argument in self._spelt or argument.name in process.taken:
                continue
            if miss := self._miss(argument, result):
                process.note("missed", {argument.name: miss})


def quietly(action: Callable[..., Any], *arguments: Any) -> Any:
    """No fault of ours may break a script. What is left unchecked for it, the wrapper tells."""
    try:
        return action(*arguments)
    except Exception:
        return None


def observe(describe: Callable[[Call], Parser], words: list[str], parse: Callable[[list[str]], Any]) -> Any:
    visit = quietly(lambda: Visit(describe(Call()), words))
    if visit is None:
        return parse(words)
    try:
        # click uses up the list that it is given.
        result = parse(list(visit.words))
    except (Exception, SystemExit) as error:
        quietly(visit.fail, error)
        raise
    quietly(visit.finish, result)
    return result
