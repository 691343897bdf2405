"""Tells which of a script's results, if any, a save has the weights of."""

from __future__ import annotations

import bisect
from dataclasses import dataclass, field
from typing import Any, Sequence

# What a script does in one go, such as printing a line and saving.
_AT_ONCE_SECONDS = 0.03
_MOST_MOMENTS = 20_000


@dataclass(order=True)
class Moment:
    """A report of training's progress. It has a step only if the script has named one."""

    time: float
    step: int | None = field(compare=False)
    epoch: int | None = field(default=None, compare=False)


@dataclass
class Result:
    time: float
    step: int
    has_own_step: bool = False
    is_best: bool = False
    # The reader's, for a run that resumes from here.
    state: dict[str, Any] = field(default_factory=dict)
    epoch: int | None = None


@dataclass(eq=False)
class Save:
    began: float
    ended: float
    # It replaces, or follows, an earlier save of a like name.
    is_routine: bool = False
    # Where its place among the saves tells, and the clocks cannot.
    result: Result | None = None


def _count_before(moments: Sequence[Moment] | Sequence[Result], time: float) -> int:
    """A line is read a moment after it was written, and a file's time comes from a coarse clock."""
    count, high = 0, len(moments)
    while count < high:
        middle = (count + high) // 2
        count, high = (middle + 1, high) if moments[middle].time <= time + 0.1 else (count, middle)
    while count:
        gap = moments[count - 1].time - moments[count - 2].time if count > 1 else 1
        if moments[count - 1].time - time <= min(0.1, max(0.005, gap / 4)):
            break
        count -= 1
    return count


def _gaps(moments: Sequence[Moment] | Sequence[Result]) -> list[float]:
    return [moments[index].time - moments[index - 1].time for index in range(1, len(moments))]


