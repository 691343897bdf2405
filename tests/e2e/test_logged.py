"""Scripts that log through wandb or mlflow, where neither is installed."""

import json

import pytest
from logging_scripts import (
    GRID,
    STEP_RULES,
    STEP_RULES_POINTS,
    SWEPT,
    TWO,
    assert_only_writing_is_refused,
    assert_swept,
    points,
    write_sweep,
)

from lab import wait_until

NO_OBJECTIVE = {"metric": ""}


def test_steps_are_those_of_wandb(lab):
    lab.write_plain(STEP_RULES, NO_OBJECTIVE)
    experiment = lab.run()
    assert points(lab) == STEP_RULES_POINTS
    assert "step 2 after 6" in json.dumps(experiment["warnings"])
    assert lab.json("trial", "show", 1)["options"] == {"depth": 3, "optimizer.name": "adam"}


def test_a_sweep_trains_with_the_values_of_the_table(lab):
    write_sweep(lab, SWEPT)
    assert_swept(lab, lab.run())


@pytest.mark.parametrize(
    ("macro", "words"),
    [
        ("args", ["--flag=True", "--net={'width': 6}", "--off=False", "--x=a b"]),
        ("args_no_boolean_flags", ["--flag", "--net={'width': 6}", "--x=a b"]),
        ("args_no_equals", ["--flag", "True", "--net", "{'width': 6}", "--off", "False", "--x", "a b"]),
        ("args_override_hydra", ["++flag=True", "++net={'width': 6}", "++off=False", "++x=a b"]),
        ("args_json", ['{"flag": true, "net": {"width": 6}, "off": false, "x": "a b"}']),
    ],
)
def test_macros_are_spelt_as_by_wandb(lab, macro, words):
    parameters = {"flag": {"value": True}, "net": {"parameters": {"width": {"value": 6}}}}
    parameters |= {"off": {"value": False}, "x": {"value": "a b"}}
    script = 'import wandb; mark("words", json.dumps(sys.argv[1:])); wandb.init().log({"val_loss": 1})'
    write_sweep(lab, script, parameters=parameters, command=["python3", "${program}", f"${{{macro}}}"])
    lab.run()
    assert json.loads(lab.marks("words")[0]) == words


def test_a_config_that_is_only_written_is_no_way_in(lab):
    assert_only_writing_is_refused(lab)


@pytest.mark.parametrize("use", ["vars(args).update(dict(wandb.config))", "print(keep(**wandb.config))"])
def test_a_printed_config_may_also_be_merged_over_a_parsers_defaults(lab, use):
    script = f"""
        import argparse, wandb
        parser = argparse.ArgumentParser()
        parser.add_argument("--lr", type=float, default=9)
        args = parser.parse_args()
        keep = vars(args).update
        wandb.init(config=args)
        print(dict(wandb.config))
        {use}
        wandb.log({{"val_loss": args.lr}})
    """
    lab.write_plain(script, GRID, hyperparameters=TWO)
    assert lab.run()["best_metric"] == 0.25


def test_an_agent_calls_its_function_once_and_a_value_may_be_conditional(lab):
    script = """
        import wandb
        def train():
            wandb.init()
            settings = wandb.config
            mark("calls", settings.lr)
            wandb.summary["val_loss"] = 9
            wandb.summary["val_loss"] = settings.momentum if settings.lr > 1 else settings.lr
        wandb.agent(wandb.sweep({"method": "random"}), train, count=5)
    """
    space = {**TWO, "momentum": {"type": "categorical", "vals": [3, 4]}}
    lab.write_plain(script, GRID, hyperparameters=space)
    assert lab.run()["best_metric"] == 0.25
    assert sorted(lab.marks("calls")) == ["0.25", "0.25", "0.5", "0.5"]


def test_printed_numbers_stay_out_of_logged_curves(lab):
    script = """
        import wandb
        wandb.init()
        for epoch in range(3):
            print(f"epoch {epoch} loss {epoch}.11 val_loss {epoch}.22 val_acc {epoch}.33", flush=True)
            wandb.log({"loss": epoch + 0.125, "val_loss": epoch + 0.25}, step=10 * epoch)
    """
    lab.write_plain(script, {"metric": "val_loss"})
    assert lab.run()["best_metric"] == 0.25
    assert points(lab) == {
        ("training", "loss"): [(0, 0.125), (10, 1.125), (20, 2.125)],
        ("validation", "val_loss"): [(0, 0.25), (10, 1.25), (20, 2.25)],
        ("output", "val_acc"): [(0, 0.33), (1, 1.33), (2, 2.33)],
    }
    # An objective that is only printed, and one that is logged in another spelling.
    for number, (metric, best) in enumerate([("val_acc", 2.33), ("Val/Loss", 0.25)], 2):
        assert lab.run("--set", f"searcher.metric={metric}")["best_metric"] == best
        assert points(lab, number)["training", "loss"] == [(0, 0.125), (10, 1.125), (20, 2.125)]


