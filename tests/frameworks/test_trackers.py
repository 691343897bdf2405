"""The real wandb, not logged in, and the real mlflow. Each W&B script runs again with wandb hidden."""

import json
import socketserver
import sqlite3
import struct
import sysconfig
import tempfile
import threading
from pathlib import Path

import pytest
from logging_scripts import (
    STEP_RULES,
    STEP_RULES_POINTS,
    SWEPT,
    assert_only_writing_is_refused,
    assert_swept,
    points,
    write_sweep,
)
from wandb.proto.wandb_internal_pb2 import Record

LIGHTNING = """
    import lightning, torch
    from lightning.pytorch import loggers
    class Model(lightning.LightningModule):
        def __init__(self, lr):
            super().__init__()
            self.save_hyperparameters()
            self.layer = torch.nn.Linear(1, 1)
        def training_step(self, batch):
            self.log("train_loss", loss := self.layer(batch).square().mean(), prog_bar=True)
            return loss
        def validation_step(self, batch):
            self.log("val_loss", self.layer(batch).square().mean(), prog_bar=True)
        def configure_optimizers(self):
            return torch.optim.SGD(self.parameters(), self.hparams.lr)
    if __name__ == "__main__":
        torch.manual_seed(0)
        data = torch.utils.data.DataLoader(torch.ones(4, 1))
        trainer = lightning.Trainer(max_epochs=3, log_every_n_steps=2, logger=loggers.{})
        trainer.fit(Model(0.01), data, data)
"""
TRANSFORMERS = """
    import torch, transformers
    torch.manual_seed(0)
    config = transformers.GPT2Config(n_layer=1, n_head=1, n_embd=8, vocab_size=8, bos_token_id=0, eos_token_id=0)
    data = [dict(input_ids=torch.arange(4), labels=torch.arange(4))] * 4
    arguments = transformers.TrainingArguments(
        "out", num_train_epochs=2, per_device_train_batch_size=2, logging_steps=1, eval_strategy="epoch",
        save_strategy="no", report_to="{}",
    )
    transformers.Trainer(transformers.GPT2LMHeadModel(config), arguments, train_dataset=data, eval_dataset=data).train()
"""
ACCELERATE = """
    import accelerate
    accelerator = accelerate.Accelerator(log_with="{}")
    accelerator.init_trackers("project", config=dict(lr=0.01))
    for step in (10, 20):
        accelerator.log(dict(train_loss=step / 2), step=step)
        accelerator.log(dict(val_loss=1 / step), step=step)
    accelerator.end_training()
"""


@pytest.fixture
def lab(lab):
    """With a home of its own, where nobody is logged in."""
    lab.env = {name: value for name, value in lab.env.items() if not name.startswith(("WANDB_", "MLFLOW_", "NETRC"))}
    lab.env["HOME"] = str(lab.folder)
    return lab


def hide(lab, library):
    """Gives a Python that has all packages of this one but that."""
    packages = Path(sysconfig.get_path("purelib"))
    (shown := lab.folder / "site-packages").mkdir()
    for entry in packages.iterdir():
        # mpi4py looks for its library under the Python's prefix.
        if not entry.name.startswith((library, "mpi4py")):
            (shown / entry.name).symlink_to(entry)
    (programs := lab.folder / "bare/bin").mkdir(parents=True)
    (programs / "python3").symlink_to(Path(sysconfig.get_path("scripts"), "python3").resolve())
    (programs.parent / "pyvenv.cfg").write_text(f"home = {sysconfig.get_config_var('BINDIR')}\n")
    own = Path(sysconfig.get_path("purelib", vars={"base": programs.parent}))
    own.parent.mkdir(parents=True)
    own.symlink_to(shown)
    return programs / "python3"


def records(lab, trial=1):
    """Those of the offline run among a trial's outputs. The file has blocks of 32 KiB, with records in pieces."""
    with tempfile.TemporaryDirectory() as folder:
        lab.cli("trial", "outputs", trial, "-o", folder)
        (file,) = Path(folder).glob("wandb/offline-run-*/*.wandb")
        data, place, whole = file.read_bytes(), 7, b""
    while place + 7 <= len(data):
        if (room := -place % 32768) and room < 7:
            place += room
            continue
        _, size, kind = struct.unpack_from("<IHB", data, place)
        whole, place = whole + data[place + 7 : place + 7 + size], place + 7 + size
        if kind in (1, 4):
            yield Record.FromString(whole)
            whole = b""


