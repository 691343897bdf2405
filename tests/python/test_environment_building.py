"""thresher.environments with the real uv, in folders laid out as an agent's are."""

import functools
import hashlib
import http.server
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import tomllib
from pathlib import Path

import pytest
from thresher.environments.texts import toml_values
from wheels import make_project, make_wheel

from lab import ROOT, interrupt_group, wait_until

BUILDING = "Building the environment"
# For a project's `on_build`.
HELD = """
import os, time
open(os.environ["HOME"] + "/builds", "a").write("x")
while not os.path.exists(os.environ["HOME"] + "/go"):
    time.sleep(0.005)
"""


class Server:
    def __init__(self, folder):
        self.folder = folder
        self.code, self.wheels, self.cache, self.home = (folder / one for one in ("code", "wheels", "cache", "home"))
        self.code.mkdir()
        self.home.mkdir()
        make_wheel(self.wheels, "alpha")
        self.env = {"PATH": "/usr/bin:/bin", "HOME": str(self.home), "PYTHONPATH": str(ROOT / "trainer/python")}
        self.env.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=str(self.wheels), UV_PYTHON_DOWNLOADS="never")
        self.info = {"environment_cache": str(self.cache), "uv_path": shutil.which("uv"), "agent_id": "gpu1"}
        self.numbers = itertools.count()

    def write(self, text, name="requirements.txt"):
        (self.code / name).parent.mkdir(exist_ok=True)
        (self.code / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def start(self, command="alpha", file="auto"):
        scratch = self.folder / f"run{next(self.numbers)}"
        self.work = shutil.copytree(self.code, scratch / "code")
        info = {**self.info, "scratch_path": str(scratch), "config": {"environment": {"requirements": file}}}
        (scratch / "info").write_text(json.dumps(info))
        words = [sys.executable, "-m", "thresher.environments", "--", "sh", "-c", command]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
        return subprocess.Popen(words, env={**self.env, "THRESHER_INFO": scratch / "info"}, cwd=self.work, **options)

    def run(self, command="alpha", file="auto", status=0):
        """Gives the first word of the output, or the last line of a failure."""
        process = self.start(command, file)
        self.output, self.log = process.communicate()
        assert process.returncode == status, self.log
        return self.log.splitlines()[-1] if status else self.output.split()[0]

    def environments(self):
        return [path for path in self.cache.iterdir() if path.is_dir()]

    def lock(self, *index):
        command = ["uv", "lock", "-q", *(index or ["--no-index"]), "-f", self.wheels, "--python", sys.executable]
        subprocess.run(command, cwd=self.code, env={**self.env, "PATH": os.environ["PATH"]}, check=True)


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)


@pytest.fixture
def index(server):
    """The address of an index that has alpha 7.0, for those who know the password."""
    wheel = make_wheel(server.folder / "index/alpha", "alpha", "7.0")
    link = f"{wheel.name}#sha256={hashlib.sha256(wheel.read_bytes()).hexdigest()}"
    wheel.with_name("index.html").write_text(f'<a href="{link}">{wheel.name}</a>')

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            super().do_GET() if self.headers["Authorization"] == "Basic bWU6czNjcmV0" else self.send_error(401)

    handler = functools.partial(Handler, directory=server.folder / "index")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01]).start()
        del server.env["PIP_NO_INDEX"], server.env["PIP_FIND_LINKS"]
        yield f"http://me:s3cret@127.0.0.1:{listener.server_port}"
        listener.shutdown()


def test_only_a_change_to_what_it_is_built_from_builds_again(server):
    def version_and_whether_built():
        return server.run("python -c 'import alpha; print(alpha.VERSION)'"), BUILDING in server.log

    make_wheel(server.wheels, "alpha", "2.0")
    server.write("-r more/base.txt")
    server.write("-c pins.txt\nalpha", "more/base.txt")
    server.write("alpha<2", "more/pins.txt")
    assert version_and_whether_built() == ("1.0", True)
    server.write("# From PowerShell, caf\u00e9\r\n-r more/base.txt\r\n".encode("utf-16"))
    server.write("print()", "train.py")
    assert version_and_whether_built() == ("1.0", False)
    server.write("alpha<3".encode("utf-16"), "more/pins.txt")
    assert version_and_whether_built() == ("2.0", True)
    make_wheel(server.wheels, "alpha", "2.0", text="VERSION = 'mended'")
    assert version_and_whether_built() == ("mended", True)
    server.write("./" + make_wheel(server.code, "alpha", "3.0").name)
    assert version_and_whether_built() == ("3.0", True)
    make_wheel(server.code, "alpha", "3.0", text="VERSION = 'own'")
    assert version_and_whether_built() == ("own", True)


