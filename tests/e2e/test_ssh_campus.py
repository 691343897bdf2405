"""Servers behind a jump host, through real ssh and sshd."""

import hashlib
import shutil
import subprocess

import pytest
from campus import PASSWORD, USER_ID
from servers import write_program
from training import assert_same_weights, final_weights, write_ddp, write_trainer

from lab import BIN, MOVABLE, interrupt_group, wait_until

SEARCH = """
step = restore(core)
for operation in core.searcher.operations():
    for step in range(step + 1, operation.length + 1):
        core.train.report_training_metrics(step, {"loss": hparams["x"] / step})
    save(core, step)
    operation.report_completed(hparams["x"] / step)
"""


def test_add_two_servers_search_move_a_trial_download_and_upgrade(lab, campus):
    campus.add("gpu-a", "gpu-b")
    assert campus.state("gpu-a").stat().st_uid == USER_ID
    assert [line.split()[3] for line in campus.on("gpu-a", "ss -Hltn4").splitlines()] == ["0.0.0.0:22"]

    searcher = {"name": "async_halving", "num_rungs": 3, "divisor": 2, "max_trials": 8, "max_length": 8}
    lab.write(SEARCH, searcher, hyperparameters={"x": {"type": "double", "minval": 1, "maxval": 2}})
    best = lab.json("run", lab.config)["best_trial"]
    assert lab.steps(best) == list(range(1, 9))
    assert {host for trial in lab.trials() for host in lab.hosts_of(trial["id"])} == {"gpu-a", "gpu-b"}

    lab.write(MOVABLE)
    experiment = lab.create()
    trial = lab.trials(experiment)[0]["id"]
    lab.marks("steps")
    lab.cli("experiment", "pause", experiment)
    lab.wait_for_trial("paused", trial)
    lab.cli("agent", "drain", "gpu-a")
    lab.cli("experiment", "resume", experiment)
    assert lab.marks("steps", 2) == [f"{trial}:1", f"{trial}:2"]
    assert lab.hosts_of(trial) == ["gpu-a", "gpu-b"]
    [moved] = lab.json("checkpoint", "list", experiment)
    assert moved["agents"] == ["gpu-a", "gpu-b"]
    lab.cli("checkpoint", "download", moved["uuid"], "-o", "moved")
    assert (lab.folder / "moved/step").read_text() == "1"

    before, state = lab.agent("gpu-b")["build"], campus.state("gpu-b")
    old_process = (state / "agent.lock").read_text()
    next_bundle = lab.folder / "next"
    shutil.unpack_archive(BIN.parent / "share/thresher/agent.tar.gz", next_bundle, filter="data")
    (next_bundle / "NEWS").write_text("Another build")
    subprocess.run(["tar", "-czf", "../next.tar.gz", "."], cwd=next_bundle, check=True)
    lab.env["THRESHER_AGENT_BUNDLE"] = str(lab.folder / "next.tar.gz")
    lab.serve()
    assert lab.json("agent", "upgrade", "gpu-b")["build"] != before
    assert (state / "agent.lock").read_text() != old_process
    assert len(list(state.glob("programs/*"))) == 2, "The trial may still need the old ones"
    lab.open_gate("finish")
    lab.cli("experiment", "wait", experiment)
    assert (lab.hosts_of(trial), len(lab.marks("steps"))) == (["gpu-a", "gpu-b"], 2)
    wait_until(
        lambda: (
            [path.name for path in state.glob("programs/*/NEWS")] == ["NEWS"]
            and len(list(state.glob("programs/*"))) == 1
        )
    )

    for done in (1, 2):
        lab.cli("experiment", "delete", done, "--now")
    wait_until(lambda: not list(state.glob("checkpoints/*.json")))
    lab.cli("agent", "remove", "gpu-b")
    wait_until(lambda: not state.exists())


def test_host_key_and_password_are_asked_for_and_never_kept(lab, campus):
    declined = lab.cli("agent", "add", "careful", status=1).stderr
    assert "continue connecting (yes/no" in declined
    assert "was not answered" in declined
    assert "Permission denied" in lab.cli("agent", "add", "careful", typed="yes\na\nb\nc\n", status=1).stderr
    assert [agent["name"] for agent in lab.json("agent", "list")] == ["local"]

    added = lab.cli("agent", "add", "careful", typed=f"{PASSWORD}\n" * 2)
    assert added.stderr.count("password:") == 2, "One for each login"
    lab.cli("shutdown", "--now")
    assert "agent connect careful" in lab.agent("careful")["reason"]
    lab.cli("agent", "connect", "careful", typed=f"{PASSWORD}\n")
    assert lab.agent("careful")["connected"]
    assert not [file for file in lab.workspace.rglob("*") if file.is_file() and PASSWORD.encode() in file.read_bytes()]


