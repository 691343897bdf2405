"""A checkpoint that has changed on the disk reaches no script and no download, and costs no sound one."""

import os

import pytest

from lab import wait_until

KEEPS_TWO = {"save_trial_latest": 2, "save_trial_best": 0}
# The first run saves steps 2 and 4. Later ones go on to step 6, and save that.
TWO_RUNS = """
start = restore(core)
mark("starts", start)
for step in range(start + 1, 7 if start else 5):
    core.train.report_training_metrics(step, {{"loss": 1 / step}})
    if step == 6 or (step % 2 == 0 and not start):
        save(core, step)
if not start:
    mark("saved")
    {}
"""
AWAITS_PAUSE = TWO_RUNS.format("while not core.preempt.should_preempt(): time.sleep(0.005)")
CRASHES = 'gate("begin")' + TWO_RUNS.format('gate("crash"); sys.exit(1)')


def stored(lab):
    return {one["steps"]: one for one in lab.json("checkpoint", "list", 1) if one["state"] == "stored"}


def pause_after_saving(lab, **config):
    lab.write(AWAITS_PAUSE, **{"checkpoint_storage": KEEPS_TWO, **config})
    lab.create()
    lab.marks("saved")
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    return stored(lab)[4]["uuid"]


def flip(state, step):
    [file] = [file for file in state.glob("checkpoints/*/step") if file.read_text() == str(step)]
    file.write_text("5")
    return file


def crash_alone_with_step_4_damaged(lab, master):
    master.kill()
    master.wait()
    lab.open_gate("begin")
    lab.marks("saved")
    flip(lab.workspace / "agent", 4)
    lab.open_gate("crash")


def check_fell_back(lab):
    assert lab.json("experiment", "wait", 1)["state"] == "completed"
    assert lab.marks("starts") == ["0", "2"]
    assert lab.curve(1) == [(step, 1 / step) for step in range(1, 7)]
    assert {step: one["damaged"] for step, one in stored(lab).items()} == {2: False, 4: True, 6: False}
    assert f"{stored(lab)[4]['uuid']} is damaged: step is missing, or has changed" in lab.logs()
    assert stored(lab)[4]["uuid"] in " ".join(lab.json("experiment", "show", 1)["warnings"])


def test_a_trial_resumes_from_the_newest_sound_checkpoint(lab):
    pause_after_saving(lab)
    flip(lab.workspace / "agent", 4)
    lab.cli("experiment", "resume", 1)
    check_fell_back(lab)
    assert lab.trials()[0]["restarts"] == 0


@pytest.mark.parametrize("saves_alone", [True, False])
def test_an_agent_falls_back_without_its_master(lab, saves_alone):
    master = lab.serve()
    lab.write(CRASHES, checkpoint_storage=KEEPS_TWO, max_restarts=1)
    lab.create()
    wait_until(lambda: list(lab.workspace.glob("agent/runs/*/work")))
    if not saves_alone:
        lab.open_gate("begin")
        newest = wait_until(lambda: stored(lab).get(4))["uuid"]
        wait_until(lambda: newest.encode() in (lab.workspace / "agent/plan").read_bytes())
    crash_alone_with_step_4_damaged(lab, master)
    assert lab.marks("starts", 2) == ["0", "2"]
    check_fell_back(lab)


def test_with_nothing_to_fall_back_on_an_agent_leaves_the_trial_to_its_master(lab):
    master = lab.serve("--cpu-slots", 1)
    script = """
        mark("starts", f"{info.trial.trial_id}:{restore(core)}")
        if info.trial.trial_id == 1 and not (SIGNALS / "crash").exists():
            gate("begin"); save(core, 4); mark("saved"); gate("crash"); sys.exit(1)
    """
    lab.write(script, {"name": "random", "max_trials": 2}, max_restarts=1)
    lab.create()
    lab.marks("starts")
    crash_alone_with_step_4_damaged(lab, master)
    assert lab.marks("starts", 2) == ["1:0", "2:0"]
    assert lab.json("experiment", "wait", 1)["trial_counts"]["completed"] == 2
    assert (lab.marks("starts")[2:], stored(lab)[4]["damaged"]) == (["1:0"], True)


def test_a_damaged_warm_start_reaches_no_script(lab):
    uuid = pause_after_saving(lab)
    flip(lab.workspace / "agent", 4)
    lab.write('mark("warm", restore(core))', {"source_checkpoint_uuid": uuid})
    assert f"{uuid} is damaged" in lab.run(status=1)["reason"]
    assert not (lab.signals / "warm").exists()


