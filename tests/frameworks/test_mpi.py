"""DeepHyper's problems, and trials of several MPI ranks."""

import pandas
import pytest
import yaml
from deephyper.analysis.hpo import filter_failed_objectives, parameters_at_max

from lab import ROOT

PROBLEM = """
from deephyper.hpo import CBO, HpProblem
from deephyper.evaluator import profile

problem = HpProblem()
problem.add_hyperparameter((1e-4, 1e-1, "log-uniform"), "lr", default_value=0.01)
problem.add_hyperparameter((1, 4), "layers")
problem.add_hyperparameter((8, 64, "log-uniform"), "units")
problem.add_hyperparameter(["relu", "no"], "activation")
problem.add_hyperparameter(0.5, "fixed")

@profile
def run(job):
    from mpi4py import MPI
    total = MPI.COMM_WORLD.allreduce(job.parameters["lr"])
    return {"objective": total, "metadata": {"threads": int(os.environ["OMP_NUM_THREADS"])}}

if __name__ == "__main__":
    mark("searched")
    CBO(problem).search(run, max_evals=10)
"""

RANKS = """
from mpi4py import MPI
def run(config):
    places = MPI.COMM_WORLD.gather(os.environ["THRESHER_SOCKET"])
    assert os.path.exists("train.py")
    return places and len(places) * 10 + len(set(places))
"""


def test_a_problem_is_the_space_and_its_function_runs_on_two_ranks(lab):
    lab.write_plain(PROBLEM)
    lab.cli("init", "code/train.py", "--overwrite")
    space = yaml.safe_load(lab.config.read_text())["hyperparameters"]
    assert space == {
        "units": {"type": "int", "minval": 8, "maxval": 64, "log": True},
        "lr": {"type": "loguniform", "minval": 1e-4, "maxval": 1e-1},
        "layers": {"type": "int", "minval": 1, "maxval": 4},
        "activation": {"type": "categorical", "vals": ["relu", "no"]},
        "fixed": {"type": "const", "val": 0.5},
    }
    experiment = lab.run("--set", "searcher.max_trials=2", "--set", "mpi={ranks_per_host: 2, threads_per_rank: 3}")
    best = max(trial["hparams"]["lr"] for trial in lab.trials())
    assert (experiment["best_metric"], lab.curve(1, "validation", "threads")) == (2 * best, [(1, 3)])
    assert not (lab.signals / "searched").exists()
    lab.cli("experiment", "results", 1, "-o", "results.csv")
    results, _ = filter_failed_objectives(pandas.read_csv(lab.folder / "results.csv"))
    assert parameters_at_max(results)[0]["lr"] == pytest.approx(best, rel=1e-12)


@pytest.fixture
def environment_with_mpi(monkeypatch):
    """The servers get this as their Python. It needs no other."""
    monkeypatch.setattr("sys.prefix", str(ROOT / ".env-horovod"))


def test_ranks_on_two_servers_each_run_under_their_own_supervisor(lab, environment_with_mpi, campus):
    campus.add("gpu-a", "gpu-b")
    options = {"mpi": {"ranks_per_host": 2}, "resources": {"slots_per_trial": 2}}
    lab.write_plain(RANKS, {"metric": None}, entrypoint="train:run", **options)
    assert lab.json("run", lab.config)["best_metric"] == 42, lab.logs()


def test_a_horovod_script_under_determineds_launcher(lab):
    script = """
        import determined as det, horovod.torch as hvd, torch
        hvd.init()
        with det.core.init(distributed=det.core.DistributedContext.from_horovod(hvd)) as core:
            total = hvd.allreduce(torch.tensor(core.distributed.rank + 1.0), op=hvd.Sum)
            if hvd.rank() == 0:
                core.train.report_validation_metrics(1, {"loss": total})
    """
    lab.env["PATH"] = f"{ROOT}/.env-horovod/bin:{lab.env['PATH']}"
    lab.write_plain(
        script, entrypoint="python3 -m determined.launch.horovod python3 train.py", resources={"slots_per_trial": 2}
    )
    assert lab.run()["best_metric"] == 3
