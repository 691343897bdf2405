"""A master on a server, with people attached to it."""

import getpass
import os
import re
import subprocess

import pytest
from servers import write_program
from tcp import TcpServer

from lab import BIN, LADDER, MOVABLE, ROOT, SPACE, Lab, strict_json, wait_until

RANDOM = {"name": "random", "max_length": 10, "max_trials": 3}


@pytest.fixture
def bob(tmp_path):
    lab = Lab(tmp_path / "bob")
    yield lab
    lab.close()


def listen(lab, address="tcp://127.0.0.1:*"):
    master = lab.serve("--listen", address)
    return master, *re.search(r"(tcp://\S+) with the key (\w+)", master.greeting).groups()


def test_people_attach_with_their_keys_and_change_only_what_is_theirs(lab, stranger, bob):
    alice = stranger
    _, address, key = listen(lab)
    refusal = alice.cli("attach", address, "--key", key, status=1).stderr
    assert f"thresher person add NAME {alice.json('key')['key']}" in refusal
    assert alice.json("experiment", "list") == []
    assert "runs as the agents' Unix user" in lab.cli("person", "add", "alice", alice.json("key")["key"]).stderr
    assert "already the key of alice" in lab.cli("person", "add", "eve", alice.json("key")["key"], status=2).stderr
    assert "yourself" in lab.cli("person", "add", getpass.getuser(), bob.json("key")["key"], status=2).stderr
    lab.cli("person", "add", "bob", bob.json("key")["key"])
    assert "that master's" in alice.cli("attach", address, "--key", bob.json("key")["key"], status=1).stderr
    for person in (alice, bob):
        person.cli("attach", address, "--key", key)

    alice.write("save(core, 0)" + MOVABLE, environment={"environment_variables": ["HF_TOKEN=her-own-token"]})
    alice.create()
    [checkpoint] = wait_until(lambda: bob.json("checkpoint", "list", 1))
    uuid = checkpoint["uuid"]
    alice.cli("model", "register", "net", uuid)
    assert bob.json("experiment", "show", 1)["owner"] == "alice"
    bob.cli("checkpoint", "download", uuid, "-o", "out")
    bob.cli("experiment", "export", 1, "one")
    assert bob.json("experiment", "import", "one")["owner"] == "bob"
    lab.cli("agent", "set", "local", "env.WANDB_API_KEY=the-admins-key")
    for command in ["experiment config 1", "experiment config 1 --original"]:
        assert "her-own-token" in alice.cli(*command.split()).stdout
        assert "HF_TOKEN=SECRET_REMOVED" in bob.cli(*command.split()).stdout
    assert "the-admins-key" in str(lab.json("agent", "show", "local"))
    assert "SECRET_REMOVED" in str(bob.json("agent", "show", "local"))
    hers = [
        "trial reproduce 1",
        f"model register his {uuid}",
        "experiment kill 1",
        "experiment set 1 weight=2",
        "experiment annotate 1 --name x",
        "trial kill 1",
    ]
    for command in [*hers, f"checkpoint delete {uuid}", f"checkpoint unpin {uuid}", "model delete net"]:
        assert "It belongs to alice" in bob.cli(*command.split(), status=2).stderr, command
    for command in ["agent disable local", "agent remove local", "person revoke alice", "workspace backup all"]:
        assert "Only an admin" in bob.cli(*command.split(), status=2).stderr, command
    assert "goes on" in bob.cli("shutdown").stdout
    alice.cli("experiment", "pause", 1)
    lab.cli("person", "add", "bob", bob.json("key")["key"], "--admin")
    bob.cli("experiment", "resume", 1)

    waiter = alice.start("thresher", "experiment", "wait", 1, stderr=subprocess.PIPE)
    waiter.stderr.readline()
    bob.cli("person", "revoke", "alice")
    while "does not accept this workspace's key" not in (line := waiter.stderr.readline()):
        assert line
    waiter.kill()
    assert "does not accept" in alice.cli("experiment", "list", status=1).stderr
    alice.cli("detach")
    assert alice.json("experiment", "list") == []
    assert lab.json("experiment", "show", 1)["state"] == "active"


