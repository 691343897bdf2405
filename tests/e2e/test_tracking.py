"""Commands and scripts that Thresher records, but has not started."""

import fcntl
import json
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import textwrap

import pytest

from lab import BIN, BUILD, SIGNALLING, is_alive, pids, wait_until, words_of

COMMAND = ["python3", "train.py"]
# Runs until the gate "finish" opens.
WAITING = 'print("loss=1", flush=True); mark("pid", os.getpid()); gate("finish"); print("the end")'


def write(lab, script):
    (lab.code / "train.py").write_text(SIGNALLING + textwrap.dedent(script))


def start(lab, *command):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return lab.start("thresher", "track", *command, cwd=lab.code, **pipes)


def start_python(lab, *arguments):
    variables = {**lab.env, "PYTHONPATH": str(BUILD / "share/thresher/python"), "PATH": f"{BIN}:{lab.env['PATH']}"}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    lab.processes.append(
        subprocess.Popen([sys.executable, *arguments], env=variables, cwd=lab.code, text=True, **pipes)
    )
    return lab.processes[-1]


def own_processes(lab, word):
    return [pid for pid in pids() if lab.owns(pid) and word in " ".join(words_of(pid, "cmdline"))]


class Terminal:
    """An interactive shell."""

    def __init__(self, lab):
        self.end, theirs = pty.openpty()
        self.resize(24, 80)
        self.shown = ""
        variables = {**lab.env, "PS1": "ready> ", "TERM": "xterm", "PATH": f"{BIN}:{lab.env['PATH']}", "HISTFILE": ""}
        command = ["setsid", "--ctty", "bash", "--norc", "--noediting", "-i"]
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
        lab.processes.append(subprocess.Popen(command, env=variables, cwd=lab.code, **streams))
        os.close(theirs)

    def resize(self, rows, columns):
        fcntl.ioctl(self.end, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def answer(self, awaited, keys=""):
        def has_come():
            while select.select([self.end], [], [], 0)[0]:
                self.shown += os.read(self.end, 65536).decode()
            return awaited in self.shown

        wait_until(has_come, lambda: self.shown)
        self.shown = self.shown.partition(awaited)[2]
        os.write(self.end, keys.encode())


def test_a_command_runs_as_by_hand_and_is_recorded(lab):
    script = """
    import argparse
    parser = argparse.ArgumentParser()
    parser.add_argument("--lr", type=float)
    parser.parse_args()
    mark("seen", json.dumps([os.getcwd(), input(), dict(os.environ)]))
    os.makedirs("runs/new")
    pathlib.Path("runs/new/metrics.csv").write_text("step,acc\\n1,0.25\\n2,0.5\\n")
    pathlib.Path("runs/new/notes.txt").write_text("step,acc\\n1,7\\n2,8\\n")
    with open("history.csv", "a") as file:
        file.write("2,4\\n3,5\\n")
    print("step 1 loss=0.5\\nstep 2 loss=0.25")
    print("it went wrong", file=sys.stderr)
    sys.exit(3)
    """
    write(lab, script)
    (lab.code / "history.csv").write_text("step,mse\n1,9\n")
    (lab.code / "results.csv").write_text("step,old\n1,9\n")
    tracker = start(lab, "--name", "by hand", "--", *COMMAND, "--lr", "0.1")
    output, errors = tracker.communicate("typed\n")
    assert (tracker.returncode, output) == (3, "step 1 loss=0.5\nstep 2 loss=0.25\n") and "it went wrong\n" in errors
    folder, typed, variables = json.loads(lab.marks("seen")[0])
    assert (folder, typed) == (str(lab.code), "typed")
    changed = {name for name in {*variables, *lab.env} if variables.get(name) != lab.env.get(name)} - {"LC_CTYPE"}
    assert {name for name in changed if not name.startswith("THRESHER_")} == {"PYTHONPATH"}
    assert "THRESHER_RUN_MARK" not in variables

    trial = lab.json("trial", "show", 1)
    assert trial["state"] == "failed" and "status 3" in trial["reason"] and "it went wrong" in trial["reason"]
    assert trial["options"] == {"lr": 0.1} and len(trial["runs"]) == 1
    points = {
        (point["name"], point["step"], point["value"])
        for point in lab.json("trial", "metrics", 1)
        if point["group"] != "machine"
    }
    assert points == {
        ("loss", 1, 0.5),
        ("loss", 2, 0.25),
        ("acc", 1, 0.25),
        ("acc", 2, 0.5),
        ("mse", 2, 4),
        ("mse", 3, 5),
    }
    assert (lab.code / "runs/new/metrics.csv").exists() and not lab.outputs()


@pytest.mark.parametrize("way", ["command", "call"])
def test_only_the_commands_own_tables_are_read(lab, way):
    script = """
    import thresher
    thresher.track()
    mark("begun"); gate("finish")
    with open("results.csv", "a") as file:
        file.write("2,0.5\\n3,0.25\\n")
    pathlib.Path("new").write_text("step,acc\\n1,0.75\\n2,1\\n")
    os.replace("new", "history.csv")
    """
    write(lab, script)
    process = start(lab, "--", *COMMAND) if way == "command" else start_python(lab, "train.py")
    lab.marks("begun")
    (lab.code / "metrics.csv").write_text("step,mse\n1,9\n2,8\n")
    (lab.code / "results.csv").write_text("step,loss\n1,9\n")
    wait_until(lambda: all(f"{name}.csv is not read" in lab.logs() for name in ("metrics", "results")))
    lab.open_gate("finish")
    assert process.wait() == 0
    lab.wait_for_trial("completed")
    points = [one for one in lab.json("trial", "metrics", 1) if one["group"] != "machine"]
    found = sorted((one["name"], one["step"], one["value"]) for one in points)
    assert found == [("acc", 1, 0.75), ("acc", 2, 1), ("loss", 2, 0.5), ("loss", 3, 0.25)]


def test_a_terminal_stays_one(lab):
    script = """
    import signal
    print("terminals:", [os.isatty(stream) for stream in range(3)], os.get_terminal_size(1).columns)
    signal.signal(signal.SIGWINCH, lambda *_: os.write(1, b"columns: %d\\n" % os.get_terminal_size(1).columns))
    name = input("name? ")
    import pdb; pdb.Pdb(nosigint=True).set_trace()
    try:
        print("working"); gate("first"); print("resumed"); gate("never")
    except KeyboardInterrupt:
        print("interrupted, saved")
        sys.exit(7)
    """
    write(lab, script)
    terminal = Terminal(lab)
    terminal.answer("ready> ", "thresher track -- python3 train.py\n")
    terminal.answer("terminals: [True, True, True] 80\r\n")
    terminal.answer("name? ", "Ada\n")
    terminal.answer("(Pdb) ", "p name * 2\n")
    terminal.answer("'AdaAda'", "c\n")
    terminal.answer("working")
    terminal.resize(30, 100)
    terminal.answer("columns: 100", "\x1a")
    terminal.answer("Stopped")
    lab.open_gate("first")
    terminal.answer("ready> ", "fg\n")
    terminal.answer("resumed", "\x03")
    terminal.answer("interrupted, saved\r\n")
    terminal.answer("ready> ", "echo status $?\n")
    terminal.answer("status 7")
    assert "interrupted, saved" in lab.logs() and "status 7" in lab.json("trial", "show", 1)["reason"]

    write(lab, WAITING)
    terminal.answer("ready> ", "thresher track -- python3 train.py\n")
    process = lab.marks("pid")[0]
    terminal.answer("loss=1", "\x1a")
    terminal.answer("Stopped")
    lab.cli("experiment", "kill", 2)
    wait_until(lambda: not is_alive(process))
    terminal.answer("ready> ", "fg; echo status $?\n")
    terminal.answer("status 143")


@pytest.mark.parametrize("order", ["cancel", "kill"])
def test_an_end_in_thresher_ends_the_command_and_its_children(lab, order):
    handler = "SIG_IGN" if order == "kill" else "SIG_DFL"
    write(lab, f"import signal; signal.signal(signal.SIGTERM, signal.{handler}); {WAITING}")
    tracker = start(lab, "--", "sh", "-c", "python3 train.py; true")
    process = lab.marks("pid")[0]
    lab.cli("experiment", order, 1)
    assert "ended in Thresher" in tracker.communicate()[1] and tracker.returncode == 143
    wait_until(lambda: not is_alive(process))


@pytest.mark.parametrize("loss", ["shutdown", "supervisor"])
def test_the_command_outlives_thresher(lab, loss):
    script = """
    import thresher
    import wandb
    core, run = thresher.core.init(), thresher.track()
    wandb.init(); wandb.log({"early": 1})
    mark("pid"); gate("finish")
    run.log({"late": 1}); wandb.log({"late": 1}); wandb.finish()
    # More than a ring and a pipe hold.
    for step in range(150_000):
        core.train.report_training_metrics(step, {"loss": 1})
    print("x" * 300_000)
    core.train.set_status("still here"); core.train.report_text(1, "note", "text")
    with core.checkpoint.store_path({"steps_completed": 1}) as (folder, uuid):
        (folder / "model").write_text("weights")
    os.system("python3 -c 'import thresher; thresher.core.init().train.report_progress(1); print(1)'")
    """
    write(lab, script)
    lab.env["XDG_DATA_HOME"] = str(lab.folder / "data")
    tracker = start(lab, "--", *COMMAND)
    lab.marks("pid")
    if loss == "shutdown":
        lab.cli("shutdown", "--now")
    else:
        lab.kill(*own_processes(lab, "thresher-supervisor"))
    assert any("no longer records" in line for line in tracker.stderr)
    # The trial's next run finds nobody.
    assert "not connected any more" in lab.wait_for_trial("failed")["reason"]
    lab.open_gate("finish")
    assert sorted(tracker.stdout.read().split()) == ["1", "x" * 300_000] and tracker.wait() == 0
    assert [file.read_text() for file in lab.folder.glob("data/thresher-checkpoints/*/model")] == ["weights"]


def test_a_pause_ends_only_the_recording(lab):
    write(lab, WAITING)
    tracker = start(lab, "--set", "preemption_timeout=1", "--", *COMMAND)
    lab.marks("pid")
    lab.cli("experiment", "pause", 1)
    assert any("no longer records" in line for line in tracker.stderr)
    lab.open_gate("finish")
    assert (tracker.stdout.read(), tracker.wait()) == ("loss=1\nthe end\n", 0)


def test_odd_words_streams_and_readers_are_met_as_by_hand(lab):
    def shell(text):
        variables = {**lab.env, "PATH": f"{BIN}:{lab.env['PATH']}"}
        return subprocess.run(["bash", "-c", text], env=variables, cwd=lab.code, capture_output=True, text=True).stdout

    assert shell("thresher track -- sh -c 'echo $0; cat <&5' '{{env.UNSET}}' 5<<<five <&-") == "{{env.UNSET}}\nfive\n"
    assert "five" in lab.logs(1)
    assert shell("thresher track -- yes | head -1; echo ${PIPESTATUS[0]}") == "y\n141\n"
    assert shell("thresher track -- no-such-program; echo $?") == "127\n"
    child = "(until test -e over; do sleep 0.01; done; echo late) &"
    assert shell(f"thresher track -- sh -c '{child}'; echo $?; touch over") == "0\nlate\n"


def test_a_killed_tracker_fails_the_run_and_spares_the_command(lab):
    write(lab, WAITING)
    tracker = start(lab, "--", *COMMAND)
    lab.marks("pid")
    lab.kill(
        *[pid for pid in own_processes(lab, "train.py") if "tracking" in " ".join(words_of(pid, "cmdline")[1:])][:1]
    )
    assert "tracker was killed" in lab.wait_for_trial("failed")["reason"]
    lab.open_gate("finish")
    assert tracker.stdout.read() == "loss=1\nthe end\n"


def test_a_script_tracks_itself_several_times(lab):
    script = """
    import thresher
    before = dict(os.environ)
    print("before")
    config = {"lr": 0.1, "net": {"type": "cnn"}, "out": pathlib.Path("/a")}
    with thresher.track("first", config, metric="val_loss") as run:
        print("inside"); os.system("echo from a child")
        run.log({"loss": 3}); run.log({"loss": 2, "val_loss": 4}); run.log({"loss": 1}, step=7)
        run.train.report_text(1, "note", "words")
    assert run.id == 1 and dict(os.environ) == before
    print("between")
    try:
        with thresher.track("second"):
            import wandb
            wandb.init(); wandb.log({"acc": 0.5})
            raise ValueError("bad batch")
    except ValueError:
        pass
    thresher.track("third").log({"loss": 5})
    thresher.track("fourth").log({"loss": 6})
    sys.exit(4)
    """
    write(lab, script)
    process = start_python(lab, "train.py")
    output, errors = process.communicate()
    assert (process.returncode, sorted(output.splitlines())) == (4, ["before", "between", "from a child", "inside"]), (
        errors
    )
    first, second, _, fourth = map(lab.wait_for_trial, ["completed", "failed", "completed", "failed"], [1, 2, 3, 4])
    assert first["hparams"] == {"lr": 0.1, "net": {"type": "cnn"}, "out": "/a"} and first["metric"] == 4
    assert [lab.curve(trial) for trial in (1, 3, 4)] == [[(0, 3), (1, 2), (7, 1)], [(0, 5)], [(0, 6)]]
    assert [word for word in ("before", "inside", "from a child", "between") if word in lab.logs(1)] == [
        "inside",
        "from a child",
    ]
    assert [(one["name"], one["kind"]) for one in lab.json("trial", "media", 1)] == [("note", "text")]
    assert "ValueError: bad batch" in second["reason"] and lab.curve(2, name="acc") == [(0, 0.5)]
    assert "status 4" in fourth["reason"]


def test_a_kill_interrupts_the_block_and_spares_the_interpreter(lab):
    write(lab, "import thresher")
    python = start_python(lab, "-i", "train.py")
    python.stdin.write("kept = 42\nwith thresher.track(): mark('pid'); gate('never')\n\n")
    python.stdin.flush()
    lab.marks("pid")
    lab.cli("experiment", "kill", 1)
    output, errors = python.communicate("print(kept)\n")
    assert output == "42\n" and "ended in Thresher" in errors and "KeyboardInterrupt" in errors


def test_inside_a_trial_it_reports_to_that_trial(lab):
    script = """
    import thresher
    with thresher.track("ignored", {"x": 0, "y": 1}) as run:
        run.log({"loss": run.config["x"] + run.config["y"]}, step=3)
    """
    lab.write_plain(script, hyperparameters={"x": 5})
    assert lab.run()["best_metric"] == 6 and len(lab.json("experiment", "list")) == 1


def test_a_config_is_stored_without_its_secrets_and_changes_nothing(lab):
    script = """
    import thresher
    config = {"lr": 0.5, "hub": {"hf_token": "hf_not_for_others"}}
    with thresher.track("first", config) as run:
        import wandb
        wandb.init(config=config).config.update({"lr": 0.25}, allow_val_change=True)
        pathlib.Path(wandb.run.dir, "notes.txt").write_text("mine")
        assert run.config == config and dict(wandb.config) == {**config, "lr": 0.25}
    """
    write(lab, script)
    process = start_python(lab, "train.py")
    errors = process.communicate()[1]
    assert process.returncode == 0, errors
    assert lab.json("trial", "show", 1)["hparams"] == {"lr": 0.5, "hub": {"hf_token": "SECRET_REMOVED"}}
    lab.wait_for_trial("completed")
    assert [file.read_text() for file in lab.code.glob("wandb/*/files/*")] == ["mine"]
    assert lab.outputs() == {"logged-files/notes.txt": "mine"}
    assert "hf_not_for_others" not in json.dumps([lab.json("experiment", "config", 1), lab.json("trial", "show", 1)])


def test_trackers_and_parsers_go_on_after_the_recording(lab):
    script = """
    import argparse, subprocess, mlflow, wandb
    first = wandb.init()
    folder = pathlib.Path(first.dir)
    (folder / "early.txt").write_text("kept")
    mark("scratch", json.load(open(os.environ["THRESHER_INFO"]))["scratch_path"]); gate("finish")
    assert (folder / "early.txt").read_text() == "kept"
    first.finish()
    argparse.ArgumentParser().parse_args()
    wandb.init().log({"loss": 1})
    mlflow.log_metric("loss", 1)
    late = "import argparse, wandb; argparse.ArgumentParser().parse_args(); wandb.init().log({'loss': 1})"
    subprocess.run([sys.executable, "-c", late], check=True)
    print("the end")
    """
    write(lab, script)
    process = start(lab, "--set", "preemption_timeout=0", "--", *COMMAND)
    [scratch] = lab.marks("scratch")
    lab.cli("experiment", "pause", 1)
    wait_until(lambda: not os.path.exists(scratch))
    lab.open_gate("finish")
    output, errors = process.communicate()
    assert "the end" in output and not os.path.exists(scratch), errors
