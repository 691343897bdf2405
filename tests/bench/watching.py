"""What watching a plain script costs: at its start, and while it prints."""

import os
import statistics
import tempfile
from pathlib import Path

from lab import Lab

# The run's first process leads its group. That is the watcher, where there is one.
FIRST_PROCESS = """
def fields():
    return pathlib.Path(f"/proc/{os.getpgrp()}/stat").read_text().rpartition(") ")[2].split()
"""
STARTING = """
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--x", type=int)
parser.parse_args()
mark("ms", 1000 * time.clock_gettime(time.CLOCK_BOOTTIME) - 1000 * int(fields()[19]) / os.sysconf("SC_CLK_TCK"))
print("loss=1")
"""
PRINTING = """
ticks = lambda: int(fields()[11]) + int(fields()[12])
for step in range(1, 3101):
    if step == 100:
        began = time.monotonic(), ticks()
    print(f"Epoch {step // 500} step {step} loss: {1 / step:.4f} acc: {step / 4000:.4f} lr: 1e-3")
    if step % 500 == 0:
        print(f"Epoch {step // 500} val_loss: {1 / step:.4f}")
    time.sleep(0.01)
mark("share", (ticks() - began[1]) / os.sysconf("SC_CLK_TCK") / (time.monotonic() - began[0]))
"""
TRIALS = 100


def marks(script, name, searcher, **config):
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder))
        lab.env.pop("PYTHONDONTWRITEBYTECODE", None)
        try:
            lab.write_plain(FIRST_PROCESS + script, searcher, **config)
            lab.run(slots=1)
            return list(map(float, lab.marks(name)))
        finally:
            lab.close()


# A process's start is known to a clock tick, which the mean evens out.
space = {"hyperparameters": {"x": {"type": "categorical", "vals": list(range(TRIALS))}}}
alone = statistics.mean(marks(STARTING, "ms", {"name": "grid"}, metrics={"source": "none"}, **space))
watched = statistics.mean(marks(STARTING, "ms", {"name": "grid"}, args_style="argparse", **space))
print(f"Until a script has parsed its options: {alone:.0f} ms alone, {watched:.0f} ms watched, mean of {TRIALS}")
for metric in ("val_loss", "loss"):
    [share] = marks(PRINTING, "share", {"metric": metric}, checkpoint_pattern="*.pt")
    print(f"Watching 100 lines a second for {metric}: {share:.1%} of one of {os.cpu_count()} cores")
