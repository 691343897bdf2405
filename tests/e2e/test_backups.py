"""Backups, exports, the integrity check, and a workspace whose disk fills up."""

import sqlite3
import subprocess
from contextlib import closing

import pytest
from disk import SmallDisk

from lab import BUILD, LADDER, MOVABLE, SPACE, strict_json, wait_until

RANDOM = {"name": "random", "max_length": 10, "max_trials": 3}
TOKEN = "hf_0123456789abcdef"


def change_database(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(statement)


def test_a_backup_of_a_running_search_restores_and_takes_in_what_the_agent_holds(lab, servers):
    servers.add("gpu-a")
    lab.write(LADDER.format('gate(f"go-{info.trial.trial_id}")'), RANDOM, hyperparameters=SPACE)
    lab.create()
    lab.open_gate("go-1")
    lab.wait_for_trial("completed", 1)
    lab.wait_for_trial("running", 2)
    lab.cli("workspace", "backup", "saved")
    assert (lab.folder / "saved").stat().st_mode & 0o077 == 0
    assert "--overwrite" in lab.cli("workspace", "backup", "saved", status=2).stderr
    assert (
        "inside the workspace"
        in lab.cli("workspace", "backup", "workspace/thresher.db", "--overwrite", status=2).stderr
    )
    assert "a folder that exists" in lab.cli("workspace", "backup", "absent/saved", status=2).stderr
    first = lab.curve(1)

    lab.write("save(core, 1)")
    lab.create("--set", "resources.priority=1")
    lab.open_gate("go-2")
    lab.cli("experiment", "wait", 2)
    lab.wait_for_trial("running", 3)
    on_disk = wait_until(lambda: len(found := servers.checkpoints("gpu-a")) == 3 and found)
    runs = lab.marks("runs")
    assert "--force" in lab.cli("workspace", "restore", "saved", status=2).stderr
    missing = " ".join(lab.json("workspace", "restore", "saved", "--force")["missing"])
    assert "such as trial 2" in missing
    assert "1 checkpoints on gpu-a belong to no trial" in missing
    assert missing.split(". ")[0] in lab.cli("workspace", "check").stdout

    assert [experiment["state"] for experiment in lab.json("experiment", "list")] == ["paused"]
    lab.cli("experiment", "resume", 1)
    lab.open_gate("go-3")
    assert lab.json("experiment", "wait", 1)["trial_counts"]["completed"] == 3
    assert (lab.curve(1), lab.steps(3)) == (first, list(range(1, 11)))
    assert lab.marks("runs").count("2") == runs.count("2")
    assert set(on_disk) <= set(servers.checkpoints("gpu-a"))
    [recovered] = [one for one in lab.json("checkpoint", "list", 1) if one["trial"] == 2]
    lab.cli("checkpoint", "download", recovered["uuid"], "-o", "out")
    assert (lab.folder / "out/step").read_text() == "10"
    assert lab.create() > 2


def test_a_backup_opens_on_another_machine_and_the_agents_then_refuse_the_old_master(lab, servers, stranger):
    servers.add("gpu-a")
    lab.write('core.train.report_validation_metrics(1, {"loss": 0.5})')
    lab.json("run", lab.config)
    lab.cli("workspace", "backup", "saved")
    lab.cli("shutdown", "--now")
    stranger.env["PATH"] = lab.env["PATH"]
    assert stranger.json("workspace", "check", lab.folder / "saved")["ok"]
    assert "takes over gpu-a" in stranger.cli("workspace", "restore", lab.folder / "saved", status=2).stderr
    stranger.json("agent", "list")
    assert stranger.json("workspace", "restore", lab.folder / "saved", "--force")["not_heard_from"] == []
    assert (stranger.trials()[0]["metric"], stranger.json("key")) == (0.5, lab.json("key"))
    assert "newer copy of this workspace" in lab.agent("gpu-a")["reason"]
    stranger.cli("agent", "remove", "gpu-a", "--force")


def test_an_export_imports_whole_under_new_ids_and_holds_no_secret(lab, stranger):
    variables = {"environment_variables": [f"HF_TOKEN={TOKEN}", "PROXY=http://me:correct-horse@proxy"]}
    script = LADDER.format('print("token", os.environ["HF_TOKEN"], os.environ["PROXY"], os.environ["MY_API_KEY"])')
    lab.env["MY_API_KEY"] = "inherited-secret"
    lab.write(script, RANDOM, hyperparameters=SPACE, environment=variables)
    with lab.config.open("a") as config:
        config.write(r"""data: {a_password: "with\"quote\\", b_password: 'it''s-hidden', c_password: 975318642}""")
    lab.run()
    assert "token SECRET_REMOVED http://me:SECRET_REMOVED@proxy SECRET_REMOVED" in lab.logs()
    lab.cli("experiment", "export", 1, "one")
    with closing(sqlite3.connect(lab.folder / "one")) as database:
        [packed] = database.execute("SELECT bytes FROM snapshots").fetchone()
    code = subprocess.run(["zstd", "-d"], input=packed, capture_output=True, check=True).stdout
    assert b"HF_TOKEN=SECRET_REMOVED" in code
    logs = b"".join(file.read_bytes() for file in lab.workspace.rglob("*.log"))
    key = (lab.workspace / "master.key").read_text()
    for secret in (TOKEN, "correct-horse", "inherited-secret", "quote", "s-hidden", "975318642", key):
        assert secret.encode() not in (lab.folder / "one").read_bytes() + code + logs
    for name in ("thresher.db", "master.key", "master.log", "agent/plan", "../one", "."):
        assert (lab.workspace / name).stat().st_mode & 0o077 == 0, name

    stranger.write()
    stranger.run()
    assert stranger.json("experiment", "import", lab.folder / "one")["id"] == 2
    stranger.cli("shutdown", "--now")
    for trial, copy in zip(lab.trials(), stranger.trials(2), strict=True):
        assert {**copy, "id": trial["id"], "experiment": 1} == trial
        assert (stranger.curve(copy["id"]), stranger.logs(copy["id"])) == (
            lab.curve(trial["id"]),
            lab.logs(trial["id"]),
        )
    stranger.env["MY_API_KEY"] = "another"
    stranger.cli("shutdown", "--now")
    assert stranger.json("experiment", "config", 2)["data"]["c_password"] == "SECRET_REMOVED"
    again = stranger.json("trial", "reproduce", 2)
    assert (again["best_metric"], "where a secret was" in again["warnings"][0]) == (lab.trials()[0]["metric"], True)
    assert stranger.json("workspace", "check")["ok"]


def test_an_unfinished_experiment_is_imported_as_canceled_and_goes_on_at_home(lab):
    lab.write('mark("up"); gate("go")', RANDOM)
    lab.create()
    lab.marks("up")
    lab.cli("experiment", "export", 1, "one")
    imported = lab.json("experiment", "import", "one")
    assert imported["trial_counts"]["canceled"] == 3
    assert imported["ended"] > imported["created"]
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)


