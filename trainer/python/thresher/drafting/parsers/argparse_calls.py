"""argparse."""

from __future__ import annotations

import ast
import dataclasses

from thresher.drafting.interface import Interface, training_command
from thresher.drafting.sources import Sources, argument_of
from thresher.plain.options import Option, last_name, option_of


def _receiver(call: ast.Call) -> str:
    return last_name(getattr(call.func, "value", None))


def _options_by_command(sources: Sources) -> dict[str, list[Option]]:
    """Those of the main parser are under the empty name."""
    options: dict[str, list[Option]] = {"": []}
    commands: dict[str, str] = {}
    for node in sources.nodes:
        if isinstance(node, ast.Assign) and isinstance(call := node.value, ast.Call):
            if last_name(call.func) == "add_parser" and (name := sources.value_of(argument_of(call, 0, "name"))):
                commands[last_name(node.targets[0])] = str(name)
                options.setdefault(str(name), [])
            elif last_name(call.func).endswith("_group"):
                commands[last_name(node.targets[0])] = commands.get(_receiver(call), "")
        elif isinstance(node, ast.Call) and last_name(node.func) == "add_argument":
            options[commands.get(_receiver(node), "")] += filter(None, [option_of(node, sources.value_of)])
    return options


def read(sources: Sources) -> Interface | None:
    defaults = {
        keyword.arg: value
        for call in sources.calls("set_defaults")
        for keyword in call.keywords
        if (value := sources.value_of(keyword.value)) is not None
    }
    options = {
        command: [dataclasses.replace(one, default=defaults.get(one.name, one.default)) for one in its]
        for command, its in _options_by_command(sources).items()
    }
    main = options.pop("")
    if options:
        command = training_command(list(options))
        return Interface(options[command], command=[command], leading=main)
    return Interface(main) if main else None
