"""Trials in a real Apptainer, from an image that is built here. Docker is a stand-in that records its calls."""

import base64
import contextlib
import gzip
import hashlib
import io
import itertools
import json
import os
import re
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from listener import listening
from servers import Gpus, write_program

from lab import MOVABLE, SERVICES, is_alive, wait_until

LOGIN = {"username": "ada", "password": "pass word'$(id)"}
OCI = "application/vnd.oci.image."


def make_layer():
    """A shell and the C library. Python is mounted."""
    listing = subprocess.check_output(["ldd", "/bin/sh"], text=True)
    libraries = {Path(path) for path in re.findall(r"/\S+", listing)}
    folder = next(path.parent for path in libraries if path.name.startswith("libc.so"))
    libraries |= {file for name in ("m", "dl", "rt", "util", "pthread") for file in folder.glob(f"lib{name}.so.?")}
    layer = io.BytesIO()
    with tarfile.open(fileobj=layer, mode="w", dereference=True) as archive:
        for file in (Path("/bin/sh"), Path("/usr/bin/env"), *libraries):
            archive.add(file)
        for name in ("etc/passwd", "etc/group", "only-in-the-image"):
            archive.addfile(tarfile.TarInfo(name))
    return layer.getvalue()


@contextlib.contextmanager
def private_registry():
    """Gives the image's name, and the list of the requests that were served."""
    digest = lambda contents: "sha256:" + hashlib.sha256(contents).hexdigest()  # noqa: E731
    describe = lambda kind, blob: {"mediaType": OCI + kind, "digest": digest(blob), "size": len(blob)}  # noqa: E731
    layer = make_layer()
    packed = gzip.compress(layer, 1)
    environment = [f"PATH={sys.prefix}/bin:/usr/bin:/bin", "PYTHONPATH=/of-the-image"]
    rootfs = {"type": "layers", "diff_ids": [digest(layer)]}
    config = json.dumps({"architecture": "amd64", "os": "linux", "config": {"Env": environment}, "rootfs": rootfs})
    parts = {"config": describe("config.v1+json", config.encode()), "layers": [describe("layer.v1.tar+gzip", packed)]}
    manifest = json.dumps({"schemaVersion": 2, "mediaType": OCI + "manifest.v1+json", **parts}).encode()
    blobs = {"": b"{}", "1": manifest, **{digest(blob): blob for blob in (manifest, config.encode(), packed)}}
    served = []

    def answer(request):
        if request.headers["Authorization"] != "Basic " + base64.b64encode(":".join(LOGIN.values()).encode()).decode():
            return 401, {"WWW-Authenticate": 'Basic realm="lab"'}, b"{}"
        served.append(request.path)
        blob = blobs[request.path.rpartition("/")[2]]
        return 200, {"Content-Type": OCI + "manifest.v1+json", "Docker-Content-Digest": digest(blob)}, blob

    with listening(answer) as address:
        yield f"{address}/lab/image:1", served


@pytest.fixture
def apptainer(services, lab):
    # For root it asks for every capability, which only a user namespace is sure to have.
    program = "unshare --map-root-user apptainer" if os.geteuid() == 0 else "apptainer"
    write_program(lab.folder / "bin/apptainer", f'#!/bin/sh\nPATH={SERVICES}:$PATH exec {program} "$@"\n')
    lab.env.update(PATH=f"{lab.folder / 'bin'}:{lab.env['PATH']}", APPTAINER_CACHEDIR=str(lab.folder / "cache"))
    # So it needs neither privileges nor FUSE.
    lab.env.update(APPTAINER_USERNS="1", APPTAINER_UNSQUASH="1", APPTAINER_NO_HTTPS="1")
    lab.env.update(APPTAINER_TMPDIR=str(lab.folder), APPTAINER_NO_MOUNT="tmp,home,cwd")


def same_place(path, **more):
    return {"host_path": str(path), "container_path": str(path), **more}


