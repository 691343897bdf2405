"""Each library's own loop, under a search that pauses a trial at its rung, resumes it, and cuts the other."""

import pytest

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
