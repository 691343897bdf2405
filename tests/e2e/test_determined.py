"""Projects, configs and commands as they were written for Determined."""

import json
import os
import textwrap
from pathlib import Path

import pytest

from lab import LADDER, ROOT, SPACE, wait_until

CONFIGS = Path(os.environ.get("THRESHER_CONFIGS", ROOT.parent / "shared/data/determined-configs"))


def checked(lab, text, status=0):
    lab.config.write_text("entrypoint: model_def:Trial\n" + textwrap.dedent(text))
    return lab.json("config", "check", lab.config, status=status)


@pytest.mark.skipif(not CONFIGS.is_dir(), reason="THRESHER_CONFIGS names no folder of Determined's example configs")
def test_all_of_its_example_configs_load_but_the_custom_searcher(lab):
    reports = [
        json.loads(lab.cli("config", "check", file, "--json", status=None).stdout) for file in CONFIGS.rglob("*.y*ml")
    ]
    [refused] = [report for report in reports if not report["ok"]]
    assert "custom searcher is not supported. Use adaptive_asha" in refused["errors"][0]["message"]


@pytest.mark.parametrize(("mode", "trials"), [("aggressive", 64), ("standard", 43), ("conservative", 31)])
def test_steps_become_batches_and_a_budget_becomes_trials(lab, mode, trials):
    searcher = f"{{name: adaptive, metric: m, mode: {mode}, max_rungs: 3, target_trial_steps: 16, step_budget: 160}}"
    report = checked(lab, f"description: old\nbatches_per_step: 50\nmin_validation_period: 2\nsearcher: {searcher}")
    config = report["config"]
    assert (config["name"], config["scheduling_unit"], config["min_validation_period"]) == ("old", 50, {"batches": 100})
    assert (config["searcher"]["max_trials"], config["searcher"]["max_length"]) == (trials, {"batches": 800})
    assert ["is retired" in warning["message"] for warning in report["warnings"]] == [True]
    assert lab.json("config", "preview", lab.config)["budget"] == pytest.approx(8000, rel=0.15)


def test_the_other_retired_searchers(lab):
    halving = (
        "searcher: {name: sync_halving, metric: m, num_rungs: 4, max_length: {batches: 800}, budget: {batches: 5000}}"
    )
    searcher = checked(lab, halving)["config"]["searcher"]
    assert (searcher["name"], searcher["max_trials"]) == ("async_halving", 124)
    searcher = checked(lab, "searcher: {name: adaptive_simple, metric: m, max_steps: 4, max_trials: 9}")["config"][
        "searcher"
    ]
    assert (searcher["name"], searcher["max_trials"], searcher["max_length"]) == ("adaptive_asha", 9, {"batches": 400})
    assert (
        "searcher.budget"
        in checked(lab, "searcher: {name: adaptive, metric: m, max_length: 4}", 2)["errors"][0]["message"]
    )
    report = checked(lab, "searcher: {name: pbt, metric: m, population_size: 4, num_rounds: 2, steps_per_round: 1}")
    assert report["warnings"][0]["message"] in lab.cli("run", lab.config, status=2).stderr


def test_words_and_letter_case(lab):
    space = "hyperparameters: {a: {type: Categorical, vals: [no, off]}}\n"
    config = checked(lab, space + "searcher: {name: Grid, metric: m, smaller_is_better: No}")["config"]
    assert (config["searcher"]["name"], config["searcher"]["smaller_is_better"]) == ("grid", False)
    assert config["hyperparameters"]["a"] == {
        "type": "categorical",
        "vals": ["no", "off"],
        "when": None,
        "weights": None,
    }


