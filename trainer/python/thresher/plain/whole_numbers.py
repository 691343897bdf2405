"""Decides which floats, such as 32.0 and 1e4, are passed as whole numbers."""

from __future__ import annotations

import re

from thresher.plain.parsers.values import is_number, is_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _others(entry: Any) -> list[Any]:
    """The values among which one was drawn, or the ends of their range."""
    if not isinstance(entry, dict):
        return []
    if entry.get("vals"):
        return [item for value in entry["vals"] for item in (value if isinstance(value, list) else [value])]
    ends: list[Any] = [entry.get("minval"), entry.get("maxval")]
    if entry.get("type") == "log":
        return [float(entry["base"]) ** min(end, 15) for end in ends]
    return [*ends, entry.get("step")]


def _declared_type(name: str, source: str) -> type | None:
    """As in `dropout = 0.0` or `steps: int`. nanoGPT's configurator refuses any other type than the default's."""
    annotation, default = r": *(int|float) *(?:[=,#]|$)", r"= *-?(?=\.?\d)([\d_.e+-]+)(?: *\* *\d+)* *(?:[#,]|$)"
    pattern = rf"(?m)^[ \t]*{re.escape(name)} *(?:{annotation}|{default})"
    if not source or not (found := re.search(pattern, source)):
        return None
    return float if found[1] == "float" or set(found[2] or "") & set(".e") else int


def with_whole_numbers(value: Any, entry: Any, source: str, is_typed: bool, name: str = "") -> Any:
    """`entry` is the value's part of the search space. With `is_typed`, the script minds 1 in the place of 1.0."""
    if isinstance(value, dict):
        group = entry if isinstance(entry, dict) else {}
        return {key: with_whole_numbers(item, group.get(key), source, is_typed, key) for key, item in value.items()}
    if isinstance(value, list):
        among = {"vals": [*value, *_others(entry)]}
        return [with_whole_numbers(item, among, "", is_typed) for item in value]
    if not is_whole(value) or not (is_typed or isinstance(value, float)):
        return value
    declared = _declared_type(name, source)
    if declared and (is_typed or declared is float or abs(value) > 1):
        return declared(value)
    # Among fractions, or with nothing but 0 and 1, it is a rate or a share.
    numbers = [value, *filter(is_number, _others(entry))]
    return int(value) if all(map(is_whole, numbers)) and max(map(abs, numbers)) > 1 else value
