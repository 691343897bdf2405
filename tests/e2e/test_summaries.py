"""Every metric's last, lowest and highest value and that at the best validation, and what users note on trials."""

import csv
import io
import math

import pytest
from thresher.client import Client

from lab import BIN

PLAIN = """
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float)
parser.add_argument("--heads", type=int, default=4)
parser.parse_args()
for epoch, (loss, acc) in enumerate([(3, 0.1), (1, 0.6), (2, 0.9), (float("nan"), 0.5)], 1):
    for step in (epoch * 20 - 10, epoch * 20):
        print(f"step={step} train/loss={100 / step} lr={step / 1000}")
    print(f"epoch={epoch} val/loss={loss} val/acc={acc}")
"""


def run_plain(lab):
    searcher = {"name": "single", "metric": "val/loss", "score": "best"}
    lab.write_plain(PLAIN, searcher, args_style="argparse", hyperparameters={"lr": 0.5}, project="vision")
    lab.run()


def test_each_metric_is_summed_up_also_where_it_counts_steps_and_the_objective_epochs(lab):
    run_plain(lab)
    [trial] = lab.trials()
    assert trial["summary"]["val/loss"] == {"last": "NaN", "min": 1, "max": 3, "at_best": 1}
    assert trial["summary"]["val/acc"] == {"last": 0.5, "min": 0.1, "max": 0.9, "at_best": 0.6}
    assert trial["summary"]["train/loss"] == {"last": 1.25, "min": 1.25, "max": 10, "at_best": 2.5}
    assert (trial["server"], trial["options"]["heads"], trial["duration"] > 0) == ("local", 4, True)
    assert math.isnan(Client(lab.workspace, BIN / "thresher").trials(1)[0]["summary"]["val/loss"]["last"])

    names = "lr,training.lr,lr.max,val/acc,val/acc.max,option.heads"
    [row] = csv.DictReader(io.StringIO(lab.cli("trial", "list", 1, "--csv", "--columns", names).stdout))
    assert list(row) == ["trial", "lr", "training.lr", "training.lr.max", "val/acc", "val/acc.max", "option.heads"]
    assert [float(cell) for cell in row.values()] == [1, 0.5, 0.04, 0.08, 0.6, 0.9, 4]
    assert "train/loss.at_best" in lab.cli("trial", "list", 1, "--columns", "all").stdout
    assert "Did you mean 'val/acc'" in lab.cli("trial", "list", 1, "--columns", "val/ac", status=2).stderr
    assert [one["id"] for one in lab.json("experiment", "list", "--project", "vision")] == [1]
    assert lab.json("experiment", "list", "--project", "speech") == []


def test_what_a_resumed_run_supersedes_leaves_the_summary(lab):
    lab.write(
        """
        start = restore(core)
        for step in range(start + 1, 5):
            is_doomed = start == 0 and step > 2
            core.train.report_training_metrics(step, {"loss": 1000 if is_doomed else step})
            if is_doomed:
                core.train.report_training_metrics(step, {"only_then": 1})
            core.train.report_validation_metrics(step, {"loss": -1000 if is_doomed else abs(step - 3), "at": step})
            if step == 2:
                save(core, step)
        sys.exit(start == 0)
        """,
        max_restarts=1,
    )
    lab.run()
    summary = lab.trials()[0]["summary"]
    assert summary["loss"] == {"last": 1, "min": 0, "max": 2, "at_best": 0}
    assert summary["training.loss"] == {"last": 4, "min": 1, "max": 4, "at_best": 3}
    assert summary["at"]["at_best"] == 3
    only_then = lab.curve(1, "training", "only_then")
    assert ("only_then" in summary) == bool(only_then)


@pytest.mark.parametrize("way", ["restart", "backup", "export"])
def test_marks_and_projects_last(lab, way):
    lab.write("core.train.report_validation_metrics(1, {'loss': 2})")
    lab.run()
    client = Client(lab.workspace, BIN / "thresher")
    client.annotate_trial(1, name="=<b>--x", notes="two\nlines", starred=True, hidden=True, tags=["b", "a", "c"])
    client.annotate_trial(1, hidden=False, removed_tags=["c"])
    lab.cli("experiment", "annotate", 1, "--project", "vision")
    experiment = 1
    if way == "restart":
        lab.cli("shutdown")
    elif way == "backup":
        lab.cli("workspace", "backup", "saved")
        client.annotate_trial(1, name="")
        assert lab.trials()[0]["name"] is None
        lab.cli("workspace", "restore", "saved", "--force")
    else:
        lab.cli("experiment", "export", 1, "saved")
        experiment = lab.json("experiment", "import", "saved")["id"]
    [trial] = lab.trials(experiment)
    marks = [trial[key] for key in ("name", "notes", "starred", "hidden", "tags")]
    assert marks == ["=<b>--x", "two\nlines", True, False, ["a", "b"]]
    assert (trial["summary"]["loss"]["last"], lab.json("experiment", "show", experiment)["project"]) == (2, "vision")
    assert "'=<b>--x" in lab.cli("trial", "list", experiment, "--csv", "--columns", "name").stdout


def test_marks_change_in_all_trials_or_in_none(lab):
    lab.write("core.train.report_validation_metrics(1, {'loss': 2})")
    lab.run()
    assert "no trial 99" in lab.cli("trial", "annotate", 1, 99, "--star", status=2).stderr
    assert "200 bytes" in lab.cli("trial", "annotate", 1, "--star", "--name", "x" * 201, status=2).stderr
    assert not lab.trials()[0]["starred"]


def test_a_test_takes_no_id_and_a_refusal_to_delete_names_the_model(lab):
    lab.write("core.train.report_validation_metrics(1, {'loss': 2}); save(core, 1)")
    lab.run("--test")
    assert (lab.run()["id"], lab.trials()[0]["id"]) == (1, 1)
    lab.cli("model", "register", "net", lab.json("checkpoint", "list", 1)[0]["uuid"])
    assert "version 1 of the model 'net'" in lab.cli("experiment", "delete", 1, status=2).stderr
