"""Changing a search while it runs, or after its end."""

import statistics

import pytest

from lab import LADDER, MOVABLE, SPACE, wait_until

ASHA = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": 4, "max_trials": 4}
REPORTS_X = 'core.train.report_validation_metrics(1, {"loss": hparams["x"]})'


def states(lab):
    return [trial["state"] for trial in lab.trials()]


def wait(lab):
    return lab.json("experiment", "wait", 1)


def refusal(lab, *arguments):
    return lab.json(*arguments, status=2)["error"]["message"]


@pytest.mark.parametrize("sampler", ["random", "auto"])
def test_a_range_narrows_and_the_budget_rises_live(lab, sampler):
    pace = 'def pace(step):\n    info.trial.trial_id < 3 or gate("go")'
    lab.write(LADDER.format(pace), {**ASHA, "sampler": sampler}, hyperparameters=SPACE)
    lab.create("--cpu-slots", 1)
    wait_until(lambda: "3" in lab.marks("runs"))
    before = lab.trials()[:3]
    changes = ["hyperparameters.x.minval=5", "hyperparameters.x.maxval=6", "max_trials=8"]
    assert lab.json("experiment", "set", 1, *changes)["revision"] == 2
    lab.cli("shutdown", "--now")
    lab.open_gate("go")
    assert wait(lab)["planned_trials"] == 8
    trials = lab.trials()
    assert [trial["hparams"] for trial in trials[:3]] == [trial["hparams"] for trial in before]
    assert [(trial["hparams"]["x"] >= 5, trial["revision"]) for trial in trials[3:]] == [(True, 2)] * 5
    assert lab.json("trial", "show", 1)["runs"][0]["revision"] == 1
    assert {trial["decision"]["of"] for trial in trials if trial["state"] == "stopped"} == {8}
    assert [trial["steps"] for trial in trials[:3]] == [4, 4, 4]
    ends = [lab.json("experiment", "config", 1, "--revision", n)["hyperparameters"]["x"]["maxval"] for n in (1, 2)]
    assert ends == [1, 6]
    assert "no revision 3" in refusal(lab, "experiment", "config", 1, "--revision", 3)


def test_a_finished_search_grows_longer_from_its_checkpoints(lab):
    lab.write(LADDER.format(""), ASHA, hyperparameters=SPACE)
    best = lab.run()["best_trial"]
    assert "nothing left" in refusal(lab, "experiment", "continue", 1)
    assert lab.json("experiment", "set", 1, "max_length=8")["state"] == "active"
    assert wait(lab)["best_trial"] == best
    assert sorted(trial["steps"] for trial in lab.trials()) == [2, 2, 4, 8]
    assert lab.steps(best) == list(range(1, 9))
    assert lab.curve(best, "training", "loss", "--superseded") == []


def test_a_script_that_was_told_the_old_length_runs_on_to_the_new_one(lab):
    script = """
        mark("runs"); gate("go")
        for step in range(restore(core) + 1, info.trial._config["searcher"]["max_time"] + 1):
            core.train.report_validation_metrics(step, {"loss": 1, "epoch": step})
        save(core, step)
    """
    lab.write(script, {**ASHA, "max_length": None, "time_metric": "epoch", "max_time": 4, "max_trials": 1})
    lab.create()
    lab.marks("runs")
    lab.cli("experiment", "set", 1, "max_time=6")
    lab.open_gate("go")
    wait(lab)
    assert [(trial["state"], trial["steps"], trial["reason"]) for trial in lab.trials()] == [("completed", 6, None)]


