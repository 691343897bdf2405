"""`--test`, `trial reproduce`, annotations, and the record of what a trial ran on."""

import json
import platform
import subprocess

import pytest

from lab import ROOT

ASHA = {"name": "adaptive_asha", "max_length": {"batches": 1000}, "max_trials": 50}
OPERATIONS = """
step = {start}
for operation in core.searcher.operations():
    while step < operation.length:
        step += 1
        mark("steps", step)
        core.train.report_training_metrics(step, {{"speed": 1}})
    core.train.report_validation_metrics(step, {{"{metric}": 0.5}})
    {save}
    operation.report_completed(0.5)
"""


def script(start="restore(core)", metric="loss", save="save(core, step)"):
    return OPERATIONS.format(start=start, metric=metric, save=save)


def checks(report):
    return {check["name"]: (check["status"], check["message"]) for check in report["checks"]}


def test_a_sound_script_takes_two_steps_and_leaves_nothing(lab):
    lab.write(script(), ASHA, hyperparameters={"width": {"type": "categorical", "vals": [7]}})
    report = lab.json("experiment", "create", lab.config, "--test", "--local")
    assert report["ok"]
    assert {status for status, _ in checks(report).values()} == {"ok"}
    assert checks(report)["resume"][1] == "It resumed from the checkpoint of step 1, and went on at step 2."
    assert report["hparams"] == {"width": 7}
    assert report["metrics"] == [{"group": "training", "name": "speed"}, {"group": "validation", "name": "loss"}]
    assert lab.marks("steps") == ["1", "2"]
    assert lab.json("experiment", "list", "--all") == []


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        (script(start="0"), "resume", "but began again at step 1"),
        (script(save="pass"), "checkpoint", "It saved no checkpoint"),
        (script(start="1 // 0 if info.latest_checkpoint else 0"), "resume", "ZeroDivisionError"),
        ("raise ValueError('no data')", "run", "ValueError: no data"),
        ("core.train.report_validation_metrics(1, {'los': 1})", "objective", "Did you mean 'los'?"),
    ],
)
def test_each_flaw_is_named(lab, text, name, words):
    lab.write(text, ASHA, max_restarts=5)
    status, message = checks(lab.run("--test", status=1))[name]
    assert status == "failed"
    assert words in message


def test_a_script_with_its_own_loop_is_paused_at_its_first_validation(lab):
    loop = """
        step = restore(core) + 1
        core.train.report_validation_metrics(step, {"loss": 1, "epoch": step})
        while not core.preempt.should_preempt():
            time.sleep(0.005)
        save(core, step)
    """
    lab.write(loop, {**ASHA, "max_length": None, "time_metric": "epoch", "max_time": 100})
    assert "went on at step 2" in lab.cli("run", lab.config, "--test").stdout


def test_each_line_is_shown_beside_what_was_read_from_it(lab):
    text = """
        import argparse
        parser = argparse.ArgumentParser()
        parser.add_argument("--width", type=int, default=3)
        parser.parse_args()
        print("epoch 1 step 20 val_loss: 0.25")
    """
    lab.write_plain(text, {"metric": "val_loss"}, args_style="argparse")
    report = lab.run("--test")
    line = "epoch 1 step 20 val_loss: 0.25"
    assert report["readings"] == [{"text": line, "values": {"val_loss": 0.25}, "step": 20, "epoch": 1}]
    assert report["options"] == {"width": 3}
    assert "has noted" not in report["log"]
    shown = lab.cli("run", lab.config, "--test").stdout
    assert f"| {line}\n    read: epoch 1, step 20, val_loss = 0.25 (the objective)\n" in shown


def test_an_objective_that_fits_two_quantities_fails_with_the_choices(lab):
    text = """
        for epoch in range(1, 4):
            print(f"epoch {epoch} cifar val_acc: 0.25")
            print(f"epoch {epoch} svhn val_acc: 0.75")
    """
    lab.write_plain(text, {"metric": "val_acc"})
    report = lab.run("--test", status=1)
    assert checks(report)["objective"][0] == "failed"
    choice = next(choice for choice in report["question"]["choices"] if "svhn" in choice["lines"][0])
    assert set(choice["values"]) == {0.75}
    shown = lab.cli("run", lab.config, "--test", status=1).stdout
    assert f"\n{choice['set']}\n  | epoch " in shown
    assert "experiment set" not in shown
    answer = "searcher.metric=" + json.dumps(choice["name"])
    assert "was 0.75" in checks(lab.run("--test", "--set", answer))["objective"][1]


def test_a_value_that_does_not_reach_the_script_fails(lab):
    space = {"width": {"type": "int", "minval": 1, "maxval": 9}}
    lab.write_plain("print('loss: 1')", {"name": "random", "max_trials": 2}, hyperparameters=space)
    status, message = checks(lab.run("--test", status=1))["run"]
    assert (status, "width" in message) == ("failed", True)


@pytest.mark.needs_torch
def test_the_demo_and_the_example_pass(lab):
    for config in ["demo/demo.yaml", "examples/python/search.yaml"]:
        assert checks(lab.json("run", ROOT / "resources" / config, "--test"))["resume"][0] == "ok"


def test_a_trial_is_reproduced_with_its_own_code_values_and_seed(lab):
    space = {"net": {"lr": {"type": "log", "base": 10, "minval": -5, "maxval": -1}}, "shape": [1, {"type": "x"}]}
    text = 'mark("seen", json.dumps([hparams, info.trial.trial_seed]))'
    lab.write(text, {"name": "random", "max_trials": 3}, hyperparameters=space)
    lab.run(slots=1)
    lab.write("raise SystemExit(1)")
    assert lab.json("trial", "reproduce", 2)["name"] == "code #2"
    seen = lab.marks("seen", 4)
    assert seen[3] == seen[1] != seen[0]
    lab.config.write_text(lab.cli("experiment", "config", 2, "--original").stdout)
    assert lab.json("config", "check", lab.config)["warnings"] == []


def test_a_run_records_what_it_ran_on(lab):
    lab.write()
    subprocess.run(["git", "init", "-q", lab.code], check=True)
    lab.run()
    facts = lab.json("trial", "show", 1)["runs"][0]["facts"]
    assert (facts["host"], facts["python"]) == (platform.node(), platform.python_version())


def test_annotations_outlast_the_master(lab):
    lab.write(labels=["old"])
    lab.run()
    lab.cli("experiment", "annotate", 1, "--labels", "a,b c", "--notes", "Line 1\nLine 2")
    assert "needs a name" in lab.cli("experiment", "annotate", 1, "--name", " ", "--notes", "x", status=2).stderr
    lab.cli("shutdown", "--now")
    shown = lab.json("experiment", "annotate", 1, "--name", "final")
    assert (shown["name"], shown["labels"], shown["notes"]) == ("final", ["a", "b c"], "Line 1\nLine 2")
