"""What each trial records of its machine by itself."""

from servers import Gpus

from lab import wait_until


def test_a_trial_records_what_it_uses_of_its_machine_through_all_its_runs(lab):
    gpus = Gpus(lab, 1)
    script = """
        restore(core)
        held = b"x" * 200_000_000
        core.train.report_training_metrics(7, {"loss": 1})
        mark("up")
        while not core.preempt.should_preempt():
            pass
        save(core, 7)
    """
    lab.write(script)
    lab.create()
    lab.marks("up")
    gpus.set(0, utilization=83, used_mib=100)
    [(_, memory)] = wait_until(lambda: lab.curve(1, "machine", "memory_mb"))[:1]
    assert 200 < memory < 300
    assert 0 < lab.curve(1, "machine", "cpu_cores")[0][1] < 1.2
    wait_until(lambda: 83 in dict(lab.curve(1, "machine", "gpu_percent")).values())
    assert lab.curve(1, "machine", "gpu_memory_mb")[-1][1] == 105
    assert lab.json("trial", "show", 1)["steps"] == 7

    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    before = lab.curve(1, "machine", "memory_mb")
    lab.cli("experiment", "resume", 1)
    curve = wait_until(lambda: len(now := lab.curve(1, "machine", "memory_mb")) > len(before) and now)
    assert curve[:-1] == before
    assert curve[-1][0] > before[-1][0]
    assert lab.cli("trial", "metrics", 1, "--csv", "--name", "memory_mb").stdout.endswith(",second\n")