def test_a_refused_change_changes_nothing(lab):
    lab.write(LADDER.format(""), ASHA, hyperparameters=SPACE)
    lab.create("--paused")
    before = lab.json("experiment", "config", 1)
    for change, words in [
        ("max_trials=2", "can only be raised"),
        ("max_length=3", "can only be raised"),
        ("hyperparameters.x.minval=2", "minval"),
        ("divisor=3", "cannot be changed"),
        ("budget_hours=-1", "budget_hours"),
    ]:
        assert words in refusal(lab, "experiment", "set", 1, "weight=3", change)
    assert "Did you mean 'x'" in refusal(lab, "trial", "add", 1, "xx=1")
    assert "no failed trial" in refusal(lab, "experiment", "continue", 1, "--retry-failed")
    assert lab.json("experiment", "config", 1) == before
    assert states(lab) == ["paused"] * 4


def test_trials_are_added_and_revived_after_the_end(lab):
    lab.write(LADDER.format(""), ASHA, hyperparameters={**SPACE, "y": SPACE["x"]})
    best = lab.run()["best_trial"]
    assert "nothing left to train" in refusal(lab, "trial", "revive", best)
    cut = next(trial for trial in lab.trials() if trial["state"] == "stopped")
    lab.cli("trial", "revive", cut["id"])
    wait(lab)
    assert lab.steps(cut["id"]) == [1, 2, 3, 4]
    added = lab.json("trial", "add", 1, "x=-1", "--like", cut["id"])
    assert (added["hparams"], added["origin"]) == ({"x": -1, "y": cut["hparams"]["y"]}, "given")
    assert wait(lab)["best_trial"] == added["id"]
    assert sorted(states(lab)) == ["completed"] * 4 + ["stopped"]


def test_a_stopped_trial_saves_and_a_canceled_search_continues(lab):
    lab.write(MOVABLE, {"name": "random", "max_trials": 3, "max_concurrent_trials": 1})
    lab.create()
    lab.marks("steps")
    lab.cli("trial", "stop", 1)
    assert "stopped by the user" in lab.wait_for_trial("stopped")["reason"]
    lab.marks("steps", 2)
    lab.cli("experiment", "cancel", 1)
    lab.cli("experiment", "wait", 1, status=1)
    lab.open_gate("finish")
    lab.cli("trial", "revive", 1)
    wait(lab)
    assert states(lab) == ["completed", "canceled"]
    lab.cli("experiment", "continue", 1)
    wait(lab)
    assert states(lab) == ["completed"] * 3
    assert sorted(lab.marks("steps")) == ["1:1", "1:2", "2:1", "2:2", "3:1"]


def test_failed_trials_are_retried_with_fixed_code_and_both_codes_last(lab, stranger):
    searcher = {"name": "random", "max_trials": 4}
    lab.write(f"assert info.trial.trial_id in (1, 3)\n{REPORTS_X}", searcher, hyperparameters=SPACE)
    lab.run()
    before = lab.trials()
    assert states(lab) == ["completed", "failed"] * 2
    lab.write(REPORTS_X, searcher, hyperparameters=SPACE)
    lab.cli("experiment", "continue", 1, "--retry-failed", "--new-code")
    assert wait(lab)["reason"] is None
    assert [(trial["revision"], trial["metric"]) for trial in lab.trials()] == [
        (2 - trial["id"] % 2, trial["hparams"]["x"]) for trial in before
    ]
    assert "AssertionError" in lab.logs(2)
    assert "AssertionError" in lab.json("trial", "reproduce", 1, status=1)["reason"]
    lab.cli("experiment", "delete", 2)
    lab.cli("experiment", "export", 1, lab.folder / "one.thresher")
    stranger.cli("experiment", "import", lab.folder / "one.thresher")
    for one in (lab, stranger):
        assert "2" in next(line for line in one.cli("workspace", "check").stdout.splitlines() if "code" in line)


