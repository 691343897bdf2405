"""Fails on an include that reaches into a room which the including file's own room may not use, and on a
system header outside the rooms that may call the operating system."""

from __future__ import annotations

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def within(folder: str, names: str) -> list[str]:
    return [f"{folder}/{name}" for name in names.split()]


COMMON = within("common", "base serial messages os config series wire notify")
SEARCHER = within("searcher", "space samplers methods scheduling engine analysis")
AGENT = within("agentd", "host storage containers supervisor runs away core batch")
MASTER = within("gui/master", "store checkpoints fleet experiment away placement services transport server")
QT = within("gui", "session look models charts editor pages")
SHARED = COMMON + SEARCHER
API, CLIENT = "gui/api", "gui/client"

# A room may use the rooms before it in its own row, and those that the row stands on.
ROWS: list[tuple[list[str], list[str]]] = [
    (COMMON, []),
    (SEARCHER, [room for room in COMMON if room not in ("common/os", "common/notify")]),
    ([*AGENT, "agentd"], SHARED),
    (["trainer"], ["common/base/crc32.h", "common/base/ring_format.h"]),
    ([API, CLIENT], SHARED),
    (MASTER, [*SHARED, API]),
    (["gui/cli"], [*SHARED, API, CLIENT, *MASTER]),
    (QT, [*SHARED, API, CLIENT]),
    (["gui/window"], [*SHARED, API, CLIENT, *MASTER, *QT]),
]
MAY_USE = {room: {*row[: index + 1], *below} for row, below in ROWS for index, room in enumerate(row)}

CALLS_THE_SYSTEM = ("common/os/", "agentd/", "trainer/")
SYSTEM_HEADER = re.compile(
    r"(arpa|asm|linux|net|netinet|sys)/.+|csignal"
    r"|(dirent|dlfcn|fcntl|fnmatch|glob|grp|ifaddrs|malloc|netdb|poll|pthread|pty|pwd|sched|signal|spawn|termios|unistd)\.h"
)


def room_of(path: str) -> str | None:
    return max((room for room in MAY_USE if path.startswith(room + "/")), key=len, default=None)


def faults_in(path: str, text: str) -> list[str]:
    room = room_of(path)
    if room is None:
        return [f"{path} is in no room"]
    return [
        f"{path} includes {included}, which {room} may not use"
        for included in re.findall(r'^\s*#\s*include\s*"(.+?)"', text, re.MULTILINE)
        if ".." in included or not (included in MAY_USE[room] or room_of(included) in MAY_USE[room])
        # The trainer's public headers go by the names under which they are installed.
        if not (room == "trainer" and included.startswith("thresher/"))
    ]


def system_calls_in(path: str, text: str) -> list[str]:
    if path.startswith(CALLS_THE_SYSTEM):
        return []
    headers = re.findall(r"^\s*#\s*include\s*<(.+?)>", text, re.MULTILINE)
    uses = [f"<{header}>" for header in headers if SYSTEM_HEADER.fullmatch(header)]
    uses += re.findall(r'\bgetenv\b|"/proc/', text)
    return [f"{path} uses {use}, which belongs in common/os" for use in uses]


def main() -> int:
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    command += ["common", "searcher", "agentd", "trainer", "gui"]
    listing = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout.splitlines()
    sources = [path for path in listing if path.endswith((".cpp", ".h")) and (ROOT / path).exists()]
    checks = (faults_in, system_calls_in)
    faults = [fault for path in sources for check in checks for fault in check(path, (ROOT / path).read_text())]
    print(*faults, f"rooms: {len(faults)} faults in {len(sources)} files", sep="\n")
    return 1 if faults or not sources else 0


if __name__ == "__main__":
    sys.exit(main())
