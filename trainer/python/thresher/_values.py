"""Turns what scripts report into plain numbers, without importing NumPy or torch."""

from __future__ import annotations

import math
from collections.abc import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def to_plain(value: Any) -> Any:
    """Arrays and tensors as Python values. One that holds a single element becomes that element."""
    if not hasattr(value, "tolist"):
        return value
    plain = value.tolist()
    element = plain
    while isinstance(element, list) and len(element) == 1:
        element = element[0]
    return plain if isinstance(element, list) else element


def to_float(value: Any, what: str) -> float:
    plain = to_plain(value)
    if not hasattr(plain, "__float__"):
        raise TypeError(f"{what} must be a number, not {value!r}")
    return float(plain)


def to_step(value: Any) -> int:
    plain = to_plain(value)
    if not isinstance(plain, (int, float)) or not abs(plain) < 2**63 or plain != int(plain):
        raise TypeError(f"steps_completed must be a whole number, not {value!r}")
    return int(plain)


def to_json(value: Any) -> Any:
    """A copy that strict JSON can hold: non-finite numbers become "NaN", "Infinity" and "-Infinity"."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [to_json(item) for item in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN"}[repr(value)]
    return value


def split_metrics(metrics: Mapping[str, Any], prefix: str = "") -> tuple[dict[str, float], dict[str, Any]]:
    """The numbers, with nested names joined by dots, and the values that no chart can show."""
    numbers: dict[str, float] = {}
    others: dict[str, Any] = {}
    for key, value in metrics.items():
        name = f"{prefix}{key}"
        plain = to_plain(value)
        if isinstance(plain, Mapping):
            nested_numbers, nested_others = split_metrics(plain, name + ".")
            numbers.update(nested_numbers)
            others.update(nested_others)
        elif plain is None or isinstance(plain, (str, bytes, list, tuple)):
            others[name] = plain
        else:
            numbers[name] = to_float(plain, f"The metric {name!r}")
    return numbers, others
