"""What is read from one printed line."""

import math

import pytest
from thresher.plain.sources.lines import LineReader


@pytest.mark.parametrize(
    ("line", "values", "step", "epoch"),
    [
        ("loss=0.3", {"loss": 0.3}, None, None),
        ("step: 5, loss: 3E-1, lr = 1e-4.", {"loss": 0.3, "lr": 1e-4}, 5, None),
        ("{'loss': 0.3, 'epoch': 1.5, 'eval/f1': '0.5'}", {"loss": 0.3, "eval/f1": 0.5}, None, 1.5),
        ('{"loss": 0.3, "name": "x"}', {"loss": 0.3}, None, None),
        ("{'a': tensor(0.25, device='cuda:0'), 'b': np.float32(2.0)}", {"a": 0.25, "b": 2}, None, None),
        ("Epoch 2:  45%|██▌  | 45/100 [00:01<00:01, 30.2it/s, loss=0.3]", {"loss": 0.3}, None, 2),
        ("Train Epoch: 1 [640/60000 (1%)]\tLoss: 2.305", {"loss": 2.305}, None, 1),
        (
            "Test set: Average loss: 0.04, Accuracy: 98/100 (98%)",
            {"test_loss": 0.04, "test_accuracy": 0.98},
            None,
            None,
        ),
        ("step 100: train loss 1.2, val loss 1.3", {"train_loss": 1.2, "val_loss": 1.3}, 100, None),
        ("Epoch [3/10] - \x1b[1mloss\x1b[0m: 0.5 - val_acc: 91.5%", {"loss": 0.5, "val_acc": 91.5}, None, 3),
        ("Lowest so far: val_loss=0.2", {"best_val_loss": 0.2}, None, None),
        ("Val Loss: 1,234.5, LR: 0.001", {"val_loss": 1234.5, "LR": 0.001}, None, None),
        ("Test Error:\n Accuracy: 45.0%, Avg loss: 2.5", {"test_accuracy": 45, "test_loss": 2.5}, None, None),
        (" *   Acc@1 69.7", {"acc@1": 69.7}, None, None),
        ("val Loc Loss: 0.2 Tot Loss: 1", {"val_loc_loss": 0.2, "val_tot_loss": 1}, None, None),
        ("[30]\ttraining's l2: 0.5\tvalid_1's l2: 0.9", {"training's l2": 0.5, "valid_1's l2": 0.9}, 30, None),
        ("Train: 2 [5/9]  Loss: 1.5 (1.25)", {"loss": 1.5, "loss_avg": 1.25}, None, 2),
        ("epoch 2 val_acc 0.5 (0.75)", {"val_acc": 0.5}, None, 2),
        ("[2,  400] loss: 0,25", {"loss": 0.25}, 400, 2),
        ("Accuracy on the test set: 54 %", {"test_accuracy": 54}, None, None),
        (
            "Top 1 accuracy is 0.5, val_MeanAbsoluteError: 2",
            {"top1_accuracy": 0.5, "val_MeanAbsoluteError": 2},
            None,
            None,
        ),
        ("global_step=1,000, episodic_return=[22.]", {"episodic_return": 22}, 1000, None),
        ("new best val_loss: 0.5", {"best_val_loss": 0.5}, None, None),
        ("2026-01-02 10:11:12,345 INFO train.py:12 loss:-inf", {"loss": -math.inf}, None, None),
    ],
)
def test_metrics_are_found_in_a_line(line, values, step, epoch):
    reader = LineReader("loss", [])
    [reading] = [reading for byte in (line + "\r").encode() for reading in reader.add(bytes([byte]))]
    assert (reading.values, reading.step, reading.epoch) == (values, step, epoch)


@pytest.mark.parametrize(
    "line",
    [
        "Using cuda:0 at http://host:8080",
        "Namespace(lr=0.1)",
        "a.py:3: UserWarning: eps=1e-3",
        "torch version: 2.1.0",
        "size=3x3",
        "Set the variable HYDRA_FULL_ERROR=1 for more",
        "Saved ckpt/epoch=3-val_loss=0.21.ckpt",
        "Writing to runs/lr=0.1/seed=2",
        "ValueError: loss=3.5 is too high",
        "loss: 0.5/0.6",
    ],
)
def test_other_numbers_are_left_alone(line):
    assert LineReader("loss", []).add(line.encode() + b"\n") == []