def test_a_script_that_asks_for_another_damaged_checkpoint_is_told_so(lab):
    uuid = pause_after_saving(lab)
    flip(lab.workspace / "agent", 4)
    lab.write(f'with core.checkpoint.restore_path("{uuid}"): mark("read")')
    assert f"{uuid} is damaged" in lab.run(status=1)["reason"]
    assert not (lab.signals / "read").exists()


def copy_to_second_server(lab, servers):
    """Leaves the trial paused, with a checkpoint of step 4 on both servers."""
    servers.add("gpu-a", "gpu-b")
    script = """
        mark("starts", start := restore(core))
        if not start:
            save(core, 4)
        mark("saved")
        while not core.preempt.should_preempt():
            time.sleep(0.005)
    """
    lab.write(script)
    lab.create()
    for runs in (1, 2):
        lab.marks("saved", runs)
        lab.cli("experiment", "pause", 1)
        lab.wait_for_trial("paused")
        if runs == 1:
            lab.cli("agent", "drain", "gpu-a")
            lab.cli("experiment", "resume", 1)
    assert stored(lab)[4]["agents"] == ["gpu-a", "gpu-b"]


def test_a_damaged_copy_is_replaced_by_a_sound_one(lab, servers):
    copy_to_second_server(lab, servers)
    file = flip(servers.state("gpu-b"), 4)
    lab.cli("experiment", "resume", 1)
    assert lab.marks("starts", 3) == ["0", "4", "4"]
    assert (file.read_text(), stored(lab)[4]["damaged"]) == ("4", False)


def test_a_download_takes_another_copy_and_marks_the_last(lab, servers):
    copy_to_second_server(lab, servers)
    uuid = stored(lab)[4]["uuid"]
    flip(servers.state("gpu-a"), 4)
    lab.cli("checkpoint", "download", uuid, "-o", "first")
    assert (lab.folder / "first/step").read_text() == "4"
    assert (stored(lab)[4]["agents"], stored(lab)[4]["damaged"]) == (["gpu-b"], False)
    flip(servers.state("gpu-b"), 4)
    assert "is damaged" in lab.cli("checkpoint", "download", uuid, "-o", "second", status=1).stderr
    assert stored(lab)[4]["damaged"]


def test_a_bad_part_of_an_earlier_download_says_nothing_of_the_checkpoint(lab):
    uuid = pause_after_saving(lab)
    [entry] = [file for file in stored(lab)[4]["files"] if file["path"] == "step"]
    (lab.folder / "out").mkdir()
    (lab.folder / "out" / f".{entry['sha256'][:16]}.part").write_text("5")
    lab.cli("checkpoint", "download", uuid, "-o", "out")
    assert ((lab.folder / "out/step").read_text(), stored(lab)[4]["damaged"]) == ("4", False)


@pytest.mark.parametrize(
    "damage",
    [lambda text: "", lambda text: text.replace('"size": 1\n', '"size": 3\n').replace('"step"', '"stEp"')],
    ids=["emptied", "flipped"],
)
def test_a_damaged_manifest_does_not_cost_its_checkpoint(lab, damage):
    manifest = lab.workspace / "agent/checkpoints" / f"{pause_after_saving(lab)}.manifest.json"
    manifest.write_text(damage(manifest.read_text()))
    lab.cli("experiment", "resume", 1)
    lab.cli("experiment", "wait", 1)
    assert lab.marks("starts") == ["0", "4"]
    assert '"step"' in manifest.read_text()


def test_the_check_reads_local_files_with_and_without_a_master(lab):
    master = lab.serve()
    uuid = pause_after_saving(lab)
    assert "2 checkpoints and sets of outputs on this machine match" in lab.cli("workspace", "check").stdout
    file = flip(lab.workspace / "agent", 4)
    found = lab.json("workspace", "check", status=1)["checks"]
    [failed] = [check["message"] for check in found if check["status"] == "failed"]
    assert f"{file} is missing or has changed" in failed
    lab.cli("shutdown")
    master.wait()
    assert lab.json("workspace", "check", status=1)["checks"] == found
    lab.cli("checkpoint", "delete", uuid, "--force")
    assert lab.json("workspace", "check")["ok"]


def test_a_changed_output_is_not_put_back(lab):
    script = """
        notes = pathlib.Path("notes.txt")
        mark("found", notes.exists() and notes.read_text())
        notes.write_text("sound")
    """
    lab.write(script.replace("\n        ", "\n").rstrip(" ") + AWAITS_PAUSE)
    lab.create()
    lab.marks("saved")
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    [kept] = lab.workspace.glob("agent/checkpoints/*/code/notes.txt")
    kept.write_text("round")
    lab.cli("experiment", "resume", 1)
    assert "code/notes.txt is missing, or has changed" in " ".join(lab.json("experiment", "wait", 1)["warnings"])
    assert lab.marks("found") == ["False", "False"]


