"""Scripts with no import of ours."""

import pytest
import yaml

from lab import wait_until

ASHA = {"name": "async_halving", "metric": "val_loss", "num_rungs": 2, "divisor": 2, "max_length": {"epochs": 4}}

# It waits after each epoch until its result is in, as a real epoch would take longer than that.
TRAINING = """
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--x", type=float, default=int(os.environ["THRESHER_TRIAL_ID"]) / 10)
parser.add_argument("--learning-rate", type=float, default=0.01)
parser.add_argument("--epochs", type=int, default=4)
parser.add_argument("--out-dir", default=".")
parser.add_argument("--seed", type=int)
parser.add_argument("--resume")
given = parser.parse_args()
done = int(pathlib.Path(given.resume).read_text()) if given.resume else 0
mark("starts", done)
for epoch in range(done, given.epochs):
    pace(epoch)
    print(f"epoch {epoch} train loss: 1.5 val_loss={given.x / (epoch + 1)}", file=sys.stderr)
    pathlib.Path(given.out_dir, "model.pt").write_text(str(epoch + 1))
"""
PACED = "def pace(epoch): time.sleep(0.6 if epoch else 0)\n" + TRAINING
RESUMABLE = {"checkpoint_pattern": "{{output_dir}}/*.pt", "resume_args": "--resume {{checkpoint}}"}
ARGUMENTS = {"entrypoint": "python3 train.py --out-dir {{output_dir}}"}


def test_a_value_reaches_the_script_as_text(lab):
    value = "a b; $(touch x)"
    script = 'mark("got", json.dumps([sys.argv[1:], os.environ["NET_DEPTH"], os.path.exists("x")]))'
    hparams = {"text": value, "net": {"depth": 3}}
    entrypoint = "python3 train.py {{text}} --slots={{slots}} {{seed}}"
    lab.write_plain(script, entrypoint=entrypoint, args_style="env", hyperparameters=hparams)
    lab.run()
    assert yaml.safe_load(lab.marks("got")[0]) == [[value, "--slots=1", str(lab.trials()[0]["seed"])], "3", False]


def test_a_script_that_only_prints_needs_no_key_and_one_with_the_core_api_is_not_read_twice(lab):
    lab.write_plain('print("loss: 0.5"); print("loss=1"); print({"loss": 0.25, "acc": 1}, end="")', {"max_length": 1})
    assert lab.run()["best_metric"] == 0.25
    assert lab.curve(1, "training", "acc") == [(1, 1)]
    script = 'print("loss=9"); core.train.report_validation_metrics(1, {"loss": float(sys.argv[1])})'
    lab.write(script, entrypoint="python3 train.py {{x}}", hyperparameters={"x": 0.5})
    lab.run()
    assert lab.curve(2, "validation") == [(1, 0.5)]
    (lab.code / "train.py").rename(lab.code / "helper.py")
    (lab.code / "train.py").write_text("from helper import core")
    assert (lab.run()["cannot_resume"], lab.curve(3, "validation")) == (False, [(1, 0.5)])


def test_a_pattern_and_a_table_are_read_as_they_are_written(lab):
    lab.write_plain(
        'print("other=1; after 7 we have 0.5 points"); gate("go")',
        metrics={"pattern": r"after (?P<step>\d+) we have (?P<loss>\S+)"},
    )
    lab.create()
    script = 'file = open("ergebnis.csv", "w"); file.write("epoch;loss\\n3;0,25\\n"); file.flush(); gate("go")'
    lab.write_plain(script, metrics={"source": "csv"})
    lab.create()
    wait_until(lambda: [lab.curve(trial, "validation") for trial in (1, 2)] == [[(7, 0.5)], [(3, 0.25)]])
    assert lab.curve(1, "training", "other") == []


def test_one_that_cannot_resume_is_stopped_for_good_and_keeps_its_output(lab):
    script = 'def pace(epoch): epoch == 2 and given.x > 0.1 and gate("never")\n' + TRAINING
    searcher = {**ASHA, "max_trials": 2, "max_concurrent_trials": 1}
    lab.write_plain(script, searcher, **ARGUMENTS)
    assert lab.json("config", "preview", lab.config)["rule"] == "stopping"
    assert lab.run()["warnings"] == []
    assert [(trial["state"], trial["metric"]) for trial in lab.trials()] == [("completed", 0.025), ("stopped", 0.1)]
    assert lab.curve(1, "training", "train_loss") == [(step, 1.5) for step in range(4)]
    lab.cli("experiment", "download", 1, "-o", "best")
    assert [file.read_text() for file in lab.folder.glob("best/*/model.pt")] == ["4"]


