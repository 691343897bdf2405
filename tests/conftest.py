import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytest_plugins = ["time_limit"]
pytest.register_assert_rewrite("lab", "servers", "campus", "cluster", "disk")

from campus import USER_ID, Campus, why_impossible  # noqa: E402
from cluster import Cluster  # noqa: E402
from servers import Servers  # noqa: E402

from lab import FENCE, ROOT, SERVICES, Lab  # noqa: E402


def pytest_cmdline_main(config):
    """However pytest was started, it starts over inside the fence."""
    if os.environ.get("THRESHER_FENCE") in ("with namespaces", "without namespaces", "off"):
        return
    # NVIDIA's driver names processes by the host's ids.
    is_for_gpus = all(Path(path).resolve().is_relative_to(ROOT / "tests/gpu") for path in config.args)
    fence = [*FENCE, "--no-namespaces"] if is_for_gpus else FENCE
    if capture := config.pluginmanager.getplugin("capturemanager"):
        capture.stop_global_capturing()
    os.execv(fence[0], [*fence, sys.executable, "-m", "pytest", *config.invocation_params.args])


@pytest.fixture(autouse=True, scope="session")
def hears_interrupts():
    """A shell starts its background jobs deaf to SIGINT, and the processes of the tests would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def skip_unless_in_ci(reason):
    if reason:
        (pytest.fail if os.environ.get("THRESHER_SKIP_NOTHING") else pytest.skip)(reason)


@pytest.fixture
def lab(tmp_path):
    lab = Lab(tmp_path)
    yield lab
    lab.close()


@pytest.fixture
def stranger(tmp_path):
    """Another workspace."""
    lab = Lab(tmp_path / "stranger")
    yield lab
    lab.close()


@pytest.fixture
def servers(lab):
    servers = Servers(lab)
    yield servers
    servers.close()


@pytest.fixture
def root():
    """For tests that need root and sshd. They may be skipped by a user, but never by .ci/run."""
    skip_unless_in_ci(why_impossible())


@pytest.fixture
def as_plain_user(root):
    """What to put before a command, for a user whose only privilege is to make user namespaces."""
    prefix = ["setpriv", f"--reuid={USER_ID}", f"--regid={USER_ID}", "--clear-groups"]
    attempt = subprocess.run([*prefix, "unshare", "--map-root-user", "--pid", "--fork", "--mount-proc", "true"])
    skip_unless_in_ci(attempt.returncode != 0 and "This machine allows users no namespaces")
    return prefix


@pytest.fixture
def services():
    skip_unless_in_ci(not SERVICES.exists() and "Apptainer and SeaweedFS are installed by ./run test")


@pytest.fixture
def display(tmp_path):
    """An X server's name."""
    skip_unless_in_ci(not (shutil.which("Xvfb") and shutil.which("xdotool")) and "Xvfb or xdotool is not installed")
    # Otherwise it starts over whenever its last client leaves, and refuses the next one meanwhile.
    command = ["Xvfb", "-noreset", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def cluster(root, lab, request):
    skip_unless_in_ci(not shutil.which("/usr/sbin/slurmctld") and "slurm-wlm is not installed")
    cluster = Cluster(lab, **getattr(request, "param", {}))
    try:
        cluster.start()
        yield cluster
    finally:
        cluster.close()


@pytest.fixture
def campus(root, lab):
    campus = Campus(lab)
    try:
        campus.start()
        yield campus
    finally:
        campus.close()
