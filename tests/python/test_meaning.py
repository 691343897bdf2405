"""Which quantities a script has, which is its objective, and how far it has come."""

import json

import pytest
from script_output import Played
from thresher.plain.reading import Origin, Reading

OUTER = "! 50%|#| {}/4 [00:01<00:01, 3it/s, val_loss={}]"
LOSSES = [0.91, 0.72, 0.53, 0.64]
BAR = "!{}: {}0%|#| {}/10 [00:01<00:01, 3it/s, {}]"


def epochs(lines_of, first=1):
    return [line for epoch, loss in enumerate(LOSSES, first) for line in lines_of(epoch, loss)]


def logged(name, value, step=None, epoch=None):
    reading = Reading()
    reading.step, reading.epoch, reading.may_be_history = step, epoch, True
    reading.add(name, value, Origin.LOGGED, "log.csv", "")
    return [reading]


def test_two_lines_with_one_name_have_two_curves_and_a_repetition_has_none():
    lines = epochs(lambda e, v: [f"Epoch {e} Actor | kl: {v}", f"Epoch {e} Critic | kl: {2 * v}", f"Done, kl={v}"])
    curves = {name: [value for _, value in points] for name, points in Played(lines, "loss").points.items()}
    assert curves == {"kl": LOSSES, "kl (Critic)": [2 * loss for loss in LOSSES]}


def test_what_is_logged_outranks_what_is_printed_and_a_late_difference_is_a_question():
    lines = epochs(lambda e, v: [f"epoch {e} loss={v + 1}", logged("loss", v, epoch=e)])
    assert Played(lines, "loss", 0.01).curve("loss") == LOSSES
    assert Played(lines, "loss", 9).choices["loss (log.csv)"] == LOSSES
    rounded = Played(epochs(lambda e, v: [f"epoch {e} loss={v}", logged("loss", v + 0.001, epoch=e)]), "loss", 9)
    assert (rounded.curve("loss"), rounded.choices) == (LOSSES, {})


def test_a_validation_goes_before_batches_of_its_name():
    lines = epochs(lambda e, v: [*(f"Train Epoch: {e} [{i}/9] Loss: 0.0{i}" for i in (1, 5)), f"Test set: loss: {v}"])
    played = Played(lines, "loss")
    assert (played.curve("loss"), played.curve("loss (Train)")) == (LOSSES, [0.01, 0.05] * 4)


def test_a_validation_that_shows_only_its_batches_is_a_question():
    lines = epochs(lambda e, v: [f"Epoch {e}", *(BAR.format("Test", i, i, f"acc={i}") for i in (2, 10))])
    assert Played(lines, "acc").choices == {"test_acc (Test, last)": [10] * 4, "test_acc (Test, mean)": [6] * 4}


def test_passes_that_differ_only_in_their_size_are_told_apart():
    lines = epochs(
        lambda e, v: [f"Epoch: {e}", *(f"[==>....] Acc: {v * i * n:.3f}% {i}/{n}" for n in (3, 2) for i in (1, n))]
    )
    assert [round(4 * loss, 3) for loss in LOSSES] in Played(lines, "acc").choices.values()


def test_a_bar_that_shows_the_last_validation_gives_each_once_even_if_two_are_equal():
    lines, shown = [], "val_acc=0"
    for epoch, value in enumerate([0.5, 0.6, 0.6, 0.7]):
        lines += [BAR.format(f"Epoch {epoch}", done, done, f"loss=1.{done}, {shown}") for done in (0, 5, 10)]
        shown = f"val_acc={value}"
        lines.append(BAR.format(f"Epoch {epoch}", 10, 10, f"loss=1.10, {shown}"))
    played = Played(lines, "val_acc")
    assert (played.points["val_acc"], played.lengths) == ([(0, 0.5), (1, 0.6), (2, 0.6), (3, 0.7)], [1, 2, 3, 4])


def test_settings_are_no_metrics_even_under_the_objectives_name():
    settings = ["batch_size: 32", "accuracy: 0.99", "epoch: 9", "eval_every: 2", "patience: 3", "depth = 4"]
    played = Played([*settings, *epochs(lambda e, v: [f"accuracy: {v}"])], "accuracy", 0.001)
    assert (played.points, played.lengths) == ({"accuracy": list(enumerate(LOSSES, 1))}, [1, 2, 3, 4])
    assert Played(["depth: 3", "loss: 0.4", "test_f1: 0.9"], "loss", 0).points == {
        "loss": [(1, 0.4)],
        "test_f1": [(1, 0.9)],
    }
    assert Played(["depth=2", "acc=0.99", "acc=0.5"], "acc", 0, given={"acc": 0.99}).curve("acc") == [0.5]


