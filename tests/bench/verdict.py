"""How long a script waits, from reporting a result at a rung to getting its next operation."""

import statistics
import tempfile
from pathlib import Path

from lab import Lab

SCRIPT = """
    reported = None
    for operation in core.searcher.operations():
        if reported:
            mark("waits", time.perf_counter() - reported)
        reported = time.perf_counter()
        better_than_those_before = -info.trial.trial_id
        operation.report_completed(better_than_those_before)
"""
SEARCHER = {
    "name": "async_halving",
    "num_rungs": 6,
    "divisor": 2,
    "max_length": 32,
    "max_trials": 20,
    "stop_once": True,
}

with tempfile.TemporaryDirectory() as folder:
    lab = Lab(Path(folder))
    try:
        lab.write(SCRIPT, SEARCHER)
        lab.run(slots=1)
        waits = [float(seconds) * 1000 for seconds in lab.marks("waits")]
    finally:
        lab.close()
print(f"{len(waits)} verdicts: median {statistics.median(waits):.1f} ms, longest {max(waits):.1f} ms")
