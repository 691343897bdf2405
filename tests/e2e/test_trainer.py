"""The libtorch trainer, on the demo's images."""

import json
import shutil
import subprocess

import pytest
import torch

from lab import BIN, ROOT, wait_until

pytestmark = pytest.mark.needs_torch

DEMO = ROOT / "resources/demo"


def latest_checkpoint(lab, experiment):
    checkpoint = lab.json("checkpoint", "list", experiment)[-1]
    return lab.json("checkpoint", "download", checkpoint["uuid"])["path"]


def weights(folder):
    return {
        name: tensor.numpy().tobytes() for name, tensor in torch.jit.load(f"{folder}/model.pt").state_dict().items()
    }


def test_the_demo_reaches_80_percent_for_under_half_the_training_and_its_checkpoint_agrees(lab):
    experiment = lab.json("demo", "--cpu-slots", 2)
    trials = lab.trials()
    assert (experiment["state"], experiment["warnings"], experiment["reason"], len(trials)) == (
        "completed",
        [],
        None,
        24,
    )
    assert sum(trial["steps"] for trial in trials) < 0.5 * 24 * max(trial["steps"] for trial in trials)
    assert experiment["best_metric"] >= 0.8

    [best] = lab.json("checkpoint", "list", 1, "--best")
    assert (best["trial"], best["metric"]) == (experiment["best_trial"], experiment["best_metric"])
    folder = lab.json("checkpoint", "download", best["uuid"])["path"]
    evaluation = subprocess.check_output([BIN / "thresher-train", "--data", DEMO / "data", "--evaluate", folder])
    assert json.loads(evaluation)["accuracy"] == experiment["best_metric"]


@pytest.mark.filterwarnings("ignore:`torch.jit.load` is deprecated")
@pytest.mark.parametrize(("model", "optimizer"), [("mlp", "sgd"), ("cnn", "adam")])
def test_a_paused_and_resumed_trial_ends_with_the_same_weights(lab, model, optimizer):
    shutil.copytree(DEMO / "data", lab.code / "data")
    hparams = {"model": model, "optimizer": optimizer, "dropout": 0.3, "hidden": 32, "global_batch_size": 16}
    endless = {"max_length": {"batches": 10**9}}
    lab.write(searcher=endless, entrypoint="thresher-train", hyperparameters=hparams, scheduling_unit=7)
    lab.create("--cpu-slots", 2)
    wait_until(lambda: lab.json("trial", "show", 1)["steps"] > 0)
    lab.cli("experiment", "pause", 1)
    paused_at = lab.wait_for_trial("paused")["steps"]
    lab.cli("experiment", "resume", 1)
    # On into another epoch, which has another order.
    wait_until(lambda: lab.json("trial", "show", 1)["steps"] > paused_at + 313)
    lab.cli("experiment", "cancel", 1)
    resumed = lab.wait_for_trial("canceled")
    assert [run["outcome"] for run in resumed["runs"]] == ["yielded", "yielded"]

    lab.run("--set", f"searcher.max_length={resumed['steps']}")
    assert weights(latest_checkpoint(lab, 1)) == weights(latest_checkpoint(lab, 2))


def test_the_trainers_keys_act(lab):
    shutil.copytree(DEMO / "data", lab.code / "data")
    lab.write(
        searcher={"max_length": {"records": 640}},
        entrypoint="thresher-train",
        hyperparameters={"lr": 0.1},
        scheduling_unit=5,
        perform_initial_validation=True,
        min_validation_period={"batches": 4},
        min_checkpoint_period={"batches": 3},
        checkpoint_policy="none",
    )
    lab.run()
    assert [step for step, _ in lab.curve(1, "validation")] == [0, 4, 8, 10]
    assert 5 in lab.steps(1)
    assert [checkpoint["steps"] for checkpoint in lab.json("checkpoint", "list", 1)] == [3, 6, 9, 10]
    assert "no hyperparameter 'lr'" in lab.logs()

    lab.run("--set", "checkpoint_policy=all", "--set", "searcher.source_trial_id=1")
    assert [checkpoint["steps"] for checkpoint in lab.json("checkpoint", "list", 2)] == [3, 4, 6, 8, 9, 10]
    assert lab.curve(2, "validation")[0][1] == lab.curve(1, "validation")[-1][1]
    assert "validation gives: accuracy loss" in lab.run("--set", "searcher.metric=error", status=1)["reason"]


def test_a_users_own_model_runs_under_a_time_metric_and_on_its_own(lab):
    experiment = lab.json(
        "run", ROOT / "resources/examples/cpp/search.yaml", "--set", "reproducibility.experiment_seed=1"
    )
    assert experiment["best_metric"] < 0.02
    assert experiment["trial_counts"]["stopped"] > 0
    alone = subprocess.check_output(
        [BIN / "thresher-example-sine"], env={**lab.env, "XDG_DATA_HOME": str(lab.folder)}, text=True
    )
    assert "validation step 64: loss=" in alone
    assert len(list(lab.folder.glob("thresher-checkpoints/*/model.pt"))) == 1