def test_one_that_cannot_resume_is_not_preempted_and_a_pause_warns(lab):
    lab.write_plain('mark("up"); print("loss=1"); gate("go")')
    lab.create("--cpu-slots", 1)
    lab.marks("up")
    lab.create("--set", "resources.priority=1")
    wait_until(lambda: lab.json("trial", "show", 2)["reason"])
    assert lab.json("trial", "show", 1)["reason"] is None
    assert "cannot resume" in lab.cli("experiment", "pause", 1).stderr
    lab.open_gate("go")
    assert len(lab.wait_for_trial("completed")["runs"]) == 1


def test_a_resumable_one_waits_at_its_rung_and_is_promoted(lab):
    lab.write_plain(PACED, {**ASHA, "max_trials": 2, "max_concurrent_trials": 1}, **ARGUMENTS, **RESUMABLE)
    lab.run()
    assert [trial["state"] for trial in lab.trials()] == ["completed", "stopped"]
    assert lab.curve(1, "validation", "val_loss") == [(step, 0.1 / (step + 1)) for step in range(4)]
    assert lab.marks("starts")[2] != "0"
    assert lab.json("checkpoint", "list", 1, "--best")[0]["metric"] == 0.025


def test_a_paused_one_leaves_with_a_whole_checkpoint(lab):
    script = """
        if len(sys.argv) > 1:
            mark("resumed", pathlib.Path(sys.argv[2]).read_text()); sys.exit()
        print("epoch 1 loss=1")
        with open("model.pt", "w") as file:
            file.write("half"); file.flush(); mark("writing"); gate("go"); file.write(" and the rest")
        gate("never")
    """
    lab.write_plain(script, **{**RESUMABLE, "checkpoint_pattern": "*.pt"})
    lab.create()
    lab.marks("writing")
    wait_until(lambda: lab.curve(1, "validation"))
    assert lab.cli("experiment", "pause", 1).stderr == ""
    lab.open_gate("go")
    lab.wait_for_trial("paused")
    lab.cli("experiment", "resume", 1)
    assert lab.marks("resumed") == ["half and the rest"]


@pytest.mark.parametrize(("opening", "epochs"), [("Starting from epoch 0", 4), ("Epoch 0 loss=9", 4), ("", 9)])
def test_a_script_is_ended_only_once_it_is_past_its_length(lab, opening, epochs):
    script = f"""
        print({opening!r})
        for epoch in range(1, {epochs} + 1):
            print(f"Epoch {{epoch}} loss={{1 / epoch}}")
        gate("never" if {epochs} > 4 else "go")
        pathlib.Path(sys.argv[1], "model").write_text("weights")
    """
    searcher = {**ASHA, "metric": "loss", "max_trials": 1}
    lab.write_plain(script, searcher, entrypoint="python3 train.py {{output_dir}}")
    lab.create()
    wait_until(lambda: (3, 1 / 3) in lab.curve(1, "validation"))
    lab.open_gate("go")
    assert lab.json("experiment", "wait", 1)["best_metric"] == 0.25
    assert ("past the config's length" in lab.logs()) == (epochs > 4) != bool(lab.json("checkpoint", "list", 1))


def test_mistakes_are_named(lab):
    (lab.code / "broken.py").write_text("def (")
    assert "cannot be read as Python" in lab.cli("init", "code/broken.py", status=2).stderr
    lab.write_plain("", entrypoint="python3 train.py {{sed}}", resume_args="--resume")
    report = lab.json("config", "check", lab.config, status=2)
    assert "seed" in report["warnings"][0]["message"]
    assert "needs a checkpoint_pattern" in report["errors"][0]["message"]
    lab.write_plain("", metrics={"pattern": "("})
    assert "not a regular expression" in lab.run(status=1)["reason"]
    lab.write_plain('print("loss=1"); sys.exit("No data")')
    assert "No data" in lab.run(status=1)["reason"]
