"""Checkpoints in a real S3 server."""

import base64
import contextlib
import hashlib
import json
import os
import random
import shutil
import socket
import ssl
import subprocess
import urllib.parse

import pytest
from listener import listening
from servers import write_program

from lab import MOVABLE, SERVICES, wait_until

ACCESS, SECRET = "thresher-access", "thresher/secret+key"
SIZE = 40 << 20


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Seaweed:
    def __init__(self, folder):
        folder.mkdir()
        credentials = [{"accessKey": ACCESS, "secretKey": SECRET}]
        identities = [{"name": "lab", "credentials": credentials, "actions": ["Admin"]}]
        (folder / "s3.json").write_text(json.dumps({"identities": identities}))
        names = [f"{part}.port{kind}" for part in ("s3", "master", "volume", "filer") for kind in ("", ".grpc")]
        ports = dict(zip(names, free_ports(len(names)), strict=True))
        self.folder = folder
        self.url = f"http://127.0.0.1:{ports['s3.port']}"
        self.command = [SERVICES / "weed", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3"]
        self.command += ["-s3.config=s3.json", "-s3.port.iceberg=0", "-master.telemetry=false", "-master.peers=none"]
        self.command += ["-master.volumeSizeLimitMB=256", "-volume.max=50", "-master.electionTimeout=500ms"]
        self.command += [f"-{name}={port}" for name, port in ports.items()]

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=log, stderr=log)
        wait_until(lambda: self.rclone("touch", "s3:lab/runs-of-others/keep", check=False).returncode == 0)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def rclone(self, *arguments, check=True):
        remote = {"TYPE": "s3", "PROVIDER": "Other", "ENDPOINT": self.url}
        remote.update(ACCESS_KEY_ID=ACCESS, SECRET_ACCESS_KEY=SECRET)
        env = {f"RCLONE_CONFIG_S3_{name}": value for name, value in remote.items()}
        command = [shutil.which("rclone"), "--config=", "--retries=1", "--low-level-retries=1", *arguments]
        return subprocess.run(command, env=env, check=check, capture_output=True, text=True)

    def files(self):
        return sorted(self.rclone("lsf", "-R", "--files-only", "s3:lab").stdout.splitlines())

    def unfinished_uploads(self):
        return json.loads(self.rclone("backend", "list-multipart-uploads", "s3:lab").stdout)["lab"]

    def storage(self, **keys):
        return {"type": "s3", "bucket": "lab", "prefix": "runs", "endpoint_url": self.url, **keys}


@pytest.fixture
def seaweed(services, tmp_path):
    seaweed = Seaweed(tmp_path / "seaweed")
    try:
        seaweed.start()
        yield seaweed
    finally:
        seaweed.kill()


def stored(lab, experiment=1):
    return [one for one in lab.json("checkpoint", "list", experiment) if one["state"] == "stored"]


def warnings(lab, experiment=1):
    return " ".join(lab.json("experiment", "show", experiment)["warnings"])


def test_save_through_an_outage_resume_elsewhere_download_and_clean_up(lab, servers, seaweed):
    servers.add("gpu-a", **{"env.RCLONE_BWLIMIT": "20M", "env.RCLONE_MAX_SIZE": "1M"})
    script = f"""
        import random
        if info.latest_checkpoint:
            with core.checkpoint.restore_path(info.latest_checkpoint) as folder:
                assert (folder / "deep/big *").read_bytes() == random.Random(0).randbytes({SIZE})
                assert (folder / "empty").is_dir() and os.access(folder / "step", os.X_OK)
            save(core, 2)
        else:
            with core.checkpoint.store_path({{"steps_completed": 1}}) as (folder, _):
                (folder / "deep").mkdir(), (folder / "empty").mkdir(), (folder / "step").touch(0o755)
                (folder / "deep/big *").write_bytes(random.Random(0).randbytes({SIZE}))
            gate("never")
    """
    lab.write(script, checkpoint_storage=seaweed.storage(access_key=ACCESS, secret_key=SECRET))
    lab.create()
    wait_until(seaweed.unfinished_uploads)
    seaweed.kill()
    wait_until(lambda: "Checkpoints wait on gpu-a" in warnings(lab))
    (first,) = stored(lab)
    assert (first["url"], first["agents"], lab.trials()[0]["state"]) == (None, ["gpu-a"], "running")

    seaweed.start()
    wait_until(lambda: stored(lab)[0]["url"] == f"s3://lab/runs/{first['uuid']}")
    assert warnings(lab) == ""
    lab.cli("checkpoint", "pin", first["uuid"])
    lab.cli("agent", "remove", "gpu-a", "--force")
    servers.add("gpu-b")
    assert lab.json("experiment", "wait", 1)["state"] == "completed"
    assert lab.trials()[0]["restarts"] == 0
    wait_until(lambda: [one["agents"] for one in stored(lab)] == [[], []] and servers.checkpoints("gpu-b") == [])

    lab.cli("checkpoint", "download", first["uuid"], "-o", "out")
    assert (lab.folder / "out/deep/big *").read_bytes() == random.Random(0).randbytes(SIZE)
    second = stored(lab)[1]["uuid"]
    lab.cli("checkpoint", "unpin", first["uuid"])
    ours = [f"runs/{second}{name}" for name in (".manifest.json", "/metadata.json", "/step")]
    wait_until(lambda: seaweed.files() == ["runs-of-others/keep", *ours], seaweed.files)

    seaweed.rclone("deletefile", f"s3:lab/runs/{second}/step")
    assert "is damaged" in lab.cli("checkpoint", "download", second, status=1).stderr
    seaweed.kill()
    lab.cli("experiment", "delete", 1, "--now", "--yes")
    lab.cli("shutdown", "--now")
    seaweed.start()
    lab.agent("gpu-b")
    wait_until(lambda: seaweed.files() == ["runs-of-others/keep"], seaweed.files)
    assert not [log for log in lab.folder.rglob("*.log") if SECRET in log.read_text(errors="replace")]


