"""Adding servers, their settings, and looking after them."""

import contextlib
import subprocess
import sys

import pytest
import yaml
from servers import Gpus, write_program

from lab import BIN, MOVABLE, is_alive, wait_until


def checks_of(lab, host, status):
    return {check["name"]: check for check in lab.json("doctor", host, status=status)["checks"]}


def test_a_server_that_cannot_be_used_is_not_added_and_the_error_says_why(lab, servers):
    assert "Could not resolve hostname gpu-z" in lab.cli("agent", "add", "gpu-z", status=1).stderr
    for host in ("-oProxyCommand=x", "a b", "a;b", "$(a)"):
        assert "is not a name for ssh" in lab.cli("agent", "add", "--", host, status=2).stderr
    (servers.home("gpu-a") / "file").touch()
    assert "data_folder" in lab.cli("agent", "add", "gpu-a", "--set", "data_folder=~/file/x", status=1).stderr
    assert "Did you mean 'leave_free'" in lab.cli("agent", "add", "gpu-a", "--set", "leave-free=1", status=2).stderr
    assert [agent["name"] for agent in lab.json("agent", "list")] == ["local"]


def test_settings_reach_the_trial_as_text_and_last(lab, servers):
    home = servers.home("gpu-a")
    write_program(home / "my env/bin/python", f'#!/bin/sh\nWHICH=mine exec {sys.executable} "$@"\n')
    odd = "a 'b' $(touch oops) #c"
    setup = "export FROM_SETUP=$ODD PYTHONPATH=/x CUDA_VISIBLE_DEVICES=7; cd /"
    servers.add(
        "gpu-a",
        data_folder=f"~/{odd}",
        python="~/my env/bin/python",
        setup=setup,
        proxy="http://proxy:3128",
        **{"env.ODD": odd},
    )
    lab.cli("shutdown", "--now")
    names = ["WHICH", "FROM_SETUP", "https_proxy", "CUDA_VISIBLE_DEVICES"]
    lab.write(f'mark("seen", json.dumps([os.environ[name] for name in {names}]))')
    lab.json("run", lab.config)
    assert lab.marks("seen") == [f'["mine", "{odd}", "http://proxy:3128", ""]']
    assert servers.state("gpu-a").parent == home / odd

    for setup, status in (("false", 1), ("exit 0", 0)):
        lab.cli("agent", "set", "gpu-a", f"setup={setup}")
        assert f"this server ended with status {status}" in lab.json("run", lab.config, status=1)["reason"]
    (home / ".bash_profile").write_text("exec sh")
    lab.cli("agent", "set", "gpu-a", "setup=export FROM_SETUP=again WHICH=plain PATH=/x:$PATH", "python=python3")
    lab.json("run", lab.config)
    assert lab.marks("seen")[1].startswith('["plain", "again"')
    assert "setup" not in lab.json("agent", "set", "gpu-a", "setup=")["settings"]
    assert "at least 1" in lab.cli("agent", "set", "gpu-a", "slots_per_gpu=0", status=2).stderr


def test_links_lead_to_each_servers_own_folder_and_context_picks_the_root(lab, servers):
    servers.add("gpu-a", "gpu-b")
    for name, folder in (
        ("gpu-a", servers.home("gpu-a") / "sets"),
        ("gpu-b", lab.folder / "b"),
        ("laptop", lab.code / "data"),
    ):
        folder.mkdir()
        (folder / "name").write_text(name)
    with (lab.code / "data/huge").open("wb") as huge:
        huge.truncate(1 << 30)
    links = {"data/": {"default": "~/sets", "gpu-b": str(lab.folder / "b")}}
    script = 'mark("names", open("data/name").read()); gate("go")'
    lab.write(script, {"name": "random", "max_trials": 2}, links=links, context="..")
    (lab.code / "configs").mkdir()
    lab.config = lab.config.rename(lab.code / "configs/search.yaml")
    lab.create()
    assert sorted(lab.marks("names", 2)) == ["gpu-a", "gpu-b"]
    lab.open_gate("go")
    lab.json("run", lab.config, "--local", "--set", "searcher.max_trials=1")
    assert lab.marks("names")[2] == "laptop"
    assert (lab.folder / "b/name").exists(), "Removing a working copy leaves what it links to"

    assert "no folder for other" in lab.cli("run", lab.config, "--set", "links.other={gpu-z: /x}", status=2).stderr
    assert (
        "thresher agent install gpu-"
        in lab.json("run", lab.config, "--set", "entrypoint=[/no/thresher-train]", status=1)["reason"]
    )
    (lab.folder / "b").rename(lab.folder / "moved")
    experiment = lab.json("run", lab.config)["id"]
    assert {lab.hosts_of(trial["id"])[-1] for trial in lab.trials(experiment)} == {"gpu-a"}


