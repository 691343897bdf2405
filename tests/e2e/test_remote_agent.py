"""An agent that is a daemon of its own, over TCP with CURVE."""

import subprocess

from tcp import TcpServer

from lab import is_alive, wait_until


def test_a_search_runs_on_the_server_and_its_checkpoint_downloads(lab):
    server = TcpServer(lab, [lab.json("key")["key"]])
    server.add_to(lab)
    lab.write('mark("started"); gate("go"); save(core, 3)')
    lab.create()
    lab.marks("started")
    server.process.kill()
    lab.open_gate("go")
    server.process.wait()
    server.start(lab)
    lab.cli("experiment", "wait", 1)
    assert [run["agent"] for run in lab.json("trial", "show", 1)["runs"]] == ["gpu-a"]
    lab.cli("checkpoint", "download", lab.json("checkpoint", "list", 1)[0]["uuid"], "-o", "out")
    assert (lab.folder / "out/step").read_text() == "3"

    lab.json("run", lab.config, "--local")
    assert [run["agent"] for run in lab.json("trial", "show", 2)["runs"]] == ["local"]


def test_a_client_without_the_right_key_gets_nothing_run(lab, stranger):
    server = TcpServer(lab, [lab.json("key")["key"]])
    assert "does not accept this master's key" in server.add_to(stranger, status=1).stderr
    assert "Check that the key is this agent's" in server.add_to(lab, key="ab" * 32, status=1).stderr
    assert [agent["name"] for agent in stranger.json("agent", "list")] == ["local"]
    assert not (server.state / "owner.json").exists()
    assert list((server.state / "runs").iterdir()) == []


def test_a_master_whose_key_is_no_longer_allowed_gets_nothing_run(lab, stranger):
    server = TcpServer(lab, [lab.json("key")["key"]])
    server.add_to(lab)
    server.process.terminate()
    server.process.wait()
    server.options[-1] = stranger.json("key")["key"]
    server.start(lab)
    lab.write('mark("ran")')
    lab.create()
    wait_until(lambda: "does not accept" in (lab.json("agent", "list")[0]["reason"] or ""))
    assert lab.trials()[0]["state"] == "queued"
    assert list((server.state / "runs").iterdir()) == []


def test_an_agent_serves_one_workspace_and_never_listens_without_keys(lab, stranger):
    server = TcpServer(lab, [lab.json("key")["key"], stranger.json("key")["key"]])
    server.add_to(lab)
    assert "belongs to another workspace" in server.add_to(stranger, status=1).stderr
    unguarded = lab.start(
        "thresher-agentd", "--state", lab.folder / "other", "--listen", "tcp://127.0.0.1:*", stderr=subprocess.PIPE
    )
    assert "--allow" in unguarded.communicate()[1]
    assert unguarded.returncode == 2


def test_a_run_that_was_given_up_is_stopped_when_it_turns_up_again(lab):
    server = TcpServer(lab, [lab.json("key")["key"]])
    server.add_to(lab)
    lab.write('mark("pids", os.getpid()); gate(f"go-{info.trial._trial_run_id}")')
    lab.create()
    fenced = lab.marks("pids")[0]
    assert "--force" in lab.cli("agent", "remove", "gpu-a", status=2).stderr
    lab.cli("agent", "remove", "gpu-a", "--force")
    lab.open_gate("go-2")
    assert [run["id"] for run in lab.wait_for_trial("completed")["runs"]] == ["1.1.1", "1.2.2"]
    server.add_to(lab)
    wait_until(lambda: not is_alive(fenced))
