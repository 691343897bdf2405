"""What a flood of images costs: the memory of master and agent, and the delay of a metric and of a pause."""

import re
import statistics
import tempfile
import time
from pathlib import Path

from lab import Lab, pids, wait_until, words_of

COUNT = 10_000
SIDE = 64
# It reports a metric whenever the benchmark asks for one. Noise does not compress, so no two files are the same.
SCRIPT = f"""
    import threading
    import numpy

    def answer():
        for step in range(1000):
            gate(f"metric-{{step}}")
            core.train.report_training_metrics(step, {{"loss": 1}})

    threading.Thread(target=answer, daemon=True).start()
    mark("began")
    random, began, step = numpy.random.default_rng(), time.perf_counter(), 0
    while not core.preempt.should_preempt():
        if step < hparams["count"]:
            step += 1
            core.train.report_image(step, "noise", random.integers(256, size=({SIDE}, {SIDE}, 3), dtype="uint8"))
            if step == {COUNT}:
                mark("reported", time.perf_counter() - began)
        else:
            time.sleep(0.001)
    mark("saw the pause", time.time())
    save(core, step)
"""


def peaks(lab, master):
    """In MB, by process."""
    found = {"master": master.pid}
    for pid in filter(lab.owns, pids()):
        program, *words = words_of(pid, "cmdline") or [""]
        if Path(program).name.startswith("thresher-"):
            found["agent" if "--state" in words else "supervisor"] = pid
    statuses = {name: Path(f"/proc/{pid}/status").read_text() for name, pid in found.items()}
    return {name: int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6 for name, status in statuses.items()}


def delay_of_metric(lab, step):
    began = time.perf_counter()
    lab.open_gate(f"metric-{step}")
    wait_until(lambda: step in lab.steps(1))
    return (time.perf_counter() - began) * 1000


def delays(lab):
    lab.marks("began")
    metrics = [delay_of_metric(lab, step) for step in range(10)]
    began = time.time()
    lab.cli("experiment", "pause", 1)
    seen = float(lab.marks("saw the pause")[0])
    lab.wait_for_trial("paused")
    paused = time.time()
    return (
        f"a metric is listed after {statistics.median(metrics):.0f} ms (longest of 10: {max(metrics):.0f} ms); "
        f"the script sees a pause after {(seen - began) * 1000:.0f} ms, and is paused after {paused - began:.2f} s"
    )


def memory(lab, master):
    seconds = float(lab.marks("reported")[0])
    wait_until(lambda: len(lab.json("trial", "media", 1)) == COUNT)
    began = time.perf_counter()
    lab.cli("trial", "media", 1, "-o", "fetched")
    fetching = time.perf_counter() - began
    files = [file for file in (lab.folder / "fetched").rglob("*") if file.is_file()]
    assert len(files) == COUNT
    found = peaks(lab, master)
    assert max(found.values()) < 100, found
    return (
        f"{sum(file.stat().st_size for file in files) / 1e6:.0f} MB, {seconds / COUNT * 1e6:.0f} µs for each report, "
        f"{fetching:.1f} s to fetch all; peak RSS " + ", ".join(f"{name} {one:.0f} MB" for name, one in found.items())
    )


def measure(title, count, what):
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder))
        try:
            lab.write(SCRIPT, hyperparameters={"count": count})
            master = lab.serve("--cpu-slots", 1)
            lab.create()
            print(f"{title}: {what(lab, master)}", flush=True)
        finally:
            lab.close()


measure("With no images", 0, lambda lab, _: delays(lab))
measure("During a flood of images", 10 * COUNT, lambda lab, _: delays(lab))
measure(f"{COUNT:,} images of {SIDE} by {SIDE}", COUNT, memory)
