"""What a built environment, and the record of packages, add to a trial's start, with 100 packages."""

import json
import os
import shutil
import socketserver
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from wheels import make_project, make_wheel

from lab import ROOT

REPORT = "import thresher, time; t = time.time(); import thresher._packages as p; p.report(); print(time.time() - t)"


class Supervisor(socketserver.StreamRequestHandler):
    def handle(self):
        assert len(json.loads(self.rfile.readline())["packages"]) > 100
        self.wfile.write(b"{}\n")


def start(folder, number, *command):
    """Gives the seconds that it took, and its output."""
    scratch = folder / f"run{number}"
    work = shutil.copytree(folder / "code", scratch / "code")
    info = {"scratch_path": str(scratch), "environment_cache": str(folder / "cache"), "container_rank": 0}
    (scratch / "info").write_text(json.dumps({**info, "config": {"environment": {"requirements": "auto"}}}))
    variables = {"PATH": os.environ["PATH"], "HOME": folder, "PYTHONPATH": ROOT / "trainer/python"}
    variables.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=folder / "wheels", PYTHONPYCACHEPREFIX=folder / "compiled")
    variables.update(THRESHER_INFO=scratch / "info", THRESHER_SOCKET=folder / "socket")
    began = time.perf_counter()
    words = [sys.executable, "-m", "thresher.environments", "--", *command]
    output = subprocess.run(words, env=variables, cwd=work, check=True, capture_output=True).stdout
    return time.perf_counter() - began, output


def measure(folder):
    names = [f"package{number}" for number in range(100)]
    for name in names:
        make_wheel(folder / "wheels", name)
    make_project(folder / "code", "own", names)
    (folder / "code/train.py").write_text(REPORT)
    print(f"a built environment: {statistics.median(start(folder, n, 'true')[0] for n in range(21)) * 1000:.0f} ms")
    with socketserver.UnixStreamServer(str(folder / "socket"), Supervisor) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        twice = "python train.py; python train.py"
        times = [map(float, start(folder, n, "sh", "-c", twice)[1].split()) for n in range(21, 42)]
    first, later = (statistics.median(column) * 1000 for column in zip(*times, strict=True))
    print(f"the record of packages: {first:.1f} ms in the script's Python, {later:.1f} ms in each other")


with tempfile.TemporaryDirectory() as temporary:
    measure(Path(temporary))
