"""Fifty processes are killed and links are cut, in one search. THRESHER_CHAOS_SEED picks other ones."""

import contextlib
import os
import random
import subprocess
from collections import Counter

from tcp import cabled_servers

from lab import LADDER, SPACE, wait_until

# The test hands out steps, so that the search lasts as long as the faults. Each step leaves a file.
RATIONED = """
mark("processes", f"{os.getppid()} {os.getpid()}")
def pace(step):
    while (SIGNALS / "steps").stat().st_size >= (SIGNALS / "ration").stat().st_size:
        time.sleep(0.005)
    mark("steps")
    name = f"{os.getpid()}-{step}"
    pathlib.Path(name).write_text(name)
    mark(f"written-{info.trial.trial_id}", name)
"""
ASHA = {"name": "async_halving", "num_rungs": 3, "divisor": 2, "max_length": 80, "max_trials": 24}


class Saboteur:
    def __init__(self, lab, servers):
        self.lab, self.servers = lab, servers
        self.random = random.Random(int(os.environ.get("THRESHER_CHAOS_SEED", "1")))
        self.done = Counter()
        self.master = None
        self.revive_master()

    def revive_master(self):
        if not self.master:
            self.master = self.lab.start("thresher", "serve", stderr=subprocess.DEVNULL)

    def strike(self):
        victim = self.random.choice(["master", "agent", "supervisor", "worker", "link"])
        server = self.random.choice(self.servers)
        if victim == "master" and not self.master:
            self.revive_master()
            return
        if victim == "master":
            self.master.kill()
            self.master.wait()
            self.master = None
        elif victim == "agent":
            server.kill()
            server.start(self.lab)
        elif victim == "link":
            self.random.choice([server.cable.cut, server.cable.swallow])()
        elif not self.kill_in_a_run(0 if victim == "supervisor" else 1):
            return
        self.done[victim] += 1

    def kill_in_a_run(self, column):
        pids = [line.split()[column] for line in self.lab.marks("processes")]
        self.random.shuffle(pids)
        for pid in pids:
            with contextlib.suppress(ProcessLookupError):
                self.lab.kill(pid)
                return True
        return False

    def allow_steps(self, count):
        """Waits for them. If nothing moves, it is for want of a master, or of a user who resumes the search."""
        steps, ration = self.lab.signals / "steps", self.lab.signals / "ration"
        os.truncate(ration, steps.stat().st_size + count)
        are_taken = lambda: steps.stat().st_size >= ration.stat().st_size  # noqa: E731
        for _ in range(10):
            with contextlib.suppress(AssertionError):
                return wait_until(are_taken, timeout=8)
            self.revive_master()
            self.lab.cli("experiment", "resume", 1)
        raise AssertionError(f"The search is stuck: {self.lab.trials()}")


def test_a_search_completes_with_the_curves_of_an_undisturbed_one(lab):
    lab.open_gate("steps")
    lab.open_gate("ration")
    options = {"hyperparameters": SPACE, "max_restarts": 50, "entrypoint": ["python3", "train.py"]}
    lab.write(LADDER.format(RATIONED), ASHA, **options)
    with cabled_servers(lab, "gpu-a", "gpu-b") as servers:
        lab.create()
        saboteur = Saboteur(lab, servers)
        while saboteur.done.total() - saboteur.done["link"] < 50:
            saboteur.allow_steps(6)
            saboteur.strike()
        assert len(saboteur.done) == 5
        saboteur.revive_master()
        lab.cli("experiment", "resume", 1)
        os.truncate(lab.signals / "ration", 1 << 30)
        # The master may learn of kills only after the resume, and each five of them may pause the search again.
        for _ in range(saboteur.done["worker"] // 5 + 1):
            if lab.cli("experiment", "wait", 1, status=None).returncode == 0:
                break
            lab.cli("experiment", "resume", 1)
        disturbed = lab.json("experiment", "wait", 1)
        assert (disturbed["trial_counts"]["failed"], disturbed["offline_runs"] > 0) == (0, True)

        for trial in lab.trials():
            kept = {os.path.basename(path) for path, text in lab.outputs(trial["id"]).items() if path.endswith(text)}
            assert kept >= set(lab.marks(f"written-{trial['id']}")), "An output is lost"

        # The same seed draws the same trials, and these all train in full.
        lab.write(LADDER.format(""), {"name": "random", "max_length": 80, "max_trials": 24}, **options)
        lab.json("run", lab.config)
    trials, twins = lab.trials(1), lab.trials(2)
    assert [trial["hparams"] for trial in trials] == [twin["hparams"] for twin in twins]
    for trial, twin in zip(trials, twins, strict=True):
        assert trial["steps"] in (20, 40, 80)
        assert lab.curve(trial["id"]) == lab.curve(twin["id"])[: trial["steps"]]
    print(saboteur.done, disturbed["offline_runs"], "runs were started alone")
