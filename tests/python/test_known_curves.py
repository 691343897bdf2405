"""Known curves are printed and logged in many shapes, with noise between them."""

import json
import random

import pytest
from script_output import Played
from thresher.plain.sources.tables import TableFile

STAMPS = ["", "2027-03-0{d} 10:1{d}:12,345 - root - INFO - ", "[03/0{d} 09:0{d}:01] ", "INFO:__main__:", "\x1b[32m"]
SETTINGS = ["batch_size: 32", "epoch: 9", "eval_interval = 50", "loss_scale: 128.0", "val_size=0.1", "lr: 0.001"]
OPENINGS = [
    "Namespace(lr=0.1, epochs=9, val_loss=0.0)",
    "Config: {'epoch': 30, 'lr': 0.1, 'accuracy': 0.99, 'val_loss': 0.01}",
    "Total params: 1,234,567",
    "Using cuda:0, torch version: 2.1.0",
    "Initial {name}: 9.5",
    "│ dense (Dense) │ (None, 16) │ 144 │",
]
COCO = " Average Precision  (AP) @[ IoU={} | area=   all | maxDets=100 ] = {}"
NOISE = [
    "Saving to ckpt/epoch={e}-{name}={x:.2f}.ckpt",
    "Best {name} so far: {x:.4f}",
    "best {name}: {x:.4f} at epoch 1",
    "!a.py:3: UserWarning: {name}={x:.3f} is unused",
    "GPU memory: {x:.1f} GB",
    "EarlyStopping counter: 1 out of 5",
    "Loaded 50000 images in {x:.2f}s",
    "!Downloading:  45%|████      | 45/100 [00:01<00:01, 30.2it/s]",
    "Sample: the {e} foxes lost {x:.1f} points",
    "tensor([{x:.4f}, 0.2000])",
    "Adjusting learning rate of group 0 to 1.0000e-03.",
    "-" * 20,
    "",
]


def meter(e, v, x):
    batches = [round(v + x(), 4), v, 0]
    batches[2] = round(3 * v - batches[0] - v, 4)
    averages = [batches[0], sum(batches[:2]) / 2, v]
    return [f"Test: [{i + 1}/3] Time 0.1 (0.2) Acc@1 {batches[i]:.4f} ({averages[i]:8.4f})" for i in range(3)]


def box(e, v, x):
    rows = [
        ("eval/", ""),
        ("   mean_reward", v),
        ("time/", ""),
        ("   fps", 90 + e),
        ("   total_timesteps", 64 * e + 64),
    ]
    return ["-" * 30, *(f"| {name:<20} | {value:<8} |" for name, value in rows), "-" * 30]