@pytest.mark.parametrize(
    ("making", "taking"),
    [("workspace backup", "workspace restore --force"), ("experiment export 1", "experiment import")],
)
def test_a_wrong_damaged_or_newer_file_is_refused_and_changes_nothing(lab, making, taking):
    lab.write(LADDER.format(""), RANDOM, hyperparameters=SPACE)
    before = [lab.run()]
    lab.cli(*making.split(), "good")
    lab.cli(*("experiment export 1" if "backup" in making else "workspace backup").split(), "other")
    good, bad = (lab.folder / "good").read_bytes(), lab.folder / "bad"
    for contents, statement, cause in [
        (b"", None, "It is not a"),
        (b"some text" * 99, None, "It is not a"),
        (good[: len(good) // 2], None, "not all of one"),
        ((lab.folder / "other").read_bytes(), None, "It is not a"),
        (good.replace(b"by_trial", b"by_triam"), None, "its checksum is wrong"),
        (good, "PRAGMA user_version = 99", "format 99, from a newer Thresher"),
        (good, "UPDATE blocks SET points = x'0800'", "This is damaged: Trial"),
        (good, "UPDATE trials SET body = x'c1' WHERE id = 2", "This is damaged: Trial 2"),
    ]:
        bad.write_bytes(contents)
        if statement:
            change_database(bad, statement)
        offered = bad.read_bytes()
        assert cause in lab.cli(*taking.split(), "bad", status=2).stderr
        assert (lab.json("experiment", "list"), bad.read_bytes()) == (before, offered)
    assert "There is no file" in lab.cli(*taking.split(), "absent", status=2).stderr
    assert not list(lab.workspace.glob("parcels/*"))


def test_the_check_names_damage_and_a_backup_replaces_a_database_that_no_master_opens(lab):
    lab.write(LADDER.format(""), RANDOM, hyperparameters=SPACE)
    lab.run()
    assert "33 points can be read" in lab.cli("workspace", "check").stdout
    lab.cli("workspace", "backup", "saved")
    lab.cli("shutdown", "--now")
    change_database(lab.workspace / "thresher.db", "UPDATE snapshots SET bytes = x'00'")
    failed = [check for check in lab.json("workspace", "check", status=1)["checks"] if check["status"] == "failed"]
    assert [(check["name"], check["message"]) for check in failed] == [("code", "This is damaged: Experiment 1.")]
    (lab.workspace / "thresher.db").write_text("not a database" * 99)
    assert "not a database" in lab.cli("workspace", "check", status=1).stdout
    assert lab.json("workspace", "restore", "saved", "--force")["missing"] == []
    assert lab.steps(3) == list(range(1, 11))
    assert [file.read_text()[:14] for file in lab.workspace.glob("thresher.db.before-*")] == ["not a database"]


@pytest.fixture(params=["disk is full", "disk I/O error"])
def failing_disk(request, lab):
    """Gives the cause, and a switch. A mount cannot turn read-only under a writer, so a library stands in."""
    if request.param == "disk I/O error":
        switch = lab.folder / "read-only"
        lab.env.update(LD_PRELOAD=str(BUILD / "tests/libread_only.so"), READ_ONLY_WHILE=str(switch))
        lab.env["READ_ONLY_FOLDER"] = str(lab.workspace)
        yield request.param, lambda fails: switch.touch() if fails else switch.unlink()
        return
    request.getfixturevalue("root")
    lab.workspace.mkdir(0o700)
    with SmallDisk(lab.workspace, megabytes=60) as disk:
        yield request.param, disk.set_full
        lab.cli("shutdown", "--now")


def test_a_master_waits_out_a_full_or_read_only_disk_while_the_servers_go_on(lab, failing_disk, servers):
    cause, fail = failing_disk
    servers.add("gpu-a")
    script = """
        mark("up"); gate("go")
        import random
        for step in range(200_000):
            core.train.report_training_metrics(step, {"loss": random.random()})
        mark("done")
    """
    lab.write(script, {"name": "random", "max_trials": 2})
    waiter = lab.start("thresher", "run", lab.config, "--json", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    lab.marks("up")
    fail(True)
    lab.open_gate("go")
    lab.marks("done", 2)
    while "waits until there is room" not in (line := waiter.stderr.readline()):
        assert line
    assert cause in lab.cli("experiment", "pause", 1, status=1).stderr
    fail(False)
    assert strict_json(waiter.communicate(timeout=90)[0])["state"] == "completed"
    assert lab.steps(1) == lab.steps(2) == list(range(200_000))


def test_an_agent_waits_out_a_read_only_disk(lab, servers):
    switch = lab.folder / "read-only"
    variables = f"LD_PRELOAD={BUILD}/tests/libread_only.so READ_ONLY_WHILE={switch} READ_ONLY_FOLDER=$HOME"
    (servers.home("gpu-a") / "login").write_text(f"export {variables}")
    servers.add("gpu-a")
    lab.write(LADDER.format('mark("up"); gate("go")'), RANDOM, hyperparameters=SPACE)
    lab.create()
    lab.marks("up")
    switch.touch()
    lab.open_gate("go")
    wait_until(lambda: "Read-only file system" in (lab.agent("gpu-a")["reason"] or ""))
    switch.unlink()
    assert lab.json("experiment", "wait", 1)["trial_counts"]["completed"] == 3
    assert [lab.steps(trial) for trial in (1, 2, 3)] == [list(range(1, 11))] * 3


def test_a_restore_finds_its_own_checkpoints_in_a_shared_folder_and_no_strangers(lab, stranger):
    storage = {"type": "shared_fs", "host_path": str(lab.folder), "storage_path": "nfs"}
    stranger.write("save(core, 99)", checkpoint_storage=storage)
    stranger.run()
    lab.write('save(core, 0); mark("up")' + MOVABLE, checkpoint_storage=storage)
    lab.create()
    lab.marks("up")
    lab.cli("workspace", "backup", "saved")
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    lab.cli("workspace", "restore", "saved", "--force")
    assert {one["steps"] for one in lab.json("checkpoint", "list", 1)} == {0, 1}
    lab.cli("experiment", "resume", 1)
    assert lab.marks("steps", 2) == ["1:1", "1:2"]


def test_a_restore_keeps_a_revoked_key_out(lab, stranger):
    lab.cli("person", "add", "alice", stranger.json("key")["key"])
    lab.cli("workspace", "backup", "saved")
    lab.cli("person", "revoke", "alice")
    lab.cli("workspace", "restore", "saved", "--force")
    assert lab.json("person", "list") == []


def test_an_import_with_a_value_of_the_wrong_type_leaves_the_master_working(lab):
    lab.write()
    before = [lab.run()]
    lab.cli("experiment", "export", 1, "one")
    with closing(sqlite3.connect(lab.folder / "one")) as database, database:
        [body] = database.execute("SELECT body FROM experiments").fetchone()
        assert b"description\xc0" in body
        database.execute("UPDATE experiments SET body = ?", [body.replace(b"description\xc0", b"description\xc2")])
    assert "This is damaged" in lab.cli("experiment", "import", "one", status=2).stderr
    assert lab.json("experiment", "list") == before


def test_a_search_that_has_ended_since_the_backup_comes_back_with_its_checkpoints(lab):
    lab.write(LADDER.format('mark("up"); gate("go")'), RANDOM, hyperparameters=SPACE)
    lab.create()
    lab.marks("up")
    lab.cli("workspace", "backup", "saved")
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    saved = lab.folder / "saved"
    saved.write_bytes(saved.read_bytes()[:-1] + b"x")
    [missing] = lab.json("workspace", "restore", "saved", "--force", "--ignore-checksum")["missing"]
    assert "had run further than the backup knows" in missing
    lab.cli("experiment", "resume", 1)
    lab.cli("experiment", "wait", 1)
    assert [trial["metric"] for trial in lab.trials()] == [trial["hparams"]["x"] / 10 for trial in lab.trials()]


def test_the_check_names_a_damaged_key_and_damaged_variables(lab):
    lab.write(MOVABLE)
    lab.create("--paused")
    lab.cli("shutdown")
    files = [lab.workspace / "master.key", *lab.workspace.glob("agent/environments/*")]
    for file in files:
        text = file.read_bytes()
        file.write_bytes(text[:40] + (b"0" if text[40:41] != b"0" else b"1") + text[41:])
    failed = [
        check["message"] for check in lab.json("workspace", "check", status=1)["checks"] if check["status"] != "ok"
    ]
    assert len(failed) == 2
    assert all(str(file) in message for file, message in zip(files, failed, strict=True))


def test_a_damaged_index_is_named_and_a_backup_and_its_restore_mend_it(lab):
    lab.write('core.train.report_validation_metrics(1, {"zebra": 1, "loss": 2})')
    lab.run()
    lab.cli("shutdown")
    file = lab.workspace / "thresher.db"
    with closing(sqlite3.connect(file)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name LIKE '%autoindex_series%'").fetchone()
        (size,) = database.execute("PRAGMA page_size").fetchone()
    contents = bytearray(file.read_bytes())
    contents[contents.index(b"zebra", (page - 1) * size, page * size)] ^= 1
    file.write_bytes(contents)
    assert "autoindex_series" in lab.cli("workspace", "check", status=1).stdout
    lab.cli("workspace", "backup", "saved")
    lab.cli("workspace", "restore", "saved", "--force")
    lab.cli("workspace", "check")
    assert lab.curve(1, "validation", "zebra") == [(1, 1)]

    lab.cli("shutdown")
    with closing(sqlite3.connect(file)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'series'").fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * size)
        opened.write(bytes(size))
    assert "workspace restore BACKUP" in lab.cli("workspace", "backup", "second", status=1).stderr


def test_a_restore_keeps_the_local_agent_whose_plain_owner_file_is_damaged(lab):
    lab.write("save(core, 1)")
    lab.run()
    lab.cli("workspace", "backup", "saved")
    lab.cli("shutdown")
    (lab.workspace / "agent/owner.json").write_text('{"workspace": "another", "epoch": 1}')
    lab.cli("workspace", "restore", "saved", "--force")
    lab.cli("trial", "download", 1, "--latest", "-o", "out")
    assert (lab.folder / "out/step").read_text() == "1"


VALIDATES_EACH_STEP = """
for step in range(restore(core) + 1, 7):
    if step == 2:
        mark("up"); gate(f"go-{info.trial.trial_id}")
    core.train.report_validation_metrics(step, {"loss": hparams["x"] / step})
    save(core, step)
"""


@pytest.mark.parametrize("ending", ["", "next(core.searcher.operations()).report_completed(1)"])
def test_a_trial_that_has_ended_since_the_backup_is_not_ranked_by_its_early_score(lab, ending):
    lab.write(VALIDATES_EACH_STEP + ending, {"max_length": 6}, hyperparameters={"x": 6})
    lab.create()
    wait_until(lambda: lab.json("checkpoint", "list", 1))
    lab.cli("workspace", "backup", "saved")
    lab.open_gate("go-1")
    lab.cli("experiment", "wait", 1)
    [final] = [one["uuid"] for one in lab.json("checkpoint", "list", 1) if one["steps"] == 6]
    lab.cli("workspace", "restore", "saved", "--force")
    lab.cli("experiment", "resume", 1)
    assert lab.json("experiment", "wait", 1)["best_metric"] == 1
    assert final in {one["uuid"] for one in lab.json("checkpoint", "list", 1)}


def test_a_result_that_an_agent_tells_after_a_restore_counts_before_the_backups_early_score(lab):
    script = """
        operation = next(core.searcher.operations())
        core.train.report_validation_metrics(1, {"loss": 6})
        gate(f"go-{info.trial.trial_id}")
        core.train.report_validation_metrics(10, {"loss": 1})
        operation.report_completed(1)
    """
    lab.write(script, {**RANDOM, "max_trials": 2}, hyperparameters=SPACE)
    lab.create()
    wait_until(lambda: lab.trials()[0]["metric"])
    lab.cli("workspace", "backup", "saved")
    lab.open_gate("go-1")
    lab.wait_for_trial("completed")
    wait_until(lambda: not list(lab.workspace.glob("agent/runs/1.*")))
    lab.cli("workspace", "restore", "saved", "--force")
    lab.cli("experiment", "resume", 1)
    lab.open_gate("go-2")
    lab.cli("experiment", "wait", 1)
    assert [trial["metric"] for trial in lab.trials()] == [1, 1]


def test_a_backup_is_checked_without_the_workspace_that_is_named(lab):
    lab.cli("key")
    lab.cli("workspace", "backup", "saved")
    assert lab.json("--workspace", "new", "workspace", "check", "saved")["ok"]
    assert not (lab.folder / "new").exists()


def test_a_database_that_is_cut_to_a_few_bytes_is_named_with_its_remedy(lab):
    lab.cli("agent", "list")
    lab.cli("shutdown")
    (lab.workspace / "thresher.db").write_text("SQLite ")
    assert "workspace restore BACKUP" in lab.cli("experiment", "list", status=1).stderr


def test_the_first_command_on_a_full_disk_names_the_disk(lab, root):
    lab.workspace.mkdir(0o700)
    lab.write()
    with SmallDisk(lab.workspace, megabytes=60) as disk:
        lab.run()
        lab.cli("shutdown")
        disk.set_full(True)
        assert "until there is room" in lab.cli("experiment", "create", lab.config, status=None).stderr
        disk.set_full(False)
        wait_until(lambda: lab.cli("experiment", "create", lab.config, status=None).returncode == 0)
        lab.cli("shutdown", "--now")
