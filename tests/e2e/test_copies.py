"""Workspaces and agents' folders that are copied, moved, mistyped or emptied."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from tcp import TcpServer, cabled_servers

from lab import MOVABLE, Lab, is_alive, wait_until

WAITING = 'mark("pid", os.getpid()); gate("go"); core.train.report_validation_metrics(1, {"loss": 1})'
SAVING = 'core.train.report_validation_metrics(1, {"loss": 1}); save(core, 1)'


@pytest.fixture
def twin(lab):
    """Looks at another folder, as the same user."""
    twin = Lab(lab.folder / "twin")
    twin.env = {**lab.env, "THRESHER_WORKSPACE": str(twin.workspace)}
    yield twin
    twin.close()


def copy(source, target):
    subprocess.run(["cp", "-a", source, target], check=True)


def is_copy(lab):
    return "is a copy" in lab.cli("experiment", "list").stderr


def outcomes(lab):
    return [run["outcome"] for run in lab.json("trial", "show", 1)["runs"]]


def rename(lab):
    before, lab.workspace = lab.workspace, lab.workspace.rename(lab.folder / "renamed")
    lab.env["THRESHER_WORKSPACE"] = str(lab.workspace)
    return before


def test_a_copy_leaves_the_originals_processes_alone_before_and_after_it_takes_over(lab, twin):
    lab.write(WAITING)
    lab.create()
    worker = int(lab.marks("pid")[0])
    lab.wait_for_trial("running")
    copy(lab.workspace, twin.workspace)
    assert twin.trials()[0]["state"] == "running"
    assert f"a copy of {lab.workspace}" in twin.agent("local")["reason"]
    for command in (["experiment", "kill", 1], ["experiment", "wait", 1], ["run", lab.config]):
        assert "workspace take-over" in twin.cli(*command, status=2).stderr
    twin.cli("shutdown")

    assert twin.json("workspace", "take-over") == {"taken_over": True}
    assert twin.json("workspace", "take-over") == {"taken_over": False}
    assert "stayed with the original" in twin.wait_for_trial("paused")["runs"][0]["reason"]
    assert is_alive(worker)
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    assert outcomes(lab) == ["finished"]
    twin.cli("experiment", "resume", 1)
    twin.cli("experiment", "wait", 1)


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_copy_gives_its_models_and_deletes_none(lab, twin, is_shared):
    storage = {"type": "shared_fs", "host_path": str(lab.folder / "share")} if is_shared else {}
    lab.write(SAVING, checkpoint_storage=storage)
    lab.run()
    uuid = lab.json("checkpoint", "list", 1)[0]["uuid"]
    lab.cli("shutdown")
    copy(lab.workspace, twin.workspace)
    lab.cli("model", "register", "net", uuid)
    twin.cli("experiment", "delete", 1, "--now", status=2)
    twin.cli("checkpoint", "delete", uuid, status=2)
    twin.cli("checkpoint", "download", uuid, "-o", "out")
    twin.cli("experiment", "export", 1, "one.export")
    lab.cli("model", "download", "net", "-o", "out")
    assert [(one.folder / "out/step").read_text() for one in (lab, twin)] == ["1", "1"]


def has_failed_to_claim(lab):
    return any("Claiming" in log.read_text() for log in lab.workspace.glob("agent/*log"))


def test_a_share_is_claimed_though_the_server_that_wrote_to_it_never_comes_back(lab, twin):
    share = lab.folder / "share"
    server = TcpServer(lab, [lab.json("key")["key"]])
    server.add_to(lab)
    lab.cli("agent", "disable", "local")
    lab.write(SAVING, checkpoint_storage={"type": "shared_fs", "host_path": str(share)})
    lab.json("run", lab.config)
    assert lab.json("checkpoint", "list", 1)[0]["agent"] == "gpu-a"
    lab.cli("shutdown")
    server.process.kill()
    copy(lab.workspace, twin.workspace)
    twin.cli("workspace", "take-over")
    twin.cli("agent", "remove", "gpu-a", "--force")
    wait_until(lambda: list(share.rglob("thresher-*/*")))


def test_a_share_is_claimed_though_the_checkpoint_that_remembered_it_is_deleted_before_it_is_mounted(lab, twin):
    share = lab.folder / "share"
    lab.write(SAVING, checkpoint_storage={"type": "shared_fs", "host_path": str(share)})
    lab.run()
    lab.run()
    copy(lab.workspace, twin.workspace)
    away = share.rename(lab.folder / "unmounted")
    twin.cli("workspace", "take-over")
    wait_until(lambda: has_failed_to_claim(twin))
    twin.cli("experiment", "delete", 1, "--now")
    twin.cli("shutdown")
    away.rename(share)
    twin.agent("local")
    wait_until(lambda: list(share.rglob("thresher-*/*")))


def test_an_original_with_no_server_leaves_the_shared_checkpoints_of_a_copy_that_has_taken_over(lab, twin):
    share = lab.folder / "share"
    lab.write(SAVING, checkpoint_storage={"type": "shared_fs", "host_path": str(share)})
    lab.run()
    uuid = lab.json("checkpoint", "list", 1)[0]["uuid"]
    copy(lab.workspace, twin.workspace)
    away = share.rename(lab.folder / "unmounted")
    twin.cli("workspace", "take-over")
    twin.cli("model", "register", "net", uuid)
    wait_until(lambda: has_failed_to_claim(twin))
    away.rename(share)
    wait_until(lambda: list(share.rglob("thresher-*/*")))
    lab.run()
    manifests = lambda: [file.name for file in share.rglob("*.manifest.json")]  # noqa: E731
    assert len(manifests()) == 2
    for experiment in (1, 2):
        lab.cli("experiment", "delete", experiment, "--now")
    wait_until(lambda: manifests() == [f"{uuid}.manifest.json"], manifests)
    twin.cli("model", "download", "net", "-o", "out")
    assert (twin.folder / "out/step").read_text() == "1"

    twin.cli("model", "delete", "net", 1)
    twin.cli("experiment", "delete", 1, "--now")
    wait_until(lambda: not manifests())


def test_servers_stay_with_the_original_until_a_copy_takes_over_and_then_with_the_copy(lab, twin):
    server = TcpServer(lab, [lab.json("key")["key"]])
    server.add_to(lab)
    lab.cli("shutdown")
    copy(lab.workspace, twin.workspace)
    lab.write(WAITING)
    lab.create()
    lab.marks("pid")
    assert "a copy of" in twin.agent("gpu-a")["reason"]
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    assert outcomes(lab) == ["finished"]

    for taker, loser in ((twin, lab), (lab, twin)):
        taker.cli("workspace", "take-over")
        wait_until(lambda loser=loser: is_copy(loser))
        assert "has taken over its servers" in loser.cli("run", lab.config, status=2).stderr
        assert taker.json("run", lab.config)["state"] == "completed"
        loser.cli("shutdown")
        assert is_copy(loser)

    twin.cli("agent", "remove", "gpu-a", "--force")
    twin.cli("workspace", "take-over")
    assert twin.json("run", lab.config)["state"] == "completed"
    assert lab.json("run", lab.config)["state"] == "completed"


def test_a_copied_agent_ends_no_process_of_the_original(lab):
    server = TcpServer(lab, [lab.json("key")["key"]])
    server.add_to(lab)
    lab.write(WAITING)
    lab.create()
    worker = int(lab.marks("pid")[0])
    clone = lab.folder / "clone"
    copy(server.state, clone)
    lab.start("thresher-agentd", "--state", clone)
    wait_until(lambda: any(b"run.copied" in journal.read_bytes() for journal in clone.glob("runs/*/journal")))
    assert is_alive(worker)
    assert (clone / "id").read_text() != (server.state / "id").read_text()
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    assert outcomes(lab) == ["finished"]


@pytest.mark.parametrize("is_served", [False, True])
def test_a_trial_goes_on_while_its_workspace_is_renamed(lab, is_served):
    lab.write('save(core, 1); mark("up"); gate("go"); save(core, 2)')
    master = lab.serve() if is_served else None
    lab.create()
    lab.marks("up")
    before = rename(lab)
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    lab.cli("trial", "download", 1, "--latest", "-o", "out")
    assert (outcomes(lab), (lab.folder / "out/step").read_text()) == (["finished"], "2")
    assert not before.exists()
    assert master is None or master.poll() is None


def test_a_trial_that_writes_to_its_old_path_after_a_rename_resumes_at_no_cost(lab):
    script = """
        here = pathlib.Path.cwd()
        if not restore(core):
            save(core, 1)
        mark("up")
        gate("go")
        here.mkdir(parents=True, exist_ok=True)
        (here / "result").write_text("kept")
    """
    lab.write(script)
    lab.create()
    lab.marks("up")
    rename(lab)
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    assert (outcomes(lab), lab.outputs()) == (["lost", "finished"], {"result": "kept"})


def test_a_workspace_goes_on_from_another_disk_with_its_trial(lab):
    lab.write('save(core, restore(core) + 1); mark("pid", os.getpid())' + MOVABLE)
    master = lab.serve()
    lab.create()
    worker = int(lab.marks("pid")[0])
    wait_until(lambda: lab.json("checkpoint", "list", 1))
    master.terminate()
    master.wait()
    with tempfile.TemporaryDirectory(dir="/dev/shm") as disk:
        subprocess.run(["mv", lab.workspace, disk], check=True)
        lab.env["THRESHER_WORKSPACE"] = f"{disk}/workspace"
        wait_until(lambda: not is_alive(worker))
        lab.open_gate("finish")
        lab.cli("experiment", "wait", 1)
        assert lab.marks("steps", 2) == ["1:1", "1:2"]
        lab.cli("shutdown")


@pytest.mark.parametrize("fate", ["removed", "used and removed", "renamed", "put elsewhere", "on another machine"])
def test_a_copy_is_the_original_only_if_that_is_gone_and_was_not_used_since(lab, twin, fate):
    lab.cli("key")
    lab.cli("shutdown")
    copy(lab.workspace, twin.workspace)
    if fate == "used and removed":
        lab.cli("key")
        lab.cli("shutdown")
    if fate == "on another machine":
        twin.env["XDG_STATE_HOME"] = str(twin.folder / "state")
    if fate in ("renamed", "put elsewhere"):
        lab.workspace.rename((lab.folder if fate == "renamed" else lab.code) / "old")
    else:
        shutil.rmtree(lab.workspace)
    assert is_copy(twin) == (fate != "removed")


def sync(source, target):
    """As rsync does, it puts new files in the place of the old."""
    for name in ("thresher.db", "thresher.db-wal", "origin"):
        (target / name).unlink(missing_ok=True)
        if (source / name).exists():
            shutil.copy2(source / name, target / name)


def test_a_synced_copy_shows_what_arrives_and_writes_nothing_to_its_database(lab, twin):
    lab.write(SAVING)
    lab.run()
    copy(lab.workspace, twin.workspace)
    assert len(twin.json("experiment", "list")) == 1
    lab.run()
    sync(lab.workspace, twin.workspace)
    files = lambda: {file.name: file.read_bytes() for file in twin.workspace.glob("thresher.db*")}  # noqa: E731
    before = files()
    assert (len(twin.json("experiment", "list")), twin.curve(2, "validation")) == (2, [(1, 1)])
    twin.cli("shutdown")
    # The second checkpoint's files were not synced.
    twin.cli("workspace", "check", status=1)
    assert files() == before


def test_a_rename_while_outputs_are_being_stored_loses_none(lab):
    lab.write('[open(f"part-{number}", "w").write(str(number)) for number in range(3000)]\n' + SAVING)
    lab.create()
    wait_until(lambda: any("part-0" in names for _, _, names in os.walk(lab.workspace / "agent/checkpoints")))
    rename(lab)
    lab.cli("experiment", "wait", 1)
    assert len(lab.json("trial", "outputs", 1)) == 3000


def test_a_copy_of_hard_links_is_refused_and_the_original_works_on(lab, twin):
    lab.write(SAVING)
    lab.run()
    subprocess.run(["cp", "-al", lab.workspace, twin.workspace], check=True)
    for command in ("experiment list", "workspace take-over"):
        assert "made of hard links" in twin.cli(*command.split(), status=2).stderr
    lab.cli("shutdown")
    assert "made of hard links" in twin.cli("serve", status=2).stderr
    assert lab.run()["id"] == 2
    shutil.rmtree(twin.workspace)


def test_a_backup_does_not_become_the_original_when_that_has_moved_within_its_disk(lab, twin):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as other_disk:
        lab.env["XDG_STATE_HOME"] = twin.env["XDG_STATE_HOME"] = other_disk
        lab.cli("key")
        lab.cli("shutdown")
        copy(lab.workspace, twin.workspace)
        (lab.folder / "old").mkdir()
        lab.env["THRESHER_WORKSPACE"] = str(lab.workspace.rename(lab.folder / "old/workspace"))
        assert (is_copy(twin), is_copy(lab)) == (True, False)


def test_a_workspace_that_is_filled_from_an_earlier_copy_is_a_copy(lab, twin):
    lab.cli("key")
    lab.cli("shutdown")
    copy(lab.workspace, twin.workspace)
    lab.cli("key")
    lab.cli("shutdown")
    sync(twin.workspace, lab.workspace)
    assert is_copy(lab)


def test_a_copy_from_an_earlier_release_is_known_by_its_agents_folder(lab, twin):
    lab.write(SAVING)
    lab.run()
    lab.cli("shutdown")
    (lab.workspace / "origin").unlink()
    copy(lab.workspace, twin.workspace)
    assert (is_copy(twin), is_copy(lab)) == (True, False)


@pytest.mark.skipif(os.geteuid() != 0, reason="Giving a process another host name needs root")
def test_another_host_name_makes_no_copy_and_the_image_of_a_disk_in_another_machine_does(lab):
    kind = subprocess.check_output(["stat", "-fc", "%T", lab.folder], text=True).strip()
    lab.cli("key")
    lab.cli("shutdown")
    lab.prefix = ["unshare", "--uts", "sh", "-c", 'hostname elsewhere && exec "$@"', "sh"]
    assert not is_copy(lab)
    lab.cli("shutdown")
    machine = Path("/etc/machine-id")
    if kind not in ("ext2/ext3", "xfs", "btrfs") or not (machine.exists() and machine.read_text().strip()):
        pytest.skip("This needs a local disk, and a machine that has an id")
    (lab.folder / "id").write_text("1" * 32)
    lab.prefix = ["unshare", "--mount", "sh", "-c", f'mount --bind "$0" {machine} && exec "$@"', lab.folder / "id"]
    assert is_copy(lab)


def test_commands_that_only_read_make_no_workspace(lab):
    typo = lab.folder / "typo"
    for command in ("experiment list", "agent list", "trial show 1", "workspace check", "workspace backup saved"):
        for folder in (typo, lab.folder):
            assert f"no workspace at {folder}" in lab.cli("--workspace", folder, *command.split(), status=2).stderr
    assert (lab.json("experiment", "list"), lab.json("model", "list")) == ([], [])
    assert "no trial 9" in lab.cli("trial", "logs", 9, status=2).stderr
    lab.cli("workspace", "check", status=2)
    lab.cli("shutdown")
    assert sorted(entry.name for entry in lab.folder.iterdir()) == ["code", "signals"]


@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_bytes(b"")], ids=["missing", "empty"])
def test_a_lost_database_is_damage_which_a_restore_mends(lab, harm):
    lab.write(SAVING)
    lab.run()
    lab.cli("workspace", "backup", "saved")
    lab.cli("shutdown")
    harm(lab.workspace / "thresher.db")
    for command in (["experiment", "list"], ["run", lab.config], ["workspace", "check"]):
        result = lab.cli(*command, status=1)
        assert "missing or empty" in result.stdout + result.stderr
    assert lab.json("workspace", "restore", "saved")["missing"] == []
    lab.cli("trial", "download", 1, "--latest", "-o", "out")
    assert (lab.folder / "out/step").read_text() == "1"


def test_an_earlier_database_that_is_put_back_is_a_copy_and_ends_no_trial(lab):
    database = lab.workspace / "thresher.db"
    lab.write(WAITING)
    lab.create("--paused")
    lab.cli("shutdown")
    earlier = database.read_bytes()
    master = lab.serve()
    lab.cli("experiment", "resume", 1)
    worker = int(lab.marks("pid")[0])
    master.kill()
    master.wait()
    aside = lab.folder / "aside"
    aside.mkdir()
    for file in list(lab.workspace.glob("thresher.db*")):
        file.rename(aside / file.name)
    database.write_bytes(earlier)
    master = lab.serve()
    assert "an earlier copy" in lab.cli("experiment", "resume", 1, status=2).stderr
    master.terminate()
    master.wait()
    assert is_alive(worker)

    for file in list(aside.iterdir()):
        file.rename(lab.workspace / file.name)
    lab.open_gate("go")
    assert lab.json("experiment", "wait", 1)["best_metric"] == 1
    assert outcomes(lab) == ["finished"]


def test_a_take_over_resumes_no_trial_from_what_a_server_saved_after_it_was_given_up(lab, twin):
    script = """
        first = restore(core) + 1
        mark("starts", first); gate("go")
        for step in range(first, 4):
            core.train.report_validation_metrics(step, {"loss": 1})
            if step == 2:
                save(core, step); mark("saved"); gate("end")
    """
    lab.write(script)
    lab.cli("agent", "disable", "local")
    with cabled_servers(lab, "gpu-a") as [server]:
        lab.create()
        lab.marks("starts")
        server.cable.unplug()
        wait_until(lambda: not lab.json("agent", "show", "gpu-a")["connected"])
        lab.cli("agent", "remove", "gpu-a", "--force")
        lab.cli("experiment", "pause", 1)
        lab.open_gate("go")
        lab.marks("saved")
        server.add_to(lab)
        wait_until(lambda: not list(server.state.glob("runs/*")))
        lab.cli("shutdown")
        copy(lab.workspace, twin.workspace)
        twin.cli("workspace", "take-over")
        wait_until(lambda: twin.json("checkpoint", "list", 1))
        lab.open_gate("end")
        twin.cli("experiment", "resume", 1)
        twin.cli("experiment", "wait", 1)
        assert lab.marks("starts", 2) == ["1", "1"]
