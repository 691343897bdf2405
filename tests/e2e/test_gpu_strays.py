"""Trials on GPUs that are not theirs. NVIDIA's library is a stand-in, which each test tells where processes are."""

import os
import subprocess
from pathlib import Path

import pytest
from servers import Gpus, write_program

from lab import MOVABLE, is_alive, wait_until

SHOWS_ITSELF = 'mark(f"pid-{info.trial.trial_id}", os.getpid())\n'


def pid_of(lab, trial):
    return int(lab.marks(f"pid-{trial}")[0])


@pytest.mark.parametrize(
    ("entrypoint", "use", "cause"),
    [
        ("./deepspeed --num_gpus 1", {"mib": 9000}, "without --num_gpus"),
        ("./accelerate launch", {"mib": 9000}, "--gpu_ids all"),
        ("env -u THRESHER_RUN_MARK python3 train.py", {"mib": 600, "utilization": 40}, "such as `--device 0`"),
    ],
    ids=["deepspeed", "accelerate", "a small model without our mark"],
)
def test_a_stray_is_ended_with_the_likely_cause_and_not_started_again(lab, entrypoint, use, cause):
    gpus = Gpus(lab, 2)
    lab.cli("agent", "set", "local", "gpus=1")
    for launcher in ("deepspeed", "accelerate"):
        write_program(lab.code / launcher, "#!/bin/sh\nCUDA_VISIBLE_DEVICES=0 python3 train.py\nexit\n")
    lab.write(SHOWS_ITSELF + MOVABLE, entrypoint=entrypoint, max_restarts=3)
    lab.create()
    gpus.set(0, compute=[{"pid": pid_of(lab, 1), **use}])
    trial = lab.wait_for_trial("failed")
    assert "it used GPU 0, which is not its own" in trial["reason"] and cause in trial["reason"]
    assert len(trial["runs"]) == 1 and not is_alive(pid_of(lab, 1))


def test_a_run_whose_launch_is_damaged_is_no_stray_on_its_own_gpu(lab):
    gpus = Gpus(lab, 2)
    lab.write(SHOWS_ITSELF + MOVABLE)
    lab.create()
    innocent = pid_of(lab, 1)
    [launch] = lab.workspace.glob("agent/runs/*/launch")
    launch.write_bytes(launch.read_bytes()[:-1])
    lab.kill_local_agent()
    lab.create()
    # The second is a stray on the same GPU, and shows when the first would have been ended.
    gpus.set(0, compute=[{"pid": pid, "mib": 9000} for pid in (innocent, pid_of(lab, 2))])
    lab.wait_for_trial("failed", 2)
    lab.open_gate("finish")
    assert len(lab.wait_for_trial("completed", 1)["runs"]) == 1


def test_only_a_stray_is_ended_and_the_gpu_that_it_takes_is_not_free(lab):
    gpus = Gpus(lab, 2)
    lab.cli("agent", "set", "local", "gpus=1", "slots_per_gpu=6")
    leaves_slowly = """
if info.trial.trial_id == 4:
    while not core.preempt.should_preempt():
        time.sleep(0.005)
    mark("saving"); gate("finish")
"""
    lab.write(SHOWS_ITSELF + leaves_slowly + MOVABLE)
    for _ in range(6):
        lab.create()
    sharer, with_context, drawer, leaver, visited, stray = (pid_of(lab, trial) for trial in range(1, 7))
    lab.cli("experiment", "pause", 4)
    lab.marks("saving")
    visit = ("shell", "--trial", 5, "-c", 'echo $$ >"$SIGNALS/visitor"; read line')
    lab.start("thresher", *visit, stdin=subprocess.PIPE)
    visitor = int(lab.marks("visitor")[0])

    at_work = {"mib": 3000, "utilization": 50}
    gpus.set(1, compute=[{"pid": pid, **at_work} for pid in (sharer, with_context, drawer, visited)])
    innocent = [{"pid": with_context, "mib": 900}, {"pid": drawer, "mib": 300, "utilization": 50}]
    innocent += [{"pid": pid, **at_work} for pid in (leaver, visitor)]
    gpus.set(0, compute=[*innocent, {"pid": stray, **at_work}], graphics=[{"pid": drawer, "mib": 300}])
    lab.wait_for_trial("failed", 6)
    lab.cli("agent", "set", "local", "gpus=")
    wait_until(lambda: lab.json("slot", "list")[0]["reason"] == "GPU 0 is used by trial 4, which was not given it.")
    gpus.set(0, compute=innocent[:2])
    wait_until(lambda: lab.json("slot", "list")[0]["state"] == "free")
    lab.open_gate("finish")
    for trial in (1, 2, 3, 5):
        assert len(lab.wait_for_trial("completed", trial)["runs"]) == 1
    lab.wait_for_trial("paused", 4)


@pytest.mark.skipif(os.environ.get("THRESHER_FENCE") != "with namespaces", reason="needs process ids of its own")
def test_in_a_container_a_trial_is_not_ended_for_getting_the_id_of_a_stranger_outside(lab):
    gpus = Gpus(lab, 3)
    lab.cli("agent", "set", "local", "gpus=2", "slots_per_gpu=2")
    takes_an_id = """
import subprocess
if info.trial.trial_id == 1:
    gate("seen")
    wanted = (SIGNALS / "seen").read_text().split()
    while str((child := subprocess.Popen(["sleep", "600"])).pid) not in wanted:
        child.kill(); child.wait()
    mark("child", child.pid)
"""
    lab.write(SHOWS_ITSELF + takes_an_id + MOVABLE, {"name": "random", "max_trials": 2})
    lab.create()
    # Other tests take ids meanwhile, so the trial gets many chances, far apart.
    last, limit = max(pid_of(lab, 1), pid_of(lab, 2)), int(Path("/proc/sys/kernel/pid_max").read_text())
    ahead = (pid % limit for pid in range(last + 500, last + 15_000, 250))
    strangers = [pid for pid in ahead if not Path(f"/proc/{pid}").exists()]
    gpus.set(0, compute=[{"pid": pid, "mib": 3000} for pid in strangers], temperature=60)
    wait_until(lambda: lab.json("slot", "list")[0]["temperature"] == 60)
    (lab.signals / "id").write_text(" ".join(map(str, strangers)))
    (lab.signals / "id").rename(lab.signals / "seen")
    lab.marks("child")
    gpus.set(1, compute=[{"pid": pid_of(lab, 2), "mib": 3000}])
    lab.wait_for_trial("failed", 2)
    lab.open_gate("finish")
    lab.wait_for_trial("completed", 1)
