"""Writes the fuzzers' first inputs, from the project's own configs and saved messages: seed.py FOLDER"""

import json
import struct
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAVED = ROOT / "tests/formats"
UUID = "2256b87d-c448-49a7-a885-ec9c52e4613b"
REQUESTS = [
    {"type": "hello", "ring": True, "versions": {"python": "3"}},
    {"type": "question", "kind": "objective", "choices": [{"name": "a (b)", "lines": ["a: 1"], "values": [1, "NaN"]}]},
    {"type": "options", "options": {"net": {"depth": 2}}},
    {"type": "axes", "axes": {"loss": "epoch"}},
    {"type": "objective", "name": "loss (epoch)", "has_rivals": True},
    {"type": "wrong_argument", "kind": "differs", "name": "x", "drawn": "1", "parsed": "2", "hint": ""},
    {"type": "steer", "directive": {"target": 4, "judged": 1, "stop": "pause", "patienceSeconds": 5}},
    {"type": "metrics", "group": "validation", "step": 1, "metrics": {"loss": 0.5, "deep": {"er": "NaN"}}},
    {"type": "complete_operation", "length": 4, "value": 0.5},
    {"type": "commit_checkpoint", "uuid": UUID, "metadata": {"steps_completed": 1}},
    {"type": "metadata", "metadata": {"a": [1]}},
    {"type": "alert", "text": "odd"},
    {"type": "delete_checkpoint", "uuid": UUID},
    {"type": "log", "text": "50%|##\r\x1b[A\x1b[2Kdone"},
    *({"type": name, "uuid": UUID} for name in ("abandon_checkpoint", "locate_checkpoint", "begin_checkpoint")),
    *({"type": name} for name in ("should_preempt", "acknowledge", "invalid_hp", "best_validation", "next_operation")),
]
GRID = b"""entrypoint: [a, b]
base: &base {type: log, base: 10, minval: -3, maxval: 0, count: 3}
hyperparameters: {x: {<<: *base}, y: {z: {type: categorical, vals: [1, {a: b}]}}}
searcher: {name: grid, metric: m, max_length: {epochs: 3}}
"""


RETIRED = [
    b"entrypoint: a:B\nbatches_per_step: 4\nmin_validation_period: 2\ndescription: d\nsearcher: {metric: m, %s}\n"
    % keys
    for keys in (
        b"name: adaptive, mode: standard, divisor: 4, max_rungs: 3, target_trial_steps: 16, step_budget: 160",
        b"name: adaptive_simple, bracket_rungs: [2, 3], max_steps: 16, max_trials: 9",
        b"name: sync_halving, num_rungs: 3, max_length: {batches: 80}, budget: {batches: 500}",
        b"name: pbt, population_size: 4, steps_per_round: 2",
    )
]
PLAIN = b"""entrypoint: run {{x}} {{ output_dir }}
args_style: yaml
metrics: {source: csv, path: a, pattern: [b]}
checkpoint_pattern: c
resume_args: --resume {{checkpoint}}
mpi: {ranks_per_host: 2}
hyperparameters: {x: 1}
searcher: {name: adaptive_asha, metric: m, max_trials: 4, max_length: 4}
"""


def payloads(journal):
    rest = journal.partition(b"\n")[2]
    while rest:
        end = 8 + struct.unpack_from("<I", rest)[0]
        yield rest[8:end]
        rest = rest[end:]


def framed(pattern):
    files = [file.read_bytes() for file in SAVED.glob(pattern)]
    return files + [payload for contents in files for payload in payloads(contents)]


def main():
    lines = [json.dumps(request).encode() + b"\n" for request in REQUESTS]
    ring = b'\x00["training", ["loss"]]\n\x01' + struct.pack("<qqd", 1, 2, 0.5) + b"\n"
    seeds = {
        "config": [GRID, PLAIN, *RETIRED, *(file.read_bytes() for file in ROOT.glob("resources/**/*.yaml"))],
        "journal": framed("**/journal"),
        "wire": framed("*.frames") + framed("**/plan"),
        "worker": [*lines, b"".join(lines), ring],
    }
    for parser, inputs in seeds.items():
        folder = Path(sys.argv[1]) / parser
        folder.mkdir(parents=True, exist_ok=True)
        for number, contents in enumerate(inputs):
            (folder / f"seed-{number}").write_bytes(contents)


main()
