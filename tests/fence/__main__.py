"""Runs a command so that it cannot harm the machine, and leaves no process behind: python tests/fence COMMAND…"""

import argparse
import os
import signal
import sys
import traceback

from init import Init, listen_for_signals, shell_status
from namespaces import Namespaces


def memory_cap(parser: argparse.ArgumentParser) -> int:
    megabytes = os.environ.get("THRESHER_TEST_MEMORY_MB")
    if not megabytes:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    if not megabytes.isdecimal() or int(megabytes) == 0:
        parser.error(f"THRESHER_TEST_MEMORY_MB must be a whole number above 0, not {megabytes!r}")
    return int(megabytes) * 10**6


def main() -> int:
    parser = argparse.ArgumentParser("tests/fence", description=__doc__)
    parser.add_argument("--no-namespaces", action="store_true", help="for a driver that names the host's process ids")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    command = options.command[1:] if options.command[:1] == ["--"] else options.command
    if not command or not command[0]:
        parser.error("name a command")
    cap = memory_cap(parser)
    namespaces = Namespaces(cap)
    has_namespaces = not options.no_namespaces and namespaces.are_allowed()
    if has_namespaces:
        namespaces.enter()

    # Each signal that this process gets goes down the pipe, and its death closes the pipe.
    orders, sender = listen_for_signals()
    if (init := os.fork()) == 0:
        try:
            signal.set_wakeup_fd(-1)
            os.close(sender)
            if has_namespaces:
                namespaces.furnish()
            os._exit(Init(orders, cap, namespaces.own_shared_memory if has_namespaces else None).run(command))
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    status = shell_status(os.waitstatus_to_exitcode(os.waitpid(init, 0)[1]))
    # A shell script stops at Ctrl-C only if its command dies of it.
    if status == shell_status(-signal.SIGINT):
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    return status


sys.exit(main())
