"""Models in real searches, with a master and without, and replays."""

import json

import pytest

from lab import LADDER, SPACE, wait_until

BOWL = """
gate("go")
mark("points", hparams["x"])
core.train.report_validation_metrics(1, {"loss": abs(hparams["x"] - 0.3)})
"""
CONDITIONAL = {
    **SPACE,
    "kind": {"type": "categorical", "vals": ["=a,b", "plain"]},
    "depth": {"type": "int", "minval": 1, "maxval": 9, "when": {"kind": "plain"}},
}
TABLE = "x,loss@1,loss@2\n0.1,3,2\n0.5,1,0.5\n0.9,nan,\n0.7,2,1e19\n"


def check_learned(trials):
    assert len({trial["hparams"]["x"] for trial in trials}) == len(trials)
    assert sum(trial["origin"] == "gp" for trial in trials) >= len(trials) / 3
    assert min(trial["metric"] for trial in trials) < 0.01


def test_a_model_learns_and_a_later_search_starts_from_it(lab):
    lab.open_gate("go")
    lab.write(BOWL, {"name": "random", "max_trials": 24, "sampler": "auto"}, hyperparameters=SPACE)
    best = lab.run()["best_trial"]
    check_learned(lab.trials())
    (influence,) = lab.json("experiment", "insights", 1)["hyperparameters"]
    assert max(influence["marginal"], key=lambda mark: mark["beats"])["value"] == pytest.approx(0.3, abs=0.1)

    lab.run("--set", "searcher.learn_from=[1]", "--set", "searcher.max_trials=6", slots=1)
    later = lab.trials(2)
    assert later[0]["hparams"] == lab.json("trial", "show", best)["hparams"]
    assert not {trial["origin"] for trial in later} & {"sobol", "random"}
    assert "Too little data" in lab.json("experiment", "insights", 2)["caveat"]
    other = ["--set", "searcher.learn_from=[1]", "--set", "searcher.metric=accuracy"]
    assert "another metric" in lab.run(*other, status=2)["error"]["message"]


def test_random_shows_each_setting_of_a_small_space_at_once_and_steering_keeps_to_the_steps(lab):
    space = {"x": {"type": "double", "minval": 0.1, "maxval": 0.4, "step": 0.1}}
    lab.write(BOWL, {"name": "random", "max_trials": 8}, hyperparameters=space)
    lab.create("--set", "hyperparameters.norm={type: categorical, vals: [None, 'None']}")

    def settings():
        return [(trial["hparams"]["x"], trial["hparams"]["norm"]) for trial in lab.trials()]

    shown = settings()
    assert set(shown) == {(x, norm) for x in (0.1, 0.2, 0.3, 0.4) for norm in (None, "None")}
    lab.open_gate("go")
    lab.json("experiment", "wait", 1)
    lab.json("experiment", "continue", 1, "hyperparameters.x.minval=0.3", "max_trials=12")
    lab.json("experiment", "wait", 1)
    assert settings()[:8] == shown
    assert set(settings()[8:]) == {(x, norm) for x in (0.3, 0.4) for norm in (None, "None")}


def leave_alone(lab, **searcher):
    master = lab.serve("--cpu-slots", 2)
    lab.write(BOWL, {"name": "random", **searcher}, hyperparameters=SPACE)
    lab.create()
    wait_until(lambda: len(list(lab.workspace.glob("agent/runs/*/work"))) == 2)
    master.kill()
    master.wait()
    lab.open_gate("go")


def test_an_agent_fits_its_own_model_while_the_master_is_away(lab):
    leave_alone(lab, max_trials=24, sampler="auto")
    ran = lab.marks("points", 24)
    assert lab.json("experiment", "wait", 1)["offline_runs"] == 22
    check_learned(lab.trials())
    assert sorted(trial["hparams"]["x"] for trial in lab.trials()) == sorted(map(float, ran))


def test_an_agent_stops_at_the_target_by_itself(lab):
    points = [{"x": x} for x in (0.9, 0.8, 0.7, 0.3)]
    leave_alone(lab, max_trials=100, target=0, start_points=points)
    lab.marks("points", 4)
    wait_until(lambda: not list(lab.workspace.glob("agent/runs/*/work")))
    assert "has met the target" in lab.json("experiment", "wait", 1)["reason"]
    assert len(lab.marks("points")) < 10


