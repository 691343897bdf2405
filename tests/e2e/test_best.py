"""Every command names the same winner, and clean-up spares its weights."""

import json

import pytest

from lab import SPACE, wait_until

GRID = {"name": "grid"}
TWO = {"x": {"type": "categorical", "vals": [1, 2]}}
REPORTING = "report = lambda step, value: core.train.report_validation_metrics(step, {METRIC: value})\n"


def write(lab, script, metric="loss", searcher=GRID, **config):
    config.setdefault("hyperparameters", TWO)
    lab.write(REPORTING.replace("METRIC", repr(metric)) + script, {**searcher, "metric": metric}, **config)


def stored_steps(lab, trial=1):
    checkpoints = lab.json("checkpoint", "list", 1)
    return [one["steps"] for one in checkpoints if one["state"] == "stored" and one["trial"] == trial]


def test_the_winner_is_one_of_those_that_trained_furthest_in_every_command(lab):
    script = """
step = restore(core)
for operation in core.searcher.operations():
    for step in range(step + 1, operation.length + 1):
        loss = hparams["x"] + 1 / step if info.trial.trial_id != 3 else 0.01 if step == 1 else 5
        report(step, loss)
        save(core, step)
    operation.report_completed(loss)
"""
    asha = {"name": "async_halving", "num_rungs": 2, "divisor": 4, "max_length": 8, "max_trials": 4}
    write(lab, script, searcher=asha, hyperparameters=SPACE)
    experiment = lab.run()
    winner = lab.json("trial", "show", experiment["best_trial"])
    assert (winner["state"], winner["steps"], experiment["best_metric"]) == ("completed", 8, winner["metric"])
    assert lab.cli("trial", "list", 1).stdout.splitlines()[1].split()[0] == str(winner["id"])
    [best] = lab.json("checkpoint", "list", 1, "--best")
    [downloaded] = lab.json("experiment", "download", 1, "-o", "got")
    assert (best["trial"], best["steps"], downloaded["uuid"]) == (winner["id"], 8, best["uuid"])
    origin = json.loads((lab.folder / "got" / best["uuid"] / "thresher-origin.json").read_text())
    assert (origin["hparams"], origin["score"], origin["trial"]) == (winner["hparams"], winner["metric"], winner["id"])

    lab.cli("experiment", "set", 1, "save_trial_best=0", "save_trial_latest=0", "save_experiment_best=1")
    assert [one["uuid"] for one in lab.json("checkpoint", "list", 1) if one["state"] == "stored"] == [best["uuid"]]


def test_another_trials_checkpoint_does_not_pass_for_the_winners(lab):
    write(lab, 'report(1, hparams["x"]); hparams["x"] == 1 or save(core, 1)')
    assert lab.run()["best_trial"] == 1
    assert lab.json("checkpoint", "list", 1, "--best") == []
    assert "thresher trial outputs 1" in lab.cli("experiment", "download", 1, status=2).stderr


@pytest.mark.parametrize(
    ("loop", "kept", "best"),
    [
        ("step % 100 or report(step, loss); step % 250 or save(core, step)", [500, 750, 1500], 750),
        ("report(step, loss); save(core, step + 1)", [701, 751, 1501], 751),
        ("save(core, step); step < 200 or report(step - 150, abs(step - 890) / 1000)", [750, 1500], 750),
    ],
    ids=["on other steps", "a step later", "three saves late"],
)
def test_clean_up_keeps_what_might_be_the_best(lab, loop, kept, best):
    write(lab, f"for step in range(50, 1501, 50):\n    loss = abs(step - 740) / 1000\n    {loop}", hyperparameters={})
    lab.run()
    assert (stored_steps(lab), lab.json("checkpoint", "list", 1, "--best")[0]["steps"]) == (kept, best)


def test_a_script_cannot_change_a_stored_checkpoint(lab):
    lab.write("save(core, 10)")
    lab.run()
    uuid = lab.json("checkpoint", "list", 1)[0]["uuid"]
    script = 'with core.checkpoint.restore_path(info.latest_checkpoint) as folder: (folder / "step").write_text("99")'
    lab.write(script, {"source_checkpoint_uuid": uuid})
    lab.run()
    lab.cli("checkpoint", "download", uuid, "-o", "got")
    assert ((lab.folder / "got/step").read_text(), lab.outputs(2)) == ("10", {f"restored/{uuid}/step": "99"})


def test_a_check_before_a_resumed_run_trains_on_erases_nothing(lab):
    script = """
step = restore(core)
report(0, 9)
for operation in core.searcher.operations():
    for step in range(step + 1, operation.length + 1):
        report(step, abs(step - 2) + hparams["x"]); save(core, step)
    operation.report_completed(hparams["x"])
"""
    asha = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": 8, "max_trials": 2}
    write(lab, script, searcher={**asha, "start_points": [{"x": 1}, {"x": 2}]})
    assert lab.run(slots=1)["best_metric"] == 1
    assert len(lab.hosts_of(1)) == 2
    assert lab.curve(1, "validation") == [(0, 9), *((step, abs(step - 2) + 1) for step in range(1, 9))]
    assert stored_steps(lab) == [2, 8]


