"""Trials whose weights can be compared across numbers of ranks: thresher-train, and a script with PyTorch's DDP.

Each `write_*` fills a project folder and gives a config's keys: `lab.write(**write_ddp(lab.code, slots=2))`.
"""

import shutil
import warnings
from pathlib import Path

import torch

from lab import ROOT, pids, words_of

LAUNCHER = "python3 -m thresher.launch.torch_distributed"

# The example, but a rank can be told to die in the trial's first run.
DDP_SCRIPT = """\
import os, signal
import example

def train_batch(core, model, optimizer, step, train_batch=example.train_batch):
    if core.info.user_data.get("die") == [core.distributed.rank, step] and not core.info.latest_checkpoint:
        os.kill(os.getpid(), signal.SIGKILL)
    return train_batch(core, model, optimizer, step)

example.train_batch = train_batch
example.main()
"""


def _config(entrypoint, slots, batches, hparams):
    return {
        "entrypoint": entrypoint,
        "resources": {"slots_per_trial": slots},
        "searcher": {"name": "single", "metric": "loss", "max_length": {"batches": batches}},
        "hyperparameters": hparams,
    }


def write_trainer(code, slots, batches=30, **hparams):
    """thresher-train. No number of ranks up to 4 divides its batch, and batch 26 ends the epoch with 75 records."""
    shutil.copytree(ROOT / "resources/demo/data", code / "data", dirs_exist_ok=True)
    # Not Adam, which turns rounding errors in tiny gradients into whole steps.
    defaults = {"optimizer": "sgd", "learning_rate": 0.01, "hidden": 32, "global_batch_size": 197}
    return _config("thresher-train", slots, batches, {**defaults, **hparams})


def write_ddp(code, slots, batches=30, die=None):
    """It saves every 10 batches. `die=(rank, step)`, with a step over 10, kills that rank there, once."""
    shutil.copy(ROOT / "resources/examples/ddp/train.py", code / "example.py")
    (code / "ddp.py").write_text(DDP_SCRIPT)
    config = _config(f"{LAUNCHER} python3 ddp.py", slots, batches, {"learning_rate": 0.01, "global_batch_size": 61})
    return {**config, "data": {"die": list(die or ())}}


def read_weights(checkpoint):
    """From the folder of either kind of trial."""
    if Path(checkpoint, "state.pt").exists():
        return torch.load(Path(checkpoint, "state.pt"), map_location="cpu")["model"]
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return dict(torch.jit.load(Path(checkpoint, "model.pt"), map_location="cpu").state_dict())


def final_weights(lab, experiment):
    checkpoint = lab.json("checkpoint", "list", experiment)[-1]
    return read_weights(lab.json("checkpoint", "download", checkpoint["uuid"])["path"])


def assert_same_weights(one, other, tolerance=1e-5):
    """The default allows for rounding; 0 allows nothing. Gives the largest difference."""
    torch.testing.assert_close(one, other, rtol=0, atol=tolerance)
    return max((one[name] - other[name]).abs().max().item() for name in one)


def kill_rank(lab, rank):
    ranks = [pid for pid in pids() if f"RANK={rank}" in words_of(pid, "environ") and lab.owns(pid)]
    assert ranks, f"No rank {rank} runs in this lab"
    lab.kill(ranks[0])