def test_hyperband_counts_values_and_ends_nothing_for_its_length(lab):
    script = """
        import wandb
        assert 1 <= wandb.init().config.lr <= 2
        # Each trial is worse than all before it.
        worth = 1 - len(os.listdir(SIGNALS)) / 8
        mark(wandb.run.id)
        for epoch in range(1, 12):
            wandb.log({"acc": worth - abs(epoch - 2) / 16}, step=100 * epoch)
            if worth < 1 and epoch == 3:
                gate("never")
    """
    write_sweep(
        lab,
        script,
        method="random",
        run_cap=3,
        metric={"name": "acc.max", "goal": "maximize"},
        parameters={"lr": {"min": 1.0, "max": 2.0}},
        early_terminate={"type": "hyperband", "max_iter": 9, "s": 2, "eta": 3},
    )
    assert lab.run(slots=1)["best_metric"] == 1
    assert [trial["state"] for trial in lab.trials()] == ["completed", "stopped", "stopped"]
    curves = points(lab)
    assert curves["validation", "acc.max"] == [(100, 15 / 16), *((100 * n, 1) for n in range(2, 12))]
    assert len(curves["training", "acc"]) == 11


def test_asha_pauses_and_promotes_by_logged_epochs(lab):
    script = """
        import wandb
        wandb.init().define_metric("*", step_metric="epoch")
        trial, done = int(sys.argv[1]), int(pathlib.Path(sys.argv[2]).read_text()) if sys.argv[2:] else 0
        for epoch in range(done, 4):
            wandb.log({"epoch": epoch, "loss": 1})
            time.sleep(0.2)  # Training. Saves are matched with results by their times.
            wandb.log({"val_loss": trial / 2**epoch})
            pathlib.Path("last.pt").write_text(str(epoch + 1))
            mark("epochs", f"{trial}:{epoch}")
            if epoch == 1:
                gate("never")
    """
    searcher = {"name": "async_halving", "metric": "val_loss", "max_length": {"epochs": 4}, "num_rungs": 2}
    searcher |= {"divisor": 2, "max_trials": 2}
    config = {"checkpoint_pattern": "last.pt", "resume_args": "{{checkpoint}}"}
    lab.write_plain(script, searcher, entrypoint="python3 train.py {{trial_id}}", **config)
    assert lab.run(slots=1)["best_metric"] == 1 / 8
    assert lab.marks("epochs") == ["1:0", "1:1", "2:0", "2:1", "1:2", "1:3"]
    assert lab.curve(1, "validation", "val_loss") == [(epoch, 1 / 2**epoch) for epoch in range(4)]


def test_a_job_without_an_objective_is_paused_at_its_next_save(lab):
    script = """
        import wandb
        wandb.init()
        for step in range(2 if sys.argv[1:] else 0, 4):
            wandb.log({"loss": step})
            if step == 1:
                gate("save")
                pathlib.Path("last.pt").write_text("weights")
                gate("never")
            time.sleep(0.05)  # Training. The reader is told of rows at intervals.
    """
    lab.write_plain(script, NO_OBJECTIVE, checkpoint_pattern="last.pt", resume_args="{{checkpoint}}")
    lab.serve("--cpu-slots", 1)
    lab.create()
    wait_until(lambda: lab.trials() and len(lab.curve(1)) == 2)
    lab.cli("experiment", "pause", 1)
    lab.open_gate("save")
    wait_until(lambda: lab.json("checkpoint", "list", 1))
    lab.wait_for_trial("paused")
    lab.cli("experiment", "resume", 1)
    lab.wait_for_trial("completed")
    assert lab.curve(1) == [(step, step) for step in range(4)]


