"""The suite's own guards. Here the fence runs inside the one that holds this test, and stands in for the machine."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from campus import USER_ID
from disk import SmallDisk

from lab import FENCE, ROOT, interrupt_group, is_alive, pids, wait_until, words_of

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
SPACES = ("pid", "ipc", "cgroup", "mnt")
TELLS_SPACES = f"import json, os; print(json.dumps([os.readlink(f'/proc/self/ns/{{kind}}') for kind in {SPACES}]))\n"

# In a session of its own, deaf to SIGTERM, and with a child.
DAEMON = """
import os, signal, sys, time
ready, tell = os.pipe()
if os.fork() == 0:
    os.setsid()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.fork()
    os.close(tell)
    time.sleep(600)
os.close(tell)
os.read(ready, 1)
print("up", flush=True)
"""


@pytest.fixture(params=[[], ["--no-namespaces"]], ids=["as allowed", "no namespaces"])
def start(request, tmp_path):
    """Starts a script in the fence. Its command line holds tmp_path, for `survivors`."""
    started = []

    def start(script, cap="", **options):
        command = [*FENCE, *request.param, sys.executable, "-c", textwrap.dedent(script), tmp_path]
        environment = {**os.environ, "THRESHER_TEST_MEMORY_MB": str(cap)}
        started.append(subprocess.Popen(command, env=environment, **PIPES, **options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def survivors(tmp_path):
    return [pid for pid in pids() if str(tmp_path) in words_of(pid, "cmdline")]


def test_the_command_keeps_its_input_output_and_status(start):
    process = start("print(input().upper()); raise SystemExit(7)", stdin=subprocess.PIPE)
    assert (process.communicate("said\n")[0], process.returncode) == ("SAID\n", 7)


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 143), (signal.SIGINT, -signal.SIGINT)])
def test_a_fatal_signal_is_named_and_ctrl_c_stops_a_calling_script_too(start, number, status):
    process = start(f"import signal; signal.signal({number}, signal.SIG_DFL); signal.raise_signal({number})")
    assert (signal.strsignal(number) in process.communicate()[1], process.returncode) == (True, status)


def test_daemons_end_with_the_command_and_are_named(start, tmp_path):
    process = start(DAEMON)
    assert (process.wait(), survivors(tmp_path)) == (0, [])
    assert "now ended: 2 python" in process.stderr.read()


def test_killing_the_fence_ends_all_inside_it(start, tmp_path):
    process = start(DAEMON + "time.sleep(600)")
    assert (process.stdout.readline(), len(survivors(tmp_path))) == ("up\n", 5)
    process.kill()
    wait_until(lambda: not survivors(tmp_path))


def test_ctrl_c_reaches_the_command_once_and_lets_it_clean_up(start):
    script = """
        import signal
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        for _ in range(2):
            print("waiting", flush=True)
            print(signal.sigwait({signal.SIGINT, signal.SIGTERM}).name)
    """
    process = start(script, start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert process.stdout.readline() == "waiting\n"
    interrupt_group(process)
    assert [process.stdout.readline() for _ in range(2)] == ["SIGINT\n", "waiting\n"]
    process.terminate()
    assert (process.stdout.read(), process.wait()) == ("SIGTERM\n", 0)


def test_a_stopped_command_can_still_be_ended(start, tmp_path):
    process = start("import signal; print('up', flush=True); signal.raise_signal(signal.SIGSTOP)")
    assert process.stdout.readline() == "up\n"
    wait_until(lambda: any("(stopped)" in Path(f"/proc/{pid}/status").read_text() for pid in survivors(tmp_path)))
    process.terminate()
    assert process.wait(timeout=90) == 128 + signal.SIGTERM


def test_a_signal_to_the_commands_own_group_stays_inside(start):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, process_group=0, **PIPES) as caller:
        assert start("import os; os.killpg(0, 9)", process_group=caller.pid).wait() == 128 + 9
        assert caller.communicate("alive")[0] == "alive"


def test_orphans_are_adopted_and_reaped(start):
    script = """
        import os, subprocess, time
        orphan = int(subprocess.check_output(["sh", "-c", "sleep 600 >&- & echo $!"]))
        print(f"PPid:\\t{os.getppid()}\\n" in open(f"/proc/{orphan}/status").read())
        os.kill(orphan, 9)
        while os.path.exists(f"/proc/{orphan}"):
            time.sleep(0.005)
    """
    assert start(script).communicate(timeout=90)[0] == "True\n"


def test_the_cap_on_memory_counts_all_processes_together(start, tmp_path):
    script = """
        import os, time
        os.fork(); os.fork()
        held = b"x" * 60_000_000
        time.sleep(600)
    """
    process = start(script, cap=200)
    assert "reached its cap on memory" in process.communicate(timeout=90)[1]
    assert (process.returncode, survivors(tmp_path)) == (137, [])


def test_the_cap_holds_while_nobody_reads_the_output(start, tmp_path):
    script = """
        import fcntl, os, time
        os.write(2, bytes(fcntl.fcntl(2, fcntl.F_GETPIPE_SZ)))
        print("full", flush=True)
        held = b"x" * 100_000_000
        time.sleep(600)
    """
    assert start(script, cap=50).stdout.readline() == "full\n"
    wait_until(lambda: all(str(FENCE[1]) in words_of(pid, "cmdline") for pid in survivors(tmp_path)))


def test_a_flood_of_processes_ends_the_run(start):
    process = start("import os; os.system('for n in $(seq 50); do sleep 600 & done; wait')", cap=200)
    assert "over 40 processes" in process.communicate(timeout=90)[1]
    assert process.returncode == 137


@pytest.mark.parametrize("cap", ["4G", "0", "-1"])
def test_a_cap_that_is_no_number_of_megabytes_runs_nothing(start, cap):
    said, complaint = start("print('ran')", cap=cap).communicate()
    assert (said, "THRESHER_TEST_MEMORY_MB must be" in complaint) == ("", True)


def spaces_shared_with(told):
    ours = [os.readlink(f"/proc/self/ns/{kind}") for kind in SPACES]
    return [kind for kind, one, other in zip(SPACES, ours, json.loads(told), strict=True) if one == other]


def test_as_root_nothing_outside_can_be_seen_and_no_cgroup_changed(root):
    # The fence around this test has made them read-only already.
    places = "findmnt --list --noheadings --submounts --output TARGET /sys"
    writable = f'for place in $({places}); do mount -o remount,bind,rw "$place"; done; exec "$@"'
    script = f"""{TELLS_SPACES}
