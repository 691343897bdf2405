"""Each library's own loop, under searches that pause, resume and end it."""

import pytest

from lab import wait_until

# Trial 1 is the better one, whatever it learns.
KERAS = """
os.environ["KERAS_BACKEND"] = "torch"
import determined as det, keras, numpy
info = det.get_cluster_info()
keras.utils.set_random_seed(1)
model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1)])
model.compile(keras.optimizers.Adam(0.1), "mse")
x = numpy.ones((8, 1))
with det.core.init() as core:
    callback = det.keras.DeterminedCallback(core, info.latest_checkpoint, info.trial.trial_id)
    held_out = (x, x * 100 * info.trial.trial_id)
    model.fit(x, 9 * x, batch_size=2, epochs=4, validation_data=held_out, callbacks=[callback], verbose=0)
"""

LIGHTNING = """
import lightning, torch, thresher.lightning
torch.manual_seed(1)
class Model(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(1, 1)
    def training_step(self, batch):
        self.log("loss", loss := (self.layer(batch) - 9).square().mean())
        return loss
    def validation_step(self, batch):
        self.log("val_loss", (self.layer(batch) - 100 * thresher.get_cluster_info().trial.trial_id).square().mean())
    def configure_optimizers(self):
        return torch.optim.Adam(self.parameters(), 0.1)
data = torch.utils.data.DataLoader(torch.ones(8, 1), batch_size=2)
callback = thresher.lightning.ThresherCallback()
trainer = lightning.Trainer(max_epochs=4, callbacks=[callback], logger=False, enable_checkpointing=False)
trainer.fit(Model(), data, data, ckpt_path=callback.ckpt_path)
"""

TRANSFORMERS = """
import determined as det, transformers
from determined.transformers import DetCallback
transformers.set_seed(1)
sizes = dict(vocab_size=8, hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8)
model = transformers.BertForSequenceClassification(transformers.BertConfig(num_labels=1, **sizes))
rows = lambda label: [{"input_ids": [1, 2, 3], "labels": float(label)}] * 8
arguments = transformers.TrainingArguments(
    "out", num_train_epochs=4, per_device_train_batch_size=2, eval_strategy="epoch", logging_strategy="epoch",
    learning_rate=0.05, report_to=[], disable_tqdm=True)
with det.core.init() as core:
    trainer = transformers.Trainer(
        model, arguments, train_dataset=rows(9), eval_dataset=rows(100 * core.info.trial.trial_id))
    trainer.add_callback(DetCallback(core, arguments))
    trainer.train(resume_from_checkpoint=arguments.resume_from_checkpoint)
"""


@pytest.mark.parametrize(
    ("script", "metric"),
    [(KERAS, "val_loss"), (LIGHTNING, "val_loss"), (TRANSFORMERS, "eval_loss")],
    ids=["keras", "lightning", "transformers"],
)
def test_a_callback_reports_saves_stops_and_resumes(lab, script, metric):
    lab.env["HF_HUB_OFFLINE"] = "1"
    asha = {"name": "async_halving", "metric": metric, "num_rungs": 2, "divisor": 2, "max_trials": 2}
    lab.write_plain(script, {**asha, "max_length": {"epochs": 4}})
    assert lab.run(slots=1)["warnings"] == []
    assert [(trial["state"], trial["steps"]) for trial in lab.trials()] == [("completed", 16), ("stopped", 8)]
    assert len(lab.hosts_of(1)) == 2
    assert lab.json("checkpoint", "list", 1, "--best")[0]["steps"] == 16

    # The same trial without a pause, under the other protocol.
    lab.write_plain(
        script.replace("100 * ", "100 + 0 * "), {**asha, "max_trials": 1, "time_metric": "epochs", "max_time": 4}
    )
    [whole] = lab.trials(lab.run()["id"])
    resumed = lab.curve(1, "validation", metric)
    assert [step for step, _ in resumed] == [4, 8, 12, 16]
    assert resumed == [(step, pytest.approx(value)) for step, value in lab.curve(whole["id"], "validation", metric)]
    assert lab.curve(1)


def run_until(lab, script, metric, length):
    """The loop is longer than `length`, so only the callback can end it there."""
    lab.env["HF_HUB_OFFLINE"] = "1"
    lab.write_plain(script, {"metric": metric, "max_length": length})
    assert lab.run(slots=1)["warnings"] == []
    [trial] = lab.trials()
    assert trial["state"] == "completed"
    return trial


def wait_for_rest(lab):
    return wait_until(lambda: (state := lab.trials()[0]["state"]) not in ("queued", "running") and state)