def test_a_resumed_trial_goes_on_with_its_rows(lab):
    script = """
        import wandb
        wandb.init()
        done = int(pathlib.Path(sys.argv[1]).read_text()) if sys.argv[1:] else 0
        for epoch in range(done, 4):
            wandb.log({"loss": epoch})
            wandb.log({"val_loss": 10 - epoch})
            pathlib.Path("last.pt").write_text(str(epoch + 1))
            if epoch == 1:
                gate("stored")
                os._exit(3)
    """
    config = {"checkpoint_pattern": "last.pt", "resume_args": "{{checkpoint}}", "max_restarts": 1}
    lab.write_plain(script, {"metric": "val_loss"}, **config)
    lab.serve("--cpu-slots", 1)
    lab.create()
    wait_until(lambda: lab.trials() and lab.json("checkpoint", "list", 1))
    lab.open_gate("stored")
    lab.wait_for_trial("completed")
    assert points(lab) == {
        ("training", "loss"): [(0, 0), (2, 1), (4, 2), (6, 3)],
        ("validation", "val_loss"): [(1, 10), (3, 9), (5, 8), (7, 7)],
    }


def test_ranks_forks_further_runs_and_both_trackers(lab):
    script = """
        import subprocess, wandb, mlflow
        if os.environ.get("RANK"):
            wandb.init().log({"loss": -1})
            sys.exit()
        subprocess.run([sys.executable, __file__], env={**os.environ, "RANK": "1"}, check=True)
        with wandb.init() as run:
            run.log({"loss": 0})
            if not os.fork():
                run.log({"forked": 1})
                os._exit(0)
            os.wait()
            run.log({"loss": 2})
        wandb.init().log({"loss": 3})
        with mlflow.start_run():
            mlflow.log_params({"depth": 3})
            mlflow.log_metrics({"loss": 4, "val_f1": 0.5}, step=7)
            for value in (1, 2):
                mlflow.log_metric("stepless", value)
    """
    lab.write_plain(script, {"metric": "val_f1"})
    assert lab.run()["best_metric"] == 0.5
    assert points(lab) == {
        ("training", "loss"): [(0, 0), (2, 2)],
        ("training", "forked"): [(1, 1)],
        ("training", "loss (run 2)"): [(0, 3)],
        ("training", "stepless"): [(0, 1), (1, 2)],
        ("validation", "val_f1"): [(7, 0.5)],
    }
    assert lab.json("trial", "show", 1)["options"] == {"depth": "3"}


def test_media_files_and_unknown_names(lab):
    script = """
        import importlib.metadata, mlflow, wandb
        from wandb.integration.sb3 import WandbCallback
        assert importlib.metadata.version("wandb") == wandb.__version__
        # As Python 3.8 asks for any package's version.
        sought = importlib.metadata.DistributionFinder.Context(name="absent")
        assert not any(next(one(sought), None) for one in importlib.metadata.Distribution._discover_resolvers())
        run = wandb.init()
        wandb.watch(WandbCallback(verbose=2))
        table = wandb.Table(columns=["a", "b"], data=[[1, wandb.Image([[0, 255]])]])
        wandb.log({"pictures": [wandb.Image([[0, 9]], caption=text) for text in "xy"], "table": table}, step=4)
        wandb.log({"h": wandb.Histogram([1, 2]), "broken": wandb.Image("missing.png"), "loss": 1}, step=5)
        for phase in ("warm", "warm", "cool"):
            wandb.log({"phase": phase})
        wandb.log({"chart": wandb.plot.confusion_matrix(y_true=[1])})
        (outside := SIGNALS / "notes.txt").write_text("first")
        wandb.save(str(outside), base_path=SIGNALS)
        mlflow.log_artifact(outside, "early")
        outside.write_text("last")
        (model := pathlib.Path("model.bin")).write_text("weights")
        artifact = wandb.Artifact("net", type="model")
        artifact.add_file(model)
        model.unlink()
        run.log_artifact(artifact)
        try:
            run.use_artifact("data:latest")
        except wandb.errors.CommError as error:
            mark("refused", error)
    """
    lab.write_plain(script)
    experiment = lab.run()
    media = [(one["name"], one["step"], one["kind"], one["caption"]) for one in lab.json("trial", "media", 1)]
    pictures = [("pictures", 4, "image", text) for text in "xy"]
    texts = [("phase", step, "text", "") for step in (5, 7)]
    assert sorted(media) == [("h", 5, "histogram", ""), *texts, *pictures, ("table", 4, "table", "")]
    assert experiment["best_metric"] == 1 and "missing.png" in json.dumps(experiment["warnings"])
    kept = {"logged-files/notes.txt": "last", "logged-artifacts/early/notes.txt": "first"}
    kept["logged-artifacts/net/model.bin"] = "weights"
    assert lab.outputs() == kept
    assert "needs the real wandb" in lab.marks("refused")[0]