class Timeline:
    """A script saves right after a result; or it saves, validates and gives one; or it saves at times of its own."""

    def __init__(self, began: float) -> None:
        self._began = began
        self.results: list[Result] = []
        self._progress: list[Moment] = []
        self._saves: list[Save] = []
        # Nothing follows because we have ended the script, and not because it is done.
        self.was_cut_short = False

    def add_result(self, result: Result) -> None:
        self.results.append(result)
        if len(self.results) > _MOST_MOMENTS:
            self._began = self.results[_MOST_MOMENTS // 2 - 1].time
            del self.results[: _MOST_MOMENTS // 2]

    def add_progress(self, moment: Moment) -> None:
        bisect.insort(self._progress, moment)
        if len(self._progress) > _MOST_MOMENTS:
            del self._progress[: _MOST_MOMENTS // 2]

    @property
    def has_progress(self) -> bool:
        return bool(self._progress)

    def add_save(self, save: Save, instead_of: Save | None = None) -> None:
        self._saves = [*(other for other in self._saves[-50:] if other is not instead_of), save]

    def remove_save(self, save: Save) -> None:
        self._saves.remove(save)

    def results_before(self, time: float) -> int:
        return _count_before(self.results, time)

    def result_before(self, time: float) -> Result | None:
        index = self.results_before(time)
        return self.results[index - 1] if index else None

    def are_together(self, earlier: float, later: float) -> bool:
        """Whether the script has said nothing in between."""
        return self.results_before(earlier) == self.results_before(later) and not self._has_trained(earlier, later)

    @property
    def saves_first(self) -> bool:
        early = self._saves_in(0)
        return len(early) == 1 and not any(self._delay(save) <= _AT_ONCE_SECONDS for save in self._saves)

    def result_of(self, save: Save) -> Result | None:
        """None if these weights were not validated, or if that cannot be told as yet."""
        if save.result:
            return save.result
        index = self.results_before(save.began)
        if index and self._follows(save, index):
            return self.results[index - 1]
        return self.results[index] if index < len(self.results) and self._precedes(save, index) else None

    def results_in_order(self, times: list[float], earlier_saves: int) -> Sequence[Result | None]:
        """For saves that have come in a burst. If there has been one for each result, they pair off."""
        is_burst = len(times) > 1 and times[-1] - times[0] < _AT_ONCE_SECONDS * len(times)
        is_even = earlier_saves + len(times) == len(self.results)
        return self.results[earlier_saves:] if is_burst and is_even else [None] * len(times)

    def steps_before(self, time: float) -> list[int]:
        """The last two that the script had named by then, where its results count in the same way."""
        results = self.results[: self.results_before(time)][-2:]
        if results and not results[-1].has_own_step:
            return []
        progress = [moment.step for moment in self._progress[: _count_before(self._progress, time)][-50:]]
        return sorted({*(result.step for result in results), *(step for step in progress if step is not None)})[-2:]

    def epoch_before(self, time: float) -> int | None:
        """The last that was over by then, for a script that reports once an epoch and counts its results in epochs."""
        epochs = [moment.epoch for moment in self._progress[: _count_before(self._progress, time)][-2:]]
        result = self.result_before(time)
        counts_epochs = result.epoch == result.step if result else not self.steps_before(time)
        return epochs[-1] if epochs and len(set(epochs)) == len(epochs) and counts_epochs else None

    def bears_out(self, step: int, save: Save) -> bool:
        """Whether a number in a file's name is its step. Names may count from 0 and the log from 1, or the reverse."""
        steps, result = self.steps_before(save.began), self.result_of(save)
        if not steps or not steps[0] <= step <= steps[-1] + 2 * (steps[-1] - steps[0] or steps[0]):
            return False
        if result and abs(step - result.step) == 1 and not result.step < step == steps[-1]:
            return False
        earlier = [one.step for one in self.results[: self.results_before(save.began)][-2:]]
        if not earlier:
            return step == steps[-1] or steps[-1] > 1
        # Where each step has a result, a name that is off by one would take its neighbour's.
        is_dense = earlier[-1] - [0, *earlier][-2] <= 1
        return not is_dense or step == max(steps[-1], earlier[-1] + self.saves_first)

    def _follows(self, save: Save, index: int) -> bool:
        result, delay = self.results[index - 1], self._delay(save)
        goes_on = index < len(self.results) or self._has_trained(save.ended, float("inf")) or self.was_cut_short
        # A script's last act is often to load its best weights, and to save those.
        if self._has_moved_on(result, save) or not (goes_on or save.is_routine or result.is_best):
            return False
        gaps = _gaps(self.results[max(0, index - 2) : index + 1])
        if min(_gaps(self.results[max(0, index - 2) : index + 2]), default=1) < _AT_ONCE_SECONDS / 2:
            # The clocks cannot tell these results apart.
            return index == len(self.results) and result.is_best and save is self._saves[-1] and not goes_on
        if delay <= _AT_ONCE_SECONDS:
            return True
        if self.saves_first and not gaps:
            return False
        interval = gaps[-1] if gaps else result.time - self._began
        is_regular = any(abs(self._delay(other) - delay) <= interval / 8 for other in self._peers(index))
        return delay <= interval / 10 or (delay <= interval / 2 and is_regular and not self.saves_first)

    def _precedes(self, save: Save, index: int) -> bool:
        result, lead = self.results[index], self._lead(save)
        if self._has_trained(save.ended, result.time):
            return False
        interval = result.time - (self.results[index - 1].time if index else self._began)
        if result.has_own_step and (steps := self.steps_before(save.began)) and steps[-1] == result.step:
            return True
        if result.epoch is not None and self.epoch_before(save.began) == result.epoch == result.step:
            return True
        # One that comes right after a result does not show a habit of saving first.
        peers = [other for other in self._peers(index) if self._lead(other) < 9 * self._delay(other)]
        is_regular = any(abs(self._lead(other) - lead) <= min(interval, 2 * lead) / 8 for other in peers)
        # A validation at step 0 may come before any training, and so before the first save.
        is_first = self.saves_first or (self.results[0].step == 0 and lead < self._delay(save))
        is_near = lead <= _AT_ONCE_SECONDS or (lead <= interval / 10 and (index > 0 or len(self._saves_in(0)) == 1))
        return is_near or (is_regular and is_first and len(self._saves_in(index)) == 1)

    def _has_moved_on(self, result: Result, save: Save) -> bool:
        """Where reports are few, one that comes together with the save tells of training before it."""
        delay = save.began - result.time
        count = bisect.bisect(self._progress, Moment(save.began + min(0.1, delay / 4), None))
        moments = self._progress[max(0, count - 3) : count]
        return self._has_trained(result.time, save.began) or (
            bool(moments)
            and moments[-1].time > result.time + _AT_ONCE_SECONDS
            and (result.epoch is None or moments[-1].epoch != result.epoch)
            and min(_gaps(moments), default=delay) > delay / 4
        )

    def _has_trained(self, since: float, until: float) -> bool:
        first = bisect.bisect(self._progress, Moment(since + _AT_ONCE_SECONDS, None))
        return first < len(self._progress) and self._progress[first].time < until - _AT_ONCE_SECONDS

    def _saves_in(self, index: int) -> list[Save]:
        return [save for save in self._saves if self.results_before(save.began) == index]

    def _peers(self, index: int) -> list[Save]:
        """The only saves of the intervals on either side."""
        return [saves[0] for saves in (self._saves_in(index - 1), self._saves_in(index + 1)) if len(saves) == 1]

    def _delay(self, save: Save) -> float:
        result = self.result_before(save.began)
        return save.began - result.time if result else float("inf")

    def _lead(self, save: Save) -> float:
        index = self.results_before(save.began)
        return self.results[index].time - save.ended if index < len(self.results) else float("inf")
