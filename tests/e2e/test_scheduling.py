"""Who gets the slots."""

import csv
import io

from servers import write_program

from lab import MOVABLE, wait_until

MANY = {"name": "random", "max_trials": 8}


def test_shares_follow_weight_priority_and_max_slots_as_they_are_changed(lab):
    lab.write(MOVABLE, MANY)
    lab.create("--cpu-slots", 4)
    lab.wait_for_running(4)
    lab.create("--set", "resources.weight=3")
    lab.wait_for_running(1, 3)
    assert lab.json("experiment", "set", 1, "weight=3")["weight"] == 3
    lab.wait_for_running(2, 2)
    lab.cli("experiment", "set", 1, "resources.priority=1")
    lab.wait_for_running(4, 0)
    lab.cli("experiment", "set", 1, "max-slots=1")
    lab.wait_for_running(1, 3)
    assert all(trial["reason"] for one in (1, 2) for trial in lab.trials(one) if trial["state"] == "queued")
    assert "at most 99" in lab.cli("experiment", "set", 1, "weight=9", "priority=100", status=2).stderr
    assert "cannot be changed" in lab.cli("experiment", "set", 1, "entrypoint=x", status=2).stderr
    assert lab.json("experiment", "config", 1)["resources"]["weight"] == 3

    lab.open_gate("finish")
    for experiment in (1, 2):
        assert lab.json("experiment", "wait", experiment)["trial_counts"]["completed"] == 8
        assert {trial["restarts"] for trial in lab.trials(experiment)} == {0}
    steps = lab.marks("steps")
    assert len(steps) == len(set(steps)), "No preempted trial repeated a step"


def test_a_script_that_cannot_save_is_never_preempted(lab):
    lab.write(entrypoint='while [ ! -e "$SIGNALS/go" ]; do sleep 0.01; done')
    lab.create("--cpu-slots", 1)
    lab.wait_for_trial("running")
    lab.create("--set", "resources.priority=1")
    lab.wait_for_reason("Waiting for a free slot", 2)
    assert lab.trials()[0]["reason"] is None


def test_a_trial_that_can_never_fit_says_so_at_submission(lab):
    lab.write(resources={"slots_per_trial": 3})
    assert "needs 3 slots, and the largest agent has 2" in lab.cli("run", lab.config, "--cpu-slots", 2, status=2).stderr
    assert lab.json("experiment", "list") == []
    assert "needs 3 slots" in lab.json("experiment", "create", lab.config)["warnings"][0]
    lab.cli("agent", "set", "local", "cpu_slots=3")
    assert lab.json("experiment", "wait", 1)["warnings"][0].startswith("The script exited without")


def test_labels_hold_both_ways(lab, servers):
    servers.add("plain", "special")
    lab.cli("agent", "set", "special", "label==big")
    lab.write("", {"name": "random", "max_trials": 3})
    for label, host in (("", "plain"), ("=big", "special")):
        experiment = lab.json("run", lab.config, "--set", f"resources.agent_label='{label}'")["id"]
        assert {lab.hosts_of(trial["id"])[0] for trial in lab.trials(experiment)} == {host}
    assert (
        "No agent has the label 'x'" in lab.cli("run", lab.config, "--set", "resources.agent_label=x", status=2).stderr
    )
    rows = list(csv.DictReader(io.StringIO(lab.cli("agent", "list", "--csv").stdout)))
    assert [(row["name"], row["label"]) for row in rows] == [("local", ""), ("plain", ""), ("special", "'=big")]


