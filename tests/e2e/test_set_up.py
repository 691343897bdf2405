"""`./run` on a machine that lacks things, and the trainer's folder on its own."""

import shutil
import subprocess

import pytest

from lab import ROOT


def test_without_an_installer_it_says_how_to_get_micromamba(tmp_path):
    for name in ("run", "environment.yml"):
        shutil.copy(ROOT / name, tmp_path)
    tools = tmp_path / "bin"
    tools.mkdir()
    for tool in ("bash", "cat", "dirname"):
        (tools / tool).symlink_to(shutil.which(tool))
    env = {"PATH": str(tools), "HOME": str(tmp_path)}
    result = subprocess.run([tmp_path / "run", "demo"], env=env, capture_output=True, text=True)
    assert result.returncode == 1
    assert "micro.mamba.pm/install.sh" in result.stderr


@pytest.mark.needs_torch
def test_the_trainer_configures_on_its_own_without_qt_or_zeromq(tmp_path):
    absent = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in ("Qt6", "cppzmq", "ZeroMQ")]
    subprocess.run(
        ["cmake", "-GNinja", "-S", ROOT / "trainer", "-B", tmp_path, *absent], check=True, capture_output=True
    )
    assert "thresher-train" in subprocess.check_output(["ninja", "-C", tmp_path, "-t", "targets", "all"], text=True)