def test_two_hosts_share_a_home_and_a_killed_agent_needs_no_unlocking(lab, servers):
    (servers.homes / "gpu-b").symlink_to(servers.home("gpu-a"))
    servers.add("gpu-a", "gpu-b")
    assert servers.state("gpu-a").parent == servers.state("gpu-b").parent
    script = """
        for step in range(1, 301):
            print("line", step)
            core.train.report_training_metrics(step, {"loss": 1})
            if step % 100 == 0:
                mark(f"at-{step}"); gate(f"go-{step}")
        sys.exit(3)
    """
    lab.write(script, {"name": "random", "max_trials": 2})
    lab.create()
    for step in (100, 200, 300):
        lab.marks(f"at-{step}", 2)
        lab.cli("agent", "connect", "gpu-a")
        servers.kill_agent("gpu-a")
        lab.open_gate(f"go-{step}")
    for trial in (1, 2):
        assert "status 3" in lab.wait_for_trial("failed", trial)["reason"]
        assert lab.steps(trial) == list(range(1, 301))
        assert lab.logs(trial).count("line 300\n") == 2, "Once as output, and once as its last words"
    assert sorted(lab.hosts_of(1) + lab.hosts_of(2)) == ["gpu-a", "gpu-b"]


def test_after_a_reboot_the_trial_runs_again_and_a_stranger_with_an_old_id_is_left_alone(lab, servers):
    servers.add("gpu-a")
    lab.write('mark("pids", f"{os.getppid()} {os.getpid()}")' + MOVABLE, entrypoint=["python3", "train.py"])
    lab.create()
    state = servers.state("gpu-a")
    doomed = [int(pid) for pid in [(state / "agent.lock").read_text(), *lab.marks("pids")[0].split()]]
    lab.cli("shutdown", "--now")
    agent, supervisor, worker = doomed
    lab.kill(agent)
    lab.kill(supervisor)
    # It may have ended with its supervisor.
    with contextlib.suppress(ProcessLookupError):
        lab.kill(worker)
    wait_until(lambda: not any(map(is_alive, doomed)))
    with subprocess.Popen(["sleep", "600"], env={"THRESHER_RUN_MARK": "of another run"}) as stranger:
        try:
            (state / "agent.lock").write_text(str(stranger.pid))
            lab.open_gate("finish")
            trial = lab.wait_for_trial("completed")
            assert [run["outcome"] for run in trial["runs"]] == ["lost", "finished"]
            assert (trial["restarts"], stranger.poll()) == (0, None)
        finally:
            stranger.kill()


def test_a_host_that_ends_processes_at_logout_is_found_out(root, lab, servers):
    (servers.home("gpu-a") / "login").write_text('exec unshare --pid --mount-proc --fork --kill-child sh -c "$2"')
    assert "loginctl enable-linger" in lab.json("agent", "add", "gpu-a")["warning"]
    assert checks_of(lab, "gpu-a", status=1)["logout"]["status"] == "failed"


def test_the_doctor_says_what_is_wrong_and_leaves_nothing_behind(lab, servers):
    gpus = Gpus(lab, 2)
    servers.home("gpu-a")
    checks = checks_of(lab, "gpu-a", status=1)
    assert list(checks) == ["link", "logout", "disk", "driver", "python", "torch"]
    assert [checks[name]["status"] for name in ("link", "logout", "driver", "python")] == ["ok"] * 4
    assert "555.55, with 2" in checks["driver"]["message"]
    assert "built without CUDA" in checks["torch"]["message"]
    wait_until(lambda: not list(servers.home("gpu-a").glob(".local/state/thresher/*")))
    assert [agent["name"] for agent in lab.json("agent", "list")] == ["local"]

    gpus.machine["broken"] = True
    gpus.save()
    servers.add("gpu-a", python="/no/such/python")
    checks = checks_of(lab, "gpu-a", status=1)
    assert "version mismatch" in checks["driver"]["message"]
    assert "/no/such/python" in checks["python"]["message"]
    assert checks_of(lab, "gpu-z", status=1)["link"]["status"] == "failed"


