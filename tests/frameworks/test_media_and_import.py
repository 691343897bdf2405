"""Media and imports, against what TensorBoard, W&B and Pillow make of the same data."""

import io
import json
import subprocess
import sys
import textwrap
from datetime import datetime
from pathlib import Path

import numpy
import pytest
from matplotlib.figure import Figure
from media_files import Inbox
from PIL import Image, ImageSequence
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from thresher.client import Client
from wandb.proto.wandb_internal_pb2 import Record

from lab import BIN

SUMMARY_WRITER = """
    import numpy, torch
    from torch.utils.tensorboard import SummaryWriter
    from tensorboard.compat.proto.summary_pb2 import Summary
    from tensorboard.plugins.histogram.summary_v2 import histogram_pb
    from tensorboard.plugins.text.summary_v2 import text_pb
    from PIL import Image
    torch.manual_seed(0)
    writer = SummaryWriter("runs/a")
    for step in (1, 2, 3):
        writer.add_scalar("val_loss", 1 / step, step)
        writer.add_image("sample", torch.rand(3, 40, 40), step)
        writer.add_audio("sound", torch.rand(1, 500), step, sample_rate=8000)
        writer.add_histogram("weights", torch.randn(100), step)
        writer.add_text("note", f"größe {step}", step)
    # add_video needs MoviePy to make its GIF.
    Image.new("L", (4, 4)).save("film.gif")
    film = Summary.Image(encoded_image_string=open("film.gif", "rb").read())
    writer.file_writer.add_summary(Summary(value=[Summary.Value(tag="film", image=film)]), 4)
    writer.file_writer.add_summary(histogram_pb("second_form", numpy.array([1.0, 2, 2, 4]), buckets=3), 4)
    writer.file_writer.add_summary(text_pb("matrix", numpy.array([["a", "b"], ["c", "d"]])), 4)
    writer.close()
"""


def by_hand(lab, script):
    environment = {**lab.env, "HOME": str(lab.folder), "WANDB_MODE": "offline", "WANDB_ERROR_REPORTING": "false"}
    subprocess.run([sys.executable, "-c", textwrap.dedent(script)], cwd=lab.code, env=environment, check=True)


def media_of(lab, trial=1):
    found = {}
    for one in Client(lab.workspace, BIN / "thresher").download_media(trial, lab.folder / "fetched"):
        found.setdefault((one["kind"], one["name"]), []).append((one["step"], Path(one["path"]).read_bytes()))
    return found


def points_of(lab, name, trial=1):
    found = lab.json("trial", "metrics", trial)
    return [
        (one["step"], one["value"], round(datetime.fromisoformat(one["time"]).timestamp() * 1000))
        for one in found
        if one["name"] == name
    ]


def points_in(folder, tag):
    found = EventAccumulator(str(folder)).Reload().Scalars(tag)
    assert found
    return [(one.step, one.value, int(one.wall_time * 1000)) for one in found]


def test_pillow_reads_what_is_written(tmp_path):
    inbox = Inbox(tmp_path)
    frames = numpy.random.default_rng(0).integers(256, size=(3, 5, 7, 3), dtype="uint8")
    colours, depth = Image.fromarray(frames[0]), numpy.array([[0, 1000, 5000]], "uint16")
    for data in (frames[0], colours, colours.convert("CMYK")):
        inbox.writer.image("a", 1, data)
        assert (numpy.array(Image.open(io.BytesIO(*inbox.take())).convert("RGB")) == frames[0]).all()
    for data in (Image.fromarray(depth), Image.fromarray(depth.astype("float32"))):
        inbox.writer.image("a", 1, data)
        assert list(Image.open(io.BytesIO(*inbox.take())).tobytes()) == [0, 51, 255]
    for data in (frames, frames.transpose(0, 3, 1, 2), map(Image.fromarray, frames)):
        inbox.writer.video("a", 1, data, fps=25)
        film = Image.open(io.BytesIO(*inbox.take()))
        assert ([numpy.array(frame) for frame in ImageSequence.Iterator(film)] == frames).all()
        assert film.info["duration"] == 40
    inbox.writer.image("a", 1, Figure(figsize=(2, 1), dpi=50).subplots())
    assert Image.open(io.BytesIO(*inbox.take())).size == (100, 50)


@pytest.mark.parametrize("way", ["run", "import"])
def test_the_media_of_a_summary_writer(lab, way):
    if way == "run":
        lab.write_plain(SUMMARY_WRITER, {"metric": "val_loss"})
        lab.run()
        lab.cli("trial", "outputs", 1, "-o", lab.code)
    else:
        by_hand(lab, SUMMARY_WRITER)
        lab.cli("import", lab.code)
    theirs = EventAccumulator(str(lab.code / "runs/a"), {"histograms": 0, "images": 0, "audio": 0}).Reload()
    ours = media_of(lab)
    assert ours.pop(("image", "sample")) == [(one.step, one.encoded_image_string) for one in theirs.Images("sample")]
    assert ours.pop(("audio", "sound")) == [(one.step, one.encoded_audio_string) for one in theirs.Audio("sound")]
    for (step, content), one in zip(ours.pop(("histogram", "weights")), theirs.Histograms("weights"), strict=True):
        bins, value = json.loads(content), one.histogram_value
        assert (step, bins["counts"]) == (one.step, value.bucket[1:])
        assert bins["edges"] == [value.min, *value.bucket_limit[1:-1], value.max]
    assert json.loads(ours.pop(("histogram", "second_form"))[0][1]) == {"edges": [1, 2, 3, 4], "counts": [1, 2, 1]}
    assert ours == {
        ("text", "note"): [(step, f"größe {step}".encode()) for step in (1, 2, 3)],
        ("text", "matrix"): [(4, b"a | b\nc | d")],
        ("video", "film"): [(4, (lab.code / "film.gif").read_bytes())],
    }