FOLDS = [
    line
    for fold, floor in enumerate((9, 2, 7), 1)
    for line in (f"Fold {fold}", *(f"Epoch {epoch} val_loss: {floor + 2 - epoch}" for epoch in (1, 2)))
]


def test_no_single_fold_ranks_a_trial():
    assert Played([*FOLDS, "Mean val_loss: 6.0"], "val_loss", 0).curve("val_loss") == [6]
    assert Played(FOLDS, "val_loss").choices["val_loss (epoch, mean of stages)"] == [6]
    answered = Played(FOLDS, "val_loss (epoch, mean of stages)")
    assert (answered.curve("val_loss (epoch, mean of stages)"), answered.lengths, answered.choices) == ([6], [4], {})
    assert Played(FOLDS[:3], "val_loss").curve("val_loss") == [10, 9]


def test_a_step_that_is_validated_again_is_replaced_unless_earlier_weights_were_loaded():
    lines = [
        f"step {step}: val loss {loss}" for step, loss in [(50, 0.9), (50, 0.8), (100, 0.7), (150, 0.75), (150, 0.7)]
    ]
    assert Played(lines, "val_loss").points["val_loss"] == [(50, 0.8), (100, 0.7), (150, 0.75)]


def test_each_curve_has_one_axis_and_an_epoch_beside_its_steps():
    def lines_of(epoch, loss):
        batches = [f"Epoch [{epoch}/4], Step [{step}/20], Loss: {step}" for step in (10, 20)]
        return [*batches, f"[{epoch}/7] norm: 1.{epoch}", f"val_loss={loss}"]

    played = Played(epochs(lines_of), "val_loss")
    assert played.axes == {"loss": "step", "epoch": "step", "norm": "count", "val_loss": "epoch"}
    assert played.points["epoch"] == [(10 * n, (n + 1) // 2) for n in range(1, 9)]
    assert (played.steps("loss"), played.steps("val_loss")) == (played.steps("epoch"), [1, 2, 3, 4])


@pytest.mark.parametrize(
    ("lines", "unit", "lengths"),
    [
        (epochs(lambda e, v: [f"epoch {e} val_loss={v}"], first=0), "epochs", [1, 2, 3, 4]),
        (epochs(lambda e, v: [f"epoch {2 * e} val_loss={v}"]), "epochs", [2, 4, 6, 8]),
        (epochs(lambda e, v: [f"val_loss={v}", f"Epoch {e} done"]), "epochs", [1, 2, 3, 4]),
        (epochs(lambda e, v: [f"[{e}/4] val_loss={v}"][: 1 - e % 2]), "epochs", [2, 4]),
        (epochs(lambda e, v: [str({"val_loss": v, "epoch": e - 0.04})]), "epochs", [1, 2, 3, 4]),
        (epochs(lambda e, v: [str({"val_loss": v, "epoch": e / 2})]), "epochs", [0, 1, 1, 2]),
        (epochs(lambda e, v: [f"iter {e}00 loss=1", f"val_loss={v}"]), "batches", [100, 200, 300, 400]),
        (epochs(lambda e, v: [f"Epoch {2 * e} loss=1", logged("val_loss", v, step=50 * e)]), "epochs", [2, 4, 6, 8]),
        (["epoch 0 val_loss=9", *epochs(lambda e, v: [f"epoch {e} loss=1 val_loss={v}"])], "epochs", [1, 1, 2, 3, 4]),
        (epochs(lambda e, v: [*(f"[{i}/4] loss 1.{i}" for i in (1, 4)), f"val_loss={v}"]), "epochs", [1, 2, 3, 4]),
        (epochs(lambda e, v: [OUTER.format(done, v) for done in (e - 1, e)]), "epochs", [1, 2, 3, 4]),
        (
            epochs(lambda e, v: [f"iter {e}00/400 loss=1", f"Val iter 50/50 val_loss={v}"]),
            "batches",
            [100, 200, 300, 400],
        ),
        (
            epochs(lambda e, v: [f"Iter(train) [{e}00/400] loss=1", f"Iter(val) [100/100] loss: {v}"]),
            "batches",
            [100, 200, 300, 400],
        ),
        (
            epochs(lambda e, v: [f"Epoch {e} Step [100/100] loss=1", "eval step 2/2", f"val_loss={v}"]),
            "batches",
            [100, 200, 300, 400],
        ),
        (epochs(lambda e, v: [f"iter: {e * 100 - 1} val_loss={v}"]), "batches", [100, 200, 300, 400]),
        (["Initial evaluation", "val_loss=9", *epochs(lambda e, v: [f"val_loss={v}"])], "epochs", [1, 2, 3, 4]),
        (
            epochs(lambda e, v: [f"[{e}/4] val_loss={v}", f"Epoch {e}: adjusting learning rate to 1"]),
            "epochs",
            [1, 2, 3, 4],
        ),
        (["val_loss=9", *epochs(lambda e, v: [f"Epoch {e} loss=1", f"val_loss={v}"])], "epochs", [1, 1, 2, 3, 4]),
        (["Starting at epoch 0", *epochs(lambda e, v: [f"val_loss={v}"])], "epochs", [1, 2, 3, 4]),
        (epochs(lambda e, v: [f"val_loss={v}", "Saved at epoch 1"]), "epochs", [1, 2, 3, 4]),
        (epochs(lambda e, v: ["Local Epoch : 9 | Loss: 1", f"Round {e} val_loss {v}"]), "epochs", [1, 2, 3, 4]),
    ],
    ids=[
        *("from 0", "sparse", "named after", "a share", "short", "halves", "steps", "logged", "before training"),
        *("as many batches", "a bar of epochs", "a validation's own steps", "MMEngine", "steps of each epoch"),
        *("steps from 0", "a first look", "a scheduler", "a bare first look", "a start", "saves", "local epochs"),
    ],
)
def test_a_length_is_read(lines, unit, lengths):
    played = Played(lines, "val_loss", unit=unit)
    assert (played.lengths, played.reader.lengths.doubt_at_end(True)) == (lengths, None)


def test_an_epoch_counts_once_it_is_over():
    lines = [f"Train: {epoch} [{batch}/2] Loss: 0.{batch}" for epoch in (0, 1) for batch in (0, 1, 2)]
    assert Played(lines, "loss").lengths == [0, 0, 1, 1, 1, 2]
    assert Played([line[9:] for line in lines], "loss").lengths == [0, 0, 1, 1, 1, 2]


def test_epochs_on_one_stream_and_results_on_the_other_need_no_order():
    bars = [BAR.format(f"Epoch {epoch}", 5, 5, "loss=1") for epoch in range(4)]
    assert Played([*bars, *(f"val_loss: {loss}" for loss in LOSSES)], "val_loss", 0).lengths == [1, 2, 3, 4]


def test_a_count_that_disagrees_with_the_length_is_a_question_with_an_answer():
    bare = [f"val_loss={1 / count}" for count in range(1, 9)]
    lengths = Played(bare, "val_loss").reader.lengths
    assert (lengths.doubt_at_end(False), lengths.doubt_at_overrun()) == (None, None)
    assert lengths.doubt_at_end(True)["choices"] == [{"every": 0.5}, {"every": 1}]
    answered = Played(bare, "val_loss", result_every=0.5)
    assert (answered.lengths, answered.reader.lengths.doubt_at_end(True)) == ([0, 1, 1, 2, 2, 3, 3, 4], None)
    stepped = Played([f"step {step}0 {line}" for step, line in enumerate(bare, 1)], "val_loss")
    assert stepped.reader.lengths.doubt_at_overrun()["results"] == 8


def test_a_resumed_run_goes_on_from_a_checkpoint_of_the_first_format():
    state = {"steps": {"val_loss": 1}, "length": 2, "from_0": {"TableFile": True}}
    played = Played(epochs(lambda e, v: [logged("val_loss", v, epoch=e)], first=0), "val_loss", state=state)
    assert (played.points["val_loss"], played.lengths) == ([(2, 0.53), (3, 0.64)], [3, 4])


def test_the_last_of_an_epochs_validations_is_credited_with_it():
    lines = [f"Epoch {(step + 1) // 2} step {step}0 val_loss {1 / step}" for step in range(1, 7)]
    played = Played(lines, "val_loss")
    assert played.lengths == [1, 1, 1, 1, 2, 2]
    assert [report.length_before for report in played.reports] == [0, 0, 0, 0, 2, 0]


@pytest.mark.parametrize("heading", ["Testing the best model", "Now with averaged weights"])
def test_an_evaluation_after_training_is_no_point_of_the_curve(heading):
    lines = [*epochs(lambda e, v: [f"Epoch {e} loss 1.{e}", f"val_loss: {v}"]), heading, "val_loss: 0.1"]
    played = Played(lines, "val_loss")
    assert (played.curve("val_loss"), played.choices) == (LOSSES, {})
    choices = Played([line.replace("val_loss", "Accuracy") for line in lines], "accuracy").choices
    assert list(choices.values()) == [LOSSES, [0.1]]


def test_a_fold_that_repeats_values_of_the_first_is_a_fold():
    lines = [f"Epoch {epoch % 4 + 1} val_acc 0.{value}" for epoch, value in enumerate("56786776")]
    assert Played(lines, "val_acc").choices["val_acc (epoch, stage 2)"] == [0.6, 0.7, 0.7, 0.6]


def test_an_answer_fits_a_trial_whose_first_line_has_another_remark():
    lines = epochs(lambda e, v: [f"Epoch {e} val_loss: 1.{e}", f"Epoch {e} EMA improved, val_loss: {v}"])
    assert Played(lines, "val_loss").choices["val_loss (EMA)"] == LOSSES


def test_a_line_that_goes_to_both_streams_counts_once():
    assert Played(epochs(lambda e, v: [f"val_loss: {v}", f"!INFO val_loss: {v}"]), "val_loss", 0.01).lengths == [
        1,
        2,
        3,
        4,
    ]


def test_a_log_of_batches_does_not_go_before_the_printed_mean():
    lines = epochs(
        lambda e, v: [*(logged("loss", v + i / 7, step=3 * e + i) for i in (1, 2, 3)), f"Epoch {e} loss {v}"]
    )
    assert Played(lines, "loss", 0).choices["loss (epoch)"] == LOSSES


def resumed(first, then, **options):
    state = [report.state for report in Played(first, "val_loss", **options).reports if report.state][-1]
    played = Played(then, "val_loss", state=json.loads(json.dumps(state)), **options)
    return played.points["val_loss"], played.lengths


@pytest.mark.parametrize(
    ("line", "counts", "steps", "lengths"),
    [
        ("Epoch {}", (1, 2, 3, 4), [3, 4], [3, 4]),
        ("Epoch {}", (1, 2, 1, 2), [3, 4], [3, 4]),
        ("Epoch {}", (0, 1, 0, 1), [2, 3], [3, 4]),
        ("Epoch {} step 100", (1, 2, 3, 4), [300, 400], [3, 4]),
        ("step {}00", (1, 2, 1, 2), [300, 400], [3, 4]),
        ("", (1, 2, 3, 4), [3, 4], [3, 4]),
    ],
)
@pytest.mark.parametrize("validates_first", [False, True])
def test_a_resumed_run_adds_to_the_curve_however_it_counts(line, counts, steps, lengths, validates_first):
    lines = [f"{line.format(count)} val_loss {loss}" for count, loss in zip(counts, LOSSES, strict=True)]
    assert resumed(lines[:2], lines[2 - validates_first :]) == (list(zip(steps, LOSSES[2:], strict=True)), lengths)


def test_a_run_that_counts_anew_after_one_result_is_told_from_one_that_validates_again():
    first = ["step 1 loss 2", "step 5 val_loss 0.9"]
    assert resumed(first, ["step 1 loss 1", "step 5 val_loss 0.8"], unit="batches") == ([(10, 0.8)], [10])
    assert resumed(first, ["step 5 val_loss 0.8"], unit="batches") == ([(5, 0.8)], [5])


def test_a_resumed_model_that_has_stopped_learning_loses_no_point():
    assert resumed(["Epoch 1 val_loss 0.5"], ["Epoch 2 val_loss 0.5"]) == ([(2, 0.5)], [2])


def test_a_run_that_starts_over_is_not_taken_to_go_on():
    lines = epochs(lambda e, v: [f"Epoch {e} val_loss {v}"])
    assert resumed(lines[:2], lines) == (list(enumerate(LOSSES, 1)), [1, 2, 3, 4])


def test_steps_that_start_again_without_an_epoch_stay_one_curve():
    lines = epochs(lambda e, v: [*(f"step {step} loss {e}.{step}" for step in (1, 2)), f"val_loss {v}"])
    played = Played(lines, "val_loss")
    assert (list(played.points), played.steps("loss")) == (["loss", "val_loss"], list(range(1, 9)))


def test_a_row_is_read_under_its_own_header_from_either_stream():
    def lines_of(epoch, value):
        return ["Epoch  mem  box_loss", f"!{epoch}/4  1.5  0.3", "!Class  Images  mAP50", f"all  128  {value}"]

    played = Played(epochs(lines_of), "mAP50")
    assert (played.curve("mAP50"), played.curve("box_loss"), played.lengths) == (LOSSES, [0.3] * 4, [1, 2, 3, 4])


def test_the_first_of_many_blocks_is_no_setting():
    lines = epochs(lambda e, v: [f"a: {e}", f"reward: {v}", "b: 1", "c: 2", "d: 3"])
    assert Played(lines, "reward", 0).curve("reward") == LOSSES


def test_a_draft_takes_a_validation_loss():
    played = Played(epochs(lambda e, v: [f"epoch {e} loss=2.{e} val_acc=0.{e} val_loss={v} best_val_loss=0.1"]), "?")
    assert played.reader.objective.chosen.label.name == "val_loss"