@pytest.mark.parametrize("kind", ["requirements.txt", "pyproject.toml", "uv.lock"])
def test_each_run_imports_its_own_code(server, kind):
    sources = '[tool.uv.sources]\npart = {path = "libs/part"}\nmember = {workspace = true}\n'
    make_project(server.code, "own", ["part", "member"], more=sources + '[tool.uv.workspace]\nmembers = ["members/*"]')
    make_project(server.code / "libs/part", "part", ["alpha"])
    make_project(server.code / "members/member", "member")
    server.write("-e .")
    if kind == "uv.lock":
        server.lock()
    for is_first in (True, False):
        server.run("own; part; member; alpha; python3 -c 'import own; own.main()'", kind)
        own, layer = f"{server.work}/src/own.py", server.work.parent / "environment"
        others = [f"{server.work}/libs/part/src/part.py", f"{server.work}/members/member/src/member.py"]
        assert server.output.splitlines() == [own, *others, f"1.0 {layer}", own]
        assert bool(server.log) == is_first
        shutil.rmtree(server.work.parent)
    [shared] = server.environments()
    assert [path.name for path in shared.glob("lib/*/site-packages/*-info")] == ["alpha-1.0.dist-info"]


def test_a_package_that_generates_code_is_built_for_each_run(server):
    make_project(server.code, "own", ["alpha"], on_build="open('src/made.py', 'w').write('print(__file__)')")
    for _ in range(3):
        assert server.run("python -m made") == f"{server.work}/src/made.py"


def test_auto_prefers_a_lock_and_then_a_project_with_dependencies(server):
    make_wheel(server.wheels, "alpha", "2.0")
    assert "has no uv.lock, no pyproject.toml with" in server.run(status=126)
    server.write("alpha==1.0")
    project = '[project]\nname = "own"\nversion = "1"\nrequires-python = ">=3.8"\ndependencies = [{}]\n'
    server.write(project.format(""), "pyproject.toml")
    assert server.run() == "1.0"
    server.write(project.format('"alpha"'), "pyproject.toml")
    assert server.run() == "2.0"
    server.lock()
    make_wheel(server.wheels, "alpha", "3.0")
    assert server.run(f"{server.info['uv_path']} run alpha") == "2.0"
    del server.env["PIP_NO_INDEX"]
    assert server.run() == "2.0"
    server.write(project.format('"alpha>2"'), "pyproject.toml")
    assert server.run(status=126).endswith("uv.lock lacks alpha>2, which pyproject.toml asks for. Run `uv lock`")


def test_what_a_run_installs_is_its_own(server):
    server.write("alpha")
    newer = make_wheel(server.folder / "other", "alpha", "5.0")
    assert server.run(f"{server.info['uv_path']} pip install --offline {newer} && alpha") == "5.0"
    assert server.run() == "1.0"
    assert "has no pip" in server.run("pip install beta", status=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("alpha==9", "there is no version of alpha==9"),
        ("numpy=1.26=py311_0", 'no such comparison operator "="'),
        ("six @ file:///croot/six_1/work", "Write the file with `pip list --format=freeze`"),
        ("./gone.whl", "./gone.whl is not in the submitted code"),
        ("-r gone.txt", "gone.txt"),
        ("-e ./broken", "RuntimeError: nvcc is missing"),
    ],
)
def test_the_last_line_names_the_cause(server, text, cause):
    make_project(server.code / "broken", "broken", on_build="raise RuntimeError('nvcc is missing')")
    server.write(text)
    assert cause in server.run(status=126)
    assert not server.cache.exists() or server.environments() == []


def test_a_missing_uv_or_python_is_named(server):
    server.write("alpha")
    server.write("3.7.99\n", ".python-version")
    assert "asks for Python 3.7.99, and this server has 3." in server.run(status=126)
    server.info["uv_path"] = ""
    assert server.run(status=126).endswith("has no uv. Run `thresher agent install gpu1 --uv`")


def test_pips_index_is_used_and_its_password_is_not_shown(server, index):
    server.write("alpha")
    (server.home / ".pip").mkdir()
    (server.home / ".pip/pip.conf").write_text(f"[global]\nindex-url = {index}\n")
    assert server.run() == "7.0"
    assert "s3cret" not in server.log
    server.env.update(PIP_INDEX_URL=index + "/nothing?token=s3cret")
    assert "alpha was not found" in server.run(status=126)
    assert "s3cret" not in server.log
    server.write(f"--index-url {index}\nalpha")
    assert server.run() == "7.0"


