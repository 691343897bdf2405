"""`environment.requirements` on a server with a bare Python, and the packages that each run records."""

import platform
import subprocess
import sys

import pytest
import yaml
from servers import write_program
from test_containers import LOGIN, apptainer, private_registry, same_place  # noqa: F401
from wheels import make_project, make_wheel

from lab import SPACE, wait_until

SCRIPT = """
import alpha
mark("ran", alpha.VERSION)
print("loss=0.5")
"""
# Each build of the project tells of its builder, and waits.
HELD = """
import os, time
signals = os.environ["SIGNALS"]
open(signals + "/builds", "a").write(f"{os.getppid()}\\n")
while not os.path.exists(signals + "/go"):
    time.sleep(0.005)
"""


@pytest.fixture
def wheels(lab, servers):
    """Their folder is all that the server `bare` has of packages. It has no pip and no uv of its own."""
    folder, home = lab.folder / "wheels", servers.home("bare")
    make_wheel(folder, "alpha", needs=["beta"])
    make_wheel(folder, "beta", "0.5")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "python"], check=True)
    write_program(home / ".config/pip/pip.conf", f"[global]\nno-index = yes\nfind-links = {folder}\n")
    path = f"{home}/python/bin:{lab.folder}/bin:/usr/bin:/bin"
    (home / "login").write_text(f"export PATH={path}; unset PIP_FIND_LINKS XDG_CONFIG_HOME XDG_CACHE_HOME")
    servers.add("bare", cpu_slots=10, label="bare")
    return folder


def submit(lab, script=SCRIPT, searcher=None, **config):
    config = {"environment": {"requirements": "auto"}, "resources": {"agent_label": "bare"}, **config}
    lab.write_plain(script, searcher, metrics={"source": "output"}, **config)
    return lab.create()


def ended(lab, experiment):
    lab.cli("experiment", "wait", experiment, status=None)
    return lab.trials(experiment)


def environments(servers):
    return [path.parent for path in servers.home("bare").rglob("thresher.json")]


def test_ten_trials_at_once_build_once_and_each_has_its_own_code(lab, servers, wheels):
    make_project(lab.code, "own", ["alpha"], on_build=HELD)
    script = SCRIPT + "import own; mark('own', os.path.relpath(own.__file__)); os.environ['X']"
    submit(lab, script, {"name": "random", "max_trials": 10}, hyperparameters=SPACE, args_style="env")
    lab.wait_for_running(10)
    logs = lambda: [lab.logs(trial) for trial in range(1, 11)]  # noqa: E731
    wait_until(lambda: sum("Another trial is building" in log for log in logs()) == 9, logs)
    lab.open_gate("go")
    assert [trial["state"] for trial in ended(lab, 1)] == ["completed"] * 10, logs()
    assert (lab.marks("ran"), lab.marks("own")) == (["1.0"] * 10, ["src/own.py"] * 10)
    [built] = [log for log in logs() if "Building the environment" in log]
    assert "+ beta==0.5" in built
    assert len(environments(servers)) == 1
    packages = {"alpha": "1.0", "beta": "0.5", "own": "0.1", "python": platform.python_version()}
    assert lab.json("trial", "show", 7)["packages"] == packages
    assert lab.outputs(1) == lab.outputs(10) == {}


def test_a_kill_during_the_build_leaves_nothing_half_made(lab, servers, wheels):
    make_project(lab.code, "own", ["alpha"], on_build=HELD)
    submit(lab)
    lab.marks("builds")
    half_made = lambda: list(servers.home("bare").rglob("*.partial"))  # noqa: E731
    assert half_made()
    lab.cli("experiment", "kill", 1)
    wait_until(lambda: not half_made())
    assert environments(servers) == []
    lab.open_gate("go")
    assert ended(lab, submit(lab))[0]["state"] == "completed"
    assert lab.marks("ran") == ["1.0"]


