"""Optuna and DeepHyper on the benchmark's tasks, with their defaults unless it says otherwise."""

import heapq
import math
import tempfile
import time
import warnings

import numpy
import optuna
from optuna.samplers._tpe.parzen_estimator import _ParzenEstimator

optuna.logging.set_verbosity(optuna.logging.ERROR)
warnings.simplefilter("ignore")


def ends_of(leaf):
    ends = leaf["minval"], leaf["maxval"]
    if leaf["type"] == "int":
        return ends
    return tuple(float(leaf["base"]) ** end if leaf["type"] == "log" else float(end) for end in ends)


def distributions(space):
    def of(leaf):
        if leaf["type"] == "categorical":
            return optuna.distributions.CategoricalDistribution(leaf["vals"])
        if leaf["type"] == "int":
            return optuna.distributions.IntDistribution(*ends_of(leaf))
        return optuna.distributions.FloatDistribution(*ends_of(leaf), log=leaf["type"] == "log")

    return {name: of(leaf) for name, leaf in space.items()}


def optuna_values(function, space, seed, count):
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    for _ in range(count):
        trial = study.ask(distributions(space))
        value = function(**trial.params)
        # TPE ignores a trial that is told as failed. As the worst of all, it learns to avoid it.
        study.tell(trial, math.inf if math.isnan(value) else value)
        yield value


def deephyper_values(function, space, seed, count):
    from deephyper.hpo import CBO, HpProblem

    problem = HpProblem()
    for name, leaf in space.items():
        prior = ("log-uniform",) if leaf["type"] == "log" else ()
        problem.add_hyperparameter(leaf.get("vals") or (*ends_of(leaf), *prior), name)
    with tempfile.TemporaryDirectory() as folder:
        search = CBO(problem, random_state=seed, log_dir=folder)
        for _ in range(count):
            (point,) = search.ask(1)
            value = function(**point)
            search.tell([(point, "F" if math.isnan(value) else -value)])
            yield value


def optuna_milliseconds(space, results, count):
    chance = numpy.random.default_rng(0)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=0))
    ranges = distributions(space)
    for _ in range(results):
        point = {name: chance.uniform(*ends_of(leaf)) for name, leaf in space.items()}
        value = sum(x * x for x in point.values())
        study.add_trial(optuna.trial.create_trial(params=point, distributions=ranges, value=value))
    for _ in range(count):
        began = time.perf_counter()
        trial = study.ask(ranges)
        study.tell(trial, sum(x * x for x in trial.params.values()))
        yield 1000 * (time.perf_counter() - began)


class TableSampler(optuna.samplers.TPESampler):
    """Multivariate TPE whose candidates are the rows not yet used, as ours are in a replay."""

    def __init__(self, space, points, seed):
        super().__init__(seed=seed, multivariate=True, constant_liar=True)
        self.ranges = distributions(space)
        # The table's rounding may put a value just beyond its range.
        self.columns = {name: numpy.clip([one[name] for one in points], *ends_of(leaf)) for name, leaf in space.items()}
        self.unused = list(range(len(points)))
        self.chance = numpy.random.default_rng(seed)
        self.row = None
        sampler = self

        class Rows(_ParzenEstimator):
            def sample(self, rng, size):
                return {name: column[sampler.unused] for name, column in sampler.columns.items()}

        self._parzen_estimator_cls = Rows

    def infer_relative_search_space(self, study, trial):
        return self.ranges

    def sample_relative(self, study, trial, search_space):
        if point := super().sample_relative(study, trial, search_space):
            matches = numpy.all([self.columns[name][self.unused] == value for name, value in point.items()], axis=0)
            self.row = self.unused.pop(int(matches.argmax()))
        else:
            self.row = self.unused.pop(self.chance.integers(len(self.unused)))
        return {name: float(column[self.row]) for name, column in self.columns.items()}


def optuna_time_to_target(table, pruner, seed, workers):
    """On a simulated clock. It reports at its pruner's rungs alone, where all decisions fall."""
    length = len(table.curves[0])
    rungs = [rung for rung in (4**power for power in range(10)) if rung < length] + [length]
    pruner = {
        "halving": optuna.pruners.SuccessiveHalvingPruner(min_resource=1, reduction_factor=4),
        "hyperband": optuna.pruners.HyperbandPruner(min_resource=1, max_resource=length, reduction_factor=4),
    }[pruner]
    sampler = TableSampler(table.space, table.points, seed)
    study = optuna.create_study(study_name=str(seed), sampler=sampler, pruner=pruner)
    running, now = [], 0
    while True:
        while len(running) < workers and sampler.unused:
            trial = study.ask(sampler.ranges)
            heapq.heappush(running, (now + rungs[0], trial.number, 0, sampler.row, trial))
        if not running:
            return math.inf
        now, number, rung, row, trial = heapq.heappop(running)
        value = table.curves[row][rungs[rung] - 1]
        if rungs[rung] == length:
            if value <= table.target:
                return now
            study.tell(trial, math.inf if math.isnan(value) else value)
            continue
        trial.report(value, rungs[rung])
        if trial.should_prune():
            study.tell(trial, state=optuna.trial.TrialState.PRUNED)
        else:
            heapq.heappush(running, (now + rungs[rung + 1] - rungs[rung], number, rung + 1, row, trial))
