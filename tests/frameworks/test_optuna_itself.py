"""An objective under Thresher, against Optuna's own record of the same values."""

import optuna
import pytest

SCRIPT = """
import optuna

def objective(trial):
    width = trial.suggest_int("width", 4, 256, log=True)
    if trial.suggest_categorical("optimizer", ["sgd", "adam", None]) == "sgd":
        trial.suggest_float("momentum", 0, 0.95, step=0.1)
    kept = trial.suggest_int("kept", 1, width, step=2)
    rate = trial.suggest_float("rate", 1e-4, 1, log=True)
    assert trial.study.direction == optuna.study.StudyDirection.MAXIMIZE
    assert trial.distributions["kept"] == optuna.distributions.IntDistribution(1, width, step=2)
    for step in range(9):
        trial.report(rate * (step + 1) + kept / width, step)
        if trial.should_prune():
            raise optuna.TrialPruned()
    return rate * 9 + kept / width

optuna.create_study(direction="maximize").optimize(objective, n_trials=0)
"""


class PruneAt(optuna.pruners.BasePruner):
    step = None

    def prune(self, study, trial):
        return trial.last_step == self.step


@pytest.mark.filterwarnings("ignore:The distribution is specified")
def test_points_and_params_are_those_of_optunas_record(lab):
    searcher = {"name": "async_halving", "metric": "objective", "max_length": 9, "divisor": 3, "num_rungs": 3}
    lab.write_plain(SCRIPT, {**searcher, "max_trials": 8, "sampler": "auto"}, entrypoint="train:objective")
    experiment, trials = lab.run(), lab.trials()
    names = {}
    exec(SCRIPT, names)
    study = optuna.create_study(direction="maximize", pruner=(pruner := PruneAt()))
    for trial in trials:
        curve = lab.curve(trial["id"], "validation", "objective")
        pruner.step = curve[-1][0] if trial["state"] == "stopped" else None
        study.enqueue_trial(trial["hparams"])
        study.optimize(names["objective"], n_trials=1)
        record = study.trials[-1]
        assert (record.params, record.value) == (trial["hparams"], trial["metric"])
        assert list(record.intermediate_values.items()) == curve
        assert record.state.name == {"stopped": "PRUNED", "completed": "COMPLETE"}[trial["state"]]
    assert {trial["state"] for trial in trials} == {"stopped", "completed"}
    assert experiment["best_trial"] == trials[study.best_trial.number]["id"]