def pause_once(lab, script, metric, length):
    """For a script that calls `await_pause`."""
    lab.env["HF_HUB_OFFLINE"] = "1"
    lab.write_plain(AWAIT_PAUSE + script, {"metric": metric, "max_length": length})
    lab.create()
    lab.marks("waiting")
    lab.cli("experiment", "pause", 1)
    assert wait_for_rest(lab) == "paused"
    saved = max(checkpoint["steps"] for checkpoint in lab.json("checkpoint", "list", 1))
    lab.cli("experiment", "resume", 1)
    assert wait_for_rest(lab) == "completed", lab.logs()
    return saved


AWAIT_PAUSE = """
def await_pause(core):
    if not (SIGNALS / "waiting").exists():
        mark("waiting")
        while not core.preempt.should_preempt():
            time.sleep(0.005)
"""

# Four batches an epoch. Each value is the number of batches so far, so one that is late or stale shows.
COUNTING_LIGHTNING = """
import lightning, torch, thresher, thresher.lightning
core = thresher.core.init()
class Model(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(1, 1)
    def training_step(self, batch):
        mark("batches", self.global_step + 1)
        if self.global_step + 1 == {pause_at}:
            await_pause(core)
        return self.layer(batch).mean()
    def validation_step(self, batch):
        self.log("val_loss", -float(self.global_step))
    def on_train_epoch_end(self):
        self.log("score", -float(self.global_step))
    def configure_optimizers(self):
        return torch.optim.SGD(self.parameters(), 0.1)
class Stream(torch.utils.data.IterableDataset):
    def __iter__(self):
        return iter(torch.ones(8, 1))
data = torch.utils.data.DataLoader({rows}, batch_size=2)
callback = thresher.lightning.ThresherCallback(core)
trainer = lightning.Trainer(max_epochs=6, callbacks=[callback], logger=False, log_every_n_steps=1, {options})
trainer.fit(Model(), data, {held_out}, ckpt_path=callback.ckpt_path)
mark("savers", [type(one).__name__ for one in trainer.checkpoint_callbacks])
"""


def counting_lightning(options="", rows="torch.ones(8, 1)", held_out="data", pause_at=None):
    return COUNTING_LIGHTNING.format(options=options, rows=rows, held_out=held_out, pause_at=pause_at)


def counted(*batches):
    return [(batch, -batch) for batch in batches]


@pytest.mark.parametrize(
    ("variant", "validated"),
    [
        ({"held_out": None, "options": "min_epochs=6"}, []),
        ({"options": "val_check_interval=2, min_steps=24"}, [2, 4, 6, 8, 10, 12]),
        ({"options": "check_val_every_n_epoch=2"}, [8]),
        ({"options": "val_check_interval=5, check_val_every_n_epoch=None"}, [5, 10]),
        ({"rows": "Stream()"}, [4, 8, 12]),
    ],
    ids=["no validation", "twice an epoch", "every other epoch", "across epochs", "no length"],
)
def test_lightning_takes_an_objective_from_the_end_of_its_epoch(lab, variant, validated):
    trial = run_until(lab, counting_lightning(**variant), "score", {"epochs": 3})
    assert len(lab.marks("batches")) == trial["steps"] == 12
    assert lab.curve(1, "validation", "score") == lab.curve(1, "training", "score") == counted(4, 8, 12)
    assert lab.curve(1, "validation", "val_loss") == counted(*validated)
    assert lab.marks("savers") == ["['ModelCheckpoint']"]


@pytest.mark.parametrize(
    ("options", "pause_at", "saved", "validated"),
    [("check_val_every_n_epoch=2", 11, 12, [8, 16]), ("val_check_interval=2", 5, 6, [2, 4, 6, 8, 10, 12])],
    ids=["at a rung without validation", "within an epoch"],
)
def test_lightning_pauses_before_its_min_epochs(lab, options, pause_at, saved, validated):
    script = counting_lightning(f"min_epochs=6, {options}", pause_at=pause_at)
    assert pause_once(lab, script, "val_loss", {"epochs": 3}) == saved
    assert lab.marks("batches") == [str(batch) for batch in range(1, validated[-1] + 1)]
    assert lab.curve(1, "validation", "val_loss") == counted(*validated)
    assert lab.curve(1, "training", "score") == counted(*range(4, validated[-1] + 1, 4))


def test_lightning_ranks_stop_together_when_only_the_first_logs_the_objective(lab):
    script = counting_lightning('accelerator="cpu", devices=2', held_out=None)
    script = script.replace("ThresherCallback(core)", "ThresherCallback()").replace("core = thresher.core.init()", "")
    script = script.replace('self.log("score", ', 'self.global_rank or self.log("score", rank_zero_only=True, value=')
    launch = "python3 -m thresher.launch.torch_distributed python3 train.py"
    searcher = {"metric": "score", "max_length": {"epochs": 2}}
    lab.write_plain(script, searcher, entrypoint=launch, resources={"slots_per_trial": 2})
    lab.run()
    assert sorted(lab.marks("batches")) == sorted("1234" * 2)
    assert lab.curve(1, "validation", "score") == counted(2, 4)


