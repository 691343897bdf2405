"""`init`, and what a test fills into its draft."""

import shutil

import pytest
import yaml

# It pauses after each epoch, as a real one would take longer than storing its file. Its source hides its metric's name.
TRAINING = """
import argparse
parser = argparse.ArgumentParser()
parser.add_argument("--learning-rate", type=float, default=0.01)
parser.add_argument("--epochs", type=int, default=8)
parser.add_argument("--out-dir", default=".")
parser.add_argument("--seed", type=int)
parser.add_argument("--resume")
given = parser.parse_args()
done = {restore} if given.resume else 0
mark("starts", done)
for epoch in range(done + 1, given.epochs + 1):
    print(f"epoch {{epoch}} val_" + f"error={{given.learning_rate / epoch}}", flush=True)
    pathlib.Path(given.out_dir, "{file}").write_text(str(epoch))
    {then}
    time.sleep(0.6)
"""


def draft(lab, restore="int(pathlib.Path(given.resume).read_text())", file="model.pt", then=""):
    lab.write_plain(TRAINING.format(restore=restore, file=file, then=then))
    return lab.json("init", "code/train.py", "--overwrite")["text"]


def completed(text):
    return (
        text.replace("loss  # Test may replace the guess loss.", "val_error")
        .replace("# checkpoint_pattern:  # Test fills this in.", 'checkpoint_pattern: "{{output_dir}}/*.pt"')
        .replace("# resume_args: --resume {{checkpoint}}  # Test tries this.", "resume_args: --resume {{checkpoint}}")
    )


def checks(report):
    return {check["name"]: (check["status"], check["message"]) for check in report["checks"]}


def test_a_draft_passes_its_test(lab):
    text = draft(lab)
    assert "is there already" in lab.cli("init", "code/train.py", status=2).stderr
    assert not (lab.signals / "starts").exists()
    config = yaml.safe_load(text)
    assert config["entrypoint"] == "python3 train.py --epochs {{length}} --out-dir {{output_dir}} --seed {{seed}}"
    assert config["hyperparameters"] == {"learning_rate": {"type": "loguniform", "minval": 0.001, "maxval": 0.1}}
    assert config["searcher"]["max_length"] == {"epochs": 8}
    found = checks(lab.run("--test"))
    assert {status for status, _ in found.values()} == {"ok"}
    assert found["searcher.metric"][1] == "Filled in searcher.metric: val_error"
    assert lab.config.read_text() == completed(text)
    assert lab.json("experiment", "list", "--all") == []

    before = lab.config.stat()
    assert "searcher.metric" not in checks(lab.run("--test"))
    assert lab.config.stat().st_mtime_ns == before.st_mtime_ns


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_keeps_its_bytes_its_link_and_what_is_typed_meanwhile(lab, encoding):
    real = lab.folder / "real.yaml"
    typed = "# Grüße 🌾\r\n".encode(encoding.replace("-sig", "").replace("16", "16-le"))
    then = f"path = pathlib.Path({str(real)!r}); path.write_bytes(path.read_bytes().removesuffix({typed}) + {typed})"
    text = draft(lab, then=then).replace("\n", "\r\n")
    real.write_bytes(text.encode(encoding))
    real.chmod(0o640)
    lab.config.unlink()
    lab.config.symlink_to(real)
    lab.run("--test")
    assert real.read_bytes() == completed(text).encode(encoding) + typed
    assert (lab.config.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)


@pytest.mark.parametrize(("restore", "words"), [("0", "started over"), ("1 // 0", "failed")])
def test_a_resume_that_does_not_work_stays_a_comment(lab, restore, words):
    draft(lab, restore)
    status, message = checks(lab.run("--test"))["resume_args"]
    assert status == "warning"
    assert ("ZeroDivisionError" in message) == (words == "failed")
    text = lab.config.read_text()
    assert "\n# resume_args: --resume {{checkpoint}}  # The script " + words in text
    assert yaml.safe_load(text)["checkpoint_pattern"] == "{{output_dir}}/*.pt"


def test_a_script_that_saves_no_model_gets_no_pattern(lab):
    draft(lab, file="notes.txt")
    assert checks(lab.run("--test"))["checkpoint_pattern"][0] == "warning"
    assert not {"checkpoint_pattern", "resume_args"} & set(yaml.safe_load(lab.config.read_text()))


