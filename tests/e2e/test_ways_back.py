"""Deleting, changing a policy and shutting down lose nothing unawares."""

from lab import MOVABLE, wait_until

SAVING = """
open("notes", "w").write("notes")
for step in (1, 2, 3):
    core.train.report_validation_metrics(step, {"loss": step}); save(core, step)
"""


def test_a_deleted_experiment_comes_back_whole_after_a_restart(lab):
    lab.write(SAVING)
    before = lab.run(), lab.json("checkpoint", "list", 1)
    assert "thresher experiment restore 1" in lab.cli("experiment", "delete", 1).stdout
    lab.cli("shutdown")
    assert lab.json("experiment", "list") == []
    assert [one["id"] for one in lab.json("experiment", "list", "--trash") if one["kept_until"]] == [1]
    for command in (["trial", "show", 1], ["model", "register", "net", before[1][0]["uuid"]]):
        assert "is in the trash" in lab.cli(*command, status=2).stderr
    assert (lab.json("experiment", "restore", 1), lab.json("checkpoint", "list", 1)) == before
    assert (lab.outputs(), lab.curve(1, "validation")) == ({"notes": "notes"}, [(1, 1), (2, 2), (3, 3)])
    assert "not in the trash" in lab.cli("experiment", "restore", 1, status=2).stderr

    lab.cli("experiment", "delete", 1)
    lab.cli("experiment", "delete", 1, "--now")
    lab.cli("experiment", "restore", 1, status=2)
    wait_until(lambda: not [file for file in lab.workspace.glob("agent/checkpoints/**/*") if file.is_file()])


def test_a_change_of_policy_says_what_it_has_deleted(lab):
    lab.write(SAVING)
    lab.run()
    changed = lab.json("experiment", "set", 1, "save_trial_latest=0")
    assert changed["deleted_checkpoints"] == [lab.json("checkpoint", "list", 1)[-1]["uuid"]]
    assert "By trial and step: 1@1." in lab.cli("experiment", "set", 1, "save_trial_best=0").stdout
    assert "deleted" not in lab.cli("experiment", "set", 1, "save_trial_best=0").stdout


def test_shutdown_lets_trials_save_unless_it_is_for_now(lab):
    lab.write(MOVABLE)
    lab.create()
    for runs, options in [(1, []), (2, ["--now"])]:
        lab.marks("steps", runs)
        lab.cli("shutdown", *options)
        lab.json("experiment", "list")
    assert lab.marks("steps", 3) == ["1:1", "1:2", "1:2"]
