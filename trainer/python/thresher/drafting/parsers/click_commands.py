"""click, and typer, which is built on it."""

from __future__ import annotations

import ast
import dataclasses

from thresher.drafting.interface import Interface, training_command
from thresher.drafting.parsers.signatures import Parameter, option_for, parameters_of
from thresher.drafting.sources import Sources, argument_of
from thresher.plain.options import Option, last_name


def _decorators(function: ast.FunctionDef, *names: str) -> list[ast.expr]:
    return [one for one in function.decorator_list if last_name(getattr(one, "func", one)) in names]


def _flags_in(sources: Sources, arguments: list[ast.expr]) -> tuple[str, ...]:
    texts = [text for text in map(sources.value_of, arguments) if isinstance(text, str)]
    return tuple(text.partition("/")[0].strip() for text in texts if text.startswith("-"))


def _name_for(flags: tuple[str, ...]) -> str:
    return max(flags, key=len).lstrip("-").replace("-", "_").lower()


def _click_option(sources: Sources, call: ast.Call) -> Option:
    def given(name: str) -> ast.expr | None:
        return argument_of(call, None, name)

    first, kind = str(sources.value_of(argument_of(call, 0))), given("type")
    flags = _flags_in(sources, call.args) or (first,)
    is_switch = sources.value_of(given("is_flag")) or "/" in first
    is_choice = isinstance(kind, ast.Call) and last_name(kind.func) == "Choice"
    is_required = sources.value_of(given("required"))
    return Option(
        flags,
        _name_for(flags),
        action="store_true" if is_switch else "",
        kind=last_name(kind).lower(),
        default=sources.value_of(given("default")),
        choices=sources.value_of(argument_of(kind, 0)) if isinstance(kind, ast.Call) and is_choice else None,
        is_required=last_name(call.func) == "argument" and not given("default") if is_required is None else is_required,
        help=str(sources.value_of(given("help")) or ""),
    )


def _typer_option(sources: Sources, parameter: Parameter) -> Option:
    calls = [one for one in [parameter.default, *parameter.annotation_parts()] if isinstance(one, ast.Call)]
    call = next((one for one in calls if last_name(one.func) in ("Option", "Argument")), None)
    if call and call is parameter.default:
        default = argument_of(call, 0, "default")
        is_absent = sources.value_of(default) is Ellipsis
        parameter = dataclasses.replace(parameter, default=None if is_absent else default)
    option = option_for(sources, parameter)
    if last_name(call.func) == "Argument" if call else option.is_required:
        return dataclasses.replace(option, flags=(option.name,))
    flags = _flags_in(sources, call.args if call else []) or (option.flag.replace("_", "-"),)
    action = "store_true" if option.kind == "bool" else ""
    return dataclasses.replace(option, flags=flags, name=_name_for(flags), action=action)


def _options_of(sources: Sources, function: ast.FunctionDef) -> list[Option]:
    calls = [one for one in _decorators(function, "option", "argument") if isinstance(one, ast.Call)]
    if calls or not sources.imports("typer"):
        return [_click_option(sources, call) for call in calls]
    parameters = [one for one in parameters_of(function) if last_name(one.annotation) != "Context"]
    return [_typer_option(sources, one) for one in parameters]


def _command_name(sources: Sources, function: ast.FunctionDef) -> str:
    decorator = _decorators(function, "command")[0]
    given = sources.value_of(argument_of(decorator, 0, "name")) if isinstance(decorator, ast.Call) else None
    return str(given or function.name.lower().replace("_", "-"))


def read(sources: Sources) -> Interface | None:
    if not sources.imports("click", "rich_click", "typer"):
        return None
    for call in sources.calls("run"):
        is_typer = last_name(getattr(call.func, "value", None)) == "typer"
        if is_typer and isinstance(function := sources.definition(argument_of(call, 0)), ast.FunctionDef):
            return Interface(_options_of(sources, function))
    functions = [node for node in sources.nodes if isinstance(node, ast.FunctionDef)]
    commands = {_command_name(sources, one): one for one in reversed(functions) if _decorators(one, "command")}
    if not commands:
        return None
    name = training_command(list(reversed(list(commands))))
    interface = Interface(_options_of(sources, commands[name]))
    groups = [one for one in functions if _decorators(one, "group", "callback")]
    if groups or sources.calls("Group") or (sources.imports("typer") and len(commands) > 1):
        interface.command = [name]
        interface.leading = _options_of(sources, groups[0]) if groups else []
    return interface
