"""Where checkpoints lie, which are kept, and the model registry."""

from lab import MOVABLE, wait_until

SAVES_FOUR = """
for step, loss in enumerate([4, 1, 3, 2], 1):
    core.train.report_validation_metrics(step, {"loss": loss})
    save(core, step)
"""


def stored(lab, experiment=1):
    return {one["steps"]: one["uuid"] for one in lab.json("checkpoint", "list", experiment) if one["state"] == "stored"}


def pause_with_checkpoint(lab, runs=1):
    lab.marks("steps", runs)
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    return stored(lab)[runs]


def test_a_policy_can_change_later_and_spares_what_is_pinned_or_registered(lab):
    lab.write(SAVES_FOUR, checkpoint_storage={"save_trial_latest": 4})
    lab.run()
    uuids = stored(lab)
    store = lab.workspace / "agent/checkpoints"
    (lab.folder / "outside").mkdir()
    (lab.folder / "outside/precious").touch()
    (store / uuids[4] / "link").symlink_to(lab.folder / "outside")
    lab.cli("checkpoint", "pin", uuids[1])
    lab.cli("model", "register", "net", uuids[3])
    lab.cli("experiment", "set", 1, "save_trial_latest=0")
    assert list(stored(lab)) == [1, 2, 3]
    lab.cli("shutdown", "--now")
    lab.cli("experiment", "set", 1, "save_trial_best=0")
    assert list(stored(lab)) == [1, 3]
    for step in (1, 3):
        assert "pinned, or is a version" in lab.cli("checkpoint", "delete", uuids[step], status=2).stderr
    assert f"Trial 1 has a pinned checkpoint, {uuids[1]}" in lab.cli("experiment", "delete", 1, status=2).stderr
    lab.cli("checkpoint", "delete", uuids[4])
    wait_until(lambda: sorted(path.name for path in store.glob("*-????????????")) == sorted([uuids[1], uuids[3]]))
    assert (lab.folder / "outside/precious").exists()

    lab.cli("checkpoint", "unpin", uuids[1])
    lab.cli("model", "delete", "net")
    assert stored(lab) == {}


def test_the_registry_keeps_names_versions_labels_and_notes(lab):
    lab.write(SAVES_FOUR)
    lab.run()
    uuids = stored(lab)
    lab.cli("model", "create", "Größe 1", "--label", "vision", "--notes", "For the paper")
    lab.cli("model", "register", "Größe 1", uuids[2], "--name", "best", "--label", "a", "--label", "b")
    lab.cli("model", "register", "Größe 1", uuids[4])
    lab.cli("model", "set", "Größe 1", 1, "--remove-label", "a", "--notes", "Table 2")
    lab.cli("model", "delete", "Größe 1", 2)
    lab.cli("model", "register", "Größe 1", uuids[4])
    lab.cli("model", "set", "Größe 1", "--name", "net")
    lab.cli("checkpoint", "set", uuids[2], "f1=0.5", "split=dev")
    lab.cli("shutdown", "--now")

    [model] = lab.json("model", "list")
    assert (model["name"], model["labels"], model["notes"]) == ("net", ["vision"], "For the paper")
    versions = [
        (one["version"], one["name"], one["labels"], one["notes"], one["checkpoint"]) for one in model["versions"]
    ]
    assert versions == [(1, "best", ["b"], "Table 2", uuids[2]), (3, "", [], "", uuids[4])]
    assert lab.json("checkpoint", "show", uuids[2])["metadata"] == {"steps_completed": 2, "f1": 0.5, "split": "dev"}
    for arguments, step in (([], "4"), ([1], "2")):
        lab.cli("model", "download", "net", *arguments, "-o", step)
        assert (lab.folder / step / "step").read_text() == step
    assert "Did you mean 'net'" in lab.cli("model", "show", "ent", status=2).stderr
    assert "already" in lab.cli("model", "create", "net", status=2).stderr
    assert "no version 2" in lab.cli("model", "download", "net", 2, status=2).stderr


