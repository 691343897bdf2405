"""Every file that a run writes is kept."""

import os

import pytest
from disk import SmallDisk
from thresher.client import Client

from lab import BIN, LADDER, MOVABLE, SPACE, wait_until

GRID = {"name": "grid"}
THREE = {"x": {"type": "categorical", "vals": [1, 2, 3]}}

# Appends a line to a file for each run, and says what it has found.
DIARY = f"""
diary = pathlib.Path("logs/diary.txt")
mark("found", diary.read_text().split() if diary.exists() else [])
diary.parent.mkdir(exist_ok=True)
with diary.open("a") as file:
    file.write(f"run{{len(diary.read_text().split()) + 1}} ")
{MOVABLE}"""


def pause_and_resume(lab, runs):
    lab.marks("steps", runs)
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    lab.cli("experiment", "resume", 1)


def bytes_on_disk(folder):
    return sum({file.stat().st_ino: file.stat().st_size for file in folder.rglob("*") if file.is_file()}.values())


@pytest.mark.parametrize(
    "ending", ["", "sys.exit(3)", "os.kill(os.getpid(), 9)", "os.kill(os.getppid(), 9); gate('never')"]
)
def test_what_a_run_makes_or_changes_is_kept_however_it_ends(lab, ending):
    script = f"""
        import helper, shutil
        for name in ("model.pt", "plots/é a.png", sys.argv[1] + "/extra.bin", "../data/set.csv", ".hidden"):
            pathlib.Path(name).parent.mkdir(exist_ok=True)
            pathlib.Path(name).write_text(pathlib.Path(name).name)
        (core.train.get_tensorboard_path() / "events").write_text("events")
        pathlib.Path("settings.txt").write_text("b")
        shutil.copy2("helper.py", "copy.py")
        pathlib.Path(".tool").mkdir(); pathlib.Path(".tool/CACHEDIR.TAG").touch()
        os.chmod("plots", 0o500)
        {ending}
    """
    lab.write(script, entrypoint=["python3", "train.py", "{{output_dir}}"])
    (lab.code / "helper.py").write_text("# unchanged")
    (lab.code / "settings.txt").write_text("a")
    if "getppid" in ending:
        # The parent is the wrapper, and the grandparent the supervisor.
        lab.write(script.replace("sys.argv[1]", "'plots/..'"), entrypoint=["python3", "train.py"])
    lab.create()
    expected = {"model.pt": "model.pt", "plots/é a.png": "é a.png", "extra.bin": "extra.bin", ".hidden": ".hidden"}
    expected |= {"parent/data/set.csv": "set.csv", "tensorboard/events": "events", "settings.txt": "b"}
    assert wait_until(lab.outputs) == {**expected, "copy.py": "# unchanged"}
    assert lab.json("trial", "outputs", 1, "model.pt") == [{"path": "model.pt", "size": 8}]


def test_a_run_that_writes_nothing_leaves_nothing(lab):
    lab.write("import helper")
    (lab.code / "helper.py").touch()
    lab.run()
    assert (lab.outputs(), list(lab.workspace.glob("agent/checkpoints/*-*"))) == ({}, [])


def test_a_run_that_resumes_on_another_server_has_private_copies(lab, servers):
    servers.add("gpu-a")
    linking = 'os.path.islink("latest") or os.symlink(os.path.abspath("logs"), "latest")\n'
    lab.write(linking + DIARY + 'mark("linked", pathlib.Path("latest/diary.txt").read_text())')
    lab.create()
    pause_and_resume(lab, 1)
    lab.marks("steps", 2)
    assert lab.outputs() == {"logs/diary.txt": "run1 "}
    servers.add("gpu-b")
    lab.cli("agent", "disable", "gpu-a")
    lab.marks("steps", 3)
    lab.open_gate("finish")
    lab.cli("experiment", "wait", 1)
    assert lab.hosts_of() == ["gpu-a", "gpu-a", "gpu-b"]
    assert lab.marks("found") == ["[]", "['run1']", "['run1', 'run2']"]
    assert lab.outputs() == {"logs/diary.txt": "run1 run2 run3 "} == {"logs/diary.txt": lab.marks("linked")[-1]}
    wait_until(lambda: not list(servers.state("gpu-a").rglob("diary.txt")))


