"""What runs below this process, and how much memory it holds."""

import contextlib
import os
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

# Pages of files are left out, since the kernel can drop them.
HELD = ("RssAnon", "RssShmem", "VmSwap")


@dataclass
class Process:
    pid: int
    parent: int
    name: str
    memory: int

    def label(self) -> str:
        """Its name, and the test that started it."""
        with contextlib.suppress(OSError):
            variables = Path(f"/proc/{self.pid}/environ").read_text(errors="replace")
            if test := re.search(r"(?:^|\0)PYTEST_CURRENT_TEST=([^\0]*) \(\w+\)\0", variables):
                return f"{self.name} of {test[1]}"
        return self.name


def read_process(pid: str) -> Process:
    lines = Path("/proc", pid, "status").read_text(errors="replace").split("\n")
    fields = dict(line.partition(":\t")[::2] for line in lines)
    kilobytes = sum(int(fields[name].split()[0]) for name in HELD if name in fields)
    return Process(int(pid), int(fields["PPid"]), fields["Name"], kilobytes * 1024)


def descendants() -> list[Process]:
    children = defaultdict(list)
    for pid in filter(str.isdecimal, os.listdir("/proc")):
        with contextlib.suppress(OSError):
            process = read_process(pid)
            children[process.parent].append(process)
    found = children.pop(os.getpid(), [])
    for process in found:
        found += children.pop(process.pid, [])
    return found
