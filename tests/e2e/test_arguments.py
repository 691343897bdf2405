"""The table says what ran: a hyperparameter reaches the script as it was drawn, or the search stops."""

import pytest

SCRIPT = """
    import argparse
    parser = argparse.ArgumentParser()
    for name, default in {"augment": True}.items():
        parser.add_argument(f"--{name}", type=lambda text: text == "true", default=default)
    parser.add_argument("--batch-size", type=int, default=1)
    parser.add_argument("--depth", type=lambda text: int(float(text)), default=2)
    given = parser.parse_args()
    mark("ran")
    print("loss:", given.batch_size + 100 * given.augment)
"""
GRID = {"name": "grid"}


def choice(*values):
    return {"type": "categorical", "vals": list(values)}


def test_each_trial_runs_with_what_was_drawn_and_records_all_options(lab):
    space = {"augment": choice(True, False), "batch_size": 32.0}
    lab.write_plain(SCRIPT, GRID, entrypoint="python3 train.py | tee log", args_style="argparse", hyperparameters=space)
    best = lab.run()["best_trial"]
    assert {one["hparams"]["augment"]: lab.curve(one["id"], "validation")[0][1] for one in lab.trials()} == {
        True: 132,
        False: 32,
    }
    assert lab.json("trial", "show", best)["options"] == {"augment": False, "batch_size": 32, "depth": 2}


@pytest.mark.parametrize(
    ("name", "config", "words"),
    [
        ("depth", {"args_style": "argparse"}, "but 2.5 was drawn"),
        ("depth", {"entrypoint": "python3 train.py --depth {{depth}}"}, "but 2.5 was drawn"),
        ("batchsize", {"args_style": "argparse"}, "--batch-size"),
        ("depth", {}, "no way into the script"),
    ],
)
def test_a_hyperparameter_that_does_not_arrive_stops_the_search_at_its_first_trial(lab, name, config, words):
    lab.write_plain(SCRIPT, GRID, hyperparameters={name: choice(2.5, 3.5, 4.5)}, max_restarts=5, **config)
    experiment = lab.run(status=None, slots=1)
    assert experiment["state"] != "completed"
    assert name in experiment["reason"] and words in experiment["reason"]
    assert sum(len(lab.json("trial", "show", one["id"])["runs"]) for one in lab.trials()) == 1
    assert not (lab.signals / "ran").exists()


def test_a_swallowed_option_stops_the_search_at_the_first_result(lab):
    script = SCRIPT.replace("parse_args()", "parse_known_args()[0]") + "    print(flush=True)\n    gate('never')"
    lab.write_plain(script, GRID, args_style="argparse", hyperparameters={"batchsize": choice(2, 3)})
    experiment = lab.run(status=None, slots=1)
    assert (experiment["state"], experiment["best_metric"]) == ("failed", None)
    assert "--batch-size" in experiment["reason"]


@pytest.mark.parametrize(("loss", "status"), [("0.5", 1), ("sys.argv[2]", 0)])
def test_a_script_that_never_looks_at_its_arguments_is_not_searched(lab, loss, status):
    lab.write_plain(f'print("loss:", {loss})', GRID, args_style="argparse", hyperparameters={"lr": choice(1, 2)})
    assert ("lr is searched, but has no way" in (lab.run(status=status)["reason"] or "")) == bool(status)


def test_a_secret_among_the_options_is_not_recorded(lab):
    script = """
        import argparse
        parser = argparse.ArgumentParser()
        parser.add_argument("--hub-token", default="made-up-" + "0123456789")
        parser.add_argument("--lr")
        print("loss:", parser.parse_args().lr)
    """
    lab.write_plain(script, GRID, args_style="argparse", hyperparameters={"lr": choice(1)})
    options = lab.json("trial", "show", lab.run()["best_trial"])["options"]
    assert options["lr"] == "1" and "0123456789" not in options["hub_token"]
