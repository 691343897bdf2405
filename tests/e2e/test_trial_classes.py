"""PyTorchTrial, in the real loop."""

import shutil

import pytest
import torch
import yaml

from lab import ROOT

pytestmark = pytest.mark.needs_torch

# Two models and optimizers, with every source of randomness, and state in a scheduler and a callback.
TRIAL = """
import random, numpy, torch
from determined import pytorch

class Noisy(torch.utils.data.Dataset):
    def __len__(self): return 44
    def __getitem__(self, index):
        noise = NOISE * (random.random() + numpy.random.rand() + torch.rand(1))
        return torch.sin(torch.arange(4.0) + index) + noise, torch.tensor([index / 44])

class Counter(pytorch.PyTorchCallback):
    epochs = 0
    def on_training_epoch_end(self, epoch_idx): self.epochs += 1
    def on_validation_end(self, metrics): metrics["counted"] = self.epochs
    def state_dict(self): return {"epochs": self.epochs}
    def load_state_dict(self, state): self.epochs = state["epochs"]

class Trial(pytorch.PyTorchTrial):
    def __init__(self, context):
        global NOISE
        self.context, NOISE = context, context.get_hparam("noise")
        self.body = context.wrap_model(torch.nn.Sequential(torch.nn.Linear(4, 8), torch.nn.Dropout(NOISE)))
        self.head = context.wrap_model(torch.nn.Linear(8, 1))
        self.adam = context.wrap_optimizer(torch.optim.Adam(self.body.parameters(), 0.01))
        self.sgd = context.wrap_optimizer(torch.optim.SGD(self.head.parameters(), 0.01, momentum=0.9))
        halving = torch.optim.lr_scheduler.StepLR(self.adam, 1, 0.5)
        context.wrap_lr_scheduler(halving, pytorch.LRScheduler.StepMode.STEP_EVERY_EPOCH)
        self.rows = context.wrap_reducer(sum, "rows", for_training=False)
    def build_callbacks(self): return {"counter": Counter()}
    def build_training_data_loader(self):
        size, workers = self.context.get_per_slot_batch_size(), self.context.get_hparams().get("workers", 0)
        return pytorch.DataLoader(Noisy(), batch_size=size, shuffle=True, num_workers=workers)
    def build_validation_data_loader(self): return pytorch.DataLoader(Noisy(), batch_size=5)
    def train_batch(self, batch, epoch_idx, batch_idx):
        if batch_idx == 13 and self.context.get_experiment_id() == 2:
            mark("halfway"); gate("go")
        output = self.head(self.body(batch[0]))
        loss = (output.float() - batch[1]).square().mean()
        self.context.backward(loss)
        self.context.step_optimizer(self.adam, clip_grads=lambda weights: torch.nn.utils.clip_grad_norm_(weights, 0.1))
        self.context.step_optimizer(self.sgd)
        return {"loss": loss, "bytes": output.element_size(), "rate": self.adam.param_groups[0]["lr"]}
    def evaluate_batch(self, batch):
        self.rows.update(len(batch[0]))
        return {"loss": (self.head(self.body(batch[0])) - batch[1]).square().mean(), "size": len(batch[0])}
    def evaluation_reducer(self): return {"loss": pytorch.Reducer.AVG, "size": pytorch.Reducer.MIN}
"""


def write(lab, searcher=None, noise=0.2, batch_size=4, workers=0, **config):
    hparams = {"global_batch_size": batch_size, "noise": noise, "workers": workers}
    options = {"entrypoint": "train:Trial", "hyperparameters": hparams, "scheduling_unit": 1, **config}
    lab.write_plain(TRIAL, searcher or {"max_length": {"epochs": 3}}, **options)


def weights(lab, trial):
    [checkpoint] = lab.json("trial", "download", trial, "-o", f"out-{trial}")
    models = torch.load(f"{checkpoint['path']}/state_dict.pth")["models_state_dict"]
    return torch.cat([tensor.flatten() for model in models for tensor in model.values()])