@pytest.mark.parametrize("is_alone", [False, True])
def test_random_repeats_no_setting_after_its_space_is_widened(lab, is_alone):
    space = {"x": {"type": "int", "minval": 1, "maxval": 4}}
    script = BOWL.replace('gate("go")', 'info.trial.trial_id > 4 and gate("go")')
    lab.write(
        script, {"name": "random", "max_trials": 4}, hyperparameters=space, reproducibility={"experiment_seed": 1}
    )
    master = lab.serve("--cpu-slots", 1)
    lab.run()
    lab.cli("experiment", "set", 1, "hyperparameters.x.maxval=10", "max_trials=6")
    lab.cli("experiment", "set", 1, "max_trials=10")
    if is_alone:
        wait_until(lambda: lab.json("experiment", "show", 1)["goes_on_alone_on"])
        master.terminate()
        master.wait()
    lab.open_gate("go")
    assert sorted(map(int, lab.marks("points", 10))) == list(range(1, 11))
    assert (lab.json("experiment", "wait", 1)["offline_runs"] > 0) == is_alone
    assert sorted(trial["hparams"]["x"] for trial in lab.trials()) == list(range(1, 11))


def replay(lab, table, *arguments, status=0):
    file = lab.folder / "table.csv"
    file.write_bytes(table if isinstance(table, bytes) else table.encode())
    return lab.json("search", "replay", lab.config, "--table", file, *arguments, status=status)


def test_an_experiments_table_replays_under_another_searcher(lab):
    lab.write(LADDER.format(""), {"name": "random", "max_trials": 6, "max_length": 2}, hyperparameters=CONDITIONAL)
    lab.run()
    trials = lab.trials()
    assert {("depth" in trial["hparams"], trial["hparams"]["kind"]) for trial in trials} == {
        (True, "plain"),
        (False, "=a,b"),
    }
    assert lab.cli("experiment", "results", 1).stdout.count("DONE") == 6
    without = next(trial for trial in trials if "depth" not in trial["hparams"])
    assert lab.json("trial", "reproduce", without["id"])["best_metric"] == without["metric"]
    table = lab.cli("experiment", "table", 1).stdout
    assert table.startswith("depth,kind,x,loss@2\n")
    assert '"\'=a,b"' in table
    finished = replay(lab, table, "--workers", 2, "--set", "searcher.sampler=tpe")["finished"]
    assert [one["time"] for one in finished] == [2, 2, 4, 4, 6, 6]
    assert {one["row"]: one["value"] for one in finished} == {row: trial["metric"] for row, trial in enumerate(trials)}


@pytest.fixture
def asha(lab):
    searcher = {"name": "async_halving", "num_rungs": 2, "divisor": 2, "max_length": 2, "max_trials": 9}
    lab.write("", searcher, hyperparameters=SPACE)
    return lab


def test_a_replay_cuts_at_rungs_and_follows_its_seed(asha):
    shown = replay(asha, TABLE, "--workers", 4)
    assert sorted((one["row"], one["time"], one["value"]) for one in shown["finished"])[-2:] == [
        (1, 2, 0.5),
        (3, 2, 1e19),
    ]
    orders = [json.dumps(replay(asha, TABLE, "--seed", seed)) for seed in (1, 1, 2, 3, 4)]
    assert orders[0] == orders[1]
    assert len(set(orders)) > 1
    assert not asha.workspace.exists()


def test_a_table_is_read_as_spreadsheets_write_it(asha):
    expected = replay(asha, TABLE)
    quoted = "\n".join(",".join(f'"{cell}"' for cell in line.split(",")) for line in TABLE.splitlines())
    for variant in (
        "\ufeff" + TABLE.replace("\n", "\r\n") + " \r\n,,\r\n",
        quoted,
        TABLE.replace(",", ", ").replace("nan", "NaN"),
    ):
        assert replay(asha, variant) == expected


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("", "needs a header"),
        (TABLE.replace(",", ";"), "separated by commas"),
        (TABLE.replace("x,", "xx,"), "no column for the hyperparameter 'x'"),
        (TABLE.replace("0.5,1", "half,1"), "Line 3: 'half'"),
        (TABLE + "1,2\n", "Line 6 has 2 cells"),
        (TABLE + '"1,2,3', "never closed"),
        ("x,loss@1\n1,1\n", "short of the length 2"),
        ("x,loss@2\n1,1\n", "after the first rung"),
        (b"\xff\xfex\0,\0\n\xff", "no column"),
        (TABLE.encode().replace(b"0.5,1", b"caf\xe9,1"), "Line 3 is not UTF-8"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(asha, table, words):
    message = replay(asha, table, status=2)["error"]["message"]
    assert words in message
    assert "table.csv" in message


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"when": {"knd": "plain"}}, "config.no_such_hyperparameter"),
        ({"when": {"x": 0.5}}, "config.when_continuous"),
        ({"when": {"depth": 1}}, "config.when_circular"),
        ({"when": {"kind": "plain", "x": 1}}, "config.when_form"),
    ],
)
def test_a_bad_condition_is_an_error_with_its_line(lab, change, code):
    space = {**CONDITIONAL, "depth": {**CONDITIONAL["depth"], **change}}
    lab.write("", {"name": "random", "max_trials": 2}, hyperparameters=space)
    (error,) = lab.json("config", "check", lab.config, status=2)["errors"]
    assert (error["code"], error["line"] > 1) == (code, True)