@pytest.mark.parametrize(("metric", "winner", "words"), [("val_accuracy", 2, "larger"), ("reward_loss", 1, "smaller")])
def test_a_name_settles_the_direction_and_that_is_shown(lab, metric, winner, words):
    write(lab, 'for step in range(1, 9): report(step, hparams["x"] + step)', metric)
    assert lab.run()["best_trial"] == winner
    assert f"{words} is better" in lab.cli("experiment", "show", 1).stdout


@pytest.mark.parametrize(
    ("answer", "winner", "step"), [(["set", 1, "smaller_is_better=false"], 2, 6), (["resume", 1], 1, 1)]
)
def test_a_search_asks_when_an_unknown_metric_rises_and_loses_no_weights_meanwhile(lab, answer, winner, step):
    script = 'for step in range(1, 8): report(step, hparams["x"] + step - 1.5 * (step == 7)); save(core, step)'
    write(lab, script, "quality")
    asked = lab.run(status=1, slots=1)
    assert (asked["state"], asked["asks_for_direction"]) == ("paused", True)
    assert "Is a larger quality better?" in asked["reason"]
    lab.wait_for_trial("completed")
    assert stored_steps(lab) == [1, 6, 7]
    lab.cli("experiment", *answer)
    assert lab.json("experiment", "wait", 1)["best_trial"] == winner
    assert [(one["trial"], one["steps"]) for one in lab.json("checkpoint", "list", 1, "--best")] == [(winner, step)]


def test_a_search_that_is_too_short_to_ask_says_that_its_metric_rose(lab):
    write(lab, 'for step, gain in enumerate([1, 2, 4, 3], 1): report(step, hparams["x"] + gain)', "quality")
    assert "smaller_is_better=false" in lab.run()["warnings"][0]


def test_an_unknown_metric_that_falls_asks_nothing(lab):
    write(lab, 'for step in range(1, 8): report(step, hparams["x"] / step)', "quality")
    assert lab.run()["best_trial"] == 1


def test_direction_and_score_can_be_changed_afterwards(lab):
    losses = '[[], [1, 0, 4, 4], [3, 9, 1, 1]][hparams["x"]]'
    write(lab, f"for step, loss in enumerate({losses}, 1): report(step, loss); save(core, step)")
    assert lab.run()["best_metric"] == 0
    for setting, trial, metric in [("score=last", 2, 1), ("score=mean", 1, 2.25), ("smaller_is_better=false", 2, 3.5)]:
        changed = lab.json("experiment", "set", 1, setting)
        assert (changed["best_trial"], changed["best_metric"], changed["revision"]) == (trial, metric, 1)
        assert [(one["trial"], one["steps"]) for one in lab.json("checkpoint", "list", 1, "--best")] == [(trial, 4)]
    assert lab.json("experiment", "set", 1, "smaller_is_better=true", "score=best")["best_metric"] == 0
    assert lab.json("checkpoint", "list", 1, "--best")[0]["steps"] == 2


@pytest.mark.parametrize(
    ("metric", "lucky", "steady"),
    [
        ("episodic_return", [1, 1, 30, 1, 1, 1], [10, 15, 20, 22, 24, 25]),
        ("loss", [3, 3, 0, 3, 3, 3], [2, 1, 1, 1, 1, 1]),
    ],
)
def test_one_lucky_episode_or_batch_does_not_win(lab, metric, lucky, steady):
    values = f"{[lucky, steady]}[int(sys.argv[1]) - 1]"
    script = f'for step, value in enumerate({values}, 1): print(f"step={{step}}00 {metric}={{value}}")'
    lab.write_plain(script, {**GRID, "metric": metric}, entrypoint="python3 train.py {{x}}", hyperparameters=TWO)
    experiment = lab.run()
    assert (experiment["best_trial"], experiment["score"]) == (2, "mean")
    assert experiment["best_metric"] == sum(steady[1:]) / 5


def test_a_rung_judges_the_mean_of_a_noisy_objective(lab):
    script = """
for operation in core.searcher.operations():
    for step in range(operation.length - 3, operation.length + 1):
        value = 10 if hparams["x"] == 1 else 20 * (step == 4)
        report(step, value)
    save(core, step)
    operation.report_completed(value)
"""
    asha = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": 8, "max_trials": 2}
    write(lab, script, "return", {**asha, "start_points": [{"x": 1}, {"x": 2}]})
    lab.run()
    wait_until(lambda: [trial["steps"] for trial in lab.trials()] == [8, 4])
