"""Our samplers beside Optuna and DeepHyper, on the same tasks, budgets and seeds. It prints medians and quartiles."""

import argparse
import contextlib
import csv
import json
import math
import statistics
import subprocess
import tempfile
from pathlib import Path

import numpy
import yaml
from search_tasks import TASKS, box

from lab import BIN, BUILD, Lab

EVALUATIONS = 100


def peers():
    import search_peers

    return search_peers


def config_of(space, seed, **searcher):
    seeded = {"reproducibility": {"experiment_seed": seed}}
    return {"entrypoint": "true", "hyperparameters": space, "searcher": {"metric": "loss", **searcher}, **seeded}


def sequential(space, sampler, seed, trials):
    config = config_of(space, seed, name="random", sampler=sampler, max_trials=trials, max_length=1)
    return [BUILD / "tests/bench_samplers", json.dumps(config)]


def our_values(function, space, sampler, seed):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(sequential(space, sampler, seed, EVALUATIONS), **pipes) as searcher:
        for line in searcher.stdout:
            value = function(**json.loads(line))
            print(value, file=searcher.stdin, flush=True)
            yield value


def show(task, who, values):
    low, median, high = numpy.quantile(numpy.minimum(values, 1e300), [0.25, 0.5, 0.75])
    print(f"{task:34} {who:18} {median:9.5g}  ({low:.5g}, {high:.5g})", flush=True)
    return median


def functions(options):
    """The best value after 100 evaluations."""
    for name, (function, space) in TASKS.items():
        for who in options.who or ["random", "sobol", "tpe", "forest", "auto", "optuna", "deephyper"]:
            best = []
            for seed in options.seeds:
                if who in ("optuna", "deephyper"):
                    values = getattr(peers(), f"{who}_values")(function, space, seed, EVALUATIONS)
                else:
                    values = our_values(function, space, who, seed)
                best.append(numpy.nanmin(list(values)))
            show(name, who, best)


def speed(options):
    """Milliseconds for a suggestion of TPE's over six floats, with the result that follows it."""
    space, count = box(*[(-5, 5)] * 6), 21
    for results in (100, 1000, 5000):
        ours = subprocess.check_output([*sequential(space, "tpe", 0, results + count), str(results)])
        show(f"{results} trials", "tpe", [float(line) for line in ours.split()])
        show(f"{results} trials", "optuna", list(peers().optuna_milliseconds(space, results, count)))


class Table:
    def __init__(self, file):
        self.file = file
        config = yaml.safe_load((file.parent / "search.yaml").read_text())
        self.space, self.searcher = config["hyperparameters"], config["searcher"]
        with file.open() as lines:
            rows = [{name: float(cell or "nan") for name, cell in row.items()} for row in csv.DictReader(lines)]
        self.points = [{name: row[name] for name in self.space} for row in rows]
        self.curves = [[value for name, value in row.items() if "@" in name] for row in rows]
        self.target = float(numpy.sort([curve[-1] for curve in self.curves])[len(rows) // 100 - 1])


def replay(file, config, workers):
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as written:
        print(json.dumps(config), file=written, flush=True)
        command = ["search", "replay", written.name, "--table", file, "--workers", str(workers), "--json"]
        return json.loads(subprocess.check_output([BIN / "thresher", *command]))


def time_to_target(table, who, seed):
    if who.startswith("optuna-"):
        return peers().optuna_time_to_target(table, who.removeprefix("optuna-"), seed, 4)
    sampler, _, rule = who.partition("-")
    searcher = {**table.searcher, "sampler": sampler, "stop_once": rule == "stopping"}
    if who == "full":
        searcher = {"name": "random", **{key: table.searcher[key] for key in ("max_length", "max_trials")}}
    finished = replay(table.file, config_of(table.space, seed, **searcher, target=table.target), 4)["finished"]
    return next((one["time"] for one in finished if float(one["value"]) <= table.target), math.inf)


def tables(options):
    """The time until one of a table's best hundredth has trained in full, with four workers. `full` cuts nothing."""
    ours = [sampler + rule for rule in ("", "-stopping") for sampler in ("random", "tpe", "forest", "auto")]
    medians = {who: [] for who in options.who or ["full", *ours, "optuna-halving", "optuna-hyperband"]}
    for table in map(Table, options.tables):
        for who, own in medians.items():
            own.append(show(table.file.stem, who, [time_to_target(table, who, seed) for seed in options.seeds]))
    for who, own in medians.items():
        print(f"{'geometric mean':34} {who:18} {statistics.geometric_mean(own):9.4g}")


def demo(options):
    """The best accuracy in the demo's real search on Fashion-MNIST, with two slots."""
    for who in options.who or ["random", "auto"]:
        best = []
        for seed in options.seeds:
            with tempfile.TemporaryDirectory() as folder, contextlib.closing(Lab(Path(folder))) as lab:
                settings = [f"--set=searcher.sampler={who}", f"--set=reproducibility.experiment_seed={seed}"]
                best.append(lab.json("demo", "--cpu-slots", 2, *settings)["best_metric"])
        show(str(numpy.round(best, 4)), who, best)


parts = {part.__name__: part for part in (functions, speed, tables, demo)}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("part", choices=parts)
parser.add_argument("tables", nargs="*", type=Path, help="CSV files, with their search.yaml beside them")
parser.add_argument("--who", nargs="+", help="only these samplers or peers")
parser.add_argument("--seeds", type=lambda count: range(int(count)), default=range(20))
chosen = parser.parse_args()
print(parts[chosen.part].__doc__)
parts[chosen.part](chosen)