@pytest.mark.parametrize("key", ["budget_hours", "budget_gpu_hours"])
def test_a_budget_ends_the_search_until_it_is_raised(lab, key):
    lab.write(MOVABLE, {"name": "random", "max_trials": 2})
    lab.create("--cpu-slots", 1)
    lab.marks("steps")
    lab.cli("experiment", "set", 1, f"{key}=0.0005")
    experiment = wait(lab)
    assert "budget of 0.0005" in experiment["reason"]
    assert experiment["gpu_hours"] >= 0.0005 or key == "budget_hours"
    assert states(lab) == ["stopped", "stopped"]
    assert "Raise or remove" in refusal(lab, "experiment", "continue", 1)
    lab.open_gate("finish")
    lab.cli("experiment", "set", 1, f"{key}=1")
    wait(lab)
    assert lab.marks("steps") == ["1:1", "1:2", "2:1"]


def test_a_target_ends_the_search(lab):
    points = [{"x": x} for x in (0.9, 0.6, 0.1, 0.05)]
    searcher = {"name": "random", "max_trials": 50, "target": 0.2, "start_points": points}
    lab.write(REPORTS_X, searcher, hyperparameters=SPACE)
    assert lab.run(slots=1)["reason"] == "Trial 3 has met the target with 0.1."
    assert [trial["metric"] for trial in lab.trials() if trial["steps"]] == [0.9, 0.6, 0.1]


def test_an_ended_search_that_gets_more_trials_says_which_limit_holds_them_back(lab):
    searcher = {"name": "random", "max_trials": 1, "start_points": [{"x": 0.1}]}
    lab.write(REPORTS_X, searcher, hyperparameters=SPACE)
    lab.run()
    lab.cli("experiment", "set", 1, "target=0.2", "max_trials=5")
    assert lab.json("experiment", "show", 1)["reason"] == "Trial 1 has met the target with 0.1."


def test_repeats_give_the_searcher_one_mean_and_the_table_a_spread(lab):
    script = """
        step = restore(core)
        for operation in core.searcher.operations():
            loss = hparams["x"] + info.trial.trial_seed % 100 / 100
            core.train.report_validation_metrics(operation.length, {"loss": loss})
            save(core, operation.length)
            operation.report_completed(loss)
    """
    lab.write(script, {**ASHA, "repeats": 3}, hyperparameters=SPACE)
    experiment = lab.run()
    trials = lab.trials()
    settings = sorted((trials[first : first + 3] for first in (0, 3, 6, 9)), key=lambda seeds: seeds[0]["mean"])
    for place, seeds in enumerate(settings):
        values = [trial["metric"] for trial in seeds]
        assert len({trial["seed"] for trial in seeds}) == 3
        assert len({(trial["hparams"]["x"], trial["state"]) for trial in seeds}) == 1
        summary = (pytest.approx(statistics.mean(values)), pytest.approx(statistics.stdev(values)), 3)
        assert all((trial["mean"], trial["spread"], trial["count"]) == summary for trial in seeds)
        if seeds[0]["state"] == "stopped":
            assert [seeds[0]["decision"][key] for key in ("value", "rank", "of")] == [summary[0], place + 1, 4]
    assert [settings[0][0]["state"], settings[-1][0]["state"]] == ["completed", "stopped"]
    assert experiment["best_metric"] == settings[0][0]["mean"]
    assert "MEAN ± SPREAD" in lab.cli("trial", "list", 1).stdout

    assert lab.json("experiment", "recheck", 1, "--top", 2, "--seeds", 2)["repeats"] == 2
    again = lab.trials(2)
    assert [trial["hparams"] for trial in again] == [seeds[0]["hparams"] for seeds in settings[:2] for _ in "ab"]
    assert {(trial["steps"], trial["count"]) for trial in again} == {(4, 2)}
    assert not {trial["seed"] for trial in again} & {trial["seed"] for trial in trials}