def test_a_trial_runs_pauses_resumes_and_is_killed_in_an_image_from_a_private_registry(lab, apptainer):
    Gpus(lab, 2)
    data = lab.folder / 'da,ta "set"'
    data.mkdir()
    (data / "rows").write_text("42")
    lab.env["OF_THE_HOST"] = "1"
    script = """
mark("facts", json.dumps({
    "root": [os.path.exists(path) for path in ("/only-in-the-image", "/etc/debian_version")], "user": os.getuid(),
    "data": [open("data/rows").read(), os.access("data/rows", os.W_OK)], "pid": os.getpid(),
    "variables": list(map(os.environ.get, ("CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER", "OF_THE_HOST", "GIVEN"))),
    "paths": os.environ["PYTHONPATH"].split(":")[2:]}))
core.train.report_training_metrics(restore(core), {"loss": 0.5})
"""
    mounts = [same_place(sys.prefix, read_only=True), same_place(lab.signals)]
    mounts.append({"host_path": str(data), "container_path": "data", "read_only": True})
    with private_registry() as (image, served):
        environment = {
            "image": {"cuda": image},
            "environment_variables": ["GIVEN=$(id) `id`", f"SIGNALS={lab.signals}"],
        }
        lab.write(script + MOVABLE, environment=environment, bind_mounts=mounts)
        assert "could not be pulled" in lab.json("run", lab.config, status=1)["reason"]
        lab.write(script + MOVABLE, environment={**environment, "registry_auth": LOGIN}, bind_mounts=mounts)
        lab.create()
        wait_until(lambda: (lab.signals / "steps").exists() or lab.trials(2)[0]["state"] == "failed")
        assert (lab.signals / "steps").exists(), lab.logs(2)
        assert served
    facts = json.loads(lab.marks("facts")[0])
    del facts["pid"]
    expected = {"root": [True, False], "user": os.getuid(), "data": ["42", False], "paths": ["/of-the-image"]}
    assert facts == {**expected, "variables": ["0", "PCI_BUS_ID", None, "$(id) `id`"]}

    lab.cli("experiment", "pause", 2)
    lab.wait_for_trial("paused", 2)
    lab.cli("experiment", "resume", 2)
    assert lab.marks("steps", 2) == ["2:1", "2:2"]
    assert lab.cli("shell", "--trial", 2, "-c", "echo /only-*").stdout == "/only-in-the-image\n"
    worker = json.loads(lab.marks("facts")[1])["pid"]
    assert is_alive(worker)
    lab.cli("experiment", "kill", 2)
    lab.json("experiment", "wait", 2, status=1)
    assert not is_alive(worker)
    assert lab.curve(2) == [(0, 0.5), (1, 0.5)]
    assert LOGIN["password"] not in lab.logs(2)


# Its daemon looks up each mount's source. Under SQUASHED it does so as nobody, as NFS with root_squash has it.
DOCKER = """#!{python}
import csv, itertools, json, os, pathlib, sys
words = sys.argv[1:]
typed = sys.stdin.read() if "login" in words else None
with open({calls!r}, "a") as calls:
    print(json.dumps([words, typed]), file=calls)
for option, value in itertools.pairwise(words):
    if option == "--mount" and "SQUASHED" in os.environ:
        source = pathlib.Path(next(csv.reader([value]))[1].removeprefix("source="))
        if any(up.is_relative_to(os.environ["SQUASHED"]) and not up.stat().st_mode & 1 for up in source.parents):
            cause = f'invalid mount config for type "bind": stat {{source}}: permission denied'
            sys.exit("Error response from daemon: " + cause)
if words[0] == "run":
    os.chdir("/")
    os.execv("/bin/sh", ["sh", *words[words.index("--") + 2 :]])
print({{"info": "version=28; [name=seccomp]", "ps": "c0ffee", "create": "decaf"}}.get(words[0], ""))
sys.exit(words[0] == "image")
"""


@pytest.fixture
def docker(lab):
    """Gives the calls so far: the words of each, and what was typed."""
    write_program(lab.folder / "bin/docker", DOCKER.format(python=sys.executable, calls=str(lab.signals / "calls")))
    lab.env["PATH"] = f"{lab.folder / 'bin'}:{lab.env['PATH']}"
    return lambda: [json.loads(line) for line in lab.marks("calls")]


