"""Which of a script's results a save belongs to."""

import pytest
from thresher.plain.timeline import Moment, Result, Save, Timeline


@pytest.mark.parametrize(
    ("saves", "progress", "steps"),
    [
        ([10.1, 20.1, 30.1], [], [1, 2, 3]),
        ([13, 23, 33], [], [1, 2, 3]),
        ([9, 19, 29], [], [1, 2, 3]),
        ([2, 12, 22], [], [1, 2, 3]),
        ([0.1, 10.1, 29.9, 39], [], [None, 1, 3, None]),
        ([13.3, 26.6], [], [None, None]),
        ([10.5, 19.5], [10.2, 19.8], [None, None]),
    ],
    ids=[
        "after its result",
        "some time after",
        "before validating",
        "before a long validation",
        "also at the start",
        "at a period of its own",
        "with training in between",
    ],
)
def test_a_save_gets_a_result_only_if_that_is_of_its_weights(saves, progress, steps):
    timeline = Timeline(0)
    for step in (1, 2, 3):
        timeline.add_result(Result(10 * step, step))
    for time in progress:
        timeline.add_progress(Moment(time, None))
    saves = [Save(time, time, is_routine=True) for time in saves]
    for save in saves:
        timeline.add_save(save)
    assert [getattr(timeline.result_of(save), "step", None) for save in saves] == steps


def test_a_validation_before_training_does_not_hide_that_a_script_saves_first():
    timeline, saves = Timeline(0), [Save(time, time) for time in (8, 18, 28)]
    for step in range(4):
        timeline.add_result(Result(1 + 10 * step, step))
    for save in saves:
        timeline.add_save(save)
    assert [timeline.result_of(save).step for save in saves] == [1, 2, 3]


def test_results_that_are_read_late_and_all_at_once_give_no_save_a_score():
    timeline = Timeline(0)
    for step, time in enumerate([1, 1.02, 1.1, 1.1, 1.1]):
        timeline.add_result(Result(time, step))
    timeline.add_save(save := Save(1.03, 1.03))
    assert timeline.result_of(save) is None
