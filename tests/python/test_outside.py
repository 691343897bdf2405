"""The Python package with no Thresher around it."""

import shutil
import subprocess
import sys

import thresher

from lab import ROOT


def test_importing_the_package_leaves_out_the_slow_parts_of_the_standard_library():
    script = "import sys, thresher; print(*{'typing', 'dataclasses', 'pathlib', 'inspect'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-S", "-c", script], cwd=ROOT / "trainer/python") == b"\n"


def test_it_runs_on_and_prints(tmp_path, capsys):
    assert thresher.get_cluster_info() is None
    with thresher.core.init(checkpoint_storage=tmp_path) as core:
        for operation in core.searcher.operations():
            core.train.report_training_metrics(operation.length, {"loss": 0.5})
            with core.checkpoint.store_path() as (folder, uuid):
                (folder / "weights").write_text("w")
            operation.report_completed(0.5)
        assert not core.preempt.should_preempt()
        assert core.train.get_experiment_best_validation() is None
        with core.checkpoint.restore_path(uuid) as folder:
            assert (folder / "weights").read_text() == "w"
    assert capsys.readouterr().out.count("training step 1: loss=0.5") == 1


def test_it_installs_with_pip_and_needs_only_the_standard_library(tmp_path):
    shutil.copytree(ROOT / "trainer/python", tmp_path / "source")
    install = ["install", "--no-index", "--no-build-isolation", "--target", tmp_path / "site", tmp_path / "source"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    output = subprocess.check_output(
        [sys.executable, "-S", ROOT / "resources/examples/python/train.py"],
        env={"PYTHONPATH": str(tmp_path / "site"), "XDG_DATA_HOME": str(tmp_path)},
        text=True,
    )
    assert "validation step 1: loss=" in output