def test_an_admins_config_file_sets_up_an_agent(lab):
    config = lab.folder / "agent.yaml"
    link = {"state": str(lab.folder / "state"), "listen": "tcp://127.0.0.1:*", "allow": [lab.json("key")["key"]]}
    config.write_text(yaml.safe_dump({**link, "label": "big", "cpu_slots": 3}))
    key = subprocess.check_output([BIN / "thresher-agentd", "--config", config, "--print-key"], text=True).strip()
    agent = lab.start("thresher-agentd", "--config", config, stderr=subprocess.PIPE)
    address = next(word for word in agent.stderr.readline().split() if word.startswith("tcp://"))
    added = lab.json("agent", "add", "gpu-a", "--address", address, "--key", key)
    assert (added["label"], added["slots"]) == ("big", 3)
    assert lab.json("agent", "set", "gpu-a", "cpu_slots=2")["slots"] == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [("lable: x", "1:1: Unknown key lable. Did you mean 'label'?"), ("listen: tcp://127.0.0.1:*", "--allow")],
)
def test_a_wrong_agent_config_is_refused(lab, text, words):
    (lab.folder / "agent.yaml").write_text(text)
    agent = lab.start("thresher-agentd", "--config", lab.folder / "agent.yaml", stderr=subprocess.PIPE)
    assert words in agent.communicate()[1]
    assert agent.returncode == 2


def test_a_second_name_for_a_server_and_a_second_server_for_a_name_touch_nothing(lab, servers):
    servers.add("gpu-a")
    servers.home("bob@gpu-a")
    (servers.home("me@gpu-a") / "login").write_text(f"export HOME={servers.home('gpu-a')} HOST_NAME=gpu-a")
    lab.write(MOVABLE)
    lab.create()
    lab.marks("steps")
    lab.cli("shutdown", "--now")
    assert "added already, as gpu-a" in checks_of(lab, "me@gpu-a", status=1)["link"]["message"]
    assert "its runs or checkpoints are in" in lab.cli("agent", "add", "bob@gpu-a", status=1).stderr
    lab.open_gate("finish")
    assert len(lab.wait_for_trial("completed")["runs"]) == 1


def test_an_add_that_is_interrupted_leaves_no_server_and_can_be_repeated(lab, servers):
    login = servers.home("gpu-a") / "login"
    login.write_text('echo >>"$SIGNALS/login"; until [ -e "$SIGNALS/go" ]; do sleep 0.01; done')
    adding = lab.start("thresher", "agent", "add", "gpu-a")
    lab.marks("login")
    adding.kill()
    assert [agent["name"] for agent in lab.json("agent", "list")] == ["local"]
    lab.write()
    lab.json("run", lab.config)
    lab.open_gate("go")
    assert lab.json("agent", "add", "gpu-a")["state"] == "enabled"
    lab.cli("agent", "remove", "gpu-a")
    servers.add("gpu-a")


def test_what_began_on_this_machines_cpus_goes_on_here_once_there_is_a_gpu_server(lab, servers):
    lab.write(MOVABLE)
    lab.create()
    lab.marks("steps")
    lab.cli("experiment", "pause", 1)
    lab.wait_for_trial("paused")
    gpus = Gpus(lab, 1)
    (servers.home("gpu-a") / "login").write_text(
        f"export LD_LIBRARY_PATH={lab.env['LD_LIBRARY_PATH']} FAKE_GPUS={gpus.file}"
    )
    assert lab.json("agent", "add", "gpu-a")["kind"] == "gpu"
    lab.cli("experiment", "resume", 1)
    assert lab.marks("steps", 2) == ["1:1", "1:2"]
