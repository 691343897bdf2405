"""Which runs `thresher import` finds, and their configs."""

import argparse
import json
import math

import pytest
import yaml
from record_files import event, message, row, scalar, wandb_file, write
from thresher.importing.__main__ import scan
from thresher.importing.hparams_file import read_hparams
from thresher.importing.secrets import Secrets
from thresher.importing.wandb_records import HISTORY, apply_items, records

MASK = "SECRET_REMOVED"
KEY = "a1B2c3D4e5F6g7H8i9J0k1L2"


@pytest.fixture
def scanned(tmp_path, capsys):
    def run():
        scan(tmp_path)
        return json.loads(capsys.readouterr().out.partition("@thresher runs\n")[2])

    return run


@pytest.mark.parametrize(
    ("folders", "runs"),
    [
        ({"a/train": "loss", "a/validation": "loss", "b/train": "loss"}, ["a", "b"]),
        ({"a/baseline": "loss", "a/test": "loss"}, ["a/baseline", "a/test"]),
        ({"a": "", "a/loss_train": "loss", "a/x/y/val": "x/y", "a/1600000000.5": "hp"}, ["a"]),
        ({"a/loss_focal": "loss", "a/loss_plain": "loss"}, ["a/loss_focal", "a/loss_plain"]),
        ({"a": "", "a/1600000000.5": "hp", "a/1600000001.5": "hp"}, ["a/1600000000.5", "a/1600000001.5"]),
        ({"a": "loss", "a/eval": "loss", "a/other": "loss"}, ["a", "a/other"]),
    ],
)
def test_which_folders_are_runs(tmp_path, scanned, folders, runs):
    for folder, tag in folders.items():
        write(tmp_path / folder / "events.out.tfevents.1", scalar(1, tag, 1) if tag else event(0, 3, "brain.Event:2"))
    assert [run["run"] for run in scanned()["runs"]] == runs


def test_labels_are_unique_and_unreadable_runs_are_named(tmp_path, scanned):
    for folder, name in {"a": "same", "b": "same", "c": "a", "d": "own"}.items():
        write(tmp_path / folder / "run-1.wandb", wandb_file(name, {}))
    write(tmp_path / "d/files/events.out.tfevents.1", scalar(1, "loss", 1))
    write(tmp_path / "e/run-1.wandb", b"something else")
    write(tmp_path / "f/events.out.tfevents.1", b"something else")
    found = scanned()
    assert [run["run"] for run in found["runs"]] == ["a", "b", "a (2)", "own"]
    assert [text.partition(".")[0] for text in found["warnings"]] == [f"The run {one} is left out" for one in "ef"]


def test_damage_in_a_wandb_file_costs_one_record(tmp_path):
    whole = wandb_file("a", {}, row(0), row(1, note="x" * 70_000), row(2), row(3))
    cases = [(whole, [0, 1, 2, 3], []), (whole[:-3], [0, 1, 2], ["cut short"]), (whole[:65536], [0], ["cut short"])]
    for position, steps in ((40, [1, 2, 3]), (40_000, [0, 2, 3]), (len(whole) - 60, [0, 1, 3])):
        cases.append((whole[:position] + b"\xff" + whole[position + 1 :], steps, ["damaged"]))
    for content, steps, faults in cases:
        told = []
        read = records(write(tmp_path / "run.wandb", content), told.append)
        assert [apply_items(record, {})["_step"] for kind, record in read if kind == HISTORY] == steps
        assert [text.partition(" is ")[2].partition(" at ")[0] for text in told] == faults


def test_the_typed_items_of_a_row():
    typed = {"flag": (4, 1), "whole": (5, 5), "real": (6, 0.5), "text": (7, "a"), "list": (8, "[1]")}
    history = b"".join(message(1, message(1, key, *field)) for key, field in typed.items())
    assert apply_items(history, {}, False) == {"flag": True, "whole": -3, "real": 0.5, "text": "a", "list": [1]}


def test_secrets():
    plain = {"pad_token": "[PAD]", "eos_token": "</s>", "max_tokens": 5, "use_auth_token": True, "hub_token": None}
    plain |= {"sort_key": "eval/top1_accuracy", "token": "${HF_TOKEN}", "commit": KEY[::-1], "key": "image"}
    config = {"note": f"with {KEY}", "hfToken": KEY, "db": {"password": 1234}, "api_keys": {"a": "b"}, **plain}
    config |= {
        "url": "postgres://me:pw@host/x",
        "argv": ["--wandb-key", "0123456789", "--lr", "1"],
        "my_key": KEY + "2",
    }
    masked = {"note": f"with {MASK}", "hfToken": MASK, "db": {"password": MASK}, "api_keys": {"a": MASK}, **plain}
    masked |= {"url": f"postgres://me:{MASK}@host/x", "argv": ["--wandb-key", MASK, "--lr", "1"], "my_key": MASK}
    assert Secrets(config).config == masked


def test_hparams_as_pyyaml_writes_them(tmp_path):
    texts = [
        "it's: #1",
        "café \\ 😀\t",
        "two\nlines\n",
        "é long " * 30,
        "a: long " * 30,
        "plain " * 30 + "end",
        "1.5",
        "",
    ]
    plain = {
        "texts": texts,
        "by": {"text": texts[1], "none": None},
        "lr": 1e-5,
        "most": math.inf,
        "empty": [],
        "on_": True,
    }
    given = {**plain, "betas": (1, 2), "options": argparse.Namespace(a=1), "kind": argparse.Namespace}
    (tmp_path / "hparams.yaml").write_text(yaml.dump(given))
    expected = {**plain, "betas": [1, 2], "options": {"a": 1}, "kind": "argparse.Namespace"}
    assert read_hparams(tmp_path / "hparams.yaml") == expected


def test_hparams_with_aliases(tmp_path):
    sizes, pair = [1, "a: b"], (3, 4)
    (tmp_path / "hparams.yaml").write_text(yaml.dump({"a": sizes, "b": {"c": sizes}, "d": [pair, pair, (5,)]}))
    expected = {"a": sizes, "b": {"c": sizes}, "d": [[3, 4], [3, 4], [5]]}
    assert read_hparams(tmp_path / "hparams.yaml", pytest.fail) == expected


def test_hparams_that_are_not_understood_are_left_out_and_told(tmp_path):
    in_part = [b"a: [1, 2", b"a: 'cut", b"junk", b"a: b: c", b"a: *lost", b"a:\n- !!binary |\n  AA==", b"a: 1\n  b: 2"]
    whole = [b"- 1", b"junk", b"lr: \xff", b"lr: 1\0\0", b"a:\n\tb: 1", b"lr: 1\n" * 200_000]
    for content, config in [(b"lr: 1\n" + one, {"lr": 1}) for one in in_part] + [(one, {}) for one in whole]:
        told = []
        assert read_hparams(write(tmp_path / "hparams.yaml", content), told.append) == config
        assert len(told) == 1 and "hparams.yaml" in told[0]
    assert read_hparams(write(tmp_path / "hparams.yaml", b"{}\n"), pytest.fail) == {}