def test_drain_lets_trials_finish_and_disable_moves_them(lab, servers):
    servers.add("gpu-a", "gpu-b", cpu_slots=2)
    lab.cli("agent", "drain", "gpu-b")
    lab.write(MOVABLE)
    lab.create()
    lab.marks("steps")
    lab.cli("agent", "drain", "gpu-a")
    lab.create()
    reason = lab.wait_for_reason("gpu-a: It is draining", 2)["reason"]
    assert "gpu-b: It is draining" in reason
    assert lab.trials()[0]["reason"] is None
    assert "runs or checkpoints" in lab.cli("agent", "set", "gpu-a", "data_folder=other", status=2).stderr

    lab.cli("agent", "disable", "gpu-a")
    lab.wait_for_trial("queued")
    lab.cli("agent", "enable", "gpu-b")
    assert sorted(lab.marks("steps", 3)) == ["1:1", "1:2", "2:1"]
    assert lab.hosts_of(1) == ["gpu-a", "gpu-b"]


def test_five_quick_failures_pause_the_experiment_and_show_the_error(lab):
    lab.write(
        'if not (SIGNALS / "mended").exists(): sys.exit("The data set is missing")', {"name": "random", "max_trials": 9}
    )
    paused = lab.run(status=1, slots=1)
    assert (paused["state"], paused["trial_counts"]["failed"]) == ("paused", 5)
    assert "The data set is missing" in paused["reason"]
    lab.cli("experiment", "wait", 1, status=1)
    lab.open_gate("mended")
    lab.cli("experiment", "resume", 1)
    assert lab.json("experiment", "wait", 1)["trial_counts"]["completed"] == 4


def test_a_host_on_which_alone_trials_fail_is_barred_and_costs_no_trial(lab, servers):
    servers.add("bad", "good")
    write_program(lab.folder / "broken", "#!/bin/sh\necho 'CUDA driver too old' >&2; exit 1\n")
    lab.cli("agent", "set", "bad", f"python={lab.folder}/broken")
    lab.write('gate("go")', MANY, max_restarts=1)
    lab.create()
    [warning] = wait_until(lambda: lab.json("experiment", "show", 1)["warnings"])
    assert warning.startswith("bad: It is barred")
    assert "CUDA driver too old" in warning
    lab.open_gate("go")
    assert lab.json("experiment", "wait", 1)["trial_counts"]["completed"] == 8
    assert sum(lab.hosts_of(trial["id"]).count("bad") for trial in lab.trials()) == 5


def test_a_trial_spans_uneven_hosts_all_or_nothing_and_one_hosts_death_restarts_all(lab, servers):
    servers.add("gpu-a", "gpu-b")
    lab.cli("agent", "set", "gpu-b", "cpu_slots=2")
    lab.write('gate("go")')
    lab.create()
    script = """
        rank, attempt = os.environ["PET_NODE_RANK"], info.trial._trial_run_id
        mark("ranks", f"{rank} {os.environ['PET_NPROC_PER_NODE']} {restore(core)}")
        print("hello from", rank)
        if attempt == 1 and rank == "0":
            save(core, 7); mark("saved"); gate("never")
        elif attempt == 1:
            gate("saved"); sys.exit("This rank has died")
    """
    lab.write(script, resources={"slots_per_trial": 3, "priority": 50}, max_restarts=1)
    lab.create()
    lab.wait_for_reason("Waiting for a free slot", 2)
    assert [agent["busy_slots"] for agent in lab.json("agent", "list")] == [1, 0, 0]
    lab.open_gate("go")
    trial = lab.wait_for_trial("completed", 2)
    assert sorted(lab.marks("ranks")) == ["0 2 0", "0 2 7", "1 1 0", "1 1 7"]
    assert "This rank has died" in trial["runs"][0]["reason"]
    assert "[gpu-a] hello from 1\n" in lab.logs(2)
    assert (
        "together can give it 3" in lab.cli("run", lab.config, "--set", "resources.slots_per_trial=4", status=2).stderr
    )


def test_a_trial_that_crashed_once_does_not_wait_for_another_server(lab, servers):
    servers.add("gpu-a", "gpu-b")
    lab.write('gate("never")')
    lab.create()
    lab.write("sys.exit(info.trial._trial_run_id == 1)", max_restarts=1)
    lab.json("run", lab.config)
    assert lab.hosts_of(2) == ["gpu-b", "gpu-b"]
