"""Numbers as scripts write them."""

from __future__ import annotations

import re

_THOUSANDS = r"[1-9]\d{0,2}(?:,\d{3})+(?!\d)"
# The digits of `top-1`, `Acc@5` and `class/3` belong to a name.
NUMBER = re.compile(
    rf"""(?=[-+.\dnNiI]) (?<![\w.@]) (?<![A-Za-z\d]-) (?<![A-Za-z]/) (?<![Tt]op\ )
    ( [-+]? (?: (?:{_THOUSANDS}(?:\.\d+)? | \d+,\d+(?![.,]?\d) | \d+(?:\.\d+|\.(?=[eE,)\]]))? | \.\d+) (?:[eE][-+]?\d+)?
              | (?i:nan|inf(?:inity)?)\b ) )""",
    re.VERBOSE | re.ASCII,
)
_WRAPPED = re.compile(r"(?:tensor|array|Array|np\.\w+|tf\.Tensor)\(\[?\s*([^\s,\])]+)\]?(?:,\s*\w+=.*)?\)")


def value_of(digits: str) -> float:
    """For what NUMBER has matched."""
    if "," in digits:
        digits = digits.replace(",", "" if re.match(f"[-+]?{_THOUSANDS}", digits) else ".")
    return float(digits)


def unwrapped(cell: str) -> str:
    """The 0.9 of `tensor(0.9, device='cuda:0')`."""
    found = _WRAPPED.fullmatch(cell.strip()) if "(" in cell else None
    return found[1] if found else cell


def digits_in(cell: str) -> str | None:
    """None unless it holds one number and nothing else."""
    text = unwrapped(cell).strip(" *%")
    return text if NUMBER.fullmatch(text) else None
