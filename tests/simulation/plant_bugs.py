"""Plants one bug at a time in a copy of the source, and shows that the simulation finds it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from lab import FENCE, ROOT

# What is wrong, where, the sound text, and what takes its place.
BUGS = [
    (
        "The master takes back the trials of an agent that is only silent",
        "gui/master/experiment/state/trial_leases.cpp",
        "if (isGivenUp || before.possibleRuns == 0 || held.empty()) {",
        "if (true) {",
    ),
    (
        "An agent alone deletes the checkpoint from which a trial would resume",
        "agentd/away/lone_checkpoints.cpp",
        "if (mayResume && trial.resumePoint() != nullptr) {",
        "if (false) {",
    ),
    (
        "An agent alone overlooks the slots that are taken",
        "agentd/away/lone_scheduler.cpp",
        "report}, seats());",
        "report}, {});",
    ),
    (
        "The master takes every set of outputs for one that a later set has replaced",
        "gui/master/experiment/life/checkpoint_retention.cpp",
        "if (set->isReplaced && ",
        "if (",
    ),
]


def copy_source(folder):
    """As it is now, committed or not."""
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)


def simulate(copy):
    """Gives how many labs broke each promise."""
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    build = ["cmake", "--build", "build", "--parallel", jobs, "--target", "simulate"]
    subprocess.run(build, cwd=copy, check=True, stdout=sys.stderr)
    command = [*FENCE, copy / "build/tests/simulate", "--labs", "400"]
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=600)
    assert result.returncode in (0, 1), f"The simulation itself ended with {result.returncode}"
    return Counter(line.split(":")[0] for line in result.stdout.splitlines() if "To replay it" in line)


def count_missed(copy):
    for _, path, sound, _ in BUGS:
        assert (copy / path).read_text().count(sound) == 1, f"{path} has changed"
    configure = ["cmake", "--preset", "default", "--log-level=WARNING", "-DTHRESHER_TORCH=OFF"]
    subprocess.run(configure, cwd=copy, check=True, stdout=sys.stderr)
    assert not simulate(copy), "Labs fail with no bug planted"
    missed = 0
    for what, path, sound, broken in BUGS:
        source = (copy / path).read_text()
        (copy / path).write_text(source.replace(sound, broken))
        findings = simulate(copy)
        (copy / path).write_text(source)
        print(f"{what}: {findings.total()} of 400 labs fail. {dict(findings)}", flush=True)
        missed += not findings
    return missed


with tempfile.TemporaryDirectory(prefix="thresher-planted-") as name:
    copy_source(Path(name))
    sys.exit(1 if count_missed(Path(name)) else 0)