def test_restarts_sub_folders_and_configs(lab):
    script = """
        import argparse, lightning
        from torch.utils.tensorboard import SummaryWriter
        for first, purge in ((0, None), (3, 3)):
            writer = SummaryWriter("runs/torch", purge_step=purge)
            for step in range(first, first + 5):
                writer.add_scalar("loss", first + step / 7, step)
            writer.add_scalars("top/acc", {"train": 0.9, "val": 0.8}, first)
            if purge:
                writer.add_hparams({"lr": 0.1, "size": 32, "name": "a", "flag": False}, {"score": 0.5})
            writer.close()
        logger = lightning.pytorch.loggers.TensorBoardLogger("runs")
        logger.log_hyperparams(argparse.Namespace(lr=1e-5, betas=(0.9, 0.99), model={"depth": 2}, name="1e3"))
        logger.log_metrics({"val_loss": 0.25}, 9)
        logger.finalize("success")
    """
    by_hand(lab, script)
    runs = lab.code / "runs"
    lab.cli("import", runs)
    lightning, torch = (
        {key: one for key, one in trial["hparams"].items() if one is not None} for trial in lab.trials()
    )
    assert lightning.pop("model.depth", None) == 2 or lightning.pop("model") == {"depth": 2}
    assert lightning == {"imported_from": "lightning_logs/version_0", "lr": 1e-5, "betas": [0.9, 0.99], "name": "1e3"}
    assert {"imported_from": "torch", "lr": 0.1, "size": 32, "name": "a", "flag": False}.items() <= torch.items()
    assert points_of(lab, "val_loss") == points_in(runs / "lightning_logs/version_0", "val_loss")
    assert points_of(lab, "hp_metric") == []
    assert points_of(lab, "loss", 2) == points_in(runs / "torch", "loss")
    assert [step for step, _, _ in points_of(lab, "loss", 2)] == list(range(8))
    assert points_of(lab, "top/acc/val", 2) == points_in(runs / "torch/top_acc_val", "top/acc")


def history_in(file):
    """By W&B's own messages. The file is small enough for each to be in one piece."""
    data, position = file.read_bytes(), 7
    assert len(data) < 32768
    while position < len(data):
        size = int.from_bytes(data[position + 4 : position + 6], "little")
        record = Record.FromString(data[position + 7 : (position := position + 7 + size)])
        if record.HasField("history"):
            yield {item.key or ".".join(item.nested_key): json.loads(item.value_json) for item in record.history.item}


def test_an_offline_run_of_wandb(lab):
    script = """
        import numpy, wandb
        run = wandb.init(name="first", config={"lr": 0.1, "api_key": "0123456789abcdef"})
        run.define_metric("val/*", step_metric="epoch")
        run.config.update({"late": [1, 2]})
        for step in range(0, 40, 10):
            run.log({"loss": 1 / (step + 3), "by": {"class": step}}, step=step)
            run.log({"val/acc": step / 70, **({"epoch": step // 20} if step % 20 == 0 else {})}, step=step + 1)
        print("its config:", dict(run.config))
        pixels = numpy.arange(48, dtype="uint8").reshape(4, 4, 3)
        run.log({"one": wandb.Image(pixels, caption="c"), "two": [wandb.Image(pixels), wandb.Image(pixels * 2)],
                 "bins": wandb.Histogram([1, 2, 3], num_bins=2)}, step=50)
        run.summary["test_acc"] = 0.75
        run.finish()
    """
    by_hand(lab, script)
    assert lab.json("import", lab.code / "wandb", "--metric", "test_acc")["best_metric"] == 0.75
    [file] = lab.code.glob("wandb/offline-*/*.wandb")
    rows = list(history_in(file))
    for name, axis in {"loss": "_step", "by.class": "_step", "val/acc": "epoch"}.items():
        theirs = [(row[axis], row[name], int(row["_timestamp"] * 1000)) for row in rows if name in row]
        assert (len(theirs), points_of(lab, name)) == (4, theirs)
    expected = {"lr": 0.1, "late": [1, 2], "imported_from": "first"}
    assert lab.trials()[0]["hparams"] == expected
    assert "its config: {'lr': 0.1, 'api_key': 'SECRET_REMOVED'" in lab.logs()
    media, files = media_of(lab), file.parent / "files"
    assert media["image", "one"] == [(50, (files / rows[-1]["one.path"]).read_bytes())]
    assert media["image", "two"] == [(50, (files / path).read_bytes()) for path in rows[-1]["two.filenames"]]
    assert json.loads(media["histogram", "bins"][0][1]) == {"edges": [1, 2, 3], "counts": [1, 2]}