def test_each_kind_of_file_gives_its_own_packages(lab, servers, wheels):
    def packages():
        [trial] = ended(lab, submit(lab, entrypoint="alpha && python train.py"))
        assert trial["state"] == "completed", lab.logs(trial["id"])
        return lab.json("trial", "show", trial["id"])["packages"]["alpha"]

    for version in ("2.0", "3.0", "4.0"):
        make_wheel(wheels, "alpha", version)
    (lab.code / "requirements.txt").write_text("alpha==1.0\n")
    assert packages() == "1.0"
    (lab.code / "requirements.txt").write_text("alpha==2.0\r\n", encoding="utf-16")
    assert packages() == "2.0"
    project = '[project]\nname = "own"\nversion = "1"\nrequires-python = ">=3.8"\ndependencies = ["alpha<{}"]\n'
    (lab.code / "pyproject.toml").write_text(project.format(4))
    assert packages() == "3.0"
    (lab.code / "pyproject.toml").write_text(project.format(9))
    subprocess.run(["uv", "lock", "--no-cache", "--no-index", "-f", wheels], cwd=lab.code, check=True)
    make_wheel(wheels, "alpha", "5.0")
    assert packages() == "4.0"
    assert lab.marks("ran") == ["1.0", "2.0", "3.0", "4.0"]


def test_requirements_that_cannot_be_met_are_named_and_not_retried(lab, wheels):
    (lab.code / "requirements.txt").write_text("alpha==9\n")
    ended(lab, submit(lab, max_restarts=3))
    trial = lab.json("trial", "show", 1)
    assert "there is no version of alpha==9" in trial["reason"]
    assert len(trial["runs"]) == 1


def test_a_draft_builds_what_this_machine_lacks(lab):
    make_wheel(lab.code / "wheels", "alpha")
    (lab.code / "requirements.txt").write_text("--no-index\n--find-links wheels\nalpha\n")
    lab.env["UV_CACHE_DIR"] = str(lab.folder / "uv")
    lab.write_plain(SCRIPT)
    text = lab.json("init", "code/train.py", "--overwrite")["text"]
    assert yaml.safe_load(text)["environment"] == {"requirements": "requirements.txt"}
    lab.run()
    assert lab.marks("ran") == ["1.0"]


def test_a_hook_and_a_shell_are_in_the_environment(lab, wheels):
    (lab.code / "requirements.txt").write_text("alpha\n")
    (lab.code / "startup-hook.sh").write_text('export FROM_HOOK="$(beta)"\n')
    submit(lab, SCRIPT + "mark('prefix', sys.prefix); gate('go')")
    [prefix] = lab.marks("prefix")
    shell = ["shell", "--trial", 1, "-c", "alpha; echo $FROM_HOOK"]
    assert lab.cli(*shell).stdout.splitlines()[-2:] == [f"1.0 {prefix}", f"0.5 {prefix}"]
    lab.open_gate("go")
    ended(lab, 1)
    again = lab.cli(*shell)
    assert [line[:3] for line in again.stdout.splitlines()[-2:]] == ["1.0", "0.5"], again.stderr


def test_a_container_builds_with_its_images_python(lab, apptainer):  # noqa: F811
    make_wheel(lab.code / "wheels", "alpha")
    (lab.code / "requirements.txt").write_text("--no-index\n--find-links wheels\nalpha\n")
    mounts = [same_place(sys.prefix, read_only=True), same_place(lab.signals)]
    with private_registry() as (image, _):
        environment = {"image": image, "registry_auth": LOGIN, "environment_variables": [f"SIGNALS={lab.signals}"]}
        script = SCRIPT + "assert os.path.exists('/only-in-the-image')"
        for number in (1, 2):
            more = {"environment": {**environment, "requirements": "auto"}, "bind_mounts": mounts, "resources": {}}
            assert ended(lab, submit(lab, script, **more))[0]["state"] == "completed", lab.logs(number)
    assert ["Building the environment" in lab.logs(number) for number in (1, 2)] == [True, False]
    assert lab.json("trial", "show", 2)["packages"]["alpha"] == "1.0"
