"""A script that takes its settings from `wandb.config`."""

from __future__ import annotations

import ast
from typing import Any

from thresher.drafting.interface import Interface, named
from thresher.drafting.sources import Sources, argument_of
from thresher.plain.options import last_name, literal

_METHODS = ("update", "get", "items", "keys", "values", "as_dict", "setdefault", "setdefaults")


def _assigned(sources: Sources) -> list[tuple[str, ast.expr]]:
    """In functions too."""
    pairs = [(one.targets[0], one.value) for one in sources.nodes if isinstance(one, ast.Assign)]
    pairs += [(one.target, one.value) for one in sources.nodes if isinstance(one, ast.AnnAssign) and one.value]
    return [(target.id, value) for target, value in pairs if isinstance(target, ast.Name)]


def _defaults(sources: Sources, node: ast.expr | None) -> dict[str, Any]:
    if isinstance(node, ast.Name):
        written = (one for name, one in _assigned(sources) if name == node.id and isinstance(one, (ast.Dict, ast.Call)))
        node = next(written, None)
    if isinstance(node, ast.Dict):
        return {
            str(literal(key)): sources.value_of(value) for key, value in zip(node.keys, node.values) if literal(key)
        }
    if isinstance(node, ast.Call) and last_name(node.func) in ("dict", "SimpleNamespace", "Namespace"):
        return {keyword.arg: sources.value_of(keyword.value) for keyword in node.keywords if keyword.arg}
    return {}


def _is_config(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Attribute) and node.attr == "config" and last_name(node.value).endswith(("wandb", "run"))
    )


def _keys_read(sources: Sources) -> list[tuple[ast.expr, str]]:
    """Each `a.key`, `a["key"]` and `a.get("key")`, with its `a`."""
    keys = []
    for node in sources.nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load) and node.attr not in _METHODS:
            keys.append((node.value, node.attr))
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
            texts = (one.value for one in ast.walk(node.slice) if isinstance(one, ast.Constant))
            keys += [(node.value, text) for text in texts if isinstance(text, str)]
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.func.attr == "get":
            keys += [(node.func.value, str(literal(key))) for key in node.args[:1]]
    return keys


def read(sources: Sources) -> Interface | None:
    calls = [call for call in sources.calls("init") if last_name(getattr(call.func, "value", None)) == "wandb"]
    if not calls or not any(map(_is_config, sources.nodes)):
        return None
    given = argument_of(calls[0], None, "config")
    aliases = {name for name, value in _assigned(sources) if _is_config(value)}
    # A key that is only put on record, or is read from the script's own map, would be searched in vain.
    own_map = {given.id} - aliases if isinstance(given, ast.Name) else set()
    reads = _keys_read(sources)
    direct = [key for owner, key in reads if _is_config(owner) or getattr(owner, "id", "") in aliases]
    is_handed_on = any(
        _is_config(argument) or getattr(argument, "id", "") in aliases
        for call in sources.nodes
        if isinstance(call, ast.Call) and last_name(call.func) != "print"
        for argument in [*call.args, *(keyword.value for keyword in call.keywords)]
    )
    used = {*direct, *(key for owner, key in reads if is_handed_on and getattr(owner, "id", "") not in own_map)}
    defaults = _defaults(sources, given)
    options = [named(key, value) for key, value in defaults.items() if key in used and not isinstance(value, dict)]
    # Written for a sweep, it has no defaults.
    options += [named(key, is_required=True) for key in direct if given is None and key[:1] != "_"]
    return Interface(options, style="", has_command_line=False) if options else None
