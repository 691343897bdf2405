"""A pytest plugin that fails a test which takes too long, and then still runs its teardown."""

import faulthandler
import os
import signal

import pytest

STDERR = pytest.StashKey()
# After the limit, a `finally` or a `with` may hang too. Each gets this long.
GRACE = 20


def seconds(text):
    if not 0 <= float(text) <= 1e6:
        raise ValueError(text)
    return float(text)


def pytest_addoption(parser):
    meaning = "for a test, and again for its set-up and its teardown; 0 for none (default: %(default)s)"
    parser.addoption("--time-limit", type=seconds, default=600, metavar="SECONDS", help=meaning)


def pytest_configure(config):
    # Later on, descriptor 2 is captured.
    config.stash[STDERR] = os.dup(2)


def pytest_unconfigure(config):
    # Python waits for its threads as it exits, and a test that failed may have left one stuck.
    if (limit := config.getoption("time_limit")) > 0:
        exit_after(5 * min(limit, GRACE), config)


def exit_after(delay, config):
    faulthandler.dump_traceback_later(delay, exit=True, file=config.stash[STDERR])


def pytest_enter_pdb():
    call_off()


def call_off():
    signal.setitimer(signal.ITIMER_REAL, 0)
    faulthandler.cancel_dump_traceback_later()


def limited(config):
    limit = config.getoption("time_limit")
    if limit == 0:
        return (yield)
    grace = min(limit, GRACE)
    signal.signal(signal.SIGALRM, lambda *_: pytest.fail(f"Still running after the time limit of {limit:g} s"))
    signal.setitimer(signal.ITIMER_REAL, limit, grace)
    # For a hang that no exception ends, such as one in native code.
    exit_after(limit + 5 * grace, config)
    try:
        return (yield)
    finally:
        call_off()


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_call(item):
    return (yield from limited(item.config))


pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_make_collect_report(collector):
    return (yield from limited(collector.config))