def test_a_download_that_is_cut_at_80_percent_resumes(lab, campus):
    campus.add("gpu-a")
    size = 24 << 20
    lab.write(f"""
        import hashlib
        with core.checkpoint.store_path({{"steps_completed": 1}}) as (folder, _):
            (folder / "weights").write_bytes(os.urandom({size}))
            mark("hash", hashlib.sha256((folder / "weights").read_bytes()).hexdigest())
    """)
    lab.json("run", lab.config)
    campus.limit_laptop_link("50mbit")
    out = lab.folder / "out"
    download = lab.start("thresher", "checkpoint", "download", lab.json("checkpoint", "list", 1)[0]["uuid"], "-o", out)
    wait_until(lambda: any(part.stat().st_size > 0.8 * size for part in out.glob(".*.part")))
    campus.on("laptop", "ip link set eth0 down")
    wait_until(lambda: not lab.agent("gpu-a")["connected"])
    assert not (out / "weights").exists()

    received = lambda: int(campus.on("laptop", "grep eth0 /proc/net/dev").split()[1])  # noqa: E731
    before = received()
    campus.on("laptop", "ip link set eth0 up")
    assert download.wait() == 0
    assert [hashlib.sha256((out / "weights").read_bytes()).hexdigest()] == lab.marks("hash")
    assert received() - before < size / 2


def test_ranks_meet_at_the_chief_and_a_host_that_cannot_reach_it_is_named(lab, campus):
    campus.add("gpu-a", "gpu-b")
    lab.write(
        'mark("ranks", " ".join(os.environ[name] for name in ("PET_NODE_RANK", "MASTER_ADDR", "GLOO_SOCKET_IFNAME")))',
        resources={"slots_per_trial": 2},
    )
    lab.json("run", lab.config)
    assert sorted(lab.marks("ranks")) == ["0 10.77.1.11 eth0", "1 10.77.1.11 eth0"]

    campus.on("jump", "for port in gpu-a gpu-b; do ip link set $port type bridge_slave isolated on; done")
    assert "gpu-b cannot reach gpu-a" in lab.json("run", lab.config, status=1)["reason"]
    assert len(lab.marks("ranks")) == 2, "No script was started"


@pytest.mark.parametrize("write", [write_trainer, write_ddp])
@pytest.mark.needs_torch
def test_two_ranks_on_two_servers_end_like_one_process_with_the_doubled_batch(lab, campus, write):
    campus.add("gpu-a", "gpu-b")
    options = {"die": (1, 15)} if write is write_ddp else {}
    if write is write_trainer:
        for server in ("gpu-a", "gpu-b"):
            lab.cli("agent", "install", server)
    lab.write(**write(lab.code, 2, **options), max_restarts=len(options))
    lab.json("run", lab.config)
    runs = lab.json("trial", "show", 1)["runs"]
    assert [[host["agent"] for host in run["hosts"]] for run in runs] == [["gpu-a", "gpu-b"]] * (1 + len(options))
    lab.write(**write(lab.code, 1))
    lab.json("run", lab.config, "--local")
    print("largest difference:", assert_same_weights(final_weights(lab, 1), final_weights(lab, 2)))


def test_a_shell_and_a_notebook_reach_a_server_that_forbids_forwarding(lab, campus):
    """Jupyter itself is in tests/frameworks."""
    campus.add("gpu-b")
    home = campus.home("gpu-b")
    stand_in = 'port=${4#--port=}; exec python3 -m http.server --bind 127.0.0.1 "$port"'
    write_program(home / "bin/jupyter-lab", "#!/bin/sh\n" + stand_in)
    (home / "large").write_bytes(contents := bytes(range(256)) * 20_000)
    lab.cli("agent", "set", "gpu-b", "setup=PATH=~/bin:$PATH")
    assert lab.cli("shell", "gpu-b", "-c", "echo $(hostname) $(id -un)").stdout.endswith("gpu-b ada\n")

    notebook = lab.start(
        "thresher", "notebook", "gpu-b", "--port", 8123, stderr=subprocess.PIPE, start_new_session=True
    )
    while "http://127.0.0.1:8123/" not in (line := notebook.stderr.readline()):
        assert line
    fetch = "exec 3<>/dev/tcp/127.0.0.1/8123; printf 'GET /large HTTP/1.0\\r\\n\\r\\n' >&3; cat <&3"
    for _ in range(2):
        assert subprocess.check_output([*lab.prefix, "bash", "-c", fetch]).endswith(contents)
    interrupt_group(notebook)
    notebook.communicate(timeout=60)
    assert (notebook.returncode, lab.json("experiment", "list")) == (0, [])
    wait_until(lambda: "127.0.0.1" not in campus.on("gpu-b", "ss -Hltn"))
