"""A sweep's YAML file as a config."""

import collections
import math
import statistics

import pytest
import yaml

METRIC = {"name": "val/acc", "goal": "maximize"}


def write(lab, **sweep):
    sweep = {"program": "train.py", "method": "random", "metric": METRIC, "run_cap": 4, **sweep}
    sweep.setdefault("parameters", {"x": {"values": [1, 2]}})
    lab.write_plain("")
    lab.config.write_text(yaml.safe_dump({key: value for key, value in sweep.items() if value is not None}))


def check(lab, status=0, **sweep):
    write(lab, **sweep)
    return lab.json("config", "check", lab.config, status=status)


def draws(lab, **sweep):
    write(lab, reproducibility={"experiment_seed": 1}, **sweep)
    lab.create("--paused", "--set", "searcher.max_concurrent_trials=1000")
    return [trial["hparams"] for trial in lab.trials()]


def test_each_distribution_is_drawn_as_its_name_says(lab):
    parameters = {
        "whole": {"min": 1, "max": 3},
        "real": {"min": 1.0, "max": 3},
        "odds": {"values": ["a", "b", "None"], "probabilities": [0.8, 0, 0.2]},
        "exponents": {"distribution": "log_uniform", "min": -4, "max": 0},
        "inverse": {"distribution": "inv_log_uniform", "min": 2, "max": 4},
        "rate": {"distribution": "log_uniform_values", "min": 1e-4, "max": 1},
        "batch": {"distribution": "q_log_uniform_values", "min": 32, "max": 512, "q": 8},
        "tenths": {"distribution": "q_uniform", "min": 0, "max": 0.3, "q": 0.1},
        "bell": {"distribution": "normal", "mu": 5, "sigma": 2},
        "log_bell": {"distribution": "log_normal", "mu": -3, "sigma": 0.5},
        "skewed": {"distribution": "beta", "a": 2, "b": 6},
        "group": {"parameters": {"fixed": {"value": [1, 2]}, "nothing": {"value": None}}},
    }
    drawn = draws(lab, parameters=parameters, run_cap=1000)
    of = {name: [one[name] for one in drawn] for name in parameters}
    assert len(drawn) == 1000
    assert (set(of["whole"]), set(of["tenths"])) == ({1, 2, 3}, {0, 0.1, 0.2, 0.3})
    assert {type(size) for size in of["batch"]} == {int}
    assert {size % 8 for size in of["batch"]} == {0}
    assert of["group"][0] == {"fixed": [1, 2], "nothing": None}
    assert dict(collections.Counter(of["odds"])) == pytest.approx({"a": 800, "None": 200}, abs=40)
    for name, scale, mean, deviation in [
        ("real", float, 2, 2 / 12**0.5),
        ("exponents", math.log, -2, 4 / 12**0.5),
        ("inverse", math.log, -3, 2 / 12**0.5),
        ("rate", math.log10, -2, 4 / 12**0.5),
        ("batch", math.log2, 7, 4 / 12**0.5),
        ("bell", float, 5, 2),
        ("log_bell", math.log, -3, 0.5),
        ("skewed", float, 0.25, (12 / 64 / 9) ** 0.5),
    ]:
        values = list(map(scale, of[name]))
        assert (statistics.mean(values), statistics.stdev(values)) == pytest.approx(
            (mean, deviation), abs=0.1 * deviation
        ), name


@pytest.mark.parametrize("rule", [None, {"type": "hyperband", "min_iter": 2}])
def test_a_grid_has_each_point_once_also_with_early_termination(lab, rule):
    parameters = {
        "a": {"min": 1, "max": 3},
        "b": {"values": [True, False], "probabilities": [0.99, 0.01]},
        "c": {"distribution": "q_uniform", "min": 0, "max": 1, "q": 0.5},
    }
    drawn = draws(lab, method="grid", run_cap=None, parameters=parameters, early_terminate=rule)
    points = sorted((one["a"], one["b"], one["c"]) for one in drawn)
    assert points == [(a, b, c) for a in (1, 2, 3) for b in (False, True) for c in (0, 0.5, 1)]