def test_a_waiting_command_outlasts_a_restart_of_the_master_on_the_server(lab, stranger):
    master, address, key = listen(lab)
    lab.cli("person", "add", "alice", stranger.json("key")["key"])
    stranger.cli("attach", address, "--key", key)
    stranger.write('mark("up"); gate("go")')
    waiter = stranger.start(
        "thresher", "run", stranger.config, "--json", stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    lab.marks("up")
    master.kill()
    while "cannot be used" not in (line := waiter.stderr.readline()):
        assert line
    listen(lab, address)
    lab.open_gate("go")
    assert strict_json(waiter.communicate(timeout=90)[0])["state"] == "completed"


def through_ssh(stranger):
    return ["hub", "--program", BIN / "thresher", "--remote-workspace", stranger.workspace]


def test_attaching_through_ssh_starts_the_master_there(lab, stranger, servers):
    assert "Could not resolve hostname hub" in lab.cli("attach", *through_ssh(stranger), status=1).stderr
    servers.home("hub")
    assert "not found" in lab.cli("attach", "hub", "--program", "/no such; place", status=1).stderr
    assert "not a name for ssh" in lab.cli("attach", "a;b", status=2).stderr
    lab.cli("attach", *through_ssh(stranger))
    lab.write(LADDER.format(""), RANDOM, hyperparameters=SPACE)
    lab.json("run", lab.config)
    assert lab.trials() == stranger.trials()
    lab.cli("workspace", "backup", "saved")
    assert "is attached to another master" in lab.cli("workspace", "restore", "saved", "--force", status=2).stderr
    lab.cli("detach")
    lab.write('gate("never")')
    lab.create()
    assert "Experiment 1 needs the master" in lab.cli("attach", *through_ssh(stranger), status=2).stderr


def test_a_workspace_moves_mid_search_once_the_server_reaches_the_agents(lab, stranger, servers):
    lab.write("save(core, 3)")
    lab.run()
    servers.add("gpu-a")
    daemon = TcpServer(lab, [lab.json("key")["key"]], "gpu-b", slots=1)
    daemon.add_to(lab)
    lab.write(LADDER.format('mark("up"); gate("go")'), RANDOM, hyperparameters=SPACE)
    lab.create()
    lab.marks("up", 2)

    hub = servers.home("hub")
    write_program(hub / "bin/ssh", '#!/bin/sh\necho "Permission denied (publickey)." >&2; exit 255\n')
    (hub / "login").write_text('PATH="$HOME/bin:$PATH"')
    daemon.kill()
    refusal = lab.cli("workspace", "move", *through_ssh(stranger), status=1).stderr
    assert all(part in refusal for part in ("not reach gpu-a", "Permission denied", "not reach gpu-b", "stays here"))
    assert lab.agent("gpu-a")["connected"]
    (hub / "login").unlink()
    daemon.start(lab)

    stranger.env.update(PATH=lab.env["PATH"], SIGNALS=lab.env["SIGNALS"])
    service = stranger.serve()
    wait_until(lambda: stranger.agent("local")["connected"])
    lab.cli("workspace", "move", *through_ssh(stranger))
    assert service.poll() is None
    lab.open_gate("go")
    assert lab.json("experiment", "wait", 2)["trial_counts"]["completed"] == 3
    assert len(lab.marks("up")) == 3
    assert [stranger.steps(trial["id"]) for trial in stranger.trials(2)] == [list(range(1, 11))] * 3
    lab.cli("checkpoint", "download", lab.json("checkpoint", "list", 1)[0]["uuid"], "-o", "out")
    assert (lab.folder / "out/step").read_text() == "3"
    assert all(check["status"] == "ok" for check in lab.json("workspace", "check")["checks"])


def test_a_move_that_was_cut_off_after_its_copy_arrived_is_finished_by_the_next(lab, stranger, servers):
    servers.home("hub")
    lab.write("save(core, 3)")
    before = [lab.run()]
    cut_off = lab.folder / "cut-off"
    write_program(cut_off, f'#!/bin/sh\n{BIN}/thresher "$@" && test "$4" != receive\n')
    there = ["hub", "--program", cut_off, "--remote-workspace", stranger.workspace]
    assert "Run the same command again" in lab.cli("workspace", "move", *there, status=1).stderr
    assert "is there already" in lab.cli("workspace", "move", *there).stderr
    assert lab.json("experiment", "list") == stranger.json("experiment", "list") == before
    lab.cli("checkpoint", "download", lab.json("checkpoint", "list", 1)[0]["uuid"], "-o", "out")


def test_a_move_whose_packing_or_unpacking_fails_says_so_and_loses_nothing(lab, stranger, servers):
    servers.home("hub")
    lab.write("save(core, 3)")
    before = [lab.run()]
    uuid = lab.json("checkpoint", "list", 1)[0]["uuid"]
    if os.geteuid() == 0:
        lab.prefix = [*lab.prefix, "setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    unreadable = lab.workspace / "agent/checkpoints" / uuid / "step"
    unreadable.chmod(0)
    refusal = lab.cli("workspace", "move", *through_ssh(stranger), status=1).stderr
    assert all(part in refusal for part in ("stays here", f"{uuid}/step", "Permission denied"))
    unreadable.chmod(0o600)

    cutting = lab.folder / "cutting"
    write_program(cutting, f'#!/bin/sh\nhead -c 10000 | {BIN}/thresher "$@"\n')
    there = ["hub", "--program", cutting, "--remote-workspace", stranger.workspace]
    assert "could not be unpacked" in lab.cli("workspace", "move", *there, status=1).stderr
    assert (lab.json("experiment", "list"), stranger.json("experiment", "list")) == (before, [])

    lab.cli("workspace", "move", *through_ssh(stranger))
    assert stranger.json("experiment", "list") == before
    lab.cli("checkpoint", "download", uuid, "-o", "out")
    assert (lab.folder / "out/step").read_text() == "3"


def test_a_workspace_does_not_move_onto_another(lab, stranger, servers):
    servers.home("hub")
    stranger.write()
    stranger.run()
    assert "is in use there" in lab.cli("workspace", "move", *through_ssh(stranger), status=1).stderr


def test_the_units_command_starts_a_master(lab):
    unit = (ROOT / "resources/systemd/thresher-master.service").read_text()
    program, *arguments = re.search(r"^ExecStart=(.*)", unit, re.MULTILINE).group(1).split()
    link = lab.folder / program.removeprefix("%h/")
    link.parent.mkdir(parents=True)
    link.symlink_to(BIN / "thresher")
    master = lab.start(link, *arguments, stderr=subprocess.PIPE)
    assert "is ready" in master.stderr.readline()
    assert lab.agent("local")["connected"]
    master.terminate()
    assert master.wait() == 0