def test_a_server_is_given_rclone_and_uploads_with_its_own_credentials_while_the_master_is_away(lab, servers, seaweed):
    master = lab.serve()
    home = servers.home("gpu-a")
    tools = home / "tools"
    tools.mkdir()
    for tool in ("sh", "mkdir", "head", "tar", "gzip", "rm", "mv", "touch", "uname", "python3"):
        (tools / tool).symlink_to(shutil.which(tool, path=lab.env["PATH"]))
    (home / "login").write_text(f"PATH={tools}")
    (home / ".aws").mkdir()
    (home / ".aws/credentials").write_text(f"[lab]\naws_access_key_id={ACCESS}\naws_secret_access_key={SECRET}\n")
    servers.add("gpu-a")
    environment = {"environment_variables": ["AWS_PROFILE=lab"]}
    script = 'save(core, 1)\ngate("go")\nsave(core, 2)\nsave(core, 3)'
    lab.write(script, checkpoint_storage=seaweed.storage(save_trial_best=0), environment=environment)
    lab.create()
    wait_until(lambda: "thresher agent install gpu-a --rclone" in warnings(lab))
    lab.cli("agent", "install", "gpu-a", "--rclone")
    wait_until(lambda: stored(lab)[0]["url"])

    master.kill()
    wait_until(lambda: "The master is away" in next(home.rglob("agent.log")).read_text())
    lab.open_gate("go")
    wait_until(lambda: "3" in seaweed.rclone("cat", "s3:lab/runs", "--include=*/step", check=False).stdout)
    lab.json("experiment", "wait", 1)
    wait_until(lambda: seaweed.rclone("cat", "s3:lab/runs", "--include=*/step", check=False).stdout == "3")


