import os

import pytest

pytest.register_assert_rewrite("lab", "servers", "campus")

from campus import Campus, why_impossible  # noqa: E402
from servers import Servers  # noqa: E402

from lab import Lab  # noqa: E402


@pytest.fixture
def lab(tmp_path):
    lab = Lab(tmp_path)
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
    if reason := why_impossible():
        (pytest.fail if os.environ.get("THRESHER_SKIP_NOTHING") else pytest.skip)(reason)


@pytest.fixture
def campus(root, lab):
    campus = Campus(lab)
    try:
        campus.start()
        yield campus
    finally:
        campus.close()