@pytest.mark.parametrize(
    "options",
    [
        {"optimizations": {"aggregation_frequency": 4, "mixed_precision": "O1"}},
        {"workers": 1, "resources": {"slots_per_trial": 2}},
    ],
    ids=["mid-aggregation", "two ranks"],
)
def test_a_paused_trial_ends_with_the_same_weights(lab, options):
    write(lab, **options)
    lab.run()
    lab.create()
    lab.marks("halfway")
    lab.cli("experiment", "pause", 2)
    lab.open_gate("go")
    assert 13 < lab.wait_for_trial("paused", 2)["steps"] < 33
    lab.cli("experiment", "resume", 2)
    lab.cli("experiment", "wait", 2)
    assert torch.equal(weights(lab, 1), weights(lab, 2))
    assert lab.curve(1) == lab.curve(2)
    assert [lab.curve(2, "validation", name) for name in ("counted", "rows", "size")] == [
        [(33, 3)],
        [(33, 44)],
        [(33, 4)],
    ]
    assert lab.curve(2, "training", "rate")[-1] == (33, 0.0025)
    assert lab.curve(2, "training", "bytes")[0] == (1, 2 if "optimizations" in options else 4)


def test_two_ranks_and_aggregation_train_like_one_process_with_the_whole_batch(lab):
    lab.open_gate("go")
    write(lab, {"max_length": {"batches": 10}}, noise=0)
    lab.run()
    lab.run("--set", "resources.slots_per_trial=2")
    write(lab, {"max_length": {"records": 40}}, noise=0, batch_size=2, optimizations={"aggregation_frequency": 2})
    lab.run()
    assert torch.allclose(weights(lab, 1), weights(lab, 2), atol=1e-5)
    assert torch.allclose(weights(lab, 1), weights(lab, 3), atol=1e-5)


def test_a_search_promotes_and_the_first_interface_runs(lab):
    source = """
        import torch, determined as det
        class Trial(det.pytorch.PyTorchTrial):
            def __init__(self, context: det.TrialContext): self.context = context
            def build_model(self): return torch.nn.Linear(1, 1)
            def optimizer(self, model): return torch.optim.SGD(model.parameters(), 0.1)
            def build_training_data_loader(self): return det.pytorch.DataLoader(torch.ones(8, 1), batch_size=2)
            build_validation_data_loader = build_training_data_loader
            def train_batch(self, batch, model, epoch_idx, batch_idx): return {"loss": model(batch).square().mean()}
            def evaluate_full_dataset(self, data_loader, model):
                return {"loss": self.context.get_trial_id(), "error": model(torch.ones(1)).abs()}
    """
    searcher = {"name": "adaptive_simple", "mode": "aggressive", "max_steps": 4, "max_trials": 2, "divisor": 2}
    lab.write_plain(source, searcher, entrypoint="train:Trial", batches_per_step=3)
    lab.run(slots=1)
    assert [(trial["state"], trial["steps"]) for trial in lab.trials()] == [("completed", 12), ("stopped", 6)]
    (_, early), (_, late) = lab.curve(1, "validation", "error")
    assert late == pytest.approx(early * 0.6**6, rel=0.01)


def test_the_trainer_of_a_script_with_a_time_metric(lab):
    main = """
with pytorch.init() as context:
    pytorch.Trainer(Trial(context), context).fit(max_length=pytorch.Epoch(2), validation_period=pytorch.Batch([5, 11]))
"""
    searcher = {
        "name": "async_halving",
        "time_metric": "epochs",
        "max_time": 2,
        "num_rungs": 2,
        "divisor": 2,
        "max_trials": 1,
    }
    entrypoint = "python3 -m determined.launch.torch_distributed python3 train.py"
    lab.write_plain(TRIAL + main, searcher, entrypoint=entrypoint, hyperparameters={"global_batch_size": 4, "noise": 0})
    assert lab.run()["warnings"] == []
    assert lab.curve(1, "validation", "epochs") == [(5, 0), (11, 1), (22, 2)]


@pytest.mark.parametrize("step", ["1_run", "2_metrics", "3_checkpoints", "4_search", "5_distributed"])
def test_the_tutorial(lab, step):
    tutorial = shutil.copytree(ROOT / "resources/examples/tutorial", lab.folder / "tutorial")
    shutil.copytree(ROOT / "resources/demo/data", lab.folder / "demo-data")
    config = yaml.safe_load((tutorial / f"{step}.yaml").read_text())
    settings = [f"links.data={lab.folder}/demo-data", *(["searcher.max_trials=4"] if "search" in step else [])]
    experiment = lab.json("run", tutorial / f"{step}.yaml", "--cpu-slots", 2, *(f"--set={one}" for one in settings))
    assert (experiment["best_metric"] > 0.7, experiment["warnings"]) == (True, [])
    assert bool(lab.json("checkpoint", "list", 1)) == (step >= "3")
    assert (experiment["trial_counts"]["stopped"] > 0) == (config["searcher"]["name"] != "single")