@pytest.mark.parametrize(
    ("rule", "first_rungs"),
    [
        ({"min_iter": 3}, [3, 9, 27, 81]),
        ({"min_iter": 1, "eta": 2}, [1, 2, 4, 8]),
        ({"max_iter": 27, "s": 2}, [3, 9, 27]),
    ],
)
def test_hyperbands_bands_are_the_rungs(lab, rule, first_rungs):
    write(lab, early_terminate={"type": "hyperband", **rule}, run_cap=50)
    preview = lab.json("config", "preview", lab.config)
    assert preview["brackets"][0]["rungs"][:4] == first_rungs


def test_the_command_the_goal_and_keys_of_our_own(lab):
    command = ["${env}", "${interpreter}", "-u", "${program}", "--data=${envvar:DATA}/x", "${args_no_hyphens}", 7]
    report = check(lab, command=command, method="bayes", project="p", resources={"slots_per_trial": 2})
    config = report["config"]
    assert report["warnings"] == []
    assert config["entrypoint"] == ["python3", "-u", "train.py", "--data={{env.DATA}}/x", "{{args}}", "7"]
    assert (config["args_style"], config["resources"]["slots_per_trial"]) == ("bare", 2)
    assert config["environment"]["environment_variables"] == ["WANDB_PROJECT=p"]
    wanted = {"metric": "val/acc", "smaller_is_better": False, "score": "last", "sampler": "auto", "max_trials": 4}
    assert {key: config["searcher"][key] for key in wanted} == wanted


def test_keys_that_we_lack_are_named_and_cost_nothing_else(lab):
    report = check(
        lab,
        controller={"type": "local"},
        run_cap=None,
        run_capp=3,
        metric={**METRIC, "impute": "worst"},
        early_terminate={"type": "hyperband", "min_iter": 2, "strict": True},
    )
    said = "\n".join(warning["message"] for warning in report["warnings"])
    for words in ("controller", "metric.impute", "early_terminate.strict", "'run_cap'", "ends after 50 trials"):
        assert words in said
    assert len(report["warnings"]) == 5
    assert report["config"]["searcher"]["name"] == "async_halving"


@pytest.mark.parametrize(
    ("sweep", "complaint"),
    [
        ({"method": "bays"}, "bayes"),
        ({"program": None}, "names no script"),
        ({"method": "bayes", "metric": None}, "needs a metric"),
        ({"metric": {"name": "a", "goal": "max"}}, "maximize"),
        ({"metric": "loss"}, "metric.name"),
        ({"command": "python train.py"}, "is a list"),
        ({"command": ["${program}", "${args}", "${args_json}"]}, "only one macro"),
        ({"early_terminate": {"type": "hyperband", "max_iter": 9}}, "min_iter"),
        ({"parameters": {"x": 3}}, "parameters.x must be a map"),
        ({"parameters": {"x": {"min": 1}}}, "parameters.x.max"),
        ({"parameters": {"x": {"min": "a", "max": 2}}}, "must be a number"),
        ({"parameters": {"x": {"distribution": "gamma"}}}, "gamma"),
        ({"parameters": {"x": {"distribution": "normal", "sigma": -1}}}, "deviation above 0"),
        ({"parameters": {"x": {"values": [1, 2], "probabilities": [1]}}}, "one number for each value"),
        ({"method": "grid", "parameters": {"x": {"min": 0.1, "max": 1}}}, "has no grid"),
    ],
)
def test_a_sweep_that_cannot_run_says_where_and_why(lab, sweep, complaint):
    first = check(lab, status=2, **sweep)["errors"][0]
    assert complaint in first["message"]
    assert first["line"] > 0


def test_words_that_wandb_reads_as_booleans_are_booleans_and_set_takes_a_sweeps_own_keys(lab):
    lab.write_plain("")
    lab.config.write_text(
        "program: train.py\nmethod: random\nparameters: {a: {values: [yes, Off, 'no']}, b: {value: no}}"
    )
    config = lab.json("config", "check", lab.config, "--set", "run_cap=2", "--set", "parameters.b.value=on")["config"]
    space = config["hyperparameters"]
    assert (space["a"]["vals"], space["b"]["val"], config["searcher"]["max_trials"]) == ([True, False, "no"], True, 2)