# Each result is worse than the one before. The first run leaves after step 2 if it is asked to.
WORSENING = """
gate("begin")
for step in range(restore(core) + 1, 5):
    core.train.report_validation_metrics(step, {"loss": step})
    save(core, step)
    mark("saved")
    while step == 2 and not (SIGNALS / "go").exists():
        if core.preempt.should_preempt():
            sys.exit()
        time.sleep(0.005)
mark("done")
"""


@pytest.mark.parametrize("way", ["paused", "running", "alone"])
@pytest.mark.parametrize("harm", ["changed", "removed", "touched"])
def test_the_best_sound_checkpoint_is_kept_when_the_best_has_been_damaged_unseen(lab, way, harm):
    master = lab.serve()
    lab.write(WORSENING)
    lab.create()
    wait_until(lambda: list(lab.workspace.glob("agent/runs/*/work")))
    if way == "alone":
        master.kill()
        master.wait()
    lab.open_gate("begin")
    lab.marks("saved", 2)
    if way == "paused":
        lab.cli("experiment", "pause", 1)
        lab.wait_for_trial("paused")
    file = flip(lab.workspace / "agent", 1)
    if harm == "removed":
        file.unlink()
    elif harm == "touched":
        file.write_text("1")
    lab.open_gate("go")
    if way == "paused":
        lab.cli("experiment", "resume", 1)
    if way == "alone":
        lab.marks("done")
        remaining = 2 if harm == "touched" else 3
        wait_until(lambda: len(list(lab.workspace.glob("agent/checkpoints/*.manifest.json"))) == remaining)
    warnings = " ".join(lab.json("experiment", "wait", 1)["warnings"])
    kept = {1: False, 4: False} if harm == "touched" else {1: True, 2: False, 4: False}
    assert {step: one["damaged"] for step, one in stored(lab).items()} == kept
    assert (stored(lab)[1]["uuid"] in warnings) == kept[1]


def test_a_checkpoint_that_cannot_be_read_for_now_is_not_called_damaged(lab):
    pause_after_saving(lab)
    lab.cli("shutdown")
    file = flip(lab.workspace / "agent", 4)
    file.write_text("4")
    file.chmod(0)
    lab.prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    assert "Permission denied" in lab.cli("workspace", "check", status=1).stdout
    lab.cli("checkpoint", "download", stored(lab)[4]["uuid"], "-o", "out", status=1)
    assert not stored(lab)[4]["damaged"]
    file.chmod(0o600)
    lab.cli("experiment", "resume", 1)
    assert lab.marks("starts", 2) == ["0", "4"]


def test_damage_in_a_shared_folder_counts_for_all_servers_that_have_used_it(lab, servers):
    servers.add("gpu-a")
    share = lab.folder / "checkpoints"
    script = """
        start = restore(core)
        for step in range(start + 1, 5 if start else 2):
            core.train.report_validation_metrics(step, {"loss": step})
            save(core, step)
            mark("saved")
            step != 2 or gate("go")
        while not start and not core.preempt.should_preempt():
            time.sleep(0.005)
    """
    lab.write(script, checkpoint_storage={"type": "shared_fs", "host_path": str(share)})
    lab.create()
    lab.marks("saved")
    servers.add("gpu-b")
    lab.cli("agent", "disable", "gpu-a")
    lab.marks("saved", 2)
    assert sorted(stored(lab)[1]["agents"]) == ["gpu-a", "gpu-b"]
    flip(lab.folder, 1)
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    assert {step: one["damaged"] for step, one in stored(lab).items()} == {1: True, 2: False, 4: False}


@pytest.mark.parametrize("damage", [lambda text: "", lambda text: text.replace('"step"', '"stEp"')])
def test_the_best_checkpoint_stays_the_best_with_a_damaged_manifest(lab, damage):
    lab.write(WORSENING)
    lab.open_gate("begin")
    lab.create()
    lab.marks("saved", 2)
    manifest = lab.workspace / "agent/checkpoints" / f"{wait_until(lambda: stored(lab).get(1))['uuid']}.manifest.json"
    manifest.write_text(damage(manifest.read_text()))
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    assert {step: one["damaged"] for step, one in stored(lab).items()} == {1: False, 4: False}