@pytest.mark.parametrize(
    ("old", "new", "arguments"),
    [
        ("metric: loss", "metric: mine", []),
        ("max_trials: 16", "smaller_is_better: true\n  max_trials: 16", []),
        ("", "", ["--set", "searcher.metric=loss"]),
    ],
)
def test_an_objective_that_the_user_has_chosen_stays(lab, old, new, arguments):
    text = draft(lab).replace(old, new).replace("  # Test fills this in.", "").replace("epochs: 8", "epochs: 2")
    lab.config.write_text(text)
    assert checks(lab.run("--test", *arguments, status=1))["objective"][0] == "failed"
    assert lab.config.read_text() == text


@pytest.mark.parametrize(("episode", "status"), [(1, 0), (99, 1)])
def test_a_score_that_the_source_names_is_not_replaced_by_a_training_loss(lab, episode, status):
    script = """
        for step in range(1, 5):
            print(f"step={step * 100} value_loss={step}")
            if step % EPISODE == 0:
                print(f"step={step * 100}", "episodic_return" + f"={step}")
    """
    lab.write_plain(script.replace("EPISODE", str(episode)))
    lab.cli("init", "code/train.py", "--overwrite")
    lab.run("--test", status=status)
    assert yaml.safe_load(lab.config.read_text())["searcher"]["metric"] == "episodic_return"
    assert ("Test may replace" in lab.config.read_text()) == bool(status)


@pytest.mark.parametrize(
    "override", ["entrypoint=python3 train.py --epochs 2", "context=../other", "metrics.source=output"]
)
def test_what_another_script_or_reading_shows_is_not_filled_in(lab, override):
    text = draft(lab).replace("epochs: 8", "epochs: 2")
    lab.config.write_text(text)
    shutil.copytree(lab.code, lab.folder / "other")
    assert checks(lab.run("--test", "--set", override, status=1))["run"][0] == "ok"
    assert lab.config.read_text() == text


@pytest.mark.parametrize("printed", ["hello", "epoch 1 lr=0.5"])
def test_a_script_without_a_metric_is_told_so(lab, printed):
    lab.write_plain(f"print({printed!r})")
    lab.cli("init", "code/train.py", "--overwrite")
    report = lab.run("--test", status=1)
    assert checks(report)["objective"][1].startswith("No metric that could rank trials was recognised")
    assert "'?'" not in str(report["checks"])
    assert "Test may replace" in lab.config.read_text()


@pytest.mark.parametrize("pattern", ["out/*.pt", "**/model.pt", "out"])
def test_a_file_that_matches_but_was_not_stored_is_not_called_a_mismatch(lab, pattern):
    script = """
        os.mkdir("out")
        with open("out/model.pt", "w") as model:
            for epoch in range(1, 9):
                print(f"epoch {epoch} loss: {1 / epoch}", flush=True)
                model.write("w")
                model.flush()
            gate("never")
    """
    searcher = {"name": "async_halving", "num_rungs": 1, "max_length": {"epochs": 2}, "max_trials": 1}
    lab.write_plain(script, searcher, checkpoint_pattern=pattern)
    warnings = " ".join(lab.run()["warnings"])
    assert "out/model.pt matches checkpoint_pattern" in warnings
    assert "matched nothing" not in warnings


def test_a_crash_leaves_the_draft_as_it_is(lab):
    text = draft(lab)
    (lab.code / "train.py").write_text("raise SystemExit('No data')")
    assert "No data" in checks(lab.run("--test", status=1))["run"][1]
    assert lab.config.read_text() == text


def test_a_draft_in_another_folder_names_its_code(lab):
    draft(lab)
    assert yaml.safe_load(lab.json("init", "code/train.py", "-o", "other.yaml")["text"])["context"] == "code"


def test_a_model_that_is_saved_only_at_the_end_is_found_in_the_source(lab):
    script = TRAINING.format(restore=0, file="log", then="")
    lab.write_plain(script + "def save(weights, file): pathlib.Path(file).write_text(weights)\nsave('w', 'net.pt')")
    lab.cli("init", "code/train.py", "--overwrite")
    lab.run("--test")
    assert yaml.safe_load(lab.config.read_text())["checkpoint_pattern"] == "net.pt"
