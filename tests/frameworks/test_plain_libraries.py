"""Scripts that use these libraries, and nothing of ours."""

import json
import re
import subprocess
import urllib.error
import urllib.request

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from thresher.client import Client

from lab import BIN, LADDER, SPACE, interrupt_group, wait_until


def test_argparse_with_tqdm(lab):
    script = """
        import argparse, tqdm
        parser = argparse.ArgumentParser()
        parser.add_argument("--learning-rate", type=float, default=0.1)
        parser.add_argument("--epochs", type=int, default=2)
        given = parser.parse_args()
        for epoch in range(given.epochs):
            for batch in (bar := tqdm.trange(3, desc=f"Epoch {epoch}")):
                bar.set_postfix(loss=10 * epoch + batch)
            time.sleep(0.2)  # Validating. The bar and the result go to two streams, whose order only time tells.
            tqdm.tqdm.write(f"val_loss: {given.learning_rate}")
    """
    lab.write_plain(script)
    lab.cli("init", "code/train.py", "--overwrite")
    experiment = lab.run("--set", "searcher.max_trials=3")
    assert experiment["best_metric"] == min(trial["hparams"]["learning_rate"] for trial in lab.trials())
    assert [value for _, value in lab.curve(experiment["best_trial"])] == [0, 1, 2, 10, 11, 12]


def test_hydra(lab):
    script = """
        import hydra, omegaconf
        @hydra.main(version_base=None, config_path=".", config_name="conf")
        def main(config):
            mark("got", json.dumps(omegaconf.OmegaConf.to_container(config, resolve=True)))
            print({"loss": config.optimizer.lr})
        main()
    """
    hparams = {"optimizer": {"lr": 1e-5}, "sizes": [1, "a,b"], "flag": True, "word": "no", "none": None}
    hparams["text"] = "a b; $(touch x) it's ${oc.env:HOME} \\"
    lab.write_plain(script, args_style="hydra", hyperparameters=hparams)
    (lab.code / "conf.yaml").write_text("{optimizer: {lr: 1}, sizes: [], flag: false, word: x, none: 1, text: x}")
    assert lab.run()["best_metric"] == 1e-5
    assert json.loads(lab.marks("got")[0]) == hparams


def test_summary_writer_is_read_while_it_writes(lab):
    script = """
        import torch
        from torch.utils.tensorboard import SummaryWriter
        writer = SummaryWriter()
        writer.add_histogram("weights", torch.ones(3), 1)
        writer.add_scalar("Loss/train", 0.5, 10)
        writer.add_scalar("Loss/val", 0.25, 10, new_style=True)
        writer.flush()
        gate("go")
        writer.add_scalar("Loss/val", 0.125, 20)
        writer.close()
    """
    lab.write_plain(script, {"metric": "Loss/val"})
    lab.create()
    wait_until(lambda: lab.curve(1, "training", "Loss/train") == [(10, 0.5)])
    lab.open_gate("go")
    lab.cli("experiment", "wait", 1)
    assert lab.curve(1, "validation", "Loss/val") == [(10, 0.25), (20, 0.125)]


def test_a_trials_own_event_files_become_metrics(lab):
    script = """
        from tensorboard.summary import Writer
        writer = Writer(str(core.train.get_tensorboard_path()))
        writer.add_scalar("norm", 0.5, 3)
        writer.close()
    """
    lab.write(script)
    lab.run()
    assert lab.curve(1, "tensorboard", "norm") == [(3, 0.5)]


def fetch(address):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=30) as answer:
        return json.load(answer)


def line_matching(process, pattern):
    while not (found := re.search(pattern, line := process.stdout.readline())):
        assert line
    return found


def interrupt(process):
    interrupt_group(process)
    process.communicate(timeout=60)
    assert process.returncode == 0


OWN_GROUP = {
    "stdout": subprocess.PIPE,
    "stderr": subprocess.STDOUT,
    "stdin": subprocess.DEVNULL,
    "start_new_session": True,
}


def test_tensorboard_and_pandas_read_the_results(lab):
    lab.write(LADDER.format(""), {"name": "random", "max_length": 4, "max_trials": 2}, hyperparameters=SPACE)
    lab.run()
    frame = Client(lab.workspace, str(BIN / "thresher")).trials(1).to_dataframe()
    assert list(frame["metric"]) == list(frame["hparams.x"] / 4)
    lab.cli("tensorboard", 1, "-o", "events")
    events = EventAccumulator(str(lab.folder / "events/experiment-1/trial-2")).Reload().Scalars("training/loss")
    assert [(event.step, pytest.approx(event.value)) for event in events] == lab.curve(2)

    board = lab.start("thresher", "tensorboard", "--trial", 2, **OWN_GROUP)
    address = line_matching(board, r"http://127.0.0.1:\d+/")[0]
    wait_until(lambda: fetch(address + "data/runs") == ["experiment-1/trial-2"])
    interrupt(board)


def test_a_notebook_needs_its_token(lab):
    lab.env["HOME"] = str(lab.folder)
    lab.write()
    lab.run()
    notebook = lab.start("thresher", "notebook", "--trial", 1, **OWN_GROUP)
    address, token = line_matching(notebook, r"(http://127.0.0.1:\d+)/lab\?token=(\w+)").groups()
    assert "train.py" in [entry["name"] for entry in fetch(f"{address}/api/contents/code?token={token}")["content"]]
    with pytest.raises(urllib.error.HTTPError, match="403"):
        fetch(f"{address}/api/contents")
    interrupt(notebook)
    assert len(lab.json("experiment", "list")) == 1
