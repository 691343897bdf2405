"""Saves a workspace of the present formats as a fixture: PYTHONPATH=tests python tests/formats/save.py

It has an ended search with outputs, a model, and a trial whose journal no master has read yet.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from lab import Lab, wait_until

SEARCH = """
step = restore(core)
for operation in core.searcher.operations():
    for step in range(step + 1, operation.length + 1):
        core.train.report_training_metrics(step, {"loss": hparams["x"] / step, "odd": math.nan})
    core.train.report_validation_metrics(step, {"loss": hparams["x"]})
    open("notes", "a").write(f"{step} ")
    save(core, step)
    operation.report_completed(hparams["x"])
"""
UNREAD = 'mark("up"); gate("go"); core.train.report_training_metrics(7, {"loss": 0.25}); save(core, 7); print("bye")'
QUESTIONS = [
    "experiment show 1",
    "trial list 1",
    "trial show 1",
    "checkpoint list 1",
    "model show net",
    "trial outputs 1",
]


def fill(lab):
    searcher = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": 4, "max_trials": 2}
    lab.write(SEARCH, searcher, hyperparameters={"x": {"type": "double", "minval": 0, "maxval": 1}})
    master = lab.serve()
    lab.run()
    lab.cli("model", "register", "net", lab.json("checkpoint", "list", 1)[-1]["uuid"])
    answers = {question: lab.json(*question.split()) for question in QUESTIONS}
    lab.write(UNREAD)
    lab.create()
    lab.marks("up")
    master.terminate()
    master.wait()
    lab.open_gate("go")
    wait_until(lambda: not list(lab.workspace.glob("agent/runs/*/work")))
    return answers


def save(lab, answers):
    with closing(sqlite3.connect(lab.workspace / "thresher.db")) as database:
        [version] = database.execute("PRAGMA user_version").fetchone()
        dump = [*database.iterdump(), f"PRAGMA user_version = {version};\n"]
    target = Path(__file__).parent / f"workspace_{version}"
    target.mkdir()
    (target / "thresher.sql").write_text("\n".join(dump))
    (target / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")
    for pattern in ("owner.json", "plan", "runs/*/journal", "checkpoints/*.json", "checkpoints/*-*/**/*"):
        for file in filter(Path.is_file, (lab.workspace / "agent").glob(pattern)):
            copy = target / file.relative_to(lab.workspace)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)


with tempfile.TemporaryDirectory() as folder:
    lab = Lab(Path(folder))
    try:
        save(lab, fill(lab))
    finally:
        lab.close()
