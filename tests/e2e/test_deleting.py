"""Deleting gives the disk back, leaves no trace, and works when the disk is full."""

import os
import random
import re
import sqlite3
from contextlib import closing

import pytest
from disk import SmallDisk
from tcp import TcpServer

from lab import SPACE, wait_until

MEGABYTE = 1 << 20
BULKY = """
    import random
    print("printed-" + os.environ["WORD"])
    for step in range(20_000):
        core.train.report_training_metrics(step, {name: random.random() for name in "abcdefghij"})
    (core.train.get_tensorboard_path() / "images").write_bytes(os.urandom(1 << 20))
    with core.checkpoint.store_path({"steps_completed": 1}) as (folder, _):
        (folder / ("file-" + os.environ["WORD"])).write_text("weights")
    core.train.report_validation_metrics(1, {"loss": 1})
"""
SAVES_MUCH = """
    core.train.report_validation_metrics(1, {"loss": hparams["x"]})
    with core.checkpoint.store_path({"steps_completed": 1}) as (folder, _):
        (folder / "weights").write_bytes(os.urandom(10 << 20))
"""


def run_bulky(lab, word, megabytes):
    """The word is in its config, log and list of files. Gives a piece of its code."""
    code = os.urandom(megabytes * MEGABYTE)
    (lab.code / "data.bin").write_bytes(code)
    lab.write(BULKY, environment={"environment_variables": [f"WORD={word}"]})
    lab.run()
    return [code[start : start + 32] for start in range(0, len(code), MEGABYTE // 8)]


def database_bytes(lab):
    return b"".join(file.read_bytes() for file in lab.workspace.glob("thresher.db*"))


def database_size(lab):
    return sum(file.stat().st_size for file in lab.workspace.glob("thresher.db*"))


def named_in(data):
    return {int(number) for number in re.findall(rb"aardvark-(\d+)\.", data)}


def snapshots_in(state):
    return {path.name.partition(".")[0] for path in state.glob("snapshots/*")}


@pytest.mark.parametrize("is_of_earlier_release", [False, True])
def test_a_deleted_experiment_leaves_the_database_and_its_log(lab, is_of_earlier_release):
    code = run_bulky(lab, "aardvark", 12)
    run_bulky(lab, "zucchini", 2)
    curve = lab.curve(lab.trials(2)[0]["id"], name="a")
    lab.cli("shutdown")
    if is_of_earlier_release:
        with closing(sqlite3.connect(lab.workspace / "thresher.db")) as database:
            database.executescript("PRAGMA auto_vacuum = NONE; VACUUM")
    before = database_bytes(lab)
    assert b"aardvark" in before and any(piece in before for piece in code)

    lab.cli("experiment", "delete", 1, "--now")
    wait_until(lambda: database_size(lab) < len(before) - 13 * MEGABYTE, lambda: database_size(lab))
    wait_until(lambda: b"aardvark" not in database_bytes(lab))
    after = database_bytes(lab)
    assert not any(piece in after for piece in code)
    assert lab.curve(lab.trials(2)[0]["id"], name="a") == curve
    assert lab.json("workspace", "check")["ok"]

    lab.cli("experiment", "delete", 2, "--now")
    wait_until(lambda: database_size(lab) < MEGABYTE, lambda: database_size(lab))
    wait_until(lambda: not snapshots_in(lab.workspace / "agent"))
    assert not list(lab.workspace.glob("agent/checkpoints/**/images"))


def test_no_copy_of_a_deleted_config_or_log_stays_anywhere_in_the_workspace(lab):
    """Rows that grow and go side by side make SQLite move them about, which leaves copies."""
    draw = random.Random(1)
    count = 40
    for number in range(1, count + 1):
        word = f"aardvark-{number}."
        lab.write(
            searcher={"name": "random", "max_trials": 3},
            entrypoint=["seq", "-f", f"{word} %g", str(draw.randint(1, 60))],
            hyperparameters={**SPACE, "word": word},
            description="d" * draw.randint(0, 900),
            environment={"environment_variables": [f"WORD={word}"]},
        )
        lab.create()
    wait_until(lambda: all(one["state"] in ("completed", "failed") for one in lab.json("experiment", "list")))
    kept = set(range(1, count + 1))
    for number in draw.sample(sorted(kept), 30):
        lab.cli("experiment", "delete", number, "--now")
        kept.remove(number)
        wait_until(lambda: named_in(database_bytes(lab)) == kept, lambda: named_in(database_bytes(lab)) - kept)
    lab.cli("shutdown")
    assert named_in(b"".join(file.read_bytes() for file in lab.workspace.rglob("*") if file.is_file())) == kept
    assert lab.json("workspace", "check")["ok"]

    # That is where such copies would lie. The layout is in SQLite's description of its file format.
    data = (lab.workspace / "thresher.db").read_bytes()
    leaves = [data[start : start + 4096] for start in range(0, len(data), 4096) if data[start] == 13]
    assert leaves and not any(
        any(page[8 + 2 * int.from_bytes(page[3:5]) : int.from_bytes(page[5:7])]) for page in leaves
    )


def test_code_that_is_submitted_again_right_after_its_deletion_is_whole(lab):
    (lab.code / "data.bin").write_bytes(os.urandom(20 * MEGABYTE))
    lab.write('core.train.report_validation_metrics(1, {"loss": os.path.getsize("data.bin")})')
    lab.run()
    lab.cli("experiment", "delete", 1, "--now")
    assert lab.run()["best_metric"] == 20 * MEGABYTE
    assert lab.json("workspace", "check")["ok"]


def test_a_server_that_was_away_drops_what_only_deleted_experiments_used(lab):
    lab.serve()
    server = TcpServer(lab, [lab.cli("key").stdout.split()[0]])
    server.add_to(lab)
    codes = []
    for remark in ("first", "second", "second"):
        lab.write(f'core.train.report_validation_metrics(1, {{"loss": 1}})  # {remark}')
        lab.cli("experiment", "wait", lab.create())
        codes.append(snapshots_in(server.state))
    assert [len(code) for code in codes] == [1, 2, 2]
    # Where earlier releases put TensorBoard's files.
    boards = [server.state / "tensorboard" / str(lab.trials(experiment)[0]["id"]) for experiment in (1, 2, 3)]
    for board in boards:
        board.mkdir(parents=True)
        (board / "events").touch()

    lab.cli("experiment", "delete", 3)
    server.kill()
    for experiment in (1, 2):
        lab.cli("experiment", "delete", experiment, "--now")
    server.start(lab)
    wait_until(lambda: [board.exists() for board in boards] == [False, False, True])
    assert snapshots_in(server.state) == codes[1] - codes[0]
    lab.cli("experiment", "delete", 3, "--now")
    wait_until(lambda: not snapshots_in(server.state) and not boards[2].exists())


@pytest.fixture
def small_disk(root, lab):
    lab.workspace.mkdir(0o700)
    with SmallDisk(lab.workspace, megabytes=200) as disk:
        yield disk
        lab.cli("shutdown", "--now")


@pytest.mark.parametrize("master", ["running", "stopped"])
def test_checkpoints_the_trash_and_experiments_are_deleted_on_a_full_disk(lab, small_disk, master):
    lab.write(SAVES_MUCH, {"name": "random", "max_trials": 2}, hyperparameters=SPACE)
    lab.run()
    run_bulky(lab, "aardvark", 15)
    shelf = lab.workspace / "agent/checkpoints"
    first, second = (checkpoint["uuid"] for checkpoint in lab.json("checkpoint", "list", 1))

    def delete_on_a_full_disk(*command):
        wait_until(
            lambda: (reserve := lab.workspace / "reserve").exists() and 512 * reserve.stat().st_blocks > 4 * MEGABYTE
        )
        if master == "stopped":
            lab.cli("shutdown")
        with open(lab.workspace / "hog", "ab", buffering=0) as hog, pytest.raises(OSError, match="No space"):
            for _ in range(small_disk.megabytes + 1):
                hog.write(bytes(MEGABYTE))
        lab.cli(*command)

    delete_on_a_full_disk("checkpoint", "delete", first)
    wait_until(lambda: not (shelf / first).exists())
    delete_on_a_full_disk("experiment", "delete", 1)
    delete_on_a_full_disk("experiment", "delete", 1, "--now")
    wait_until(lambda: not (shelf / second).exists())
    delete_on_a_full_disk("experiment", "delete", 2, "--now")
    wait_until(lambda: database_size(lab) < MEGABYTE and not snapshots_in(lab.workspace / "agent"))

    (lab.code / "data.bin").unlink()
    lab.write('core.train.report_validation_metrics(1, {"loss": 1})')
    wait_until(lambda: lab.cli("experiment", "create", lab.config, status=None).returncode == 0)
    assert lab.json("experiment", "wait", 3)["state"] == "completed"


def test_a_master_that_the_disk_has_stopped_still_lists_and_deletes(lab, small_disk):
    lab.write(SAVES_MUCH, {"name": "random", "max_trials": 3}, hyperparameters=SPACE)
    lab.run()
    small_disk.set_full(True)
    lab.cli("experiment", "archive", 1, status=1)
    assert "waits until there is room" in lab.cli("experiment", "create", lab.config, status=1).stderr
    assert [experiment["id"] for experiment in lab.json("experiment", "list")] == [1]
    lab.cli("experiment", "delete", 1, "--now")
    wait_until(lambda: lab.cli("experiment", "create", lab.config, "--paused", status=None).returncode == 0)
    assert not list(lab.workspace.glob("agent/checkpoints/*/weights"))
