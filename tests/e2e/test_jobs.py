"""One command as a job, and one experiment after another."""

import json
import textwrap

import pytest
from servers import Gpus

from lab import SIGNALLING, wait_until

TRAINS = """
    import argparse, pathlib, sys
    parser = argparse.ArgumentParser()
    parser.add_argument("--lr", type=float)
    parser.add_argument("--note")
    options = parser.parse_args()
    for epoch in (1, 2, 3):
        print(f"epoch {epoch} loss {options.lr * (4 - epoch)}")
    pathlib.Path("note.txt").write_text(options.note or "")
"""
# Its best checkpoint is neither its first nor one of its last two.
SAVES = """
    import thresher
    with thresher.core.init() as core:
        for step, loss in enumerate([3, 1, 2, 4, 5, 6], 1):
            core.train.report_validation_metrics(step, {"loss": loss})
            with core.checkpoint.store_path({"steps_completed": step}) as (folder, _):
                (folder / "step").write_text(str(step))
            if step == 5:
                mark("saved"); gate("go")
    Path("results").mkdir(); Path("results/table.txt").write_text("rows")
    raise SystemExit((SIGNALS / "fail").exists())
"""
TAKES = """
    import sys
    step, table = Path(sys.argv[1], "step"), Path(sys.argv[2], "results/table.txt")
    mark("took", step.read_text() + " " + table.read_text())
    step.write_text("spoilt"); table.write_text("spoilt")
"""
INHERITS = ["python3", "takes.py", "{{after.checkpoint}}", "{{after.outputs}}"]


@pytest.fixture
def project(lab):
    """The commands of these tests are given in the project's folder."""
    for name, script in {"train.py": TRAINS, "saves.py": SAVES, "takes.py": TAKES}.items():
        (lab.code / name).write_text(SIGNALLING + "from pathlib import Path\n" + textwrap.dedent(script))
    lab.prefix = [*lab.prefix, "env", "-C", lab.code]
    return lab


def job(lab, options, command, status=0):
    return json.loads(lab.cli("run", "--json", *options, "--", *command, status=status).stdout)


def test_a_job_shows_its_log_and_keeps_its_metrics_options_and_outputs(project):
    note = "[a,b] $HOME; `id` 'x' --json"
    shown = project.cli("run", "--", "python3", "train.py", "--lr", "0.5", "--note", note).stdout
    assert "epoch 3 loss 0.5" in shown
    assert "thresher trial outputs 1" in shown
    experiment = project.json("experiment", "show", 1)
    assert (experiment["name"], experiment["state"], experiment["warnings"]) == ("train.py", "completed", [])
    assert (experiment["best_trial"], experiment["reason"]) == (None, None)
    assert project.curve(1) == [(1, 1.5), (2, 1), (3, 0.5)]
    trial = project.json("trial", "show", 1)
    assert (trial["steps"], trial["counts"], trial["options"]) == (3, "epoch", {"lr": 0.5, "note": note})
    assert project.outputs() == {"note.txt": note}


def test_a_job_that_fails_is_not_run_again_and_says_why(project):
    failed = job(project, [], ["python3", "-c", "import no_such_module"], status=1)
    assert failed["state"] == "failed"
    assert "No module named 'no_such_module'" in failed["reason"]
    assert "environment.requirements" in failed["reason"]
    assert len(project.json("trial", "show", 1)["runs"]) == 1


def test_a_job_takes_slots_variables_and_shell_text(project):
    Gpus(project, 3)
    job(project, ["--slots", 2, "--name", "two"], ["WORD=a b", "sh", "-c", 'echo "$WORD $CUDA_VISIBLE_DEVICES" > got'])
    assert project.outputs(1) == {"got": "a b 0,1\n"}
    assert job(project, [], ["echo one > got && echo two >> got"])["name"] == "echo"
    assert project.outputs(2) == {"got": "one\ntwo\n"}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--"], "There is no command"),
        ([], "Give either a config"),
        (["a.yaml", "--", "true"], "Give either a config"),
        (["--", "python3", "trian.py"], "train.py"),
        (["--after", 7, "--", "true"], "7"),
        (["--", "cat", "{{after.outputs}}"], "--after"),
        (["--slots", 4000, "--", "true"], "4000"),
        (["train.py"], "thresher run -- python3 train.py"),
        (["python3", "train.py", "--lr", 1], "after two hyphens"),
        (["--after", 1, "--", "cat", "{{after.output}}"], "after.outputs"),
    ],
)
def test_a_job_that_cannot_run_is_refused(project, words, complaint):
    assert complaint in project.cli("run", *words, status=2).stderr
    assert project.json("experiment", "list") == []


