"""The trainer's CUDA and NCCL paths. It needs no master or agent; docs/trainer.md says how to run it."""

import json
import os
import subprocess
from pathlib import Path

import pytest
import torch
from trainer.simulated_hosts import run_on_hosts
from training import assert_same_weights, read_weights, write_ddp, write_trainer

from lab import ROOT

TRAINER = Path(os.environ.get("THRESHER_CUDA_TRAINER", ROOT / "build-cuda/bin/thresher-train")).absolute()

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU, and PyTorch built for CUDA")


def on_own_gpu(host):
    """NCCL lets two ranks share a GPU only if they seem to be on different hosts."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    gpus = visible.split(",") if visible else range(torch.cuda.device_count())
    # TF32 would round far more coarsely than the comparisons allow.
    return {"CUDA_VISIBLE_DEVICES": gpus[host % len(gpus)], "NCCL_HOSTID": f"host{host}", "NVIDIA_TF32_OVERRIDE": 0}


@pytest.fixture
def code(tmp_path):
    (tmp_path / "code").mkdir()
    return tmp_path / "code"


@pytest.fixture
def train(code):
    assert TRAINER.exists(), f"There is no {TRAINER}: run `./run cuda`, or set THRESHER_CUDA_TRAINER"

    def train(slot_counts, resume_from=None, variables=on_own_gpu, **options):
        config = {**write_trainer(code, sum(slot_counts), **options), "entrypoint": str(TRAINER)}
        return run_on_hosts(code, config, slot_counts, resume_from, variables)[0]

    return train


def weights(host):
    return read_weights(host.checkpoints[-1])


def test_a_gpu_trains_like_a_cpu_which_can_load_its_checkpoint(train, code):
    gpu, cpu = train([1]), train([1], variables=lambda host: {"CUDA_VISIBLE_DEVICES": ""})
    assert next(torch.jit.load(gpu.checkpoints[-1] / "model.pt").parameters()).is_cuda
    print("largest difference:", assert_same_weights(weights(gpu), weights(cpu), tolerance=1e-4))
    command = [TRAINER, "--data", code / "data", "--evaluate", gpu.checkpoints[-1]]
    evaluation = json.loads(subprocess.check_output(command, env={**os.environ, "CUDA_VISIBLE_DEVICES": ""}))
    assert evaluation["loss"] == pytest.approx(gpu.result, rel=1e-4)


@pytest.mark.parametrize(("ranks", "hparams"), [(2, {}), (3, {"model": "cnn"}), (2, {"global_batch_size": 1})])
def test_ranks_over_nccl_end_like_one_process_with_the_whole_batch(train, ranks, hparams):
    alone, together = train([1], **hparams), train([1] * ranks, **hparams)
    assert f"{ranks} ranks train on CUDA, over nccl" in together.stdout
    print("largest difference:", assert_same_weights(weights(alone), weights(together), tolerance=1e-4))
    assert together.result == pytest.approx(alone.result, rel=1e-4)


@pytest.mark.skipif(torch.cuda.device_count() < 2, reason="needs two GPUs")
def test_two_gpus_of_one_host_end_like_one(train):
    together = train([2], variables=lambda host: {"NVIDIA_TF32_OVERRIDE": 0})
    assert "2 ranks train on CUDA, over nccl" in together.stdout
    assert_same_weights(weights(train([1])), weights(together), tolerance=1e-4)


def test_ranks_over_nccl_resume_exactly(train):
    hparams = {"optimizer": "adam", "dropout": 0.3, "hidden": 512}
    resumed = train([1, 1], train([1, 1], batches=9, **hparams).checkpoints[-1], **hparams)
    assert_same_weights(weights(resumed), weights(train([1, 1], **hparams)), tolerance=0)


def test_ddp_over_nccl_ends_like_one_process_with_the_whole_batch(code):
    alone, together = (run_on_hosts(code, write_ddp(code, n), [1] * n, variables=on_own_gpu)[0] for n in (1, 2))
    assert torch.load(together.checkpoints[-1] / "state.pt")["model"]["0.weight"].is_cuda
    print("largest difference:", assert_same_weights(weights(alone), weights(together)))
