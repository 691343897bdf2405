"""The options that a parser makes of a function's parameters, or of a class's fields."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from thresher.drafting.interface import named
from thresher.drafting.sources import Sources, argument_of
from thresher.plain.options import Option, last_name, literal

_MOST_LEVELS = 5


@dataclass
class Parameter:
    name: str
    annotation: ast.expr | None
    default: ast.expr | None

    @property
    def kind(self) -> str:
        """`float` also for `Optional[float]`."""
        names = {last_name(node) for node in self.annotation_parts()}
        return next((kind for kind in ("list", "List", "bool", "float", "int", "str", "Path") if kind in names), "")

    def annotation_parts(self) -> list[ast.expr]:
        return [node for node in ast.walk(self.annotation) if isinstance(node, ast.expr)] if self.annotation else []


def parameters_of(function: ast.FunctionDef) -> list[Parameter]:
    arguments = function.args
    by_place = [*arguments.posonlyargs, *arguments.args]
    defaults = [*[None] * (len(by_place) - len(arguments.defaults)), *arguments.defaults, *arguments.kw_defaults]
    pairs = zip([*by_place, *arguments.kwonlyargs], defaults)
    return [Parameter(one.arg, one.annotation, default) for one, default in pairs if one.arg not in ("self", "cls")]


def lineage_of(sources: Sources, definition: ast.ClassDef) -> list[ast.ClassDef]:
    """The class, and then those of its bases that the project defines."""
    classes = [definition]
    for one in classes:
        bases = map(sources.definition, one.bases)
        classes += [base for base in bases if isinstance(base, ast.ClassDef) and base not in classes]
    return classes


def _parameters(sources: Sources, definition: ast.FunctionDef | ast.ClassDef) -> list[Parameter]:
    if isinstance(definition, ast.FunctionDef):
        return parameters_of(definition)
    fields: dict[str, Parameter] = {}
    for one in reversed(lineage_of(sources, definition)):
        for statement in one.body:
            if isinstance(statement, ast.AnnAssign) and "ClassVar" not in ast.dump(statement.annotation):
                name = last_name(statement.target)
                fields[name] = Parameter(name, statement.annotation, statement.value)
        for statement in one.body:
            if isinstance(statement, ast.FunctionDef) and statement.name == "__init__":
                fields = {parameter.name: parameter for parameter in parameters_of(statement)}
    return list(fields.values())


def option_for(sources: Sources, parameter: Parameter, prefix: str = "") -> Option:
    default, is_required, help_text = parameter.default, parameter.default is None, ""
    if isinstance(default, ast.Call) and last_name(default.func).lower() == "field":
        metadata = sources.value_of(argument_of(default, None, "metadata"))
        help_text = str(metadata.get("help", "")) if isinstance(metadata, dict) else ""
        is_required = not argument_of(default, 0, "default", "default_factory")
        default = argument_of(default, 0, "default")
    choices = [
        literal(item)
        for part in parameter.annotation_parts()
        if isinstance(part, ast.Subscript) and last_name(part.value) == "Literal"
        for item in ast.walk(part.slice)
        if isinstance(item, ast.Constant)
    ]
    return named(
        prefix + parameter.name,
        sources.value_of(default),
        kind=parameter.kind,
        choices=choices or None,
        is_required=is_required or last_name(default) == "MISSING",
        help=help_text,
    )


def options_of(
    sources: Sources, reference: ast.expr | None, prefix: str = "", *, is_flat: bool = False, level: int = 0
) -> Iterator[Option]:
    """A field that is a dataclass itself gives its own, under its name unless `is_flat`."""
    definition = sources.definition(reference)
    for parameter in _parameters(sources, definition) if definition and level < _MOST_LEVELS else []:
        inner = sources.definition(parameter.annotation)
        if isinstance(inner, ast.ClassDef) and any(isinstance(one, ast.AnnAssign) for one in inner.body):
            inner_prefix = prefix if is_flat else f"{prefix}{parameter.name}."
            yield from options_of(sources, parameter.annotation, inner_prefix, is_flat=is_flat, level=level + 1)
        elif not parameter.name.startswith("_"):
            yield option_for(sources, parameter, prefix)
