"""How each `args_style` spells a hyperparameter on the command line."""

from __future__ import annotations

import re

from thresher.plain.parsers.values import as_item, as_text, with_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # Gets the name, the value and the script's source.
    _Style = Callable[[str, Any, str], list[str]]


def _usual_words(name: str, value: Any, source: str) -> list[str]:
    """They are spelt anew for its parser, but a script may also look in sys.argv for what it was given."""
    dashed = "--" + name.replace("_", "-")
    flag = dashed if f'"{dashed}"' in source or f"'{dashed}'" in source else "--" + name
    if value is None or isinstance(value, bool):
        return [flag] if value else []
    if isinstance(value, list):
        return [flag, *(as_item(as_text(item), item) for item in value)]
    return with_value(flag, as_text(value))


def _hydra_value(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ",".join(map(_hydra_value, value)) + "]"
    if isinstance(value, dict):
        return "{" + ",".join(f"{name}:{_hydra_value(item)}" for name, item in value.items()) + "}"
    if not isinstance(value, str):
        return as_text(value)
    # Backslashes count only before a quote, and before an interpolation, which must not happen.
    text = re.sub(r"(\\*)\$\{", r"\1\1\\${", value)
    text = re.sub(r"(\\*)'", r"\1\1\\'", text)
    return "'" + text + "\\" * (len(text) - len(text.rstrip("\\"))) + "'"


def _switch(name: str, value: Any, _: str) -> list[str]:
    return [f"--{name}"] * value if isinstance(value, bool) else [f"--{name}={value}"]


# A W&B sweep's agent writes a value as Python prints it.
MACROS: dict[str, _Style] = {
    "equals": lambda name, value, _: [f"--{name}={value}"],
    "switches": _switch,
    "spaced": lambda name, value, _: [f"--{name}", str(value)],
    "bare": lambda name, value, _: [f"{name}={value}"],
    "hydra_append": lambda name, value, _: [f"+{name}={value}"],
    "hydra_override": lambda name, value, _: [f"++{name}={value}"],
}
STYLES: dict[str, _Style] = {
    **MACROS,
    "argparse": _usual_words,
    "hydra": lambda name, value, _: [f"{name}={_hydra_value(value)}"],
}
