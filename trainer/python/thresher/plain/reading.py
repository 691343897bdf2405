"""What a source of metrics gives."""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass

_STEP_NAMES = frozenset({"step", "steps", "global_step", "iter", "iteration", "batch", "update"})
_VALIDATION_WORDS = frozenset({"val", "valid", "validation", "eval", "evaluation", "test", "dev"})


@functools.lru_cache(maxsize=4096)
def simplified(name: str) -> str:
    """The same for `Val Loss`, `val/loss` and `val_loss`."""
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


def is_counter(name: str) -> bool:
    return simplified(name) == "epoch" or simplified(name) in _STEP_NAMES


def is_validation(name: str) -> bool:
    return not _VALIDATION_WORDS.isdisjoint(simplified(name).split("_"))


@dataclass
class Reading:
    """Values that were written together, with the counters that stood beside them."""

    values: dict[str, float]
    step: int | None = None
    epoch: float | None = None
    # A progress bar shows the same values again and again.
    is_redrawn: bool = False
    # When the script wrote them, in seconds since 1970.
    time: float = 0.0

    @classmethod
    def of(cls, numbers: dict[str, float], is_redrawn: bool = False) -> Reading:
        reading = cls({}, is_redrawn=is_redrawn)
        for name, value in numbers.items():
            if not is_counter(name):
                reading.values[name] = value
            elif not abs(value) < 2**62:
                continue
            elif simplified(name) == "epoch":
                reading.epoch = value
            else:
                reading.step = int(value)
        return reading
