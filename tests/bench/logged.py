"""What one `wandb.log` of four scalars costs in a trial: the stand-in's, and the real one's offline."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from lab import FENCE, ROOT, Lab

SCRIPT = """
import statistics, time, wandb
wandb.init(mode="offline")
times = []
for _ in range(15):
    began = time.perf_counter()
    for step in range(1000):
        wandb.log({"loss": 1 / (step + 1), "accuracy": step / 1000, "lr": 0.001, "norm": step * 0.37})
    times.append((time.perf_counter() - began) * 1000)
print(f"took {statistics.median(times):.1f} at best {min(times):.1f}")
"""
REAL = ROOT / ".env-frameworks/bin/python"


def cost_in(output):
    words = next(line for line in output.splitlines() if "took" in line).partition("took")[2].split()
    return float(words[0]), float(words[3])


def in_a_trial(python, metric):
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder))
        try:
            lab.write_plain(SCRIPT, {"metric": metric}, entrypoint=f"{python} train.py", metrics={"source": "logged"})
            lab.run()
            assert len(lab.curve(1, "training", "norm")) == 15_000
            return cost_in(lab.logs())
        finally:
            lab.close()


def alone(python):
    with tempfile.TemporaryDirectory() as folder:
        variables = {**os.environ, "HOME": folder, "WANDB_ERROR_REPORTING": "false"}
        options = {"cwd": folder, "env": variables, "capture_output": True, "text": True, "check": True}
        return cost_in(subprocess.run([*FENCE, python, "-c", SCRIPT], **options).stdout)


real = Path(sys.argv[1]) if sys.argv[1:] else REAL
costs = {"stand-in": in_a_trial("python3", ""), "stand-in, one is the objective": in_a_trial("python3", "loss")}
if real.exists():
    costs.update({"real, offline, no Thresher": alone(real), "real, offline, in a trial": in_a_trial(real, "")})
for name, (median, least) in costs.items():
    print(f"wandb.log, {name}: median {median:.1f} µs, at best {least:.1f} µs")