print(sorted(name for name in os.listdir("/proc") if name.isdecimal()))
print({{os.statvfs(place).f_flag & os.ST_RDONLY for place in os.popen("{places}").read().split()}})"""
    command = ["unshare", "--mount", "sh", "-c", writable, "sh", *FENCE, sys.executable, "-c", script]
    spaces, visible, read_only = subprocess.check_output(command, text=True).splitlines()
    assert (spaces_shared_with(spaces), visible, read_only) == ([], "['1', '2']", "{1}")


def test_a_mount_stays_inside_even_where_mounts_are_shared(root, tmp_path):
    inside = [*FENCE, "mount", "-t", "tmpfs", "-o", "size=4k", "tmpfs", tmp_path]
    script = '"$@" && stat --format=%d "$0"'
    shared = f"mount --make-rshared / && {script}"
    device = subprocess.check_output(["unshare", "--mount", "sh", "-c", shared, tmp_path, *inside])
    assert int(device) == tmp_path.stat().st_dev


def test_shared_memory_is_private_and_counts_towards_the_cap(root):
    script = "head -c 90M /dev/zero >/dev/shm/fenced; sleep 600"
    environment = {**os.environ, "THRESHER_TEST_MEMORY_MB": "50"}
    result = subprocess.run([*FENCE, "sh", "-c", script], env=environment, **PIPES, timeout=90)
    assert "Largest: /dev/shm " in result.stderr
    assert not Path("/dev/shm/fenced").exists()


def test_a_user_without_privileges_gets_namespaces_too_and_gains_no_rights(as_plain_user):
    script = TELLS_SPACES + "print(os.getuid(), 'CapEff:\\t0000000000000000' in open('/proc/self/status').read())"
    # The environment may be out of that user's reach.
    reach = 'mount -t tmpfs -o size=4k tmpfs /run && cd /run && mkdir env fence && mount --bind "$1" env'
    reach += ' && mount --bind "$2" fence && shift 2 && exec "$@"'
    command = ["unshare", "--mount", "sh", "-c", reach, "sh", sys.prefix, ROOT / "tests/fence"]
    command += [*as_plain_user, "/run/env/bin/python", "fence", "/run/env/bin/python", "-c", script]
    spaces, rest = subprocess.check_output(command, text=True).splitlines()
    assert (spaces_shared_with(spaces), rest) == ([], f"{USER_ID} True")


def test_a_containers_root_who_may_make_no_namespace_still_runs_and_reaches_all_files(root, tmp_path):
    os.chown(tmp_path, USER_ID, USER_ID)
    result = subprocess.run(["setpriv", "--bounding-set=-sys_admin", *FENCE, "touch", tmp_path / "made"], **PIPES)
    assert ((tmp_path / "made").exists(), "without namespaces" in result.stderr) == (True, True)


def test_no_disk_is_mounted_outside_the_fence(tmp_path, monkeypatch):
    monkeypatch.setenv("THRESHER_FENCE_MOUNTS", "mnt:[1]")
    with pytest.raises(AssertionError, match="whole machine"), SmallDisk(tmp_path, megabytes=1):
        pass
    assert not tmp_path.is_mount()


def test_a_lab_kills_only_its_own_processes(lab, stranger):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env=stranger.env, **PIPES) as theirs:
        print("up", file=theirs.stdin, flush=True)
        assert theirs.stdout.readline() == "up\n"
        with pytest.raises(ProcessLookupError):
            lab.kill(theirs.pid)
        assert is_alive(theirs.pid)
        stranger.kill(theirs.pid)
        assert theirs.wait() == -signal.SIGKILL


def run_pytest(folder, tests, *arguments, **variables):
    """With this suite's settings, and as if from a shell."""
    for name in ("conftest.py", "pytest.ini"):
        shutil.copy(ROOT / "tests" / name, folder)
    (folder / "test_it.py").write_text(textwrap.dedent(tests))
    environment = {name: value for name, value in os.environ.items() if not name.startswith("THRESHER_FENCE")}
    environment.update(PYTHONPATH=str(ROOT / "tests"), **variables)
    command = [sys.executable, "-m", "pytest", f"--basetemp={folder}/tmp", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, **PIPES, timeout=120)