# Each has the objective, the lines of one epoch, and perhaps a header. `x()` is some other number.
RESULTS = [
    ("val_loss", lambda e, v, x: [f"Epoch {e}/9 - loss: {x()} - val_loss: {v}"]),
    ("val_loss", lambda e, v, x: [f"epoch={e} train_loss={x()} val_loss={v:.6e}"]),
    ("val_loss", lambda e, v, x: [f"step {100 * e}: train loss {x()}, val loss {v}"]),
    ("val_loss", lambda e, v, x: [f"val_loss: {v}"]),
    ("val_loss", lambda e, v, x: [f"Epoch {e}", f"train Loss: {x()} Acc: {x()}", f"val Loss: {v} Acc: {x()}"]),
    ("val_loss", lambda e, v, x: [f"Epoch {e} | Validation Loss: {v} | Aux Loss: {x()}"]),
    (
        "val_loss",
        lambda e, v, x: [json.dumps({"epoch": e, "loss": one, "split": s}) for s, one in [("train", x()), ("val", v)]],
    ),
    ("val_loss", lambda e, v, x: [str({"epoch": e, "train": {"loss": x()}, "val": {"loss": v}})]),
    (
        "val_loss",
        lambda e, v, x: [f"Epoch {e} val_loss tensor({v})".replace("ss t", "ss=t"), f"Epoch {e} val_acc={x()}"],
    ),
    ("val_loss", lambda e, v, x: [f"Epoch {e}: {'improved, ' * (x() > 0.5)}val_loss {v}"]),
    ("eval_loss", lambda e, v, x: [str({"eval_loss": v, "eval_runtime": x(), "epoch": e + 0.99})]),
    ("test_accuracy", lambda e, v, x: [f"Test set: Average loss: {x()}, Accuracy: {round(v * 10**4)}/10000 (9%)"]),
    ("valid_loss", lambda e, v, x: [f"| end of epoch {e:3} | time: {x()}s | valid loss {v:7} | valid ppl {x()}"]),
    ("valid_loss", lambda e, v, x: [f"{e:<8}{x():<12}{v:<12}00:17"], "epoch   train_loss  valid_loss  time"),
    ("val_acc", lambda e, v, x: [f"| {e} | {x()} | {v} |"], "| Epoch | Train Acc | Val Acc |"),
    ("valid-rmse", lambda e, v, x: [f"[{10 * e}]\ttrain-rmse:{x()}\tvalid-rmse:{v}"]),
    ("valid_1's l2", lambda e, v, x: [f"[{e + 1}]\ttraining's l2: {x()}\tvalid_1's l2: {v}"]),
    (
        "coco/mAP",
        lambda e, v, x: [f"Epoch(val) [{e}][5/9] time: {x()}", f"Epoch(val) [{e}][9/9] coco/mAP: {v} time: 0.2"],
    ),
    ("Acc@1", meter),
    (
        "Acc@1",
        lambda e, v, x: [f"Epoch: [{e}][5/9] Acc@1 {x()} ({x()})", *meter(e, v, x)[:2], f" *  Acc@1 {v} Acc@5 9"],
    ),
    ("eval/mean_reward", box),
    ("val_psnr", lambda e, v, x: [f"Epoch #{e}: val PSNR: {v}dB"]),
    ("val_loss", lambda e, v, x: [f"{e}epoch results: loss - {x()}, val_loss - {v}"]),
    ("val_loss", lambda e, v, x: [f"Epoch {e}, global step {e}99: 'val_loss' reached {v} (best {x()})"]),
    ("dice", lambda e, v, x: [f"Epoch {e}", f"val loss (train=False): {x()}", f"Pseudo dice [np.float32({v})]"]),
    ("val_top1_err", lambda e, v, x: [json.dumps({"_type": "val_epoch", "epoch": e, "top1_err": v})]),
    ("val_top-1", lambda e, v, x: [f"Epoch {e} val top-1/top-5: {v}/{x()}"]),
    ("val_acc", lambda e, v, x: [f"Epoch {e}", f"validation acc using the average model is {v}"]),
    ("test_loss", lambda e, v, x: [f"Epoch {e} - time: {x()} - Test metrics:", f"  Loss: {v}"]),
    ("val_loss", lambda e, v, x: [f"Epoch {e} val_loss: {v} time per epoch: 13.5, best epoch: 1"]),
    ("val_acc", lambda e, v, x: [f"Epoch {e} val_acc: {v} (best: {x()} at epoch 1)"]),
    ("val_acc", lambda e, v, x: [f"val_acc: {v} (best {x()} @ epoch 2) | time/epoch 3 | sec per epoch: 12"]),
    ("val_acc", lambda e, v, x: [f"Best Val Acc: {x()} | Train Loss: {x()} | Val Acc: {v}"]),
    ("val_acc", lambda e, v, x: [f"Epoch {e}, Best Acc: {x()}, Val Acc: {v}"]),
    ("val_loss", lambda e, v, x: [f"Epoch {e} {'Best model saved, ' * (x() > 0.5)}val_loss {v}"]),
    ("val_loss", lambda e, v, x: [f"[baseline] Epoch {e} min lr 0.001 | target loss: {x()} val_loss {v}"]),
    ("val_loss", lambda e, v, x: [f"Epoch {e} | val loss {v}" + (" * new best" if x() > 0.5 else " | patience 3/9")]),
    ("val_loss", lambda e, v, x: [f"{e}th epoch: 500 samples, train/val loss: {x()}/{v}"]),
    ("val_acc", lambda e, v, x: [f"Epoch {e} acc: {x()} (train), {v} (val)"]),
    ("val_loss", lambda e, v, x: [f"Epoch {e}: {x()} train_loss {v} val_loss {x()} val_acc"]),
    ("val_loss", lambda e, v, x: [f"Epoch {e} val_loss: {x()} -> {v}"]),
    ("valid_loss", lambda e, v, x: [f"EPOCH {e}:", f"LOSS train {x()} valid {v}"]),
    ("val_loss", lambda e, v, x: [f"第{e}轮 val_loss\uff1a{v}\uff0c准确率\uff1a{x()}"]),
    ("mean_dice", lambda e, v, x: [f"current epoch: {e} current mean dice: {v}"]),
    ("AP_50_95_all_100", lambda e, v, x: [COCO.format("0.50:0.95", v), COCO.format("0.50     ", x())]),
    (
        "loss",
        lambda e, v, x: [f"Epoch {e}/9", *(f"{i}/2 ━━━━━━ 0s 5ms/step - loss: {one}" for i, one in [(1, x()), (2, v)])],
    ),
]
# Here it takes a person to say which number is meant.
DOUBTFUL = [
    ("val_loss", lambda e, v, x: [f"Epoch {e} val_loss: {v}", f"Epoch {e} EMA val_loss: {x()}"]),
    ("val_loss", lambda e, v, x: [f"step {e + 1}0 val_loss: {x()}", f"step {e + 1}0 val_loss: {v}"]),
    ("acc", lambda e, v, x: [f"Train: epoch {e} acc {x()}", f"Test: epoch {e} acc {v}"]),
    (
        "val_acc",
        lambda e, v, x: ["loss: 1.5", "Evaluating on A", f"val_acc: {v}", "Evaluating on B", f"val_acc: {x()}"],
    ),
    ("val_acc", lambda e, v, x: [f"loss: {x()}", "== A ==", f"val_acc: {x()}", "== B ==", f"val_acc: {v}"]),
    ("l2", lambda e, v, x: [f"[{e + 1}]\ttraining's l2: {x()}\tvalid_1's l2: {v}"]),
]
TRAINING = [
    lambda e, x: [],
    lambda e, x: [f"Train Epoch: {e} [{i}/600 (1%)]\tLoss: {x()}" for i in (0, 200, 400)],
    lambda e, x: [f"!Epoch {e}: {i}0%|##  | {i}/10 [00:01<00:01, 3.1it/s, loss={x()}]" for i in (0, 5, 10)],
    lambda e, x: [f"iter {e * 2 + i}: loss {x()}, time 2.1ms" for i in (0, 1)],
]


