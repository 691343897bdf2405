"""An Optuna objective as the entrypoint. Optuna is not installed here; tests/frameworks has the real one."""

import json
import math

from lab import wait_until

ASHA = {"name": "async_halving", "max_length": {"epochs": 9}, "divisor": 3, "num_rungs": 3, "max_concurrent_trials": 1}


def write(lab, script, searcher, **config):
    direction = {} if "create_study" in script else {"smaller_is_better": True}
    lab.write_plain(script, {"metric": "objective", **direction, **searcher}, entrypoint="train:objective", **config)


def flat(hparams):
    nested = {f"deep.{name}": value for name, value in hparams.pop("deep", {}).items()}
    return {**hparams, **nested}


def marked(lab, name="used"):
    return [json.loads(line) for line in lab.marks(name)]


def test_the_table_shows_what_each_trial_has_used(lab):
    script = """
    import optuna

    def objective(trial: optuna.Trial):
        if trial.suggest_categorical("kind", ["deep", "wide"]) == "deep":
            trial.suggest_int("deep.layers", 2, 8, step=2)
        else:
            assert trial.suggest_categorical("shape", [(1, 2), (3, 4)]) in [(1, 2), (3, 4)]
        high = 1 + trial.number
        x = trial.suggest_float("x", high - 1 if trial.number == 3 else 0, high)
        assert trial.suggest_float("x", 0, high) == x and trial.suggest_int("fixed", 1, 3) == 7
        trial.suggest_loguniform("lr", 1e-5, 1e-1)
        trial.suggest_discrete_uniform("drop", 0, 0.35, 0.1)
        trial.set_user_attr("note", {"n": trial.number})
        mark("used", json.dumps({name: str(v) if name == "shape" else v for name, v in trial.params.items()}))
        return x

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(objective, n_trials=100)
    mark("own search")
    """
    write(lab, script, {"name": "random", "max_trials": 12}, hyperparameters={"fixed": 7})
    best = lab.run(slots=1)["best_metric"]
    used, trials = marked(lab), lab.trials()
    assert [flat(trial["hparams"]) for trial in trials] == used
    assert [trial["metric"] for trial in trials] == [one["x"] for one in used] and best == max(one["x"] for one in used)
    assert {one["kind"] for one in used} == {"deep", "wide"} and {one["drop"] for one in used} <= {0, 0.1, 0.2, 0.3}
    # The first trial's range does not confine the others.
    assert 3 <= used[3]["x"] <= 4 and any(one["x"] > 1 for one in used[4:])
    space = lab.json("experiment", "config", 1)["hyperparameters"]
    assert (space["lr"]["minval"], space["lr"]["maxval"], space["drop"]["maxval"]) == (1e-5, 0.1, 0.3)
    assert lab.json("trial", "show", 3)["metadata"] == {"note": {"n": 2}}
    assert not (lab.signals / "own search").exists()


def test_asha_prunes_at_the_rung_and_the_returned_value_is_the_score(lab):
    script = """
    import optuna

    def objective(trial):
        trial.suggest_float("x", 0, 1)
        base = [5, 6, 4, 7][trial.number]
        for step in range(12):
            trial.report(base + 1 / (step + 1), step)
            if trial.should_prune():
                raise optuna.TrialPruned()
        return base + 0.5
    """
    write(lab, script, {**ASHA, "max_trials": 4})
    assert lab.run()["best_trial"] == 3
    shown = [(trial["state"], trial["metric"]) for trial in lab.trials()]
    assert shown == [("completed", 5.5), ("stopped", 7), ("completed", 4.5), ("stopped", 8)]
    assert lab.curve(3, "validation", "objective") == [*((step, 4 + 1 / (step + 1)) for step in range(12)), (12, 4.5)]
    assert lab.curve(4, "validation", "objective") == [(0, 8)]


def test_each_other_end_has_its_meaning(lab):
    script = """
    from optuna.exceptions import TrialPruned

    def objective(trial):
        mark("used", trial.suggest_float("x", 0, 1))
        if trial.number == 1:
            trial.report(-100, 0)
        if trial.number < 2:
            raise TrialPruned()
        # The last one crashes.
        return [None, math.nan, (2, 3)][trial.number - 2]
    """
    write(lab, script, {"name": "random", "max_trials": 5})
    experiment, trials = lab.run(slots=1, status=None), lab.trials()
    assert [trial["state"] for trial in trials] == ["stopped", *["completed"] * 4, "failed"]
    assert [trial["hparams"]["x"] for trial in trials] == marked(lab)
    assert all(math.isnan(float(trial["metric"])) for trial in trials[1:4])
    assert (experiment["best_trial"], experiment["best_metric"]) == (5, 2)
    assert lab.curve(5, "validation", "objective_1") == [(0, 3)]
    assert "returned None" in str(experiment["warnings"]) and "Only the first" in str(experiment["warnings"])


def test_a_grid_must_declare_every_name(lab):
    script = """
    def objective(trial):
        x = trial.suggest_int("x", 1, 2)
        return x if x == 1 else trial.suggest_float("y", 0, 1)
    """
    write(lab, script, {"name": "grid"}, hyperparameters={"x": {"type": "categorical", "vals": [1, 2]}}, max_restarts=3)
    lab.run(status=None)
    first, second = lab.trials()
    assert (first["metric"], second["state"], second["restarts"]) == (1, "failed", 0)
    assert "asks for y" in second["reason"] and "does not declare it" in second["reason"]


def test_a_pause_is_no_verdict(lab):
    script = """
    import thresher

    def objective(trial):
        trial.suggest_float("x", 0, 1)
        gate("report")
        trial.report(1, 0)
        mark("reported")
        preempt = thresher.core.init().preempt
        while not preempt.should_preempt(auto_ack=False):
            time.sleep(0.005)
        mark("verdict", trial.should_prune())
        return 2
    """
    write(lab, script, {"name": "single"}, args_style="optuna")
    lab.create()
    # Told without a report.
    wait_until(lambda: [trial for trial in lab.trials() if "x" in trial["hparams"]])
    lab.open_gate("report")
    lab.marks("reported")
    lab.cli("experiment", "pause", 1)
    assert lab.marks("verdict") == ["False"]
    assert lab.wait_for_trial("completed")["metric"] == 2


def test_wandb_config_holds_what_the_objective_has_made_of_its_values(lab):
    script = """
    import wandb

    def objective(trial):
        return wandb.init(config={"lr": 2 ** trial.suggest_int("lr", -2, -1)}).config.lr
    """
    write(lab, script, {"name": "grid"}, hyperparameters={"lr": {"type": "categorical", "vals": [-2, -1]}})
    # As for a study's database. It passes for a package.
    (lab.code / "optuna").mkdir()
    (lab.code / "optuna/notes.txt").write_text("none")
    assert lab.run()["best_metric"] == 0.25