class EncryptingBucket:
    """S3 with SSE-KMS as a bucket's default, under which an ETag looks like an MD5 and is none."""

    def __init__(self):
        self.objects = {}
        self.uploads = []

    def answer(self, request):
        url = urllib.parse.urlsplit(request.path)
        key, query = url.path.removeprefix("/lab").lstrip("/"), dict(urllib.parse.parse_qsl(url.query, True))
        headers = {"ETag": f'"{"0" * 32}"', "Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}
        if request.command == "PUT":
            self.objects[key] = request.body
            self.uploads.append(request)
            return 200, headers, b""
        if key:
            return (200, headers, self.objects[key]) if key in self.objects else (404, {}, b"")
        entries = [
            f"<Contents><Key>{name}</Key><Size>{len(body)}</Size><ETag>{headers['ETag']}</ETag></Contents>"
            for name, body in self.objects.items()
            if name.startswith(query.get("prefix", ""))
        ]
        return 200, {}, f"<ListBucketResult>{''.join(entries)}</ListBucketResult>".encode()


def test_a_bucket_that_encrypts_with_kms_takes_checkpoints_from_a_distributions_rclone(lab):
    # Before 1.56, a size ends in one letter. Debian's 1.60 fails on AWS_CA_BUNDLE.
    lab.env["AWS_CA_BUNDLE"] = ssl.get_default_verify_paths().cafile
    refusal = "env | grep -e '^RCLONE_.*=[0-9]*.i$' -e ^AWS_CA_BUNDLE= && exit 1"
    write_program(lab.folder / "bin/rclone", f'#!/bin/sh\n{refusal}\nexec {shutil.which("rclone")} "$@"\n')
    lab.env["PATH"] = f"{lab.folder / 'bin'}:{lab.env['PATH']}"
    bucket = EncryptingBucket()
    with listening(bucket.answer) as address:
        keys = {"endpoint_url": f"http://{address}", "access_key": ACCESS, "secret_key": SECRET}
        lab.write("save(core, 7)", checkpoint_storage={"type": "s3", "bucket": "lab", **keys})
        lab.run()
        wait_until(lambda: stored(lab)[0]["agents"] == [] or "s3://" in warnings(lab))
        assert "s3://" not in warnings(lab)
        lab.cli("checkpoint", "download", stored(lab)[0]["uuid"], "-o", "out")
    assert (lab.folder / "out/step").read_text() == "7" and len(bucket.uploads) == 3
    for upload in bucket.uploads:
        assert base64.b64decode(upload.headers["Content-MD5"]) == hashlib.md5(upload.body).digest()
        assert "x-amz-server-side-encryption" not in upload.headers, "That would replace the bucket's own key"


def test_a_former_original_leaves_in_the_bucket_what_its_copy_has_taken_over(lab, stranger, seaweed):
    lab.write("save(core, 1)", checkpoint_storage=seaweed.storage(access_key=ACCESS, secret_key=SECRET))
    manifests = lambda: [name for name in seaweed.files() if name.endswith(".manifest.json")]  # noqa: E731
    lab.run()
    (first,) = wait_until(lambda: [one["uuid"] for one in stored(lab) if not one["agents"]])
    subprocess.run(["cp", "-a", lab.workspace, stranger.workspace], check=True)
    stranger.cli("workspace", "take-over")
    wait_until(lambda: any(name.startswith("runs/thresher-") for name in seaweed.files()))
    lab.run()
    wait_until(lambda: len(manifests()) == 2)
    for experiment in (1, 2):
        lab.cli("experiment", "delete", experiment, "--now")
    wait_until(lambda: manifests() == [f"runs/{first}.manifest.json"], manifests)
    stranger.cli("checkpoint", "download", first, "-o", "out")
    assert (stranger.folder / "out/step").read_text() == "1"

    stranger.cli("experiment", "delete", 1, "--now")
    wait_until(lambda: not manifests())


def test_gcs_is_asked_for_with_its_own_options_and_its_failure_fails_no_trial(lab):
    """Only the call is checked: no test has met Google's service."""
    stand_in = lab.folder / "bin/rclone"
    write_program(stand_in, '#!/bin/sh\necho "$RCLONE_CONFIG_THRESHER_TYPE $1 $3" >>$SIGNALS/calls\necho 503; exit 5\n')
    lab.env["PATH"] = f"{stand_in.parent}{os.pathsep}{lab.env['PATH']}"
    lab.write(MOVABLE, checkpoint_storage={"type": "gcs", "bucket": "gs://lab", "prefix": "/a b/"})
    lab.open_gate("finish")
    assert lab.run()["state"] == "completed"
    (checkpoint,) = stored(lab)
    assert lab.marks("calls", 2)[:2] == [f"google cloud storage copy thresher:lab/a b/{checkpoint['uuid']}"] * 2
    assert "gs://lab/a b/: 503" in warnings(lab)
    lab.cli("checkpoint", "download", checkpoint["uuid"])


@pytest.mark.parametrize(
    ("storage", "kind", "words"),
    [
        ({"type": "s3", "bucket": "lab", "prefix": "a/../../b"}, "errors", "must not lead out"),
        ({"type": "s3", "bucket": "s3://"}, "errors", "does not look like a bucket's name"),
        ({"type": "s3"}, "warnings", "without checkpoint_storage.bucket"),
        ({"type": "s3", "bucket": "https://s3.example.org/lab"}, "warnings", "belongs in endpoint_url"),
        ({"type": "gcs", "bucket": "our lab"}, "warnings", "does not look like a bucket's name"),
        ({"type": "gcs", "bucket": "gs://Old_lab.2-a/a b", "secret_key": "k"}, "warnings", "secret_key has no effect"),
        ({"type": "gcs", "bucket": "lab", "secret_key": "k"}, "warnings", "secret_key has no effect"),
    ],
)
def test_a_bucket_that_cannot_serve_is_pointed_out(lab, storage, kind, words):
    lab.write(checkpoint_storage=storage)
    (found,) = lab.json("config", "check", lab.config, status=None)[kind]
    assert words in found["message"]