def test_the_core_api_under_its_name_with_its_hook_and_variables(lab):
    script = """
        import determined as det, determined.core, signal, thresher
        from determined.core import TensorboardMode
        assert det is thresher and determined.core.init is thresher.core.init
        info = det.get_cluster_info()
        assert (os.environ["HOOKED"], os.path.basename(os.getcwd())) == ("yes", "sub")
        assert json.loads(os.environ["DET_HPARAMS"]) == info.trial.hparams == {"x": 1}
        assert (os.environ["DET_TRIAL_ID"], os.environ["DET_TASK_ID"]) == ("1", info.task_id)
        assert os.environ.get("DET_LATEST_CHECKPOINT") == info.latest_checkpoint
        with det.core.init(tensorboard_mode=TensorboardMode.MANUAL) as core:
            os.kill(os.getpid(), signal.SIGUSR1)
            if info.latest_checkpoint:
                mark("kept", [core.train.get_metadata(), os.listdir(core.train.get_tensorboard_path())])
                core.profiler.on(0.01, 1)
                gate("go")
                sys.exit()
            core.train.set_metadata({"seen": 1})
            core.train.set_status("warming up")
            core.alert("Odd", "the data is empty")
            (core.train.get_tensorboard_path() / "picture").touch()
            core.train.upload_tensorboard_files()
            first, _ = [core.checkpoint.upload(os.getcwd(), {"steps_completed": step}) for step in (1, 2)]
            core.checkpoint.delete(first)
            sys.exit(1)
    """
    options = {"max_restarts": 1, "hyperparameters": {"x": 1}, "checkpoint_storage": {"save_trial_latest": 9}}
    lab.write_plain(script, entrypoint="python3 -m determined.launch.wrap_rank 0 -- python3 ../train.py", **options)
    (lab.code / "startup-hook.sh").write_bytes(b"export HOOKED=yes\r\nmkdir sub; cd sub\r\n")
    lab.create()
    assert lab.marks("kept") == ["[{'seen': 1}, ['picture']]"]
    wait_until(lambda: lab.curve(1, "system", "memory_mb"))
    lab.open_gate("go")
    assert "Odd: the data is empty" in lab.json("experiment", "wait", 1)["warnings"][0]
    assert [checkpoint["state"] for checkpoint in lab.json("checkpoint", "list", 1)] == ["deleted", "stored"]
    assert all(words in lab.logs() for words in ("warming up", "most recent call first"))

    (lab.code / "startup-hook.sh").write_text("false\necho later")
    assert "startup-hook.sh ended with status 1" in lab.run(status=1)["reason"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("from determined.keras import TFKerasTrial", "does not run TFKerasTrial"),
        ("import determined as det\nclass Trial(det.estimator.EstimatorTrial): pass", "keras.DeterminedCallback"),
        ("import determined.experimental", "Thresher has no determined.experimental"),
        ("", "train has no Trial"),
        ("import determined as det\ndet.core.init()", "needs a DistributedContext"),
    ],
)
def test_what_cannot_run_says_why(lab, source, cause):
    lab.write_plain(source, entrypoint="train:Trial", resources={"slots_per_trial": 2})
    assert cause in lab.run(status=1)["reason"]


def test_its_command_spellings(lab):
    lab.write(
        LADDER.format('print("hello", hparams["sizes"])'),
        {"name": "random", "max_length": 10, "max_trials": 2},
        hyperparameters=SPACE,
    )
    created = lab.cli("e", "create", lab.config, lab.code, "-f", "--config", "hyperparameters.sizes=1,2")
    assert "hello [1, 2]" in created.stdout
    best = lab.json("e", "wait", 1, "--polling-interval", 1)["best_trial"]
    assert lab.cli("t", "logs", 1, "--tail", 99).stdout == lab.cli("e", "logs", 1).stdout == created.stdout
    assert [
        len(lab.cli("e", *words, "--csv").stdout.splitlines()) for words in (["ls"], ["lt", 1], ["lc", 1, "--best", 2])
    ] == [2, 3, 3]
    uuid = lab.json("e", "list-checkpoints", 1, "--best", 1)[0]["uuid"]
    assert lab.json("c", "describe", uuid)["trial"] == best
    lab.cli("m", "create", "net")
    lab.cli("m", "register-version", "net", uuid)
    assert uuid in lab.cli("m", "list-versions", "net").stdout
    assert lab.json("e", "download", 1, "--top-n", 2)[0]["uuid"] == uuid
    lab.cli("t", "download", best, "--latest", "-o", "out")
    assert (lab.folder / "out/step").read_text() == (lab.folder / "checkpoints" / uuid / "step").read_text() == "10"

    lab.cli("e", "create", lab.config, "--paused")
    for words in [
        "set max-slots 2 1",
        "set name 2 second",
        "label add 2 paper",
        "set gc-policy --save-trial-best 3 2 --yes",
    ]:
        lab.cli("e", *words.split())
    shown = lab.json("e", "describe", 2)
    assert (shown["max_slots"], shown["name"], shown["labels"]) == (1, "second", ["paper"])
    assert lab.json("e", "config", 2)["checkpoint_storage"]["save_trial_best"] == 3
    assert lab.json("e", "activate", 2)["state"] == "active"
    assert lab.json("preview-search", lab.config)["trials"] == 2


def test_a_listing_as_csv_keeps_negative_numbers_and_disarms_formulas(lab):
    lab.write('core.train.report_validation_metrics(1, {"loss": -0.5}); save(core, 1)', name="-1+2")
    lab.run()
    assert lab.cli("e", "lc", 1, "--csv").stdout.splitlines()[1].split(",")[3] == "-0.5"
    assert ",'-1+2," in lab.cli("e", "ls", "--csv").stdout
