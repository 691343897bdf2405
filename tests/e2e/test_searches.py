"""Searches from the command line, through master, agent and supervisor, to real scripts."""

import math

import pytest

from lab import BUILD

X = {"x": {"type": "double", "minval": 0, "maxval": 1}}
ASHA = {"name": "async_halving", "num_rungs": 3, "divisor": 2, "max_length": {"batches": 8}, "max_trials": 8}
BY_TIME = {**ASHA, "max_length": None, "time_metric": "epoch", "max_time": 8}

OPERATIONS = """
    step = restore(core)
    for operation in core.searcher.operations():
        for step in range(step + 1, operation.length + 1):
            mark("trained", f"{info.trial.trial_id} {step}")
            core.train.report_training_metrics(step, {"loss": hparams["x"] / step})
        core.train.report_validation_metrics(step, {"loss": hparams["x"]})
        operation.report_completed(hparams["x"])
        save(core, step)
"""


@pytest.mark.parametrize("slots", [1, 3])
def test_promotion_resumes_from_the_checkpoint_and_repeats_no_step(lab, slots):
    # The best goes first and alone. Side by side, each might be promoted before it has left.
    script = '\n    info.trial.trial_id == 1 or gate("left")' + OPERATIONS
    lab.write(script, {**ASHA, "start_points": [{"x": 0}]}, hyperparameters=X)
    lab.create("--cpu-slots", slots)
    lab.wait_for_trial("paused")
    lab.open_gate("left")
    experiment = lab.json("experiment", "wait", 1)
    trials = lab.trials()
    assert (experiment["state"], experiment["warnings"], len(trials)) == ("completed", [], 8)
    best = min(trials, key=lambda trial: trial["hparams"]["x"])
    assert (experiment["best_trial"], best["state"], best["steps"]) == (best["id"], "completed", 8)
    trained = lab.marks("trained")
    assert len(trained) == len(set(trained)) == sum(trial["steps"] for trial in trials) < 8 * 8
    assert any("resumes from checkpoint" in lab.logs(trial["id"]) for trial in trials)
    for trial in trials:
        assert lab.steps(trial["id"]) == list(range(1, trial["steps"] + 1))
        if trial["state"] == "stopped":
            assert trial["decision"]["cutoff"] < trial["metric"]
            assert f"in place {trial['decision']['rank']} of" in trial["reason"]


def test_the_stopping_rule_never_restarts_a_trial(lab):
    lab.write(OPERATIONS, {**ASHA, "stop_once": True}, hyperparameters=X)
    lab.run()
    assert {trial["state"] for trial in lab.trials()} == {"completed", "stopped"}
    assert all(len(lab.json("trial", "show", trial["id"])["runs"]) == 1 for trial in lab.trials())


def test_a_stop_by_time_metric_reaches_the_script_through_should_preempt(lab):
    script = """
        worse_than_those_before = info.trial.trial_id
        core.train.report_validation_metrics(20, {"loss": worse_than_those_before, "epoch": 2})
        if worse_than_those_before == 1:
            core.train.report_validation_metrics(80, {"loss": 1, "epoch": 8})
        while not core.preempt.should_preempt():
            time.sleep(0.005)
    """
    lab.write(script, {**BY_TIME, "max_trials": 3})
    lab.run(slots=1)
    assert [trial["state"] for trial in lab.trials()] == ["completed", "stopped", "stopped"]


@pytest.mark.parametrize("smaller_is_better", [True, False])
def test_values_that_are_not_finite_survive_a_restart_and_are_never_best(lab, smaller_is_better):
    script = """
        core.train.report_validation_metrics(1, {"loss": hparams["x"]})
        save(core, 1)
    """
    space = {"x": {"type": "categorical", "vals": [math.nan, math.inf, -math.inf, 0.1]}}
    lab.write(script, {"name": "grid", "smaller_is_better": smaller_is_better}, hyperparameters=space)
    assert lab.run()["best_trial"] == 4
    lab.cli("shutdown", "--now")
    expected = ["NaN", "Infinity", "-Infinity", 0.1]
    assert [trial["metric"] for trial in lab.trials()] == expected
    assert [trial["hparams"]["x"] for trial in lab.trials()] == expected
    exported = [lab.cli("trial", "metrics", trial, "--csv").stdout for trial in range(1, 5)]
    assert exported == [f"group,name,step,value,counts\nvalidation,loss,1,{value},step\n" for value in expected]
    assert [checkpoint["trial"] for checkpoint in lab.json("checkpoint", "list", 1, "--best")] == [4]


