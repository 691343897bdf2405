"""Decides which one quantity is the objective, or that the user must."""

from __future__ import annotations

import enum
import functools
import re
from typing import Any

from thresher.plain.meaning.quantity import SETTLE_SECONDS, Kind, Quantity
from thresher.plain.meaning.settings import Settings
from thresher.plain.reading import VALIDATION, Label, Origin, Role, canonical, is_metric, is_reward, simplified

# In the test of a draft, this objective stands for the soundest quantity that the script has.
ANY = "?"

# How long the values of batches wait for a validation of the same name, and how long a draft waits for any.
_BATCH_SECONDS = 30
_DRAFT_SECONDS = 300
_MOST_CHOICES = 12
_SUMMARY = re.compile(r"\b(mean|average|avg|overall|cv)\b", re.IGNORECASE)


class Fit(enum.IntEnum):
    NONE = 0
    # As `loss` fits `Total loss`.
    LOOSE = 1
    # As `val_loss` fits `Validation loss`.
    SYNONYM = 2
    NAME = 3
    PINNED = 4


def _is_validation(quantity: Quantity) -> bool:
    return quantity.label.phase == VALIDATION or quantity.sums_up_validation


def _has_gone_round(quantity: Quantity) -> bool:
    """Whether the script has had a whole epoch in which to show its other numbers."""
    first, last = quantity.points[0], quantity.points[-1]
    if quantity.kind is not Kind.BATCH:
        return quantity.count > 1
    return last.epoch != first.epoch or (last.passes or 0) > 0 < last.is_mid_pass


