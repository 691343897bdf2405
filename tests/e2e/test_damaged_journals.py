"""A damaged record of a journal or of the away plan costs only what it held, and is named."""

import os
import struct

import pytest
from tcp import cabled_servers

from lab import LADDER, SPACE, wait_until

# Each point is a record of its own, since a checkpoint follows it.
STEPS = """
    mark("runs"); gate("go")
    for step in range(restore(core) + 1, 7):
        core.train.report_training_metrics(step, {"loss": step})
        save(core, step)
    core.train.report_validation_metrics(6, {"loss": 1})
    mark("done"); gate("end")
"""
KEEP_ALL = {"save_trial_latest": 100}


def frames_of(file, containing=b""):
    """The start and the end of each."""
    data = file.read_bytes()
    start, found = data.index(b"\n") + 1, []
    while start < len(data):
        end = start + 8 + struct.unpack_from("<I", data, start)[0]
        if containing in data[start:end]:
            found.append((start, end))
        start = end
    return found


def flip(file, position, bit=0):
    with open(file, "r+b") as opened:
        opened.seek(position)
        byte = opened.read(1)[0]
        opened.seek(position)
        opened.write(bytes([byte ^ 1 << bit]))


def kill(process):
    process.kill()
    process.wait()


def go_on_unread(lab, master, server):
    """Lets the one run go on with neither master nor agent, and gives its journal."""
    kill(master)
    server.kill()
    [journal] = server.state.glob("runs/*/journal")
    lab.open_gate("go")
    return journal


def warnings_of(experiment):
    return " ".join(experiment["warnings"])


@pytest.mark.parametrize("is_live", [False, True])
def test_a_journal_is_read_on_after_each_damaged_record(lab, is_live):
    lab.write(STEPS, checkpoint_storage=KEEP_ALL)
    master = lab.serve()
    with cabled_servers(lab, "gpu-a") as [server]:
        lab.create()
        lab.marks("runs")
        journal = go_on_unread(lab, master, server)
        wait_until(lambda: frames_of(journal, b"validation"))
        if not is_live:
            lab.open_gate("end")
            wait_until(lambda: not list(server.state.glob("runs/*/work")))
            flip(journal, frames_of(journal, b"ExitRecord")[0][1] - 2)
        points, checkpoints = frames_of(journal, b"MetricsRecord"), frames_of(journal, b"CheckpointRecord")
        flip(journal, points[1][0] + 20)
        # This length now reaches past the end of the file, like that of a record which is still being written.
        flip(journal, points[3][0] + 2)
        flip(journal, checkpoints[5][0] + 50)
        server.start(lab)
        lab.serve()
        wait_until(lambda: lab.curve(1, "validation"))
        lab.open_gate("end")
        experiment = lab.json("experiment", "wait", 1)

    assert (experiment["state"], len(lab.marks("runs"))) == ("completed", 1)
    assert lab.steps(1) == [1, 3, 5, 6]
    listed = {checkpoint["uuid"] for checkpoint in lab.json("checkpoint", "list", 1)}
    assert len(listed) == 6
    assert listed == {folder.name for folder in server.state.glob("checkpoints/*-*") if folder.is_dir()}
    assert "journal of trial 1 were damaged on the disk of gpu-a" in warnings_of(experiment)
    assert lab.logs().count("were damaged") == (3 if is_live else 4)


def test_a_trial_whose_result_was_damaged_does_not_wait_for_ever(lab):
    searcher = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": 4, "max_trials": 1}
    lab.write(LADDER.format('mark("up"); gate("go")'), {**searcher, "stop_once": True}, hyperparameters=SPACE)
    master = lab.serve()
    with cabled_servers(lab, "gpu-a") as [server]:
        lab.create()
        lab.marks("up")
        journal = go_on_unread(lab, master, server)
        [(_, end)] = wait_until(lambda: frames_of(journal, b"ResultRecord"))
        flip(journal, end - 1)
        server.start(lab)
        lab.cli("experiment", "wait", 1)
    assert (lab.steps(1), lab.marks("runs")) == ([1, 2, 3, 4], ["1"])


