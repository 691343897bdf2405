"""How busy two servers stay when the master is killed at the tenth of 200 trials."""

import tempfile
from collections import Counter
from datetime import datetime
from pathlib import Path

from servers import Servers

from lab import LADDER, SPACE, Lab, wait_until

SEARCHER = {"name": "async_halving", "num_rungs": 3, "divisor": 4, "max_length": 16, "max_trials": 200}
SLOTS = 4


def measure(lab, stop_once):
    # First, so that the master gets its stand-in for ssh.
    servers = Servers(lab)
    master = lab.serve()
    servers.add("gpu-a", "gpu-b", cpu_slots=SLOTS // 2)
    pace = "def pace(step): time.sleep(0.25)"
    lab.write(LADDER.format(pace), {**SEARCHER, "stop_once": stop_once}, hyperparameters=SPACE)
    lab.create()
    wait_until(lambda: len(set(lab.marks("runs"))) >= 10)
    master.kill()
    gone = datetime.now().timestamp()
    wait_until(lambda: len(set(lab.marks("exits"))) == 200, timeout=600)
    experiment = lab.json("experiment", "wait", 1)
    trials = [lab.json("trial", "show", trial["id"]) for trial in lab.trials()]
    servers.close()

    seconds = lambda text: datetime.fromisoformat(text).timestamp()  # noqa: E731
    last_start = max(seconds(trial["runs"][0]["started"]) for trial in trials)
    spans = [(seconds(run["started"]), seconds(run["ended"])) for trial in trials for run in trial["runs"]]
    busy = sum(max(0, min(end, last_start) - max(start, gone)) for start, end in spans)
    print(
        f"stop_once {stop_once}: slots {busy / SLOTS / (last_start - gone):.1%} busy for the {last_start - gone:.0f} s",
        f"until the last trial began (target 90%); {experiment['offline_runs']} runs were started alone;",
        f"trials by steps: {dict(sorted(Counter(trial['steps'] for trial in trials).items()))}",
    )


for stop_once in (True, False):
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder))
        try:
            measure(lab, stop_once)
        finally:
            lab.close()