class Objective:
    """`pinned` is the full name of what an earlier run has chosen."""

    def __init__(self, name: str, pinned: str, counts_steps: bool) -> None:
        self.name = name
        self._pinned = {name, pinned}
        self._counts_steps = counts_steps
        # Without what tells it from others of that name.
        self.base_name = re.sub(r" \(.*\)$", "", name)
        self.candidates: list[Quantity] = []
        self.chosen: Quantity | None = None
        self._is_of_last_resort = self.has_rivals = False
        # The script logs it under its very name, or may be about to. Nothing else is then chosen.
        self.is_logged = self.is_held = False
        # Not empty once the user has to choose.
        self.choices: list[Quantity] = []
        self.is_wanted = functools.lru_cache(maxsize=4096)(self._may_fit)

    def consider(self, quantity: Quantity) -> None:
        if self.name and not self.is_logged and self._fit(quantity):
            self.candidates.append(quantity)

    def give_way(self) -> None:
        self.is_logged, self.candidates = True, []

    def is_due(self, settings: Settings, training_lines: int, now: float) -> bool:
        """Whether there is enough evidence to choose."""
        ranked = [one for one in self._open_candidates() if self._is_real(one, settings, False)]
        if self.chosen or self.is_held or not ranked:
            return False
        if self.name == ANY:
            return self._has_seen_enough(ranked, now)
        best = max(ranked, key=self._rank)
        first, fit = best.points[0], self._fit(best)
        age = now - first.time
        if fit is Fit.PINNED:
            return True
        if fit is Fit.LOOSE and not _has_gone_round(best):
            return age > _BATCH_SECONDS and best.count > 1
        if best.kind is Kind.TRAINING_AVERAGE:
            return best.count > 1 or training_lines > first.trained + 1
        is_in_an_epoch = (first.epoch is not None or first.is_mid_pass) and not self._counts_steps
        if best.kind is Kind.BATCH and is_in_an_epoch and not _has_gone_round(best):
            return age > _BATCH_SECONDS
        return age > SETTLE_SECONDS

    def is_settling(self, now: float) -> bool:
        return not self.chosen and any(now - one.points[0].time < 2 * SETTLE_SECONDS for one in self._open_candidates())

    def choose(self, settings: Settings, is_final: bool, is_whole: bool) -> None:
        """What may be no result at all counts only if the script has ended by itself, with nothing better."""
        real = [one for one in self._open_candidates() if self._is_real(one, settings, is_final)]
        ranked = real or [one for one in self._open_candidates() if is_whole and self._is_last_resort(one)]
        curves = [one for one in ranked if one.count > 1]
        # A last line that repeats one point of a curve does not stand for it.
        ranked = [one for one in ranked if not self._is_aside(one) or not any(map(one.repeats, curves))]
        if ranked and self.name == ANY:
            self.chosen = max(ranked, key=self._soundness)
        elif ranked:
            self.chosen = max(
                ranked, key=lambda one: (self._rank(one), not one.is_spare, one.count, -len(one.full_name))
            )
            self._is_of_last_resort = not real

    def watch_rivals(self, settings: Settings, is_final: bool) -> None:
        chosen = self.chosen
        if not chosen or self.name == ANY or chosen.full_name == self.name:
            return
        others = [
            one
            for one in self._open_candidates()
            if one is not chosen and (self._is_of_last_resort or self._is_real(one, settings, is_final))
        ]
        possible = [one for one in others if self._is_rival(one, chosen)]
        rivals = [one for one in possible if one.differs_from(chosen, is_final)]
        self.has_rivals = bool(possible)
        if not (rivals or chosen.is_mixed or self.choices):
            return
        worthy = [one for one in others if one in rivals or (one.kind > Kind.BATCH and self._fit(one) >= Fit.NAME)]
        # Of many folds, what sums them up matters more than each.
        worthy = [one for one in worthy if not re.search(r"stage (?:[4-9]|\d\d+)\)", one.full_name)]
        self.choices = [one for one in self.choices if not one.is_mixed]
        for one in worthy if chosen.is_mixed else [chosen, *worthy]:
            is_new = one not in self.choices and len(self.choices) < _MOST_CHOICES
            # A mean may happen to be one of the values.
            is_a_mean = one.points[-1].is_summary or self._sums_up_stages(one)
            if is_new and (is_a_mean or all(one.differs_from(other, is_final) for other in self.choices)):
                self.choices.append(one)
        if chosen.is_mixed and self.choices:
            self.chosen = self.choices[0]
        # The ways to sum it up all come to the same.
        self.choices = self.choices if len(self.choices) > 1 else []

    @property
    def awaits_end(self) -> bool:
        """The choices among stages are not all there before the script has ended."""
        return any(one.is_staged for one in self.choices)

    def question(self) -> dict[str, Any]:
        choices = [
            {
                "name": one.full_name,
                "lines": [point.reading.text.strip()[:300] for point in (one.points[:2] + one.points[2:][-1:])],
                "values": [point.value for point in one.points[-10:]],
            }
            for one in sorted(self.choices, key=lambda one: one.is_staged and not one.points[-1].is_summary)
        ]
        return {"kind": "objective", "choices": choices}

    def _may_fit(self, label: Label) -> bool:
        is_named = simplified(self.base_name) in (simplified(label.name), simplified(label.written))
        return self.name not in (ANY, "") and (is_named or canonical(self.base_name) in label.aliases)

    def _fit(self, quantity: Quantity) -> Fit:
        label, wanted = quantity.label, simplified(self.name)
        if quantity.full_name in self._pinned:
            return Fit.PINNED
        if label.role is Role.BATCH:
            return Fit.NONE
        if self.name == ANY:
            is_sound = is_metric(label.name) and not re.match("best|initial|target", label.name, re.IGNORECASE)
            return Fit.NAME if is_sound and not quantity.is_spare else Fit.NONE
        if wanted in (simplified(label.name), simplified(label.written)):
            return Fit.NAME
        if canonical(self.name) == canonical(label.name):
            return Fit.SYNONYM
        return Fit.LOOSE if canonical(self.name) in label.aliases else Fit.NONE

    def _open_candidates(self) -> list[Quantity]:
        return [one for one in self.candidates if one.points and not one.is_mixed]

    @staticmethod
    def _is_real(quantity: Quantity, settings: Settings, is_final: bool) -> bool:
        return quantity.label.origin is not Origin.STRAY and not settings.may_be_one(quantity, is_final)

    @staticmethod
    def _is_last_resort(quantity: Quantity) -> bool:
        """Many rows at once, and no step, are the values of single examples."""
        first, last = quantity.points[0], quantity.points[-1]
        return quantity.label.origin is not Origin.STRAY or quantity.count <= 20 or last.time > first.time

    def _sums_up_stages(self, quantity: Quantity) -> bool:
        return (
            quantity.count == 1
            and bool(_SUMMARY.search(quantity.label.where))
            and not quantity.is_staged
            and any(one.is_staged for one in self.candidates)
        )

    def _rank(self, quantity: Quantity) -> tuple[Fit, bool, bool, Kind]:
        is_logged = quantity.label.origin is Origin.LOGGED
        return self._fit(quantity), self._sums_up_stages(quantity), is_logged, quantity.kind

    def _is_aside(self, quantity: Quantity) -> bool:
        is_once = quantity.count == 1 and not quantity.is_staged and not quantity.is_spare
        return is_once and quantity.label.origin is Origin.PRINTED and not self._sums_up_stages(quantity)

    @staticmethod
    def _goes_on_from(one: Quantity, chosen: Quantity) -> bool:
        """Whether it names a later epoch or step, and so may be the next point of that curve."""
        own, last = one.points[0], chosen.points[-1]
        return (own.reading.epoch or 0, own.reading.step or 0) > (last.epoch or 0, last.step or 0) != (0, 0)

    def _is_rival(self, one: Quantity, chosen: Quantity) -> bool:
        fit, other_fit = min(self._fit(one), Fit.NAME), min(self._fit(chosen), Fit.NAME)
        if fit != other_fit:
            return fit > other_fit
        # However it is written, training's value does not go before a validation of the same name.
        if _is_validation(one) and not _is_validation(chosen):
            return True
        if self._is_aside(one) and chosen.count > 1 and _is_validation(chosen) and not chosen.is_staged:
            return self._goes_on_from(one, chosen)
        # A log of each batch does not go before the printed mean of each epoch.
        if (
            one.kind is Kind.RESULT
            and 1 < one.count <= chosen.count / 2
            and _is_validation(one) >= _is_validation(chosen)
        ):
            return True
        return self._rank(one)[1:] >= self._rank(chosen)[1:]

    @staticmethod
    def _has_seen_enough(ranked: list[Quantity], now: float) -> bool:
        validations = [one for one in ranked if _is_validation(one) and one.kind > Kind.BATCH]
        if validations:
            return any(len(one.points) > 1 and now - one.points[1].time > SETTLE_SECONDS for one in validations)
        rewards = sum(one.count for one in ranked if is_reward(one.label.name))
        epochs = max(len({point.epoch for point in one.points[::10] + one.points[-3:]}) for one in ranked)
        return rewards >= 20 or epochs > 2 or now - ranked[0].points[0].time > _DRAFT_SECONDS

    @staticmethod
    def _soundness(quantity: Quantity) -> tuple[object, ...]:
        label, name = quantity.label, simplified(quantity.label.name)
        return (
            _is_validation(quantity) and quantity.count > 1 and quantity.kind > Kind.BATCH,
            is_reward(name),
            _is_validation(quantity),
            "test" not in name,
            "loss" in name.split("_"),
            label.origin is Origin.LOGGED,
            quantity.kind,
            -len(name),
        )
