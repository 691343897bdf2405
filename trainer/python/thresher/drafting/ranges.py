"""Ranges for the few settings that nearly everybody searches."""

from __future__ import annotations

import re

from thresher.drafting.roles import is_aside, is_called, takes_one_value
from thresher.plain.command import as_yaml
from thresher.plain.options import Option
from thresher.plain.parsers.values import is_number

_MAIN_RATE = r"lr|learning_?rate"
# Not the rates at which a schedule begins or ends.
_RATES = rf"(?!.*(min|warmup|final|end|last|eta)_)(\w+_)?({_MAIN_RATE}|weight_decay|wd)"


def log_range(lowest: float, highest: float) -> str:
    ends = [as_yaml(float(f"{end:.12g}")) for end in (lowest, highest)]
    return f"{{type: loguniform, minval: {ends[0]}, maxval: {ends[1]}}}"


UNKNOWN_RATE = log_range(1e-4, 1e-1)


def rate_within(option: Option) -> tuple[str, str] | None:
    """The key and the sign of an example such as `lr=0.01`, in the help of an option that takes several pairs."""
    found = re.search(rf"(?<![\w.-])((?:\w+\.)*(?:{_MAIN_RATE}))([:=])\d", option.help) if option.takes_list else None
    return (found[1], found[2]) if found else None


def range_around(value: object) -> str | None:
    """For a number of which nothing is known. What lies between 0 and 1 stays there."""
    if not isinstance(value, float) or not 0 < value < 1e15:
        return None
    if not 0.01 <= value < 1:
        return log_range(value / 3, value * 3)
    ends = [as_yaml(float(f"{value + side * min(value, 1 - value) * 0.8:.12g}")) for side in (-1, 1)]
    return f"{{type: double, minval: {ends[0]}, maxval: {ends[1]}}}"


def range_for(option: Option, unit: str | None, is_centred: bool = False) -> str | None:
    """`unit` is that of the script's length. `is_centred` where the default is a value that somebody has chosen."""
    default = option.default
    if not takes_one_value(option) or is_aside(option):
        return None
    if isinstance(option.choices, (list, tuple)) and len(option.choices) > 1:
        is_searched = is_called(option, r"(opt|optim|optimizer|activation|(lr_)?sched(ule|uler)?)(_(name|type|fn))?")
        return f"{{type: categorical, vals: {as_yaml(list(option.choices))}}}" if is_searched else None
    if default is None and is_called(option, _MAIN_RATE):
        return UNKNOWN_RATE
    if not is_number(default) or not 0 < default < 1e15:
        return None
    if is_called(option, _RATES):
        return log_range(default / 10, default * 10)
    if is_called(option, r"\w*dropout(_(rate|p|prob))?") and default < 1:
        return range_around(default) if is_centred else "{type: double, minval: 0.0, maxval: 0.6}"
    if is_called(option, "subsample|colsample_bytree|feature_fraction") and default <= 1:
        return range_around(default) if is_centred and default < 1 else "{type: double, minval: 0.5, maxval: 1.0}"
    if is_called(option, "num_leaves|max_depth") and isinstance(default, int):
        return f"{{type: int, minval: {min(default, max(2, default // 2))}, maxval: {default * 2 + 1}, log: true}}"
    # Where the length is in batches, a larger one would simply be given more data.
    if is_called(option, "(per_device_)?(train_)?batch_?size") and isinstance(default, int) and unit != "batches":
        return f"{{type: categorical, vals: {sorted({max(1, default // 2), default, default * 2})}}}"
    return None
