"""Usage: python3 -m thresher.drafting.unused FOLDER STYLE WORDS...

Prints, as JSON, the options that a command's script takes and the command does not give, each with values to try.
STYLE is the config's `args_style`. The script is read, and not run.
"""

from __future__ import annotations

import contextlib
import json
import re
import sys
from pathlib import Path
from typing import Any

from thresher.drafting import roles
from thresher.drafting.job_command import JobCommand
from thresher.drafting.parsers import interface_of
from thresher.drafting.ranges import range_around, range_for
from thresher.drafting.sources import Sources
from thresher.plain.command import as_yaml
from thresher.plain.options import Option, parse_source


def _values_for(option: Option) -> str | None:
    """None for what nobody searches, such as a path."""
    default = option.default
    if known := range_for(option, None):
        return known
    if roles.is_switch(option):
        return "{type: categorical, vals: [false, true]}"
    if not roles.takes_one_value(option):
        return None
    if isinstance(option.choices, (list, tuple)) and option.choices:
        return f"{{type: categorical, vals: {as_yaml(list(option.choices))}}}"
    if isinstance(default, int) and default > 0:
        return f"{{type: int, minval: {max(1, default // 2)}, maxval: {default * 2}}}"
    return range_around(default) or (as_yaml(default) if isinstance(default, (int, float)) else None)


def unused_options(folder: Path, style: str, words: list[str]) -> list[dict[str, Any]]:
    script = JobCommand(words).find_script(folder)
    if not script:
        return []
    interface = interface_of(Sources(script, parse_source(script)))
    # In another style, a hyperparameter would not arrive as that option.
    if style != interface.style and {style, interface.style} != {"argparse", "equals"}:
        return []
    given = {word.lstrip("-+").replace("-", "_") for word in re.split(r"""[\s='"]+""", " ".join(words))}
    steered = roles.placeholders_for(interface.options, roles.own_length(interface.options))
    found: dict[str, dict[str, Any]] = {}
    for option in interface.options:
        names = sorted({name.lstrip("-").replace("-", "_") for name in (option.name, *option.flags)})
        if option.name in steered or roles.is_aside(option) or given.intersection(names):
            continue
        with contextlib.suppress(TypeError):
            if values := _values_for(option):
                found.setdefault(option.name, dict(name=option.name, names=names, values=values, help=option.help))
    # What is known to be worth a search comes first.
    known = {option.name for option in interface.options if option.name in found and range_for(option, None)}
    return sorted(found.values(), key=lambda one: one["name"] not in known)


if __name__ == "__main__":
    print("\n@thresher options\n" + json.dumps(unused_options(Path(sys.argv[1]), sys.argv[2], sys.argv[3:])))