def recorded_points(lab, step_of, trial=1):
    """By name. `step_of` gives the name that a name is plotted over."""
    curves = {}
    for record in records(lab, trial):
        row = {".".join(item.nested_key) or item.key: json.loads(item.value_json) for item in record.history.item}
        for name, value in row.items():
            if not name.startswith("_") and isinstance(value, (int, float)):
                curves.setdefault(name, []).append((row[step_of(name)], value))
    return curves


def logged_points(lab, trial=1):
    return {name: curve for (group, name), curve in points(lab, trial).items() if group in ("training", "validation")}


def without_times(curves):
    return {name: curve for name, curve in curves.items() if "runtime" not in name and "second" not in name}


def test_steps_are_those_of_the_librarys_record(lab):
    lab.write_plain(STEP_RULES, {"metric": ""})
    lab.run()
    assert points(lab) == STEP_RULES_POINTS
    recorded = recorded_points(lab, lambda name: "epoch" if name in ("val/early", "val/loss") else "_step")
    # The library repeats a step metric in the rows that need it.
    assert recorded.pop("epoch") == [(0, 0), (1, 3), (6, 3), (7, 4)]
    assert recorded == {name: curve for name, curve in logged_points(lab).items() if name != "epoch"}


def test_a_sweep(lab):
    write_sweep(lab, SWEPT)
    assert_swept(lab, lab.run())
    assert logged_points(lab) == recorded_points(lab, lambda name: "_step")
    updates = {item.key: json.loads(item.value_json) for record in records(lab) for item in record.config.update}
    assert updates["lr"] == lab.trials()[0]["hparams"]["lr"]


def test_a_config_that_is_only_written_is_no_way_in(lab):
    assert_only_writing_is_refused(lab)


@pytest.mark.parametrize(
    ("script", "metric", "step_metric", "steps", "option"),
    [
        (LIGHTNING.format("WandbLogger()"), "val_loss", "trainer/global_step", [3, 7, 11], "lr"),
        (TRANSFORMERS.format("wandb"), "eval/loss", "train/global_step", [2, 4], "n_embd"),
        (ACCELERATE.format("wandb"), "val_loss", "_step", [10, 20], "lr"),
    ],
    ids=["lightning", "transformers", "accelerate"],
)
def test_a_framework_with_wandb_and_without(lab, script, metric, step_metric, steps, option):
    lab.write_plain(script, {"metric": metric})
    best = lab.run()["best_metric"]
    recorded = recorded_points(lab, lambda name: "_step" if name == step_metric else step_metric)
    assert logged_points(lab) == recorded
    assert [step for step, _ in recorded[metric]] == steps and best == min(value for _, value in recorded[metric])

    lab.run("--set", f"entrypoint={hide(lab, 'wandb')} train.py")
    assert without_times(logged_points(lab, 2)) == without_times(recorded)
    assert not any(file["path"].endswith(".wandb") for file in lab.json("trial", "outputs", 2))
    assert all(option in lab.json("trial", "show", trial)["options"] for trial in (1, 2))


def test_keras_callbacks_without_wandb(lab):
    script = """
        os.environ["KERAS_BACKEND"] = "torch"
        import keras, numpy, wandb
        from wandb.integration.keras import WandbMetricsLogger, WandbModelCheckpoint
        wandb.init()
        model, data = keras.Sequential([keras.layers.Dense(1)]), numpy.ones((4, 1), "float32")
        model.compile("sgd", "mse")
        callbacks = [WandbMetricsLogger(), WandbModelCheckpoint("model.keras")]
        mark("losses", model.fit(data, data, epochs=2, verbose=0, callbacks=callbacks).history["loss"])
    """
    lab.write_plain(script, {"metric": "epoch/loss"}, entrypoint=f"{hide(lab, 'wandb')} train.py")
    lab.run()
    assert lab.curve(1, "validation", "epoch/loss") == list(enumerate(json.loads(lab.marks("losses")[0])))
    assert [file["path"] for file in lab.json("trial", "outputs", 1)] == ["model.keras"]


