"""Plants one bug at a time in the source, and shows that the simulation finds it. Each is taken out again."""

import subprocess
import sys
from collections import Counter

from lab import BUILD, ROOT

# What is wrong, where, the sound text, and what takes its place.
BUGS = [
    (
        "The master takes back the trials of an agent that is only silent",
        "gui/master/custody.cpp",
        "if (isGivenUp || before.granted == 0 || held.empty()) {",
        "if (true) {",
    ),
    (
        "An agent alone deletes the checkpoint from which a trial would resume",
        "agentd/away/lone_search_records.cpp",
        "(mayResume && &checkpoint == &one.checkpoints.back())",
        "(mayResume && false)",
    ),
    (
        "An agent alone overlooks the slots that are taken",
        "agentd/away/deputy.cpp",
        "report}, seats());",
        "report}, {});",
    ),
]


def simulate():
    subprocess.run(["cmake", "--build", BUILD, "--target", "simulate"], check=True, stdout=subprocess.DEVNULL)
    output = subprocess.run([BUILD / "tests/simulate", "--labs", "400"], capture_output=True, text=True).stdout
    return Counter(line.split(":")[0] for line in output.splitlines() if "To replay it" in line)


missed = 0
for what, path, sound, broken in BUGS:
    source = (ROOT / path).read_text()
    assert source.count(sound) == 1, f"{path} has changed"
    try:
        (ROOT / path).write_text(source.replace(sound, broken))
        findings = simulate()
    finally:
        (ROOT / path).write_text(source)
    print(f"{what}: {findings.total()} of 400 labs fail. {dict(findings)}", flush=True)
    missed += not findings
sys.exit(1 if missed or simulate() else 0)