def test_only_continue_undoes_a_cancel_and_it_promotes_nobody_for_free(lab):
    pace = 'def pace(step):\n    info.trial.trial_id != 4 or gate("go")'
    lab.write(LADDER.format(pace), {**ASHA, "divisor": 4}, hyperparameters=SPACE)
    lab.create("--cpu-slots", 1)
    lab.marks("runs", 4)
    lab.cli("experiment", "kill", 1)
    lab.cli("experiment", "wait", 1, status=1)
    lab.open_gate("go")
    lab.cli("trial", "add", 1, "x=0.9")
    assert "experiment continue 1" in lab.json("experiment", "set", 1, "budget_hours=5")["warnings"][-1]
    wait(lab)
    assert states(lab) == ["canceled"] * 4 + ["completed"]
    lab.cli("experiment", "continue", 1)
    wait(lab)
    assert sorted(trial["steps"] for trial in lab.trials()) == [1, 1, 1, 4, 4]


def test_a_crash_after_the_last_result_is_retried(lab):
    script = "for operation in core.searcher.operations():\n    operation.report_completed(1)\n{}"
    lab.write(script.format("sys.exit(1)"), {"max_length": 2})
    lab.run(status=1)
    lab.write(script.format("save(core, 2)"))
    lab.cli("experiment", "continue", 1, "--retry-failed", "--new-code")
    wait(lab)
    assert [checkpoint["steps"] for checkpoint in lab.json("checkpoint", "list", 1)] == [2]


def test_a_failed_seed_is_no_part_of_the_mean(lab):
    script = """
        core.train.report_validation_metrics(1, {"loss": info.trial.trial_id})
        assert info.trial.trial_id > 1
    """
    lab.write(script, {"repeats": 3})
    experiment = lab.run()
    assert (experiment["best_trial"], experiment["best_metric"], lab.trials()[0]["count"]) == (2, 2.5, 2)


def test_a_space_that_was_narrowed_to_two_points_can_widen_again(lab):
    searcher = {"name": "random", "sampler": "auto", "max_trials": 400, "max_concurrent_trials": 0}
    lab.write(REPORTS_X, searcher, hyperparameters={"x": {"type": "int", "minval": 1, "maxval": 1000}})
    lab.create("--paused")
    assert "whole number" in refusal(lab, "trial", "add", 1, "x=1.5")
    for size in (2, 3):
        lab.cli("experiment", "continue", 1, f"hyperparameters.x.maxval={size}")
        experiment = wait(lab)
        assert (experiment["reason"], experiment["planned_trials"]) == (None, size)
        assert [f"only {size} different" in warning for warning in experiment["warnings"]] == [True]
    assert sorted(trial["metric"] for trial in lab.trials() if trial["steps"]) == [1, 2, 3]
    lab.cli("experiment", "set", 1, "hyperparameters.z={type: int, minval: 1, maxval: 2}")
    assert "no value for z" in refusal(lab, "experiment", "recheck", 1)


def test_scripts_that_exit_at_their_length_are_lengthened_and_their_table_is_true(lab):
    script = """
        length = info.trial._config["searcher"]["max_length"]
        for step in range(restore(core) + 1, 1 + (1 if info.trial.trial_id == 1 else length)):
            core.train.report_validation_metrics(step, {"loss": 1 / step})
            save(core, step)
    """
    lab.write(script, {"name": "random", "max_trials": 2, "max_length": 2})
    lab.run()
    lab.cli("experiment", "set", 1, "max_length=3")
    wait(lab)
    assert [lab.curve(2, "validation")[-1][0], *states(lab)] == [3, "completed", "completed"]
    assert lab.cli("experiment", "table", 1).stdout.startswith("loss@1,loss@2,loss@3\n1")


def test_a_seed_whose_setting_is_refused_meanwhile_waits_for_no_verdict(lab):
    script = """
        for operation in core.searcher.operations():
            if info.trial.trial_id == 1:
                gate("training")
                with core:
                    raise thresher.InvalidHP
            mark("training")
            gate("go")
            operation.report_completed(1)
    """
    lab.write(script, {"max_length": 2, "repeats": 2})
    lab.create("--cpu-slots", 2)
    lab.wait_for_trial("stopped")
    lab.open_gate("go")
    lab.wait_for_trial("stopped", 2)