def test_a_job_takes_the_best_checkpoint_and_the_outputs_of_another_to_its_own_server(project, servers):
    servers.add("gpu-a", label="first")
    servers.add("gpu-b", label="second")
    job(project, ["-d", "--metric", "loss", "--set", "resources.agent_label=first"], ["python3", "saves.py"])
    after = ["--after", 1, "--set", "resources.agent_label=second"]
    job(project, ["-d", *after], INHERITS)
    project.marks("saved")
    project.wait_for_reason("waits for experiment 1", trial=2)
    project.open_gate("go")
    project.json("experiment", "wait", 2)
    # The first has spoilt only its own copies.
    job(project, after, INHERITS)
    assert project.marks("took") == ["2 rows", "2 rows"]
    assert project.hosts_of(2) == ["gpu-b"]
    assert project.outputs(2) == {}


@pytest.mark.parametrize("fails", [False, True])
def test_without_a_master_jobs_follow_one_that_completes_and_not_one_that_fails(project, servers, fails):
    master = project.serve()
    servers.add("gpu-a", "gpu-b")
    job(project, ["-d", "--metric", "loss"], ["python3", "saves.py"])
    job(project, ["-d", "--after", 1], INHERITS)
    job(project, ["-d", "--after", 2], ['echo third >> "$SIGNALS/third"'])
    project.marks("saved")
    [host] = project.hosts_of(1)
    state = servers.state(host)
    wait_until(lambda: len(project.json("checkpoint", "list", 1)) == 5)
    wait_until(lambda: project.json("experiment", "show", 3)["goes_on_alone_on"] == [host])
    # The plan is on the server's disk once the command of the last job is.
    wait_until(lambda: b"third" in (state / "plan").read_bytes())
    master.kill()
    master.wait()
    if fails:
        project.open_gate("fail")
    project.open_gate("go")
    if fails:
        wait_until(lambda: not list(state.glob("runs/*/work")))
    else:
        assert project.marks("third") == ["third"]

    ends = [project.json("experiment", "wait", id, status=int(fails)) for id in (1, 2, 3)]
    if fails:
        assert [end["state"] for end in ends] == ["failed", "canceled", "canceled"]
        assert "Experiment 1, which comes before it, has not completed" in ends[1]["reason"]
        assert [project.json("trial", "show", id)["runs"] for id in (2, 3)] == [[], []]
    else:
        assert [end["offline_runs"] for end in ends] == [0, 1, 1]
        assert (project.marks("took"), project.marks("third")) == (["2 rows"], ["third"])


def test_a_job_takes_the_winner_of_a_search_and_one_without_files_says_so(project):
    script = """
        x = info.trial.hparams["x"]
        core.train.report_validation_metrics(1, {"loss": abs(x - 2)})
        save(core, x)
        from pathlib import Path
        Path("results").mkdir(); Path("results/table.txt").write_text(f"of {x}")
    """
    project.write(script, {"name": "grid"}, hyperparameters={"x": {"type": "categorical", "vals": [1, 2, 3]}})
    project.create("--paused")
    taker = job(project, ["-d", "--after", 1], INHERITS)["id"]
    project.cli("experiment", "resume", 1)
    project.json("experiment", "wait", taker)
    assert project.marks("took") == ["2 of 2"]
    assert "has left no checkpoint" in job(project, ["--after", taker], INHERITS, status=1)["reason"]


def test_nothing_follows_a_job_that_was_stopped_and_waiting_spends_no_budget(project):
    job(project, ["-d"], ["python3", "saves.py"])
    job(project, ["-d", "--after", 1, "--set", "searcher.budget_hours=1e-6"], ["true"])
    job(project, ["-d", "--after", 2], ["true"])
    project.marks("saved")
    assert project.json("experiment", "show", 2)["state"] == "active"
    project.cli("trial", "stop", 1)
    project.open_gate("go")
    assert "its state is stopped" in project.json("experiment", "wait", 2, status=1)["reason"]
    assert project.json("experiment", "wait", 3, status=1)["state"] == "canceled"


