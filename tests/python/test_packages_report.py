"""Which of a run's Pythons tells its packages, and what it tells."""

import json
import os
import platform
import socketserver
import subprocess
import sys
import threading

import pytest
from thresher._packages import installed

from lab import ROOT


@pytest.fixture
def reports(tmp_path):
    """Starts a Python that has a package of its own, and gives the numbers of those that have reported so far."""
    heard, started = [], []

    class Supervisor(socketserver.StreamRequestHandler):
        def handle(self):
            heard.append(json.loads(self.rfile.readline())["packages"])
            self.wfile.write(b"{}\n")

    def start(*words):
        site = tmp_path / f"site{len(started)}"
        (site / f"which-{len(started)}.dist-info").mkdir(parents=True)
        (site / "sitecustomize.py").write_text("from thresher._packages import report; report()")
        variables = {
            "THRESHER_INFO": "info",
            "THRESHER_SOCKET": "socket",
            "PYTHONPATH": f"{site}:{ROOT}/trainer/python",
        }
        started.append(subprocess.run([sys.executable, *words], env={**os.environ, **variables}, cwd=tmp_path))
        assert all(one["python"] == platform.python_version() for one in heard)
        return [int(one["which"]) for one in heard]

    info = {"scratch_path": str(tmp_path), "container_rank": 0, "config": {"entrypoint": "torchrun train.py"}}
    (tmp_path / "info").write_text(json.dumps(info))
    (tmp_path / "bin").mkdir()
    for name in ("bin/pip", "bin/torchrun", "prepare.py", "train.py"):
        (tmp_path / name).touch()
    with socketserver.UnixStreamServer(str(tmp_path / "socket"), Supervisor) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield start
        server.shutdown()


def test_the_script_has_the_last_word(reports):
    assert reports("bin/pip") == []
    assert reports("-c", "'thresher.environments'", "--", "train.py") == []
    assert reports("bin/torchrun", "train.py") == [2]
    assert reports("-c", "pass") == [2]
    assert reports("-u", "-m", "prepare", "--all") == [2, 4]
    assert reports("train.py") == [2, 4, 5]
    assert reports("train.py") == reports("prepare.py") == [2, 4, 5]


def test_names_and_versions_are_read_from_folders(tmp_path):
    first = ["Foo_Bar-1.0+cu124.dist-info", "old-2.1-py3.8.egg-info", "own.egg-info", "~ip-1.dist-info", "foo_bar"]
    for path in [*(f"a/{name}" for name in first), "b/foo.bar-0.5.dist-info", "b/python-apt-2.6.egg-info"]:
        (tmp_path / path).mkdir(parents=True)
    (tmp_path / "a/own.egg-info/PKG-INFO").write_text("Metadata-Version: 2.1\nName: own\nVersion: 0.3\n")
    found = installed([str(tmp_path / name) for name in ("a", "missing", "b")])
    assert found == {"foo-bar": "1.0+cu124", "old": "2.1", "own": "0.3", "python-apt": "2.6"}
