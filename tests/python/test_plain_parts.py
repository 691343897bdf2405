"""How a plain script gets its arguments, and how its output and files are read."""

import argparse
import json
import math
import random
import subprocess
import sys

import pytest
import yaml
from thresher.plain.command import Command, argparse_arguments
from thresher.plain.curves import Curves
from thresher.plain.lines import LineReader
from thresher.plain.options import options_in, parse_source
from thresher.plain.tables import AmbiguousTable, TableFile
from thresher.plain.timeline import Moment, Result, Save, Timeline

ECHO = f"{sys.executable} -c 'import json, sys; print(json.dumps(sys.argv[1:]))'"


def arguments_of(tmp_path, entrypoint, hparams, **config):
    command = Command({"entrypoint": entrypoint, **config}, hparams, {"seed": 7}, tmp_path)
    return json.loads(subprocess.check_output(command.words, env=command.variables, cwd=tmp_path))


@pytest.mark.parametrize(
    "place", ["{{x}}", '"{{x}}"', "'{{x}}'", "{{ x }}", '"$(printf %s {{x}})"', "\"$(printf %s '{{x}}')\""]
)
def test_a_value_is_one_argument_wherever_it_stands(tmp_path, place):
    draw = random.Random(1)
    pieces = [*"'\"\\ *;&|$`()<>é#", "$(touch x)", "{{seed}}"]
    for value in ["a b; $(touch x)", "", *("".join(draw.choices(pieces, k=8)) for _ in range(6))]:
        assert arguments_of(tmp_path, f"{ECHO} {place} --seed={{{{seed}}}}", {"x": value}) == [value, "--seed=7"]
    assert not (tmp_path / "x").exists()


@pytest.mark.parametrize(
    "nesting",
    [
        "sh -c './echo {{x}} {{seed}}'",
        'sh -c "./echo {{x}} {{seed}}"',
        "bash -ec 'cd . && ./echo \"{{x}}\" {{seed}}'",
        "sh -c \"./echo '{{x}}' {{seed}}\"",
        "sh -c 'sh -c \"./echo {{x}} {{seed}}\"'",
        ["sh", "-c", "./echo {{x}} {{seed}}"],
    ],
)
def test_a_value_is_one_argument_within_a_nested_shell(tmp_path, nesting):
    (tmp_path / "echo").write_text(f'#!/bin/sh\nexec {ECHO} "$@"')
    (tmp_path / "echo").chmod(0o755)
    for value in ["$(touch x)", "a'; touch x; '", 'a" b', "", "*", "a\nb", "back\\", "plain"]:
        assert arguments_of(tmp_path, nesting, {"x": value}) == [value, "7"]
    assert not (tmp_path / "x").exists()


def test_a_value_that_would_be_read_again_is_refused(tmp_path):
    assert arguments_of(tmp_path, "eval echo '[{{x}}]'", {"x": 1}) == [1]
    with pytest.raises(SystemExit, match="eval would read as shell text"):
        arguments_of(tmp_path, "eval echo {{x}}", {"x": "$(touch x)"})
    with pytest.raises(SystemExit, match="flock would read as shell text"):
        arguments_of(tmp_path, "flock lock -c 'echo {{x}}'", {"x": "two words"})


def test_styled_arguments_go_to_the_end_or_where_the_entrypoint_says(tmp_path):
    hparams = {"lr": 1e-5, "net": {"depth": 2}, "named": 1}
    styled = ["--lr", "1e-05", "--net.depth", "2"]
    assert arguments_of(tmp_path, ECHO + " {{named}}\n", hparams, args_style="argparse") == ["1", *styled]
    assert arguments_of(tmp_path, ECHO + " {{args}} {{named}} | /bin/cat", hparams, args_style="argparse") == [
        *styled,
        "1",
    ]
    for style, load in [("json", json.loads), ("yaml", yaml.safe_load)]:
        [file] = arguments_of(tmp_path, ECHO, hparams | {"word": "no"}, args_style=style)
        assert load((tmp_path / file).read_text()) == hparams | {"word": "no"}


PARSER = """
parser.add_argument("data")
parser.add_argument("-b", "--batch-size", type=int)
parser.add_argument("--learning_rate", dest="lr", type=float)
parser.add_argument("--shift", type=float)
parser.add_argument("--layers", type=int, nargs="+")
parser.add_argument("--tag", action="append")
parser.add_argument("--amp", action="store_true")
parser.add_argument("--no-bias", dest="bias", action="store_false")
parser.add_argument("--ema", action=argparse.BooleanOptionalAction, default=True)
parser.add_argument("--nesterov", type=bool, default=True)
"""


@pytest.mark.parametrize("switch", [True, False])
def test_argparse_reads_back_what_it_is_given(tmp_path, switch):
    parser = argparse.ArgumentParser()
    exec(PARSER, {"parser": parser, "argparse": argparse})
    (tmp_path / "a.py").write_text(PARSER)
    hparams = {"batch_size": 8, "lr": 0.1, "shift": -1e-5, "layers": [3, 4], "tag": ["a b", "-c"], "data": "d"}
    hparams |= dict.fromkeys(["amp", "bias", "ema", "nesterov"], switch)
    assert vars(parser.parse_args(argparse_arguments(hparams, options_in(parse_source(tmp_path / "a.py"))))) == hparams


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
    ],
)
def test_other_numbers_are_left_alone(line):
    assert LineReader("loss", []).add(line.encode() + b"\n") == []