def test_a_failed_chain_is_repaired_and_links_among_outputs_are_followed(project):
    (project.code / "first.sh").write_text('until [ -e "$SIGNALS/go" ]; do sleep 0.01; done; exit 3')
    job(project, ["-d"], ["sh", "first.sh"])
    job(project, ["-d", "--after", 1], ["cp", "{{after.outputs}}/saves/last", "got"])
    project.open_gate("go")
    project.json("experiment", "wait", 2, status=1)
    assert "--retry-failed" in project.cli("experiment", "continue", 1, status=2).stderr
    (project.code / "first.sh").write_text("mkdir saves; echo weights > saves/e3; ln -s e3 saves/last")
    project.cli("experiment", "continue", 1, "--retry-failed", "--new-code")
    project.cli("experiment", "continue", 2)
    project.json("experiment", "wait", 2)
    assert project.outputs(2) == {"got": "weights\n"}


def test_an_imported_job_comes_after_no_experiment_of_its_new_workspace(project):
    job(project, [], ["touch", "made"])
    job(project, ["--after", 1], ["ls", "{{after.outputs}}/made"])
    project.cli("experiment", "export", 2, project.folder / "parcel")
    imported = project.json("experiment", "import", project.folder / "parcel")["id"]
    assert project.json("experiment", "config", imported)["after"] is None


def test_a_checkpoint_without_a_score_is_not_passed_off_as_the_best(project):
    script = 'echo epoch 1 val_loss 0.1; echo epoch 2 val_loss 0.7; echo last > "$0/model"'
    job(project, ["--metric", "val_loss"], ["sh", "-c", script, "{{output_dir}}"])
    [warning] = job(project, ["--after", 1], ["cat", "{{after.checkpoint}}/model"])["warnings"]
    assert "has no score" in warning


def test_logged_metrics_are_no_cause_for_a_warning_and_secrets_stay_out_of_texts(project):
    project.env["HF_TOKEN"] = "hf_0123456789abcdef"
    script = """
        import os, wandb
        wandb.init()
        wandb.log({"val_acc": 0.5, "rows": wandb.Table(["token"], [[os.environ["HF_TOKEN"]]])})
        wandb.log({"val_acc": 0.7})
        mark("logged"); gate("go")
        wandb.log({"val_loss": 0.2})
    """
    (project.code / "logs.py").write_text(SIGNALLING + textwrap.dedent(script))
    job(project, ["-d", "--metric", "val_loss"], ["python3", "logs.py"])
    project.marks("logged")
    wait_until(lambda: len(project.curve(1, "validation", "val_acc")) == 2)
    assert project.json("experiment", "show", 1)["warnings"] == []
    project.open_gate("go")
    assert project.json("experiment", "wait", 1)["best_metric"] == 0.2
    assert [(trial["steps"], trial["counts"]) for trial in project.trials()] == [(2, "step")]
    [table] = project.json("trial", "media", 1, "-o", project.folder / "media")
    assert json.loads((project.folder / "media" / table["path"]).read_text())["rows"] == [["SECRET_REMOVED"]]
    assert project.json("trial", "media", 1, "--delete")["deleted"] == 1
    assert project.json("trial", "media", 1) == []


def test_media_stay_on_their_server_until_they_are_looked_at(project, servers):
    servers.add("gpu-a")
    job(project, [], ["python3", "-c", "import thresher; thresher.core.init().train.report_text(1, 'a', 'far' * 9)"])
    assert [file.read_text() for file in servers.state("gpu-a").glob("checkpoints/*/0.txt")] == ["far" * 9]
    project.json("trial", "media", 1, "-o", project.folder / "media")
    assert (project.folder / "media/a/1.txt").read_text() == "far" * 9
    state = servers.state("gpu-a")
    project.cli("experiment", "delete", 1, "--now")
    wait_until(lambda: not list(state.glob("checkpoints/*/0.txt")))