def test_invalid_hyperparameters_are_replaced_at_no_cost(lab):
    script = """
        with core:
            if hparams["x"] < 0.7:
                raise thresher.InvalidHP("too small")
            core.train.report_validation_metrics(1, {"loss": hparams["x"]})
    """
    lab.write(script, {"name": "random", "max_trials": 4}, hyperparameters=X)
    lab.run()
    invalid = [trial for trial in lab.trials() if trial["state"] != "completed"]
    assert len(lab.trials()) - len(invalid) == 4
    assert len(invalid) > 1, "it must use more ids than its spares"
    assert all("invalid" in trial["reason"] and trial["restarts"] == 0 for trial in invalid)
    assert "InvalidHP: too small" in lab.logs(invalid[0]["id"])


def test_under_failures_exactly_max_trials_end(lab):
    lab.write('    assert info.trial.trial_id % 3, "unlucky"' + OPERATIONS, ASHA, hyperparameters=X, max_restarts=1)
    experiment = lab.run()
    assert "2 of the trials failed" in experiment["reason"]
    assert sum(experiment["trial_counts"][state] for state in ("stopped", "completed", "failed")) == 8
    assert [trial["restarts"] for trial in lab.trials() if trial["state"] == "failed"] == [1, 1]


def test_a_seed_gives_the_same_trials_and_twenty_workers_run_each_grid_point_once(lab):
    axis = {"type": "int", "minval": 1, "maxval": 5, "count": 5}
    lab.write(
        searcher={"name": "grid", "max_concurrent_trials": 0},
        hyperparameters={"a": axis, "b": {"c": axis}},
        entrypoint="echo $THRESHER_TRIAL_ID >> $SIGNALS/ran",
    )
    lab.run(slots=20)
    assert sorted(map(int, lab.marks("ran"))) == list(range(1, 26))
    assert len({(trial["hparams"]["a"], trial["hparams"]["b"]["c"]) for trial in lab.trials()}) == 25

    lab.write(searcher={"name": "random", "max_trials": 3}, hyperparameters=X, entrypoint="true")
    draws = []
    for seed in (5, 5, 6):
        experiment = lab.run("--set", f"reproducibility.experiment_seed={seed}")
        draws.append([(trial["hparams"], trial["seed"]) for trial in lab.trials(experiment["id"])])
    assert draws[0] == draws[1] != draws[2]


def test_the_cpp_core_api_runs_under_promotion(lab):
    space = {"x": {"type": "double", "minval": -0.5, "maxval": 1}}
    # Long enough to go round the ring several times.
    searcher = {**ASHA, "max_length": 200_000, "max_trials": 4}
    lab.write(searcher=searcher, hyperparameters=space, entrypoint=[str(BUILD / "tests/core_worker")])
    best = lab.json("trial", "show", lab.run()["best_trial"])
    assert lab.curve(best["id"]) == [(step, best["hparams"]["x"] / step) for step in range(1, 200_001)]
    assert math.isnan(lab.curve(best["id"], name="odd")[0][1])
    assert all(("invalid" in (trial["reason"] or "")) == (trial["hparams"]["x"] < 0) for trial in lab.trials())


def test_a_script_that_ignores_operations_or_checkpoints_gets_a_warning(lab):
    lab.write('core.train.report_validation_metrics(1, {"loss": 1})', {**ASHA, "max_trials": 2})
    assert "ASHA cannot cut" in lab.run()["warnings"][0]
    script = "for operation in core.searcher.operations(): operation.report_completed(info.trial.trial_id)"
    lab.write(script, {**ASHA, "max_trials": 2})
    assert "promoted without a checkpoint" in lab.run(slots=1)["warnings"][0]
