"""Data-parallel training on CPU slots: on one host under a real agent, and on simulated hosts."""

import pytest
from trainer.simulated_hosts import run_on_hosts
from training import assert_same_weights, final_weights, kill_rank, read_weights, write_ddp, write_trainer

from lab import BIN, BUILD, wait_until

pytestmark = pytest.mark.needs_torch

AWKWARD_MODEL = BUILD / "tests/awkward_model"
ON_CPU = lambda host: {"CUDA_VISIBLE_DEVICES": ""}  # noqa: E731


def values(curve):
    return [value for _, value in curve]


def run_awkward_model(tmp_path, slot_counts, *, argument="", may_fail=False, **hparams):
    (tmp_path / "code").mkdir(exist_ok=True)
    config = {
        "entrypoint": f"{AWKWARD_MODEL} {argument}",
        "searcher": {"max_length": {"batches": 11}},
        "hyperparameters": hparams,
    }
    return run_on_hosts(tmp_path / "code", config, slot_counts, variables=ON_CPU, may_fail=may_fail)


def test_two_ranks_of_the_trainer_end_like_one_process_with_the_whole_batch(lab):
    for slots in (1, 2):
        lab.write(**write_trainer(lab.code, slots), scheduling_unit=7, min_validation_period={"batches": 12})
        lab.run()
    assert_same_weights(final_weights(lab, 1), final_weights(lab, 2))
    for group in ("training", "validation"):
        alone, together = lab.curve(1, group), lab.curve(2, group)
        assert [step for step, _ in together] == [step for step, _ in alone]
        assert values(together) == pytest.approx(values(alone), rel=1e-5)
    assert "[rank=0] 2 ranks train on CPU, over gloo" in lab.logs(2)
    assert "[rank=" not in lab.logs(1)


def test_the_trainer_resumes_exactly_after_a_pause_and_after_a_ranks_death(lab):
    config = write_trainer(lab.code, 2, batches=10**9, optimizer="adam", dropout=0.3, global_batch_size=17)
    lab.write(**config, scheduling_unit=7, min_checkpoint_period={"batches": 50}, max_restarts=1)
    lab.create("--cpu-slots", 2)
    trial = lambda: lab.json("trial", "show", 1)  # noqa: E731
    wait_until(lambda: trial()["steps"] > 0, trial)
    lab.cli("experiment", "pause", 1)
    paused_at = lab.wait_for_trial("paused")["steps"]
    lab.cli("experiment", "resume", 1)
    wait_until(lambda: trial()["steps"] > paused_at + 50, trial)
    kill_rank(lab, 1)
    killed_at = wait_until(lambda: (shown := trial())["restarts"] == 1 and shown, trial)["steps"]
    wait_until(lambda: trial()["steps"] > killed_at + 50, trial)
    lab.cli("experiment", "cancel", 1)
    resumed = lab.wait_for_trial("canceled")
    assert [run["outcome"] for run in resumed["runs"]] == ["yielded", "crashed", "yielded"]
    assert "[rank=1] killed by signal 9" in str(resumed["runs"][1])

    lab.run("--set", f"searcher.max_length={resumed['steps']}")
    assert_same_weights(final_weights(lab, 1), final_weights(lab, 2), tolerance=0)


def test_uneven_hosts_train_an_awkward_model_like_one_process(tmp_path):
    # Two slots, but a program that starts no ranks.
    [alone] = run_awkward_model(tmp_path, [2], argument="alone")
    chief, _ = run_awkward_model(tmp_path, [1, 2])
    assert "ranks train" not in alone.stdout
    assert "3 ranks train" in chief.stdout
    assert_same_weights(read_weights(alone.checkpoints[-1]), read_weights(chief.checkpoints[-1]))
    assert chief.result == pytest.approx(alone.result, rel=1e-5)


def test_the_error_of_the_rank_that_failed_comes_last(tmp_path):
    [host] = run_awkward_model(tmp_path, [3], failing_rank=1, may_fail=True)
    assert (host.status, host.stderr.splitlines()[-1]) == (1, "[rank=1] The data is rotten")


def test_a_program_that_starts_no_ranks_refuses_several_hosts(tmp_path):
    for host in run_awkward_model(tmp_path, [1, 1], argument="alone", may_fail=True):
        assert host.status == 1
        assert "call thresher::core::launchRanks()" in host.stderr


def test_the_trainer_resumes_on_other_hosts(tmp_path):
    def run(batches, slot_counts, checkpoint=None):
        config = {**write_trainer(tmp_path / "code", 2, batches), "entrypoint": str(BIN / "thresher-train")}
        return run_on_hosts(tmp_path / "code", config, slot_counts, checkpoint, ON_CPU)[0].checkpoints[-1]

    assert_same_weights(read_weights(run(30, [1, 1], run(9, [2]))), read_weights(run(30, [2])), tolerance=0)


def test_two_ranks_of_ddp_end_like_one_process_though_one_dies(lab):
    lab.write(**write_ddp(lab.code, 1))
    lab.run()
    lab.write(**write_ddp(lab.code, 2, die=(1, 15)), max_restarts=1)
    lab.run()
    assert_same_weights(final_weights(lab, 1), final_weights(lab, 2))
    assert values(lab.curve(2)) == pytest.approx(values(lab.curve(1)), rel=1e-4)
    first, second = lab.json("trial", "show", 2)["runs"]
    assert "[rank=1] killed by signal 9" in str(first)
    assert second["outcome"] == "yielded"
