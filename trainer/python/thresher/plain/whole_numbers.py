"""Decides which floats, such as 32.0 and 1e4, are passed as whole numbers.

To a script that takes text, 2 is not 2.0. So a float stays one unless the script or the search space speaks against it.
"""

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


def _is_count(value: Any, entry: Any) -> bool:
    """Whether it is a float only because it was computed, or typed as 1e4, of which just its roundness tells."""
    numbers = [value, *filter(is_number, _others(entry))]
    largest = max(map(abs, numbers))
    # Among fractions, or with nothing but 0 and 1, it is a rate or a share.
    if not all(map(is_whole, numbers)) or largest <= 1:
        return False
    if isinstance(entry, dict) and "minval" in entry:
        return entry.get("type") in ("log", "loguniform") or bool(entry.get("step"))
    return bool(largest >= 1000 and largest % 100 == 0)


class WholeNumbers:
    """`source` is that of the entrypoint's scripts. With `is_typed`, the script minds 1 in the place of 1.0."""

    def __init__(self, entrypoint: str, source: str, is_typed: bool) -> None:
        self._entrypoint = entrypoint
        self._source = source
        self._is_typed = is_typed

    def within(self, value: Any, entry: Any, path: str = "") -> Any:
        """`entry` is the value's part of the search space."""
        if isinstance(value, dict):
            group = entry if isinstance(entry, dict) else {}
            return {key: self.within(item, group.get(key), f"{path}.{key}".lstrip(".")) for key, item in value.items()}
        if isinstance(value, list):
            return [self.within(item, {"vals": [*value, *_others(entry)]}, path) for item in value]
        if not is_whole(value) or not (self._is_typed or isinstance(value, float)):
            return value
        declared = self._declared_type(path.rpartition(".")[2])
        if declared and (self._is_typed or declared is float or abs(value) > 1):
            return declared(value)
        if self._is_read_as_int(path) or (_is_count(value, entry) and not self._is_part_of_name(path)):
            return int(value)
        return value

    def _declared_type(self, name: str) -> type | None:
        """As in `steps: int`. nanoGPT's configurator refuses any other type than that of a default, `dropout = 0.0`."""
        annotation, default = r": *(int|float) *(?:[=,#]|$)", r"= *-?(?=\.?\d)([\d_.e+-]+)(?: *\* *\d+)* *(?:[#,]|$)"
        if not (found := re.search(rf"(?m)^[ \t]*{re.escape(name)} *(?:{annotation}|{default})", self._source)):
            return float if self._has_option(name, "float") else None
        if found[1] == "float" or set(found[2] or "") & set(".e"):
            return float
        # Elsewhere, people write a default of 1 for a weight too.
        return int if found[1] or self._is_typed else None

    def _has_option(self, name: str, kind: str) -> bool:
        return bool(re.search(rf"""["']--{_spellings(name)}["'][^()]*\btype *= *{kind}\b""", self._source))

    def _is_read_as_int(self, path: str) -> bool:
        """As by `int(args.x)`, `int(os.environ["X"])` and `int(sys.argv[1])`, which refuse the text 2.0."""
        keys = [_spellings(path), _spellings(path.rpartition(".")[2])]
        lookup = r"""(?:[\w.]*\.|[\w.]+(?:\[|(?:\.get|getenv|\[[\w.]+\.index)\()["']-*)?"""
        by_name = rf"""{lookup}(?i:{"|".join(keys)})["']?(?:, *[^(),]*)?[\])]?(?: *\+ *1\])?"""
        words = re.sub(r"\{\{ *| *\}\}", "\0", self._entrypoint.partition(".py ")[2]).split()
        places = [index for index, word in enumerate(words, 1) if word.strip("\"'") == f"\0{path}\0"]
        reads = "|".join([by_name, *(rf"(?:sys\.)?argv\[{place}\]" for place in places)])
        return self._has_option(path, "int") or bool(re.search(rf"\bint\( *(?:{reads}) *\)", self._source))

    def _is_part_of_name(self, path: str) -> bool:
        """As in `mobilenet_{{width}}`."""
        placeholder = r"\{\{ *" + re.escape(path) + r" *\}\}"
        return bool(re.search(rf"[\w/-]{placeholder}|{placeholder}[\w/-]", self._entrypoint))


def _spellings(name: str) -> str:
    return "[-_.]".join(map(re.escape, re.split("[-_.]", name)))
