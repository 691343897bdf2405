"""The Python client, tables of results, event files, and shells."""

import csv
import math
import subprocess

import pytest
from thresher.client import Client, ThresherError
from thresher.plain.sources.events import EventFile

from lab import BIN, LADDER, SPACE, wait_until

RANDOM = {"name": "random", "max_length": 5, "max_trials": 2}


def test_the_client_goes_from_a_config_to_a_registered_model(lab, monkeypatch):
    monkeypatch.setenv("SIGNALS", str(lab.signals))
    lab.write(LADDER.format('core.train.report_metrics("odd", -1, {"x": math.inf})'), RANDOM, hyperparameters=SPACE)
    lab.serve()
    client = Client(lab.workspace, str(BIN / "thresher"))
    experiment = client.submit(lab.config, overrides={"name": "mine: 1", "searcher.max_trials": 3})
    ended = client.wait(experiment)
    assert (ended["name"], ended["state"], len(client.trials(experiment))) == ("mine: 1", "completed", 3)
    points = client.metrics(1, 2)
    assert [(point["trial"], point["value"]) for point in points if point["group"] == "odd"] == [
        (1, math.inf),
        (2, math.inf),
    ]
    best = client.best_checkpoint(experiment)
    assert best["trial"] == ended["best_trial"]
    client.register("-net", best)
    assert [model["name"] for model in client.models()] == ["-net"]
    assert (client.download_model("-net", lab.folder / "a") / "step").read_text() == "5"
    assert (client.download(best, lab.folder / "b") / "step").read_text() == "5"
    with pytest.raises(ThresherError, match="searcher"):
        client.submit({"entrypoint": "true"}, lab.code)

    lab.cli("tensorboard", "--trial", 2, "-o", "events")
    [file] = lab.folder.glob("events/*/*/*tfevents*")
    written = [(name, one.step, value) for one in EventFile(file).read(True) for name, value in one.values.items()]
    assert written == [
        (f"{p['group']}/{p['name']}", p["step"], pytest.approx(p["value"])) for p in points if p["trial"] == 2
    ]


def test_one_curve_comes_whole_over_many_pages_and_a_wrong_name_gets_a_hint(lab):
    lab.write('for step in range(150_000): core.train.report_training_metrics(step - 5, {"-x": step / 7, "y": 1})')
    lab.run()
    client = Client(lab.workspace, str(BIN / "thresher"))
    steps, times, values = client.curve(1, "-x")
    assert (list(steps), list(values)) == (list(range(-5, 149_995)), [step / 7 for step in range(150_000)])
    assert abs(times[0] / 1000 - lab.config.stat().st_mtime) < 300
    assert lab.cli("trial", "metrics", 1, "--name=y").stdout.split()[-8:-5] == ["training", "y", "150000"]
    assert lab.cli("trial", "metrics", 1, "--name=y", "--group=training", "--raw", "--superseded").stdout == ""
    with pytest.raises(ThresherError, match=r"no metric validation/y.*training/y"):
        client.curve(1, "y", "validation")


def test_a_function_is_maximised_and_its_results_have_deephypers_columns(lab):
    source = """
        def run(config):
            if config["x"] == 3:
                return "F_too_large"
            return {"objective": config["x"] / 2, "metadata": {"size": 7, "note": "a"}}
    """
    space = {"x": {"type": "categorical", "vals": [1, 2, 3]}, "word": "=a,b"}
    lab.write_plain(source, {"name": "grid", "metric": None}, entrypoint="train:run", hyperparameters=space)
    assert (lab.run()["best_metric"], lab.curve(1, "validation", "size")) == (1, [(1, 7)])
    lab.cli("experiment", "results", 1, "-o", "results.csv")
    with (lab.folder / "results.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0]) == [
        "p:word",
        "p:x",
        "objective",
        "job_id",
        "job_status",
        "m:timestamp_submit",
        "m:timestamp_gather",
    ]
    assert {(row["p:word"], row["p:x"], row["objective"]) for row in rows} == {
        ("'=a,b", "1", "0.5"),
        ("'=a,b", "2", "1"),
        ("'=a,b", "3", "F"),
    }


def test_a_shell_has_a_servers_setup_and_holds_slots(lab, servers):
    servers.add("gpu-a", "gpu-b", setup="export PREPARED=yes", label="special")
    shell = lab.start("thresher", "shell", "gpu-b", "--slots", 1, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    shell.stdin.write('echo "$PREPARED $HOST_NAME $PWD"\n')
    shell.stdin.flush()
    while not (line := shell.stdout.readline()).startswith("yes"):
        assert line
    assert line.split() == ["yes", "gpu-b", str(servers.home("gpu-b"))]
    assert [slot["agent"] for slot in lab.json("slot", "list") if slot["state"] == "busy"] == ["gpu-b"]
    shell.communicate("exit 3\n")
    assert (shell.returncode, lab.json("experiment", "list")) == (3, [])
    assert "no server called" in lab.cli("shell", "gpu-c", status=2).stderr


def test_a_shell_enters_a_running_trial_or_makes_an_ended_ones_place_again(lab):
    lab.write(
        'open("made", "w"); mark("up"); gate("go")',
        hyperparameters={"x": 2},
        environment={"environment_variables": ["A=it's"]},
    )
    lab.create()
    lab.marks("up")
    look = ["shell", "--trial", 1, "-c", "echo $A $DET_HPARAMS * ${THRESHER_SOCKET:+reports}"]
    assert lab.cli(*look).stdout == 'it\'s {"x":2} made search.yaml train.py\n'
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    assert lab.cli(*look).stdout == 'it\'s {"x":2} search.yaml train.py reports\n'
    wait_until(lambda: len(lab.json("experiment", "list")) == 1)