def test_a_run_that_starts_over_starts_clean_and_the_earlier_files_stay(lab):
    script = """
        mark("found", os.path.exists("model.pt"))
        attempt = len((SIGNALS / "found").read_text().split())
        pathlib.Path("model.pt").write_text(str(attempt)); pathlib.Path("same").write_text("same")
        sys.exit(attempt == 1)
    """
    lab.write(script, max_restarts=1)
    lab.run()
    assert lab.marks("found") == ["False", "False"]
    assert lab.outputs() == {"model.pt": "2", "same": "same", "earlier-runs/1/model.pt": "1"}
    assert lab.outputs(1, "--run", 1) == {"model.pt": "1", "same": "same"}


def test_a_startup_hook_sees_the_code_as_submitted_and_a_script_may_remove_an_output(lab):
    lab.write('pathlib.Path("lock").unlink() if info.latest_checkpoint else pathlib.Path("lock").touch()' + DIARY)
    (lab.code / "startup-hook.sh").write_text("mkdir tools\necho tool > tools/a\nln -s tools more\n")
    lab.create()
    pause_and_resume(lab, 1)
    lab.marks("steps", 2)
    lab.open_gate("finish")
    lab.cli("experiment", "wait", 1)
    assert lab.outputs() == {"logs/diary.txt": "run1 run2 ", "tools/a": "tool\n"}


def test_new_code_goes_before_an_old_change_to_it(lab):
    reading = 'mark("read", open("settings").read()); open("settings", "w").write("changed")\n'
    lab.write(reading + MOVABLE)
    (lab.code / "settings").write_text("first")
    lab.create()
    lab.marks("steps")
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    (lab.code / "settings").write_text("second")
    lab.cli("experiment", "continue", 1, "--new-code")
    assert lab.marks("read", 2) == ["first", "second"]


def test_outputs_are_kept_and_put_back_without_a_master(lab, servers):
    master = lab.serve()
    servers.add("gpu-a")
    state = servers.state("gpu-a")
    writing = 'gate("go"); open("steps", "a").write(f"{step} ")'
    searcher = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": 4, "max_trials": 4}
    lab.write(LADDER.format(f"def pace(step): {writing}"), searcher, hyperparameters=SPACE)
    lab.create()
    lab.marks("runs")
    master.kill()
    lab.open_gate("go")
    lab.marks("exits", 5)
    wait_until(lambda: not list(state.glob("runs/*/work")))
    assert lab.json("experiment", "wait", 1)["offline_runs"] >= 4
    for trial in lab.trials():
        assert lab.outputs(trial["id"]) == {"steps": "1 2 3 4 "[: 2 * trial["steps"]]}


def test_equal_files_cost_one_copy_until_the_last_is_deleted_and_count_once_in_the_budget(lab, servers):
    servers.add("gpu-a", storage_budget_gb=0.005)
    shelf = servers.state("gpu-a") / "checkpoints"
    lab.write(
        'open("set", "wb").write(b"d" * 3_000_000); open("own", "w").write(str(hparams))', GRID, hyperparameters=THREE
    )
    lab.json("run", lab.config)
    assert 3e6 < bytes_on_disk(shelf) < 3.1e6
    assert lab.json("trial", "outputs", 1, "--delete") == {"deleted": 2, "size": 3_000_008}
    assert (lab.outputs(1), len(lab.outputs(2)["set"])) == ({}, 3_000_000)

    # The second trial may start before the first one's outputs count. It must add none, or they would be the largest.
    script = 'hparams["x"] == 1 or gate("never"); open("other", "wb").write(os.urandom(2_500_000))'
    lab.write(script, GRID, hyperparameters=THREE)
    lab.create()
    reason = lab.wait_for_reason("storage_budget_gb", lab.trials(2)[-1]["id"])["reason"]
    assert "The largest part is the outputs of experiment 1, 2.9 MiB" in reason
    lab.cli("experiment", "kill", 2)
    lab.cli("experiment", "wait", 2, status=1)
    for experiment in (1, 2):
        lab.cli("experiment", "outputs", experiment, "--delete")
    wait_until(lambda: not list(shelf.glob("equal/*")) and not list(shelf.glob("*.json")))