def test_epochs_from_0_are_counted_and_a_redrawn_bar_says_each_value_once():
    bar = "Epoch {}: 5%|#| 5/100 [00:01<00:01, 3it/s, val_loss={}]\r"
    text = bar.format(0, 0.5) * 2 + bar.format(1, 0.5) + bar.format(1, 0.25) + "lr=0.1 other=1\n"
    curves = Curves("val_loss", "epochs", "", {"lr": 0.1})
    reports = [report for one in LineReader("", []).add(text.encode()) for report in curves.take("output", one)]
    assert [(report.group, report.step, report.values, report.length) for report in reports] == [
        ("validation", 0, {"val_loss": 0.5}, 1),
        ("validation", 1, {"val_loss": 0.25}, 2),
        ("training", 1, {"other": 1}, None),
    ]


def lengths_in(curves, source, text):
    reports = [report for one in LineReader("", []).add(text.encode()) for report in curves.take(source, one)]
    return [(report.length, report.final_length) for report in reports if report.length is not None]


def test_an_epoch_counts_once_it_is_over_and_each_source_has_its_own():
    batches = "".join(f"Epoch [{epoch}/2], Step [{step}/2], Loss: {step}\n" for epoch in (1, 2) for step in (1, 2))
    assert lengths_in(Curves("loss", "epochs", "", {}), "output", batches) == [(0, 1), (0, 1), (1, 2), (1, 2)]
    fractions = "{'loss': 2, 'epoch': 0.0}\n{'loss': 1, 'epoch': 0.5}\n{'eval_loss': 1, 'epoch': 1.0}\n"
    assert lengths_in(Curves("eval_loss", "epochs", "", {}), "output", fractions) == [(1, 1)]
    curves = Curves("val_loss", "epochs", "", {})
    assert lengths_in(curves, "output", "Epoch 1/4 loss=1\n") + lengths_in(curves, "table", "epoch=0 val_loss=1\n") == [
        (1, 1)
    ]


@pytest.mark.parametrize(
    ("saves", "progress", "steps"),
    [
        ([10.1, 20.1, 30.1], [], [1, 2, 3]),
        ([13, 23, 33], [], [1, 2, 3]),
        ([9, 19, 29], [], [1, 2, 3]),
        ([2, 12, 22], [], [1, 2, 3]),
        ([0.1, 10.1, 29.9, 39], [], [None, 1, 3, None]),
        ([13.3, 26.6], [], [None, None]),
        ([10.5, 19.5], [10.2, 19.8], [None, None]),
    ],
    ids=[
        "after its result",
        "some time after",
        "before validating",
        "before a long validation",
        "also at the start",
        "at a period of its own",
        "with training in between",
    ],
)
def test_a_save_gets_a_result_only_if_that_is_of_its_weights(saves, progress, steps):
    timeline = Timeline(0)
    for step in (1, 2, 3):
        timeline.add_result(Result(10 * step, step))
    for time in progress:
        timeline.add_progress(Moment(time, None))
    saves = [Save(time, time, is_routine=True) for time in saves]
    for save in saves:
        timeline.add_save(save)
    assert [getattr(timeline.result_of(save), "step", None) for save in saves] == steps


def test_a_validation_before_training_does_not_hide_that_a_script_saves_first():
    timeline, saves = Timeline(0), [Save(time, time) for time in (8, 18, 28)]
    for step in range(4):
        timeline.add_result(Result(1 + 10 * step, step))
    for save in saves:
        timeline.add_save(save)
    assert [timeline.result_of(save).step for save in saves] == [1, 2, 3]


def test_results_that_are_read_late_and_all_at_once_give_no_save_a_score():
    timeline = Timeline(0)
    for step, time in enumerate([1, 1.02, 1.1, 1.1, 1.1]):
        timeline.add_result(Result(time, step))
    timeline.add_save(save := Save(1.03, 1.03))
    assert timeline.result_of(save) is None


TABLE = "epoch,loss,précision\n1,0.5,\n2,1E-4,0.75\n"


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.encode(),
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.replace(",", ";").replace(".", ",").encode(),
        TABLE.replace(",", "\t").encode(),
        TABLE.replace("0.5", '"0,5"').replace(",loss", ", loss").encode(),
        ("My run\n\n" + TABLE + ",,\n").encode(),
    ],
)
def test_a_table_reads_the_same_however_it_is_saved_and_while_it_grows(tmp_path, saved):
    table, readings = TableFile(tmp_path / "a.csv"), []
    for size in range(len(saved) + 1):
        (tmp_path / "a.csv").write_bytes(saved[:size])
        readings += table.read(is_final=size == len(saved))
    assert [(one.epoch, one.values) for one in readings] == [(1, {"loss": 0.5}), (2, {"loss": 1e-4, "précision": 0.75})]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,0.5\n", "must name"),
        ("a,a\n1,2\n", "two columns"),
        ("a,b\n1,0,5\n", "more cells"),
        ("a;b\n1;1.234,5\n", "thousands"),
    ],
)
def test_an_ambiguous_table_names_the_cause(tmp_path, text, cause):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(AmbiguousTable, match=cause):
        TableFile(tmp_path / "a.csv").read(is_final=True)
