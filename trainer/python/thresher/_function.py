"""Runs a function as DeepHyper would: it gets the hyperparameters, and returns the objective."""

from __future__ import annotations

import asyncio
import atexit
import importlib
import inspect
import os
import sys
from collections.abc import Callable, Mapping
from typing import Any, Dict

import thresher
from thresher._values import to_float, to_plain


class Job(Dict[str, Any]):
    """The `config` of older functions, and the `job` of newer ones."""

    def __init__(self, core: thresher.core.Context, is_chief: bool) -> None:
        assert core.info
        super().__init__(core.info.trial.hparams)
        self.parameters = self
        self.id = f"0.{core.info.trial.trial_id}"
        self.objective: Any = None
        self.budgets: list[int] = []
        self.objectives: list[Any] = []
        self.was_asked_to_leave = False
        self._core = core
        self._is_chief = is_chief
        self._searcher = core.info.trial._config["searcher"]

    @property
    def observations(self) -> list[list[Any]]:
        return [self.budgets, self.objectives]

    def record(self, budget: float, objective: Any) -> None:
        self.objective = objective
        self.budgets.append(int(budget))
        self.objectives.append(objective)
        self.report(objective, int(budget), {self._searcher.get("time_metric") or "budget": budget})

    def stopped(self) -> bool:
        """With several MPI ranks, all call it, and get the first one's answer."""
        is_asked = self._core.preempt.should_preempt()
        if (mpi := sys.modules.get("mpi4py.MPI")) and _rank() is not None:
            is_asked = mpi.COMM_WORLD.bcast(is_asked)
        self.was_asked_to_leave = bool(is_asked)
        return self.was_asked_to_leave

    def report(self, objective: Any, step: int, others: Mapping[str, Any]) -> float:
        """Gives the value that is searched on: the first of several."""
        objective = to_plain(objective)
        values = list(objective) if isinstance(objective, (list, tuple)) else [objective]
        if isinstance(values[0], str) and values[0].startswith("F"):
            raise SystemExit(f"The function has reported the failure {values[0]!r}")
        value = to_float(values[0], "The function's result")
        further = {f"objective_{index}": one for index, one in enumerate(values) if len(values) > 1}
        if self._is_chief:
            self._core.train.report_validation_metrics(step, {**others, **further, self._searcher["metric"]: value})
        return value


def _rank() -> int | None:
    names = ("OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK") if "THRESHER_MPI_FOLDER" in os.environ else ()
    return next((int(os.environ[name]) for name in names if name in os.environ), None)


def _start_mpi() -> None:
    """DeepHyper keeps mpi4py from doing so on import, and leaves it to its evaluator."""
    package = sys.modules.get("mpi4py")
    if package and _rank() is not None and not package.rc.initialize:
        mpi = importlib.import_module("mpi4py.MPI")
        if not mpi.Is_initialized():
            mpi.Init_thread()
            atexit.register(lambda: mpi.Is_finalized() or mpi.Finalize())


def _unpack(result: Any) -> tuple[Any, dict[str, Any]]:
    """A result may be a map with `objective` or, from DeepHyper's `profile`, with `output`, beside `metadata`."""
    metadata: dict[str, Any] = {}
    while isinstance(result, Mapping) and ("objective" in result or "output" in result):
        metadata.update(result.get("metadata") or {})
        result = result["objective" if "objective" in result else "output"]
    return result, {name: value for name, value in metadata.items() if isinstance(to_plain(value), (int, float))}


def run_function(function: Callable[[Job], Any]) -> int:
    info = thresher.get_cluster_info()
    if info is None:
        raise SystemExit("A function is an entrypoint only in a trial")
    is_chief = not _rank() and info.container_rank == 0
    with thresher.core.init(distributed=thresher.core.DummyDistributedContext()) as core:
        job = Job(core, is_chief)
        _start_mpi()
        result = function(job)
        objective, metadata = _unpack(asyncio.run(result) if inspect.iscoroutine(result) else result)
        # What a function returns when it is cut or paused was recorded already.
        if is_chief and not job.was_asked_to_leave:
            job.report(objective, job.budgets[-1] + int(objective != job.objective) if job.budgets else 1, metadata)
    return 0
