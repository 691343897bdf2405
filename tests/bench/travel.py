"""What an idle agent costs, and how a large checkpoint travels beside scp. It needs root, for the servers."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from campus import Campus, why_impossible

from lab import Lab, pids, wait_until, words_of

SIZE = 1_000_000_000

HOLDER = f"""
if not info.latest_checkpoint:
    with core.checkpoint.store_path({{"steps_completed": 1}}) as (folder, _), open(folder / "weights", "wb") as file:
        block = os.urandom(1_000_000)
        for _ in range({SIZE} // len(block)):
            file.write(block)
mark("started", time.time())
while not core.preempt.should_preempt():
    time.sleep(0.02)
"""

BYSTANDER = """
mark("watching")
while not core.preempt.should_preempt():
    time.sleep(0.005)
mark("paused", time.time())
"""


def processes(*words):
    """The /proc folders of the processes whose command line holds all of these."""
    lines = {pid: " ".join(words_of(pid, "cmdline")) for pid in pids()}
    return [Path(f"/proc/{pid}") for pid, line in lines.items() if all(word in line for word in words)]


def megabytes(process, field):
    return (
        next(int(line.split()[1]) for line in (process / "status").read_text().splitlines() if field in line)
        * 1024
        / 1e6
    )


def cpu_seconds(process):
    return sum(int((task / "schedstat").read_text().split()[0]) for task in (process / "task").iterdir()) / 1e9


def measure_idle(lab):
    [agent] = processes(lab.agent("gpu-a")["folder"], "--leave-when-idle")
    before = cpu_seconds(agent)
    time.sleep(30)
    share = (cpu_seconds(agent) - before) / 30
    print(f"An idle, connected agent: {megabytes(agent, 'VmRSS'):.1f} MB resident, {share:.3%} of a core")


def timed(work):
    subprocess.run(["sync"], check=True)
    began = time.monotonic()
    work()
    return time.monotonic() - began


def measure_link(lab, campus, name):
    for agent, state in (("gpu-a", "enable"), ("gpu-b", "drain")):
        lab.cli("agent", state, agent)
    for marks in ("started", "watching", "paused"):
        (lab.signals / marks).unlink(missing_ok=True)
    lab.write(HOLDER)
    holder = lab.create()
    lab.marks("started")
    lab.cli("experiment", "pause", holder)
    lab.wait_for_trial("paused", lab.trials(holder)[0]["id"])
    uuid = lab.json("checkpoint", "list", holder)[0]["uuid"]
    source = f"gpu-a:{lab.agent('gpu-a')['folder']}/checkpoints/{uuid}/weights"

    def compare(what, ours, scp):
        print(f"{name}, {what}: {SIZE / ours / 1e6:.0f} MB/s, scp {SIZE / scp / 1e6:.0f} MB/s: {scp / ours:.0%}")

    scp = timed(lambda: campus.on("laptop", f"scp -q {source} {lab.folder}/copy"))
    (lab.folder / "copy").unlink()
    usage = []

    def download():
        process = lab.start(
            "thresher", "checkpoint", "download", uuid, "-o", lab.folder / "out", stdout=subprocess.DEVNULL
        )
        usage.append(os.wait4(process.pid, 0)[2])

    compare("download", timed(download), scp)
    print(f"{name}: the downloading command peaked at {usage[0].ru_maxrss * 1024 / 1e6:.0f} MB")
    (lab.folder / "out/weights").unlink()

    scp = timed(lambda: campus.on("laptop", f"scp -q -3 {source} gpu-b:copy"))
    (campus.home("gpu-b") / "copy").unlink()
    lab.cli("agent", "enable", "gpu-b")
    lab.write(BYSTANDER, resources={"slots_per_trial": 0})
    lab.cli("agent", "drain", "gpu-a")
    bystander = lab.create()
    lab.marks("watching")
    arriving = campus.state("gpu-b") / "checkpoints/arriving" / uuid / "weights"
    asked = []

    def move():
        lab.cli("experiment", "resume", holder)
        wait_until(lambda: arriving.exists() and arriving.stat().st_size > SIZE / 3, timeout=900)
        asked.append(time.time())
        lab.cli("experiment", "pause", bystander)
        wait_until(lambda: not arriving.exists(), timeout=900)

    compare("server to server", timed(move), scp)
    print(f"{name}: a pause during that move reached its script in {float(lab.marks('paused')[0]) - asked[0]:.2f} s")
    lab.cli("experiment", "kill", holder)
    lab.cli("experiment", "wait", holder, status=1)
    lab.cli("experiment", "delete", holder, "--now")


def main():
    if reason := why_impossible():
        print(f"Servers are not measured: {reason}")
        return
    with tempfile.TemporaryDirectory() as folder:
        lab = Lab(Path(folder))
        campus = Campus(lab)
        try:
            campus.start()
            master = lab.serve()
            print(f"Adding two servers at once: {timed(lambda: campus.add('gpu-a', 'gpu-b')):.1f} s")
            measure_idle(lab)
            measure_link(lab, campus, "Unlimited link")
            campus.limit_laptop_link("1gbit")
            measure_link(lab, campus, "1 Gbit/s")
            agents = processes("/run/home/ada", "thresher-agentd")
            print(
                f"Peak memory: master {megabytes(Path(f'/proc/{master.pid}'), 'VmHWM'):.0f} MB,",
                f"agents and bridges {max(megabytes(agent, 'VmHWM') for agent in agents):.0f} MB",
            )
        finally:
            campus.close()
            lab.close()


if __name__ == "__main__":
    main()
