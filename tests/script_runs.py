"""Runs a script as the wrapper does, beside a socket that stands in for the supervisor."""

import contextlib
import json
import os
import socketserver
import subprocess
import sys
import tempfile
import textwrap
import threading
from types import SimpleNamespace
from unittest import mock

from thresher.plain.command import Command

# A script ends with `show(values)`.
PRELUDE = """\
import json, os, sys
def show(values):
    os.write(1, f"GOT {json.dumps(values, default=str)}\\n".encode())
"""


@contextlib.contextmanager
def _supervisor(requests):
    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            requests.append(json.loads(self.rfile.readline()))
            self.wfile.write(b"{}\n")

    with tempfile.TemporaryDirectory() as folder, socketserver.UnixStreamServer(f"{folder}/s", Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.005]).start()
        try:
            yield server.server_address
        finally:
            server.shutdown()


def run_script(folder, script, hparams, entrypoint="python3 train.py", style="argparse", **config):
    """`got` is the last that it has shown, and `wrong` the kind and name of what has stopped the search."""
    (folder / "train.py").write_text(PRELUDE + textwrap.dedent(script))
    (folder / ".scratch").mkdir(exist_ok=True)
    requests, output, errors, status = [], "", "", None
    path = f"{os.path.dirname(sys.executable)}:{os.environ['PATH']}"
    with (
        _supervisor(requests) as socket,
        mock.patch.dict(os.environ, THRESHER_SOCKET=socket, PATH=path),
        contextlib.chdir(folder),
        contextlib.suppress(SystemExit),
    ):
        command = Command({"entrypoint": entrypoint, "args_style": style, **config}, hparams, {}, folder / ".scratch")
        done = subprocess.run(command.words, env=os.environ | command.variables, capture_output=True, text=True)
        output, errors, status = done.stdout, done.stderr, done.returncode
        command.arrival.check_after_exit(status == 0)
    shown = [json.loads(line[4:]) for line in output.splitlines() if line.startswith("GOT ")]
    complaint = next((one for one in requests if one["type"] == "wrong_argument"), None)
    assert complaint or status == 0, output + errors
    return SimpleNamespace(
        shown=shown,
        got=shown[-1] if shown else None,
        complaint=complaint,
        wrong=complaint and (complaint["kind"], complaint["name"]),
        recorded=[one["options"] for one in requests if one["type"] == "options"],
        status=status,
    )


def assert_arrives(run, wanted):
    """In the same types, too."""
    assert run.complaint is None, run.complaint
    assert json.dumps({name: run.got[name] for name in wanted}) == json.dumps(wanted)
