"""What earlier releases stored still opens, whole."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from lab import ROOT

SAVED = ROOT / "tests/formats"


def holds(now, then):
    """Whether `now` says all that `then` did."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def unpack(lab, version):
    saved = SAVED / f"workspace_{version}"
    shutil.copytree(saved / "agent", lab.workspace / "agent")
    with closing(sqlite3.connect(lab.workspace / "thresher.db")) as database:
        database.executescript((saved / "thresher.sql").read_text())
    return json.loads((saved / "answers.json").read_text())


def check_answers(lab, answers):
    for command, then in answers.items():
        assert holds(lab.json(*command.split()), then), command
    assert lab.json("workspace", "check")["ok"]


def test_a_workspace_of_format_1_reads_as_it_did_and_its_paused_trial_goes_on(lab):
    """Its config has values for weight and priority that were let through while those keys did nothing."""
    check_answers(lab, unpack(lab, 1))
    lab.open_gate("finish")
    lab.cli("experiment", "set", 1, "max_slots=1")
    lab.cli("experiment", "resume", 1)
    lab.cli("experiment", "wait", 1)
    assert lab.marks("steps") == ["1:2"]
    lab.cli("model", "register", "net", lab.json("checkpoint", "list", 1)[-1]["uuid"])


@pytest.mark.parametrize("version", [2, 3, 4, 5, 6])
def test_a_saved_workspace_reads_as_it_did_and_its_journal_and_checkpoints_do_too(lab, version):
    check_answers(lab, unpack(lab, version))
    lab.cli("experiment", "wait", 2)
    trial = lab.trials(2)[0]["id"]
    assert (lab.curve(trial), "bye" in lab.logs(trial)) == ([(7, 0.25)], True)
    lab.cli("checkpoint", "download", lab.json("checkpoint", "list", 2)[0]["uuid"], "-o", "out")
    assert (lab.folder / "out/step").read_text() == "7"


@pytest.mark.parametrize("version", [3, 5])
def test_the_trials_of_a_saved_workspace_get_their_summaries(lab, version):
    unpack(lab, version)
    for trial in lab.trials():
        losses = [value for _, value in lab.curve(trial["id"])]
        summary = trial["summary"]["training.loss"]
        assert (summary["last"], summary["min"], summary["max"]) == (losses[-1], min(losses), max(losses))
        assert trial["summary"]["loss"]["at_best"] == trial["metric"]
        assert (trial["summary"]["odd"]["min"], trial["server"], trial["duration"] > 0) == (None, "local", True)


def test_saved_outputs_can_be_fetched(lab):
    unpack(lab, 4)
    assert lab.outputs(1)["notes"].split()[-1] == str(lab.trials()[0]["steps"])


def test_the_present_format_has_a_saved_workspace(lab):
    lab.json("key")
    lab.cli("shutdown")
    with closing(sqlite3.connect(lab.workspace / "thresher.db")) as database:
        [version] = database.execute("PRAGMA user_version").fetchone()
    assert (SAVED / f"workspace_{version}").is_dir(), "Run tests/formats/save.py"


def test_a_newer_database_is_refused_untouched(lab):
    unpack(lab, 3)
    with closing(sqlite3.connect(lab.workspace / "thresher.db")) as database:
        database.execute("PRAGMA user_version = 99")
    before = (lab.workspace / "thresher.db").read_bytes()
    assert "format 99, from a newer Thresher" in lab.cli("experiment", "list", status=1).stderr
    assert "format 99, from a newer Thresher" in lab.cli("workspace", "check", status=1).stdout
    assert (lab.workspace / "thresher.db").read_bytes() == before


@pytest.mark.parametrize("pattern", ["runs/*/journal", "plan"])
def test_an_agent_refuses_a_newer_journal_or_plan_untouched(lab, pattern):
    unpack(lab, 3)
    [file] = (lab.workspace / "agent").glob(pattern)
    file.write_bytes(newer := file.read_bytes().replace(b" 1\n", b" 12\n", 1))
    agent = lab.start("thresher-agentd", "--state", lab.workspace / "agent", stderr=subprocess.PIPE)
    assert "format 12, from a newer Thresher" in agent.communicate(timeout=60)[1]
    assert file.read_bytes() == newer


def test_a_newer_manifest_is_not_taken_for_damage(lab):
    unpack(lab, 1)
    [manifest] = lab.workspace.glob("agent/checkpoints/*.json")
    manifest.write_text(newer := json.dumps({"version": 2, "parts": []}))
    lab.cli("experiment", "resume", 1)
    assert "format 2, from a newer Thresher" in lab.json("experiment", "wait", 1, status=1)["reason"]
    assert (manifest.read_text(), lab.json("checkpoint", "list", 1)[-1]["damaged"]) == (newer, False)
