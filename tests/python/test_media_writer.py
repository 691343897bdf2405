"""What becomes of the arrays, tensors and lists that a script reports as media."""

import io
import json
import math
import os
import wave
from types import SimpleNamespace

import numpy
import pytest
from media_files import Inbox, read_png

NAN = math.nan


@pytest.fixture
def inbox(tmp_path):
    return Inbox(tmp_path)


@pytest.fixture(params=["with NumPy", "without NumPy"])
def any_python(request, monkeypatch):
    if request.param == "without NumPy":
        monkeypatch.setattr("thresher._media.grid.sys", SimpleNamespace(modules={}))


@pytest.mark.parametrize(
    ("row", "pixels"),
    [
        ([0.0, 0.2, 1.0], [0, 51, 255]),
        ([-0.02, 0.2, 1.04], [0, 51, 255]),
        ([-1.0, -0.6, 1.0], [0, 51, 255]),
        ([0.0, 51.0, 200.0], [0, 51, 200]),
        ([0, 51, 200], [0, 51, 200]),
        ([0, 1, 5], [0, 51, 255]),
        ([-2.0, -1.0, 3.0], [0, 51, 255]),
        ([0, 1000, 5000], [0, 51, 255]),
        ([False, True, False], [0, 255, 0]),
        ([NAN, 0.2, math.inf], [0, 51, 255]),
        ([5.0, 5.0, 5.0], [255, 255, 255]),
        (numpy.array([0, 1, 1], "uint8"), [0, 1, 1]),
    ],
)
def test_the_range_of_an_image(inbox, any_python, row, pixels):
    inbox.writer.image("a", 1, row[None] if hasattr(row, "shape") else [row])
    assert list(map(read_png, inbox.take())) == [((3, 1, 1), pixels)]


def test_layouts_and_batches(inbox, any_python):
    hwc = numpy.arange(30, dtype="uint8").reshape(2, 5, 3)
    for data in (hwc, hwc.transpose(2, 0, 1), numpy.stack([hwc, hwc])):
        inbox.writer.image("a", 1, data)
    assert list(map(read_png, inbox.take())) == [((5, 2, 3), list(range(30)))] * 4
    inbox.writer.video("a", 1, [hwc, hwc + 1, hwc + 2])
    assert read_png(*inbox.take()) == ((5, 2, 3), *(list(range(first, first + 30)) for first in range(3)))


@pytest.mark.needs_torch
def test_tensors(inbox):
    import torch

    planes = torch.tensor([0.0, 0.25, 1.0]).reshape(3, 1, 1).expand(3, 1, 3)
    for data in (planes, planes.bfloat16(), planes.half(), planes.clone().requires_grad_() * 1):
        inbox.writer.image("a", 1, data)
    assert list(map(read_png, inbox.take())) == [((3, 1, 3), [0, 64, 255] * 3)] * 4


@pytest.mark.parametrize(
    ("samples", "channels", "stored"),
    [
        ([0.0, 0.25, -1.0, NAN], 1, [0, 8192, -32767, 0]),
        ([0.0, 1.0, -4.0], 1, [0, 8192, -32767]),
        (numpy.array([0, 1, -1], "int16"), 1, [0, 1, -1]),
        (numpy.array([128, 0, 192], "uint8"), 1, [0, -32768, 16384]),
        (numpy.array([0, 1 << 30], "int32"), 1, [0, 16384]),
        ([[10, 20, 30], [11, 21, 31]], 2, [10, 11, 20, 21, 30, 31]),
        ([[10, 11], [20, 21], [30, 31]], 2, [10, 11, 20, 21, 30, 31]),
    ],
)
def test_samples(inbox, any_python, samples, channels, stored):
    inbox.writer.audio("a", 1, samples, 8000)
    with wave.open(io.BytesIO(*inbox.take())) as sound:
        assert (sound.getnchannels(), sound.getframerate()) == (channels, 8000)
        assert memoryview(sound.readframes(100)).cast("h").tolist() == stored


def test_histograms_and_tables(inbox, any_python):
    inbox.writer.histogram("a", 1, [[0, 1, 1], [4, NAN, math.inf]], bins=4)
    inbox.writer.histogram("a", 1, [2, 2], bins=1)
    inbox.writer.histogram("a", 1, edges=(0, 1), counts=numpy.array([7]))
    inbox.writer.table("a", 1, ["x", "y"], [(1, "é"), {"y": NAN, "x": numpy.int64(2)}, (None, range(2))])
    assert list(map(json.loads, inbox.take())) == [
        {"edges": [0, 1, 2, 3, 4], "counts": [1, 2, 0, 1]},
        {"edges": [1.5, 2.5], "counts": [2]},
        {"edges": [0, 1], "counts": [7]},
        {"columns": ["x", "y"], "rows": [[1, "é"], [2, "NaN"], [None, "range(0, 2)"]]},
    ]


def test_what_is_refused_is_told_once_and_leaves_no_file(inbox, any_python, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(tmp_path / "huge.mp4", "wb") as file:
        file.truncate(1 << 30)
    writer = inbox.writer
    for step in (1, 2):
        writer.image("huge", step, numpy.broadcast_to(0.5, (10**6, 10**6)))
        writer.video("file", step, tmp_path / "huge.mp4")
        writer.image("missing", step, str(tmp_path / f"{step}.png"))
        writer.image("pipe", step, tmp_path / "pipe")
        writer.image("shape", step, numpy.zeros((5, 5, 5)))
        writer.image("object", step, object())
        writer.audio("rate", step, [0.1])
        writer.histogram("nan", step, [NAN])
        writer.table("ragged", step, ["x"], [[1], [1, 2]])
        writer.table("endless", step, ["x"], iter(lambda: ["x" * (1 << 20)], None))
    reasons = ["limit is 256 MiB", "limit is 256 MiB", "No such file", "not a file", "(5, 5, 5)", "real numbers"]
    reasons += ["sample_rate", "no finite number", "row 2", "limit is 16 MiB"]
    for reason, alert in zip(reasons, inbox.alerts, strict=True):
        assert reason in alert and "of step 1 was not kept" in alert
    assert (inbox.kept, os.listdir(inbox.folder)) == ([], [])
