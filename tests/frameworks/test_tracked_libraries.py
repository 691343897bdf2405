"""Tracking, with a real Jupyter kernel and real event files."""

import subprocess
import sys

import nbclient
import nbformat

from lab import BIN, BUILD, SIGNALLING, wait_until

WRITER = f"""{SIGNALLING}
from torch.utils.tensorboard import SummaryWriter
mark("begun"); gate("write")
with SummaryWriter("runs/" + sys.argv[1]) as writer:
    writer.add_scalar("loss", float(sys.argv[2]), 1)
gate("finish")
"""


def test_a_notebook_is_recorded_and_keeps_its_output(lab):
    cells = [
        "import os, sys, thresher; run = thresher.track('notebook', {'lr': 0.1}); print('at once')",
        "print('in a cell'); print('a warning', file=sys.stderr); run.log({'loss': 1})",
        "run.finish(); print('afterwards')",
        "thresher.track('left open').log({'loss': 2})",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    variables = {**lab.env, "PYTHONPATH": str(BUILD / "share/thresher/python"), "PATH": f"{BIN}:{lab.env['PATH']}"}
    variables["IPYTHONDIR"] = str(lab.folder / "ipython")
    # With it, the kernel would leave its descriptors alone.
    variables.pop("PYTEST_CURRENT_TEST", None)
    nbclient.NotebookClient(notebook).execute(env=variables, cwd=lab.code)
    shown = [[output["text"] for output in cell.outputs] for cell in notebook.cells]
    assert (sorted(shown[1]), shown[2]) == (["a warning\n", "in a cell\n"], ["afterwards\n"])
    assert lab.wait_for_trial("completed")["hparams"] == {"lr": 0.1} and lab.curve(1) == [(0, 1)]
    assert [lab.logs().count(text) for text in ("at once", "in a cell", "a warning", "afterwards")] == [1, 1, 1, 0]
    lab.wait_for_trial("completed", 2)
    assert lab.curve(2) == [(0, 2)]


def test_two_commands_in_one_folder_keep_their_own_events(lab):
    (lab.code / "train.py").write_text(WRITER)
    trackers = []
    for count, name in enumerate("ab", 1):
        command = ["track", "--", sys.executable, "train.py", name, count]
        trackers.append(lab.start("thresher", *command, cwd=lab.code, stdin=subprocess.DEVNULL))
        lab.marks("begun", count)
    lab.open_gate("write")
    wait_until(lambda: all("another process seems to write it" in lab.logs(trial) for trial in (1, 2)))
    lab.open_gate("finish")
    assert [tracker.wait() for tracker in trackers] == [0, 0]
    assert [lab.curve(1), lab.curve(2)] == [[(1, 1)], [(1, 2)]]