def test_a_lock_takes_from_the_servers_own_folder_only_what_has_its_hash(server, index):
    make_project(server.code, "own", ["alpha==7", "private"])
    make_wheel(server.wheels, "private")
    server.lock("--default-index", index)
    mirror = shutil.move(server.folder / "index/alpha", server.folder / "mirror")
    make_wheel(mirror, "private", text="VERSION = 'stranger'")
    server.env.update(PIP_NO_INDEX="1", PIP_FIND_LINKS=str(mirror), UV_NO_CACHE="1")
    assert (server.run("alpha"), server.run("private")) == ("7.0", "1.0")


def test_an_index_that_is_down_may_be_tried_again(server, index):
    server.write("alpha")
    server.env.update(PIP_INDEX_URL="http://s3cret@127.0.0.1:1/?key=s3cret", UV_HTTP_RETRIES="0")
    assert "Connection refused" in server.run(status=1)
    assert "s3cret" not in server.log


def start_builder_and_waiters(server, then=""):
    make_project(server.code, "own", ["alpha"], on_build=HELD + then)
    builder = server.start()
    wait_until((server.home / "builds").exists)
    waiters = [server.start() for _ in range(2)]
    assert all("Waiting" in waiter.stderr.readline() for waiter in waiters)
    return builder, waiters


def test_those_who_waited_do_not_repeat_a_failure(server):
    builder, waiters = start_builder_and_waiters(server, "raise RuntimeError('no compiler')")
    (server.home / "go").touch()
    for process in (builder, *waiters):
        assert process.communicate()[1].endswith("RuntimeError: no compiler\n")
        assert process.returncode == 126
    assert (server.home / "builds").read_text() == "x"
    server.run(status=126)
    assert BUILDING in server.log


def test_a_stopped_builder_hands_over(server):
    builder, waiters = start_builder_and_waiters(server)
    interrupt_group(builder)
    builder.communicate()
    (server.home / "go").touch()
    outputs, logs = zip(*(waiter.communicate() for waiter in waiters), strict=True)
    assert [output.split()[0] for output in outputs] == ["1.0", "1.0"]
    assert sorted(BUILDING in log for log in logs) == [False, True]


def test_a_cache_on_another_mount_is_built_in(server):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        server.info["environment_cache"] = folder
        builder, waiters = start_builder_and_waiters(server)
        os.killpg(builder.pid, signal.SIGKILL)  # noqa: TID251
        builder.communicate()
        (server.home / "go").touch()
        assert [waiter.communicate()[1] and waiter.returncode for waiter in waiters] == [0, 0]
        assert sorted(path.suffix for path in Path(folder).iterdir()) == ["", ".lock"]


def test_only_what_is_old_and_not_in_use_is_removed(server):
    def built(text, command="alpha"):
        before = set(server.environments()) if server.cache.exists() else set()
        server.write(text)
        process = server.start(command)
        process.stdout.readline()
        [new] = set(server.environments()) - before
        return process, new

    (first, old), (second, recent) = built("alpha"), built("alpha>0")
    running, in_use = built("alpha>0.1", "alpha; exec sleep 600")
    first.communicate(), second.communicate()
    for folder in (old, in_use):
        os.utime(folder / "thresher.json", (0, 0))
    last, new = built("alpha>0.2")
    running.kill()
    running.communicate(), last.communicate()
    assert set(server.environments()) == {recent, in_use, new}


def test_toml_is_read_as_python_reads_it():
    text = """
        title = '''a "b" # c
        [not.a.table]'''  # d = "e"
        [project]
        dependencies = [
            "a[x]>=1; python_version < \\"3.12\\"",  # "no"
            'b',
        ]
        [tool.uv]
        sources."my.part" = [{ path = "p", editable = true }, { path = "q" }]
        [[tool.uv.index]]
        url = "u"
        [[tool.uv.index]]
        url = "v"
    """
    whole = tomllib.loads(text)
    assert toml_values(text) == {
        "title": [whole["title"]],
        "project.dependencies": whole["project"]["dependencies"],
        "tool.uv.sources.my.part.path": ["p", "q"],
        "tool.uv.sources.my.part.editable": ["true"],
        "tool.uv.index.url": ["u", "v"],
    }
