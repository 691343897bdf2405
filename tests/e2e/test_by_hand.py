"""A trial sees what its script would see if it were run by hand."""

import json
import os
import subprocess

import pytest
from servers import write_program

from lab import MOVABLE, SPACE


def git(folder, *words):
    subprocess.run(["git", "-C", folder, *words], check=True, capture_output=True)


def test_a_local_trial_has_the_variables_and_python_of_its_submitter_across_a_restart_and_nothing_else_has(lab):
    lab.env["ONLY_AT_FIRST"] = "stale"
    lab.serve()
    lab.write('mark("saw", [os.environ.get(name) for name in ("FOLD", "ONLY_AT_FIRST", "VIA")])' + MOVABLE)
    write_program(lab.folder / "venv/python3", f'#!/bin/sh\nVIA=venv PATH={lab.env["PATH"]} exec python3 "$@"\n')
    usual = {name: value for name, value in lab.env.items() if name != "ONLY_AT_FIRST"}
    lab.env = {**usual, "FOLD": "fold-of-the-submitter", "PATH": f"{lab.folder / 'venv'}:{usual['PATH']}"}
    lab.create()
    lab.env = usual
    lab.marks("steps")
    lab.cli("shutdown")
    lab.open_gate("finish")
    lab.cli("experiment", "wait", 1)
    assert lab.marks("saw") == ["['fold-of-the-submitter', None, 'venv']"] * 2

    lab.cli("workspace", "backup", "backup")
    lab.cli("experiment", "export", 1, "export")
    files = [lab.folder / "backup", lab.folder / "export", *lab.workspace.glob("thresher.db*")]
    assert not [file for file in files if b"fold-of-the-submitter" in file.read_bytes()]
    [kept] = lab.workspace.glob("agent/environments/*")
    assert kept.stat().st_mode & 0o777 == 0o600
    lab.cli("experiment", "delete", 1, "--now")
    assert not kept.exists()


def test_a_server_gets_no_variable_and_no_neighbour_but_a_link_beside_the_project(lab, servers):
    servers.add("gpu-a")
    (lab.folder / "private").mkdir()
    (data := servers.home("gpu-a") / "set").mkdir()
    (data / "rows").write_text("far")
    lab.write('mark("saw", [open("../data/rows").read(), os.path.exists("../private"), "FOLD" in os.environ])')
    lab.env["FOLD"] = "1"
    lab.json("run", lab.config, "--set", f"links={{../data: {data}}}")
    assert lab.marks("saw") == ["['far', False, False]"]


def test_what_lies_around_the_project_is_there_on_this_machine(lab):
    (lab.folder / "data").mkdir()
    (lab.folder / "data/rows").write_text("near")
    script = """
        mark("saw", (pathlib.Path(__file__).resolve().parent.parent / "data/rows").read_text())
        open("../data/written", "w").write("through")
    """
    lab.write(script)
    lab.run()
    assert (lab.marks("saw"), (lab.folder / "data/written").read_text(), lab.outputs()) == (["near"], "through", {})


def test_files_that_git_tracks_are_sent_unless_detignore_says_no(lab):
    lab.write('mark("saw", json.dumps(sorted(str(file) for file in pathlib.Path("src").rglob("*.py"))))')
    for name in ("data/load.py", "data/secret.py", "inner/data/deep.py"):
        (lab.code / "src" / name).parent.mkdir(parents=True, exist_ok=True)
        (lab.code / "src" / name).touch()
    (lab.code / ".gitignore").write_text("data/\n")
    (lab.code / ".detignore").write_text("secret.py\n")
    for repository, tracked in [(lab.code, "src/data"), (lab.code / "src/inner", ".")]:
        git(repository, "init")
        git(repository, "add", "--force", tracked)
    (lab.code / "src/data/untracked.py").touch()
    lab.run()
    assert json.loads(lab.marks("saw")[0]) == ["src/data/load.py", "src/inner/data/deep.py"]


def test_linked_source_is_frozen_and_linked_data_and_results_are_not(lab):
    for name in ("lib/m.py", "lib/data/rows", "results/train.py", "sets/rows", "ignored/rows"):
        (lab.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (lab.folder / name).write_text("V = 1")
    for name in ("lib", "results", "sets", "ignored"):
        (lab.code / name).symlink_to(f"../{name}")
    (lab.folder / "lib/up").symlink_to("..")
    (lab.code / ".gitignore").write_text("ignored\n")
    script = """
        from lib.m import V
        mark("saw", [V, *(open(f"{name}/rows").read() for name in ("lib/data", "sets", "ignored"))]); gate("go")
        open(f"results/{info.trial.trial_id}", "w")
    """
    lab.write(script, {"name": "random", "max_trials": 2}, hyperparameters=SPACE)
    lab.create("--cpu-slots", 1)
    lab.marks("saw")
    for name in ("lib/m.py", "lib/data/rows", "sets/rows", "ignored/rows"):
        (lab.folder / name).write_text("V = 2")
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    assert lab.marks("saw")[1] == "[1, 'V = 2', 'V = 2', 'V = 2']"
    assert sorted(os.listdir(lab.folder / "results")) == ["1", "2", "train.py"]


@pytest.mark.parametrize(
    ("name", "line", "is_frozen"),
    [
        ("data", "from torch.utils import data", False),
        ("datasets", "from datasets import load_dataset", False),
        ("wandb", "import wandb", False),
        ("data", "from data import (\n    prepare,\n)", True),
        ("data", "import data.prepare as prepare", True),
    ],
)
def test_a_link_is_frozen_for_an_import_only_if_it_has_that_module(lab, name, line, is_frozen):
    (lab.folder / "store").mkdir()
    for file in ("prepare.py", "a.bin", "b.bin"):
        (lab.folder / "store" / file).touch()
    lab.write(f'open("{name}/cache", "w")')
    (lab.code / name).symlink_to("../store")
    (lab.code / "other.py").write_text(line)
    lab.run()
    assert ((lab.folder / "store/cache").exists(), list(lab.outputs())) == (
        not is_frozen,
        [f"{name}/cache"] * is_frozen,
    )


@pytest.mark.parametrize(
    ("entrypoint", "state"),
    [
        ("python3 train.py {{seed}} | tee log", "failed"),
        ("python3 train.py | tee log", "failed"),
        (["sh", "-c", "python3 train.py | tee log"], "failed"),
        ("yes | head -1 && seq 1000000 | head -1", "completed"),
        ("yes | true && echo", "completed"),
        ("bash -c 'python3 train.py | tee log'", "failed"),
        ("sh -ec 'python3 train.py {{seed}} | tee log'", "failed"),
        ("sh -c 'exit 0' | bash -c 'cat | cat'", "completed"),
        ("seq 1000000 | head -1 && python3 train.py", "failed"),
        ("seq 1000000 | head -1 && python3 train.py | tee log", "failed"),
        ("python3 train.py | tee log && seq 1000000 | head -1", "failed"),
        ("seq 1000000 | head -1 && bash -c 'python3 train.py | tee log'", "failed"),
        ("bash -c 'seq 1000000 | head -1 && echo'", "completed"),
        ("seq 1000000 | head -1; false; [ $? = 1 ]", "completed"),
    ],
)
def test_a_crash_before_a_pipe_fails_the_trial(lab, entrypoint, state):
    lab.write('raise RuntimeError("broken")', entrypoint=entrypoint)
    assert lab.run(status=None)["state"] == state