def test_a_torn_newest_checkpoint_falls_back_on_the_one_before_and_says_so(lab):
    lab.write(MOVABLE, checkpoint_storage={"save_trial_latest": 2})
    lab.create()
    pause_with_checkpoint(lab)
    lab.cli("experiment", "resume", 1)
    newest = pause_with_checkpoint(lab, 2)
    assert "starts from" in lab.cli("checkpoint", "delete", newest, status=2).stderr
    (lab.workspace / "agent/checkpoints" / newest / "step").write_text("")
    lab.cli("experiment", "resume", 1)
    assert lab.marks("steps", 3) == ["1:1", "1:2", "1:2"]
    assert f"{newest} of trial 1 is damaged or gone, so the trial goes on from step 1" in lab.logs()
    assert lab.trials()[0]["restarts"] == 0


def test_a_copy_is_verified_and_clean_up_reaches_every_copy(lab, servers):
    servers.add("gpu-a", "gpu-b")
    lab.write(MOVABLE)
    lab.create()
    first = pause_with_checkpoint(lab)
    lab.cli("agent", "drain", "gpu-a")
    lab.cli("experiment", "resume", 1)
    lab.marks("steps", 2)
    assert servers.checkpoints("gpu-a") == servers.checkpoints("gpu-b") == [first]
    second = pause_with_checkpoint(lab, 2)
    wait_until(lambda: (servers.checkpoints("gpu-a"), servers.checkpoints("gpu-b")) == ([], [second]))

    (servers.state("gpu-b") / "checkpoints" / second / "step").write_text("9")
    lab.cli("agent", "enable", "gpu-a")
    lab.cli("agent", "drain", "gpu-b")
    lab.cli("experiment", "resume", 1)
    assert lab.marks("steps", 3)[2] == "1:1", "The changed byte never reached the script"
    assert lab.json("checkpoint", "show", second)["damaged"]


def test_shared_fs_needs_no_copy_and_no_holder(lab, servers):
    servers.add("gpu-a", "gpu-b")
    lab.write(MOVABLE, checkpoint_storage={"type": "shared_fs", "host_path": str(lab.folder), "storage_path": "nfs"})
    lab.create()
    first = pause_with_checkpoint(lab)
    assert (lab.folder / "nfs" / first / "step").read_text() == "1"
    servers.home("gpu-a").rename(lab.folder / "unplugged")
    lab.cli("agent", "upgrade", "gpu-a", status=1)
    lab.cli("experiment", "resume", 1)
    assert lab.marks("steps", 2) == ["1:1", "1:2"]
    assert servers.checkpoints("gpu-b") == []
    pause_with_checkpoint(lab, 2)
    wait_until(lambda: not (lab.folder / "nfs" / first).exists())

    servers.add("gpu-c")
    lab.cli("agent", "remove", "gpu-b", "--force")
    (lab.folder / "nfs").rename(lab.folder / "unmounted")
    lab.cli("experiment", "resume", 1)
    lab.wait_for_reason("cannot be seen there")
    (lab.folder / "unmounted").rename(lab.folder / "nfs")
    assert lab.marks("steps", 3)[2] == "1:3"


def test_a_server_over_its_budget_starts_nothing(lab, servers):
    servers.add("gpu-a", storage_budget_gb="1e-8")
    lab.write("save(core, 1)", {"name": "random", "max_trials": 2})
    lab.create()
    lab.wait_for_reason("storage_budget_gb allows 10 B", 2)
    lab.cli("checkpoint", "delete", stored(lab)[1])
    lab.cli("experiment", "wait", 1)


def test_a_warm_start_travels_and_is_never_lost_in_silence(lab, servers):
    servers.add("gpu-a")
    lab.write("save(core, 5)")
    lab.json("run", lab.config)
    lab.write('mark("starts", restore(core))', {"source_trial_id": 1})
    lab.json("run", lab.config, "--local")
    assert lab.marks("starts") == ["5"]
    lab.create("--paused")
    lab.cli("checkpoint", "delete", stored(lab)[5], "--force")
    assert "is gone" in lab.json("experiment", "wait", 3, status=1)["reason"]
