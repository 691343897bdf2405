"""What goes wrong gets a message that names the cause, and the right exit status."""

import pytest

ASHA = {"name": "adaptive_asha", "max_length": 4, "max_trials": 8}


def test_a_bad_config_gives_all_its_errors_and_starts_nothing(lab):
    lab.config.write_text("entrypoint: x\nmax_restart: 1\nsearcher: {name: singel, metric: m}\n")
    report = lab.json("config", "check", lab.config, status=2)
    assert (report["ok"], report["config"]) == (False, None)
    assert [(error["line"], error["column"]) for error in report["errors"]] == [(2, 1), (3, 18)]
    stderr = lab.cli("run", lab.config, status=2).stderr
    assert "search.yaml:2:1: Unknown key max_restart. Did you mean 'max_restarts'?" in stderr
    assert "Did you mean 'single'?" in stderr
    assert lab.json("experiment", "list") == []


def test_a_missing_script_is_refused_at_submission(lab):
    lab.write(entrypoint="python3 -u trian.py --fast")
    assert lab.json("config", "check", lab.config)["ok"]
    assert "Did you mean 'train.py'?" in lab.run(status=2)["error"]["message"]
    lab.write(entrypoint="train.py --fast")
    assert "python3 train.py" in lab.run(status=2)["error"]["message"]
    lab.write()
    (lab.code / ".gitignore").write_text("train.py")
    assert ".gitignore or .detignore keeps" in lab.run(status=2)["error"]["message"]


@pytest.mark.parametrize("entrypoint", ["no-such-program --fast", ["no-such-program"]])
def test_a_missing_program_fails_without_restarts(lab, entrypoint):
    lab.write(entrypoint=entrypoint, max_restarts=5)
    assert "no-such-program" in lab.run(status=1)["reason"]
    assert lab.trials()[0]["restarts"] == 0


def test_a_crash_gives_its_last_line(lab):
    lab.write('raise ValueError("the batch is empty")', max_restarts=2)
    experiment = lab.run(status=1)
    assert experiment["state"] == "failed"
    assert "status 1. Its last line: ValueError: the batch is empty" in experiment["reason"]
    assert lab.logs().count("Traceback") == 3


def test_an_unreported_objective_is_a_warning_where_the_searcher_can_do_without(lab):
    lab.write('core.train.report_validation_metrics(1, {"loss ": 1, "accuracy": 1})')
    experiment = lab.run()
    assert (experiment["state"], experiment["best_trial"]) == ("completed", None)
    [warning] = experiment["warnings"]
    assert "validation metric 'loss'" in warning
    assert "Did you mean 'loss '?" in warning


@pytest.mark.parametrize(
    ("report", "searcher", "cause"),
    [
        ('report_validation_metrics(1, {"val_loss": 1})', ASHA, "Did you mean 'val_loss'?"),
        ('report_training_metrics(1, {"loss": 1})', ASHA, "It is reported under training"),
        (
            'report_validation_metrics(1, {"loss": 1, "epoch": 1})',
            {**ASHA, "max_length": None, "time_metric": "epochs", "max_time": 4},
            "Did you mean 'epoch'?",
        ),
    ],
)
def test_an_unreported_objective_fails_asha_after_three_trials(lab, report, searcher, cause):
    lab.write(f'mark("ran"); core.train.{report}', searcher, max_restarts=5)
    assert cause in lab.run(status=1, slots=1)["reason"]
    assert len(lab.marks("ran")) == 3


def test_one_trial_that_gives_up_does_not_fail_the_search(lab):
    script = """
        if info.trial.trial_id > 1:
            for operation in core.searcher.operations():
                core.train.report_validation_metrics(operation.length, {"loss": 1})
                save(core, operation.length)
                operation.report_completed(1)
    """
    lab.write(script, ASHA)
    experiment = lab.run(slots=1)
    assert (experiment["trial_counts"]["failed"], experiment["warnings"]) == (1, [])


def test_a_trial_that_can_never_fit_says_so(lab):
    lab.write(resources={"slots_per_trial": 3})
    lab.create("--cpu-slots", 2)
    lab.json("agent", "list")
    assert "needs 3 slots, and the largest agent has 2" in lab.json("experiment", "show", 1)["reason"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["experiment", "show", 9], "no experiment 9"),
        (["trial", "logs", 9], "no trial 9"),
        (["checkpoint", "download", "nonsense"], "no checkpoint nonsense"),
        (["experiment", "show", "nine"], "nine"),
        (["experimnet"], "Did you mean 'experiment'?"),
        (["trial"], "metrics"),
        (["run", "absent.yaml"], "absent.yaml: No such file"),
        (["serve", "--cpu-slots", 0], "--cpu-slots"),
    ],
)
def test_bad_input_exits_with_2(lab, arguments, cause):
    assert cause in lab.json(*arguments, status=2)["error"]["message"]