def script(draw, tmp_path):
    metric, result, *header = draw.choice(DOUBTFUL if draw.random() < 0.05 else RESULTS)
    training = TRAINING[0] if metric == "loss" else draw.choice(TRAINING)
    curve = [draw.randrange(1000, 9999) / 10**4 for _ in range(draw.randint(3, 7))]
    curve[-1] = curve[-2] if draw.random() < 0.1 else curve[-1]
    first, x = draw.randint(0, metric != "eval_loss"), lambda: draw.randrange(1000, 9999) / 10**4
    stamp = "" if header or result is box or metric == "loss" else draw.choice(STAMPS)
    # A table on disk outranks what is printed.
    is_logged = draw.random() < 0.15 and metric.isidentifier()
    table = tmp_path / "log.csv"
    table.write_text(f"epoch,{metric}\n")
    reader = TableFile(table)
    lines = [*draw.sample(SETTINGS, draw.randint(0, 4)), *draw.sample(OPENINGS, 2), *header]
    lines = [line.replace("{name}", metric) for line in lines]
    for epoch, value in enumerate(curve, first):
        lines += training(epoch, x)
        if is_logged:
            table.write_text(table.read_text() + f"{epoch},{value}\n")
            lines.append(reader.read(is_final=True))
        lines += [stamp.format(d=epoch + 1) + line for line in result(epoch, value, x)]
        lines += [line.format(e=epoch, x=x(), name=metric) for line in draw.sample(NOISE, draw.randint(0, 3))]
    if draw.random() < 0.3:
        lines.append(f"Final {metric}: {draw.choice([curve[-1], min(curve)])}")
    return lines, metric, curve


@pytest.mark.parametrize("first_seed", [0, 300])
def test_the_result_is_the_true_curve_or_a_question_that_offers_it(tmp_path, first_seed):
    asked = 0
    for seed in range(first_seed, first_seed + 300):
        draw = random.Random(seed)
        lines, metric, curve = script(draw, tmp_path)
        pauses = draw.choice([[0], [0.001], [0.001, 0.3], [0.3, 5]])
        played = Played(lines, metric, lambda: draw.choice(pauses), length=len(curve))  # noqa: B023
        shown = f"seed {seed}, {metric}:\n" + "\n".join(map(str, lines))
        if played.choices:
            asked += 1
            [answer, *_] = [name for name, values in played.choices.items() if values == curve] or [None]
            assert answer, f"{played.choices} for {shown}"
            played, metric = Played(lines, answer, length=len(curve)), answer
        assert (played.curve(metric), played.choices) == (curve, {}), shown
        assert played.lengths == list(range(1, len(curve) + 1)), shown
    assert 0 < asked <= 30