def test_beside_the_core_api_logged_points_have_their_own_group(lab):
    lab.write('import wandb; wandb.init().log({"loss": 5}); core.train.report_validation_metrics(1, {"loss": 2})')
    assert lab.run()["best_metric"] == 2
    assert points(lab) == {("validation", "loss"): [(1, 2)], ("wandb", "loss"): [(0, 5)]}


def test_a_program_that_does_not_mention_wandb_finds_none(lab):
    (library := lab.folder / "site-packages").mkdir()
    (library / "looks.py").write_text('import importlib.util\nFOUND = importlib.util.find_spec("wandb") is not None')
    script = f'sys.path.append({str(library)!r}); import looks; print("loss:", int(looks.FOUND))'
    lab.write_plain(script, hyperparameters={"report_to": "none"})
    assert lab.run()["best_metric"] == 0
    assert lab.run("--set", "hyperparameters.report_to=wandb")["best_metric"] == 1


def test_a_job_without_an_objective_has_curves_and_checkpoints(lab):
    script = """
        for epoch in (1, 2):
            print(f"epoch {epoch} loss {3 - epoch}.5 val_loss {4 - epoch}.5", flush=True)
        pathlib.Path("last.pt").write_text("weights")
    """
    lab.write_plain(script, NO_OBJECTIVE, checkpoint_pattern="last.pt")
    experiment = lab.run()
    assert (experiment["state"], experiment["warnings"]) == ("completed", [])
    assert points(lab) == {("training", "loss"): [(1, 2.5), (2, 1.5)], ("validation", "val_loss"): [(1, 3.5), (2, 2.5)]}
    assert len(lab.json("checkpoint", "list", 1)) == 1
    assert "val_loss" in lab.cli("run", lab.config, "--test").stdout


def test_kept_copies_are_neither_in_the_scripts_way_nor_its_saves(lab):
    script = """
        import mlflow
        pathlib.Path("net.pt").write_text("weights")
        mlflow.log_artifact("net.pt")
        os.mkdir("artifacts")
        (own := pathlib.Path("artifacts/labels.txt")).write_text("mine")
        mlflow.log_text("logged", "labels.txt")
        assert own.read_text() == "mine"
        mlflow.log_metric("loss", 1)
    """
    lab.write_plain(script, checkpoint_pattern="**/*.pt")
    lab.run()
    (checkpoint,) = lab.json("checkpoint", "list", 1)
    assert [file["path"] for file in checkpoint["files"]] == ["metadata.json", "net.pt"]
    assert lab.outputs()["logged-artifacts/net.pt"] == "weights"


def test_a_value_that_cannot_be_stored_costs_no_other(lab):
    script = """
        import wandb
        class Lazy:
            def __float__(self):
                raise RuntimeError("not yet")
        wandb.init()
        for loss, odd in enumerate([{"lazy": Lazy()}, {"huge": 10**400}, {3: 4}, {}]):
            wandb.log({**odd, "loss": loss})
    """
    lab.write_plain(script)
    assert "lazy cannot be stored: not yet" in str(lab.run()["warnings"])
    assert points(lab)["validation", "loss"] == [(step, step) for step in range(4)]


def test_the_stand_in_for_stable_baselines_lets_training_go_on(lab):
    script = """
        from wandb.integration.sb3 import WandbCallback
        # It ends training on anything false, from a callback by itself or in a list.
        callback = WandbCallback(verbose=2)
        print("loss:", int(bool(callback({}, {}) and callback.on_step())))
    """
    lab.write_plain(script)
    assert lab.run()["best_metric"] == 1


def test_a_user_with_a_server_is_told_that_it_gets_nothing(lab):
    script = """
        import mlflow, wandb
        if sys.argv[1] == "2":
            os.environ["WANDB_API_KEY"] = "0" * 40
            mlflow.set_tracking_uri("http://127.0.0.1:9")
        wandb.init().log({"loss": 1})
        mlflow.log_param("depth", 3)
    """
    lab.env["HOME"] = str(lab.folder)
    lab.write_plain(script, {"name": "random", "max_trials": 2}, entrypoint="python3 train.py {{trial_id}}")
    lab.run()
    assert [lab.logs(trial).count("so its server gets nothing") for trial in (1, 2)] == [0, 2]