def test_media_and_files_of_the_real_types(lab):
    script = """
        import numpy, pickle, wandb
        pickle.loads(pickle.dumps(wandb.init))()
        picture = wandb.Image(numpy.zeros((2, 2, 3), "uint8"), caption="dark")
        table = wandb.Table(columns=["a", "b"], data=[[1, 2]])
        wandb.log({"in": {"picture": [picture]}, "h": wandb.Histogram([1, 2]), "loss": numpy.float32(2)}, step=3)
        wandb.log({"line": wandb.plot.line(table, "a", "b"), "page": wandb.Html("<p>hi</p>")}, step=4)
        (outside := SIGNALS / "notes.txt").write_text("first")
        wandb.save(str(outside), base_path=SIGNALS)
        wandb.log_artifact(str(outside), name="notes")
        outside.write_text("last")
    """
    lab.write_plain(script)
    assert lab.run()["best_metric"] == 2
    assert sorted((one["name"], one["step"], one["kind"], one["caption"]) for one in lab.json("trial", "media", 1)) == [
        ("h", 3, "histogram", ""),
        ("in.picture", 3, "image", "dark"),
        ("line", 4, "table", ""),
        ("page", 4, "text", ""),
    ]
    kept = {"logged-files/notes.txt": "last", "logged-artifacts/notes/notes.txt": "first"}
    assert lab.outputs(1, "logged-files", "logged-artifacts") == kept


def test_only_a_user_who_is_logged_in_reaches_the_server(lab):
    calls = []

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            calls.append(self.rfile.readline())
            self.wfile.write(b"HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")

    script = """
        import wandb
        def train():
            wandb.init(mode="online", settings={"init_timeout": 5}).log({"loss": wandb.config.lr})
        wandb.agent(wandb.sweep({}), train)
    """
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            host = "{}:{}".format(*server.server_address)
            lab.env.update(WANDB_BASE_URL=f"http://{host}")
            lab.write_plain(script, hyperparameters={"lr": 0.5})
            assert (lab.run()["best_metric"], calls) == (0.5, [])
            (lab.folder / ".netrc").write_text(f"machine {host}\n login user\n password {'0' * 40}\n")
            (lab.folder / ".netrc").chmod(0o600)
            lab.run("--set", "environment.environment_variables=[WANDB_ERROR_REPORTING=false]", status=None)
            assert any(b"/graphql" in call for call in calls)
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    ("script", "metric"),
    [
        (LIGHTNING.format("MLFlowLogger(tracking_uri='sqlite:///mlflow.db')"), "val_loss"),
        (TRANSFORMERS.format("mlflow"), "eval_loss"),
        (ACCELERATE.format("mlflow"), "val_loss"),
    ],
    ids=["lightning", "transformers", "accelerate"],
)
def test_a_framework_with_mlflow_and_without(lab, script, metric):
    lab.write_plain(script, {"metric": metric})
    lab.run()
    lab.cli("trial", "outputs", 1, "mlflow.db", "-o", lab.folder / "got")
    database = sqlite3.connect(lab.folder / "got/mlflow.db")
    recorded = {}
    for name, step, value in database.execute("SELECT key, step, value FROM metrics ORDER BY step, timestamp"):
        recorded.setdefault(name, []).append((step, value))
    parameters = dict(database.execute("SELECT key, value FROM params"))
    database.close()
    assert metric in recorded and logged_points(lab) == recorded
    assert parameters and parameters.keys() <= {
        name.partition(".")[0] for name in lab.json("trial", "show", 1)["options"]
    }

    lab.run("--set", f"entrypoint={hide(lab, 'mlflow')} train.py")
    assert without_times(logged_points(lab, 2)) == without_times(recorded)
    assert "mlflow.db" not in [file["path"] for file in lab.json("trial", "outputs", 2)]
