"""What earlier releases stored still opens, whole."""

import json
import shutil
import sqlite3
from contextlib import closing

from lab import ROOT

FORMAT_1 = ROOT / "tests/e2e/format_1"


def holds(now, then):
    """Whether `now` says all that `then` did."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_a_workspace_of_format_1_reads_as_it_did_and_its_paused_trial_goes_on(lab):
    """Its config has values for weight and priority that were let through while those keys did nothing."""
    shutil.copytree(FORMAT_1 / "agent", lab.workspace / "agent")
    with closing(sqlite3.connect(lab.workspace / "thresher.db")) as database:
        database.executescript((FORMAT_1 / "thresher.sql").read_text())
    for command, then in json.loads((FORMAT_1 / "answers.json").read_text()).items():
        assert holds(lab.json(*command.split()), then), command

    lab.open_gate("finish")
    lab.cli("experiment", "set", 1, "max_slots=1")
    lab.cli("experiment", "resume", 1)
    lab.cli("experiment", "wait", 1)
    assert lab.marks("steps") == ["1:2"]
    lab.cli("model", "register", "net", lab.json("checkpoint", "list", 1)[-1]["uuid"])
