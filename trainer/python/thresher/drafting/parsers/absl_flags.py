"""absl's flags, which any imported file may define."""

from __future__ import annotations

import ast

from thresher.drafting.interface import Interface, named
from thresher.drafting.sources import Sources, argument_of
from thresher.plain.options import last_name

_KINDS = {"float": "float", "integer": "int", "string": "str", "bool": "bool", "boolean": "bool", "enum": "str"}


def read(sources: Sources) -> Interface | None:
    required = [
        node.value
        for call in sources.calls("mark_flag_as_required", "mark_flags_as_required")
        for node in ast.walk(call)
        if isinstance(node, ast.Constant)
    ]
    options = []
    for call in sources.calls(*("DEFINE_" + kind for kind in [*_KINDS, "list"])):
        kind = last_name(call.func)[len("DEFINE_") :]
        if isinstance(name := sources.value_of(argument_of(call, 0, "name")), str):
            option = named(
                name,
                sources.value_of(argument_of(call, 1, "default")),
                action="store_true" if kind.startswith("bool") else "",
                kind=_KINDS.get(kind, kind),
                choices=sources.value_of(argument_of(call, 2, "enum_values")) if kind == "enum" else None,
                is_required=name in required or bool(sources.value_of(argument_of(call, None, "required"))),
                help=str(sources.value_of(argument_of(call, 3 if kind == "enum" else 2, "help")) or ""),
            )
            options.append(option)
    return Interface(options) if options else None