@pytest.mark.parametrize("variables", [{}, {"THRESHER_FENCE": "on"}])
def test_pytest_enters_the_fence_by_itself_which_names_the_test_that_leaks(tmp_path, variables):
    tests = """
        import subprocess, sys
        def test_leak():
            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)", sys.argv[-1]])
    """
    result = run_pytest(tmp_path, tests, tmp_path, **variables)
    assert ("1 passed" in result.stdout, survivors(tmp_path)) == (True, [])
    assert result.stderr.endswith(" of test_it.py::test_leak\n")


@pytest.mark.parametrize("workers", ["0", "1"])
def test_a_test_that_hangs_fails_is_torn_down_and_the_next_one_runs(tmp_path, workers):
    tests = """
        import pathlib, pytest, time
        @pytest.fixture
        def stuck():
            yield
            pathlib.Path("torn down").touch()
            time.sleep(600)
        def test_hangs_twice(stuck):
            try:
                time.sleep(600)
            finally:
                time.sleep(600)
        def test_next():
            pass
    """
    result = run_pytest(tmp_path, tests, "--time-limit=2", "--numprocesses", workers)
    assert "1 failed, 1 passed, 1 error" in result.stdout
    assert ("time limit of 2 s" in result.stdout, (tmp_path / "torn down").exists()) == (True, True)


HANGS = {
    "deaf": "def test_it(): signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGALRM}); time.sleep(600)",
    "in a thread": "def test_it(): threading.Thread(target=lambda: time.sleep(600)).start()",
    "on import": "time.sleep(600)",
}


@pytest.mark.parametrize("kind", HANGS)
def test_any_other_hang_ends_the_run_too_and_is_shown(tmp_path, kind):
    result = run_pytest(tmp_path, f"import signal, threading, time\n{HANGS[kind]}", "--time-limit=1")
    assert result.returncode != 0
    assert re.search(r'test_it.py(", line |:)2', result.stdout + result.stderr)