def test_docker_gets_the_trials_gpus_and_the_users_id_and_its_container_is_removed_when_the_supervisor_dies(
    lab, docker
):
    Gpus(lab, 4)
    lab.env["CUDA_VISIBLE_DEVICES"] = "3,1"
    lab.cli("agent", "set", "local", "containers=docker")
    environment = {"image": "hub.test/lab:1", "registry_auth": LOGIN, "environment_variables": ["HF_TOKEN=hf_secret"]}
    script = 'mark("gpus", os.environ["CUDA_VISIBLE_DEVICES"]); mark("supervisor", os.getppid())\n' + MOVABLE
    config = {"entrypoint": ["python3", "train.py"], "resources": {"slots_per_trial": 2}}
    lab.write(script, environment=environment, bind_mounts=[same_place(lab.signals, read_only=True)], **config)
    lab.create()
    lab.kill(lab.marks("supervisor")[0])
    lab.marks("supervisor", 2)
    lab.open_gate("finish")
    lab.json("experiment", "wait", 1)

    calls = docker()
    verbs = [words[2] if words[0] == "--config" else words[0] for words, _ in calls]
    assert verbs == ["info", "image", "context", "login", "pull", "create", "rm", "run", "ps", "rm"] * 2
    assert calls[6][0] == ["rm", "--volumes", "decaf"]
    del calls[5:7], calls[2]
    assert (calls[2][0][-1], calls[2][1]) == ("hub.test", LOGIN["password"])
    run = calls[4][0]
    options = set(itertools.pairwise(run))
    mount = f'type=bind,"source={lab.signals}","destination={lab.signals}",readonly'
    assert {("--gpus", '"device=GPU-3f3f,GPU-1f1f"'), ("--mount", mount), ("--env", "HF_TOKEN")} <= options
    assert {("--user", f"{os.getuid()}:{os.getgid()}"), ("--", "hub.test/lab:1")} <= options
    assert lab.marks("gpus")[0] == "1,0" and ("--env", "CUDA_DEVICE_ORDER") in options, "It has only these two"
    assert "hf_secret" not in " ".join(run)
    assert calls[5][0][-1] == "label=" + run[run.index("--label") + 1]
    assert calls[6][0] == ["rm", "--force", "c0ffee"]


def test_docker_runs_from_a_home_that_is_closed_to_root(lab, docker):
    lab.folder.chmod(0o755)
    lab.env["SQUASHED"] = str(lab.folder)
    lab.cli("agent", "set", "local", "containers=docker")
    lab.workspace.chmod(0o711)
    lab.write("save(core, 1)", environment={"image": "lab"})
    lab.run()
    (run,) = [words for words, _ in docker() if words[0] == "run"]
    inside = [word for word in run if word.startswith("type=bind") and str(lab.folder) in word]
    agent = lab.workspace / "agent"
    assert inside == [f'type=bind,"source={agent}","destination={agent}"']
    assert "--workdir" not in run and f"may not look into {agent}," in lab.logs()
    assert len(lab.json("checkpoint", "list", 1)) == 1

    data = lab.folder / "private/data"
    data.mkdir(parents=True)
    data.parent.chmod(0o700)
    lab.write(environment={"image": "lab"}, bind_mounts=[same_place(data, read_only=True)])
    assert f"may not reach {data}" in lab.run(status=1)["reason"]

    lab.workspace.chmod(0o700)
    lab.write(environment={"image": "lab"})
    assert f"may not look into {lab.workspace}, as on NFS" in lab.run(status=1)["reason"]
    lab.write(environment={"image": "lab"}, bind_mounts=[same_place(lab.workspace)])
    lab.run()


def test_without_a_runtime_trials_run_on_the_host_and_say_so_once(lab):
    lab.write('mark("ran")', {"name": "random", "max_trials": 3}, environment={"image": "~/absent.sif"})
    lab.cli("agent", "set", "local", "setup=PATH=" + os.path.dirname(sys.executable))
    experiment = lab.run()
    assert len(lab.marks("ran")) == 3
    assert sum("so trials run on the host there" in warning for warning in experiment["warnings"]) == 1
    lab.cli("agent", "set", "local", "containers=docker")
    assert "asks for docker" in lab.run(status=1)["reason"]


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"environment": {"image": "--privileged"}}, "environment.image has no effect"),
        ({"bind_mounts": [same_place("/data")]}, "without environment.image"),
        ({"environment": {"image": "a"}, "bind_mounts": [{"host_path": "data"}]}, "This is not mounted"),
        ({"environment": {"image": "a", "registry_auth": {"username": "ada"}}}, "without a username and a password"),
    ],
)
def test_what_cannot_act_is_pointed_out(lab, config, words):
    lab.write(**config)
    (warning,) = lab.json("config", "check", lab.config)["warnings"]
    assert words in warning["message"]