def test_lightning_names_an_objective_that_is_never_logged(lab):
    lab.write_plain(counting_lightning(), {"metric": "scroe", "max_length": {"epochs": 1}})
    lab.run(slots=1, status=None)
    assert "The searcher's metric 'scroe' is not among ['score', 'val_loss']" in lab.logs()


# For the Trainer, the first evaluation stays the best.
WORSENING_TRANSFORMERS = """
import thresher, thresher.transformers, transformers
core = thresher.core.init()
sizes = dict(vocab_size=8, hidden_size=8, num_hidden_layers=1, num_attention_heads=1, intermediate_size=8)
model = transformers.BertForSequenceClassification(transformers.BertConfig(num_labels=1, **sizes))
rows = [{{"input_ids": [1, 2, 3], "labels": 1.0}}] * 8
arguments = transformers.TrainingArguments(
    "out", num_train_epochs=4, per_device_train_batch_size=2, report_to=[], disable_tqdm=True, learning_rate=0.016,
    save_strategy="best", metric_for_best_model="step", greater_is_better=False, {options})
def measure(_):
    mark("evaluations", trainer.state.global_step)
    return {{"step": trainer.state.global_step, "left": 16 - trainer.state.global_step}}
class Watch(transformers.TrainerCallback):
    def on_optimizer_step(self, args, state, control, optimizer, **_):
        mark("rates", round(1000 * optimizer.param_groups[0]["lr"]))
        if state.global_step + 1 == {pause_at}:
            await_pause(core)
trainer = transformers.Trainer(model, arguments, train_dataset=rows, eval_dataset=rows, compute_metrics=measure,
    callbacks=[Watch(), thresher.transformers.DetCallback(core, arguments)])
trainer.train(resume_from_checkpoint=arguments.resume_from_checkpoint)
mark("best", os.path.basename(trainer.state.best_model_checkpoint or ""))
mark("strategy", arguments.save_strategy.value)
"""


def test_transformers_reports_a_rung_that_is_not_its_best(lab):
    script = WORSENING_TRANSFORMERS.format(options='eval_strategy="epoch", load_best_model_at_end=True', pause_at=None)
    assert run_until(lab, script, "eval_left", {"epochs": 2})["steps"] == 8
    assert lab.marks("evaluations") == ["4", "8"]
    assert sorted(checkpoint["steps"] for checkpoint in lab.json("checkpoint", "list", 1)) == [4, 8]
    assert (lab.marks("best"), lab.marks("strategy")) == (["checkpoint-4"], ["best"])


def test_transformers_saves_all_that_a_pause_needs(lab):
    options = 'eval_strategy="steps", eval_steps=2, save_only_model=True'
    assert pause_once(lab, WORSENING_TRANSFORMERS.format(options=options, pause_at=4), "eval_left", {"epochs": 2}) == 4
    assert lab.marks("evaluations") == ["2", "4", "6", "8"]
    assert lab.marks("rates") == [str(rate) for rate in range(16, 8, -1)]


# Five batches an epoch.
COUNTING_KERAS = """
os.environ["KERAS_BACKEND"] = "torch"
import thresher, keras, numpy
core = thresher.core.init()
model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1)])
model.compile("sgd", "mse", steps_per_execution={together})
x = numpy.ones((10, 1))
pause = keras.callbacks.LambdaCallback(on_epoch_begin=lambda epoch, _: epoch + 1 == {pause_at} and await_pause(core))
callbacks = [pause, thresher.keras.DeterminedCallback(core, train_metrics_report_period=4)]
model.fit(x, x, batch_size=2, epochs=6, validation_data=(x, x), validation_freq={every}, callbacks=callbacks, verbose=0)
mark("batches", int(model.optimizer.iterations))
"""


def test_keras_counts_batches_that_run_together(lab):
    run_until(lab, COUNTING_KERAS.format(together=3, every=1, pause_at=None), "val_loss", {"batches": 10})
    assert lab.marks("batches") == ["10"]
    assert [step for step, _ in lab.curve(1, "validation", "val_loss")] == [5, 10]
    assert lab.steps(1) == [5, 8]


def test_keras_resumes_at_a_rung_that_waits_for_its_validation(lab):
    assert pause_once(lab, COUNTING_KERAS.format(together=1, every=2, pause_at=1), "val_loss", {"epochs": 1}) == 5
    assert lab.marks("batches") == ["5", "10"]
    assert [step for step, _ in lab.curve(1, "validation", "val_loss")] == [10]