def test_a_file_that_is_linked_to_the_users_own_is_copied(lab):
    (own := lab.folder / "own").write_text("then")
    lab.write(f'os.link({str(own)!r}, "model")')
    lab.run()
    own.write_text("now!")
    assert lab.outputs() == {"model": "then"}


def test_a_limit_leaves_out_the_largest_files_and_names_them(lab):
    lab.write('open("big", "w").write("b" * 2000); open("small", "w").write("s")', output_limit_mb=0.001)
    assert "big (2 KiB)" in lab.run()["warnings"][0]
    assert lab.outputs() == {"small": "s"}


def test_a_disk_that_runs_low_holds_up_the_search_and_the_largest_part_is_named(root, lab):
    lab.workspace.mkdir()
    with SmallDisk(lab.workspace / "agent", 100):
        script = 'open("model", "wb").write(os.urandom(40_000_000)); hparams["x"] == 1 or gate("sized")'
        lab.write(script, GRID, hyperparameters=THREE)
        lab.create("--cpu-slots", 1)
        lab.wait_for_trial("completed")
        lab.open_gate("sized")
        waiting = lab.wait_for_reason("largest", 3)
        assert "outputs of experiment 1" in waiting["reason"]
        assert waiting["runs"] == []
        lab.cli("trial", "outputs", 1, "--delete")
        lab.cli("experiment", "wait", 1)
        assert lab.json("trial", "outputs", 3) == [{"path": "model", "size": 40_000_000}]
        lab.cli("shutdown")


def test_a_slot_is_free_before_the_outputs_are_stored(lab):
    """Reading a file of a terabyte takes far longer than this test."""
    script = 'mark("ran", hparams["x"]); hparams["x"] > 1 or open("huge", "w").truncate(1 << 40)'
    lab.write(script, GRID, hyperparameters=THREE)
    lab.create("--cpu-slots", 1)
    lab.wait_for_trial("completed", 3)
    assert lab.wait_for_reason("being stored")["state"] == "running"
    lab.cli("shutdown", "--now")
    [huge] = lab.workspace.glob("agent/checkpoints/*/code/huge")
    os.truncate(huge, 4)
    lab.cli("experiment", "wait", 1)
    assert lab.outputs() == {"huge": "\0" * 4}


def test_outputs_that_a_trial_would_resume_with_are_deleted_only_by_force(lab):
    lab.write(DIARY)
    lab.create()
    lab.marks("steps")
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    assert "would resume" in lab.cli("trial", "outputs", 1, "--delete", status=2).stderr
    assert "logs/diary.txt" in lab.cli("trial", "outputs", 1, "logs/diary.tx", status=2).stderr
    lab.cli("trial", "outputs", 1, "--delete", "--force")
    lab.cli("experiment", "resume", 1)
    assert lab.marks("found", 2) == ["[]", "[]"]


def test_a_file_that_became_a_checkpoint_is_no_output_and_the_client_has_the_others(lab):
    script = """
        os.mkdir("save"); open("save/weights", "w").write("w"); open("notes", "w").write("n")
        core.checkpoint.upload("save", {"steps_completed": 1})
    """
    lab.write(script)
    lab.run()
    client = Client(lab.workspace, str(BIN / "thresher"))
    assert client.outputs(1) == [{"path": "notes", "size": 1}]
    assert (client.download_outputs(1, lab.folder / "got") / "notes").read_text() == "n"
    client.delete_outputs(1)
    assert client.outputs(1) == []


def test_what_is_written_in_a_shell_is_kept(lab):
    lab.write("")
    lab.run()
    said = lab.cli("shell", "--trial", 1, "-c", "echo idea > notes").stderr
    assert lab.outputs(said.split()[-1]) == {"notes": "idea\n"}