def spoil_first_line(state):
    flip(state / "plan", len("Thresher plan "), bit=1)


def spoil_every_record(state, names=("plan",)):
    for name in names:
        for start, _ in frames_of(state / name):
            flip(state / name, start + 20)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (spoil_first_line, "Nothing is lost"),
        (spoil_every_record, "Nothing is lost"),
        (lambda state: (state / "plan").unlink(), "Nothing is lost"),
        (lambda state: spoil_every_record(state, ("plan", "plan.spare")), "taken from their journals"),
    ],
    ids=["first_line", "records", "gone", "with_its_spare"],
)
def test_what_was_done_alone_outlasts_a_damaged_plan(lab, spoil, words):
    searcher = {"name": "random", "max_length": 2, "max_trials": 4, "sampler": "tpe"}
    lab.write(LADDER.format('mark("up"); gate("go")'), searcher, hyperparameters=SPACE)
    master = lab.serve()
    with cabled_servers(lab, "gpu-a", slots=1) as [server]:
        lab.create()
        lab.marks("up")
        kill(master)
        lab.open_gate("go")
        lab.marks("exits", 4)
        wait_until(lambda: not list(server.state.glob("runs/*/work")))
        server.kill()
        # The kill may fall between the write to the plan and that to its spare.
        plan, spare = (server.state / "plan").read_bytes(), server.state / "plan.spare"
        assert len(spare.read_bytes()) > len(plan) / 2 and plan.startswith(spare.read_bytes())
        spare.write_bytes(plan)
        spoil(server.state)
        server.start(lab)
        experiment = lab.json("experiment", "wait", 1)

    assert sorted(lab.marks("runs")) == ["1", "2", "3", "4"]
    for trial in lab.trials():
        assert lab.curve(trial["id"]) == [(step, trial["hparams"]["x"] / step) for step in (1, 2)]
    listed = {checkpoint["uuid"] for checkpoint in lab.json("checkpoint", "list", 1)}
    assert listed == {folder.name for folder in server.state.glob("checkpoints/*-*") if folder.is_dir()}
    assert words in warnings_of(experiment)


def test_a_server_goes_on_alone_from_the_spare_of_its_plan(lab):
    searcher = {"name": "random", "max_length": 2, "max_trials": 3}
    lab.write(LADDER.format('mark("up"); gate("go")'), searcher, hyperparameters=SPACE)
    master = lab.serve()
    with cabled_servers(lab, "gpu-a", slots=1) as [server]:
        lab.create()
        lab.marks("up")
        kill(master)
        server.kill()
        spoil_every_record(server.state)
        lab.open_gate("go")
        server.start(lab)
        assert lab.marks("exits", 3) == ["1", "2", "3"]
        # The next agent finds a sound plan, and still tells the master.
        server.kill()
        server.start(lab)
        assert "mended from its spare" in warnings_of(lab.json("experiment", "wait", 1))


def test_a_journal_that_is_cut_short_leaves_no_gap_and_no_checkpoint_unlisted(lab):
    lab.write(STEPS, checkpoint_storage=KEEP_ALL)
    master = lab.serve()
    with cabled_servers(lab, "gpu-a") as [server]:
        lab.create()
        lab.marks("runs")
        journal = go_on_unread(lab, master, server)
        lab.open_gate("end")
        wait_until(lambda: frames_of(journal, b"ExitRecord") and not list(server.state.glob("runs/*/work")))
        os.truncate(journal, frames_of(journal, b"CheckpointRecord")[2][1] + 5)
        server.start(lab)
        lab.cli("experiment", "wait", 1)
        assert "journal is missing" in lab.json("trial", "show", 1)["runs"][0]["reason"]
        assert lab.steps(1) == [1, 2, 3, 4, 5, 6]
        listed = {checkpoint["uuid"] for checkpoint in lab.json("checkpoint", "list", 1)}
        assert len(listed) == 9
        lab.cli("experiment", "delete", 1, "--now")
        wait_until(lambda: not list(server.state.glob("checkpoints/*-*")))
