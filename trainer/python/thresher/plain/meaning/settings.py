"""Tells the settings and model summaries that a script prints from its metrics."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from thresher.plain.meaning.quantity import Quantity
from thresher.plain.reading import Label, Number, Origin, Reading, is_metric, simplified

_DUMP = re.compile(r"\b(config\w*|cfg|args|arguments|settings|options|opts?|hyper\w*|hparams|params)\b", re.IGNORECASE)
_NEVER = re.compile(r"(^|_)(params|parameters|[mg]?flops|macs|port|pid|seed|version)(_|$)")
_BLOCK_SECONDS = 0.05


@dataclass
class _Block:
    """Lines that were printed in one go, before any training."""

    ended: float
    settings: int = 0
    # It has turned out to be printed for each result.
    is_repeated: bool = False


class _Early(NamedTuple):
    block: _Block
    settings_before: int
    is_setting: bool


class Settings:
    """`given` has the hyperparameters and the parsed options by simplified name."""

    def __init__(self, given: dict[str, object], is_wanted: Callable[[Label], bool]) -> None:
        self._given = given
        self._is_wanted = is_wanted
        self.has_trained = False
        self._block = _Block(0)
        self._early: dict[Label, _Early] = {}

    def is_given(self, number: Number) -> bool:
        name = simplified(number.label.name)
        is_listed = self._given.get(name) == number.value or bool(_NEVER.search(name))
        is_among_settings = not self.has_trained and self._block.settings > 0 and name in self._given
        return is_listed and (is_among_settings or not self._is_wanted(number.label))

    def take(self, reading: Reading) -> bool:
        """Whether it tells of training."""
        labels = [number.label for number in reading.numbers]
        if not labels or labels[0].origin is not Origin.PRINTED:
            return bool(labels)
        measures = any(map(self._measures, labels))
        counters = [one for one in (reading.step, reading.epoch) if one is not None]
        if self.has_trained:
            return bool(measures or counters or reading.position)
        given = sum(map(self.is_given, reading.numbers))
        is_dump = any(_DUMP.search(label.where) for label in labels) or (given > 1 and min(counters, default=9) > 1)
        if not is_dump and (bool(counters or reading.position) if measures else min(counters, default=9) <= 1 - given):
            self.has_trained = True
            return True
        if reading.time > self._block.ended + _BLOCK_SECONDS:
            self._block = _Block(0)
        self._block.ended = reading.time
        is_setting = is_dump or not measures
        if is_setting and all(label in self._early for label in labels):
            self._early[labels[0]].block.is_repeated = True
        for label in labels:
            self._early.setdefault(label, _Early(self._block, self._block.settings, is_setting))
        self._block.settings += is_setting and any(
            self._early[one].settings_before == self._block.settings for one in labels
        )
        return False

    def may_be_result(self, quantity: Quantity) -> bool:
        """Whether one that may be a setting is named like a metric, and stands after the settings."""
        early = self._early.get(quantity.label)
        return early is not None and not early.is_setting and early.settings_before == early.block.settings

    def may_be_one(self, quantity: Quantity, is_final: bool) -> bool:
        """A setting is printed before training begins, and never changes."""
        label, first, last = quantity.label, quantity.points[0], quantity.points[-1]
        has_changed = not first.equals(last)
        early = self._early.get(label)
        if not early:
            # As the number of examples, which is said before each validation.
            is_alone = len(label.shape) == 1 and label.origin is Origin.PRINTED and not self._measures(label)
            return is_alone and not has_changed and first.number.digits.isdecimal()
        has_come_again = last.trained > first.trained or last.time > early.block.ended + 1
        if (has_changed and (has_come_again or quantity.count > 2)) if early.is_setting else quantity.count > 1:
            del self._early[label]
            self.has_trained |= self._measures(label)
            if 0 < early.settings_before < early.block.settings - 2 and not early.block.is_repeated:
                # A setting of the same name, from the middle of the others.
                del quantity.points[0]
            return False
        # A script may also give its one result right after its settings.
        return early.block.settings > 0 and not (is_final and self.may_be_result(quantity) and not self.has_trained)

    def _measures(self, label: Label) -> bool:
        return is_metric(label.name) or self._is_wanted(label)
