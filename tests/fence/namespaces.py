"""Gives the tests process ids, IPC objects, a view of cgroups and mounts of their own, where the kernel allows it."""

import ctypes
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

NEW_MOUNT, NEW_CGROUP, NEW_IPC, NEW_USER, NEW_PID = 0x20000, 0x2000000, 0x8000000, 0x10000000, 0x20000000
REMOUNT, BIND, RECURSIVE, PRIVATE = 0x20, 0x1000, 0x4000, 0x40000
RESTRICTIONS = os.ST_NOSUID | os.ST_NODEV | os.ST_NOEXEC
SHARED_MEMORY = Path("/dev/shm")
# Never for root, who would lose its rights to other users' files there.
NEEDS_USER_NAMESPACE = os.geteuid() != 0


def call_libc(name: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments) != 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")


def mount(place: Path, flags: int, kind: str = "none", options: str = "") -> None:
    call_libc("mount", kind.encode(), bytes(place), kind.encode(), ctypes.c_ulong(flags), options.encode())


@dataclass
class Namespaces:
    memory_cap: int

    @property
    def own_shared_memory(self) -> Path | None:
        """OpenMP names files there after process ids, which the host has too. A new one must not hide our own files."""
        needed = (__file__, sys.prefix, os.getcwd(), tempfile.gettempdir())
        is_in_use = any(Path(path).resolve().is_relative_to(SHARED_MEMORY) for path in needed)
        return None if is_in_use else SHARED_MEMORY

    def enter(self) -> None:
        """The caller's next child is process 1, and must call `furnish`."""
        user, group = os.geteuid(), os.getegid()
        flags = NEW_MOUNT | NEW_CGROUP | NEW_IPC | NEW_PID
        call_libc("unshare", flags | (NEW_USER if NEEDS_USER_NAMESPACE else 0))
        if NEEDS_USER_NAMESPACE:
            Path("/proc/self/setgroups").write_text("deny")
            Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
            Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
        mount(Path("/"), RECURSIVE | PRIVATE)

    def furnish(self) -> None:
        mount(Path("/proc"), RESTRICTIONS, "proc")
        if self.own_shared_memory:
            mount(SHARED_MEMORY, os.ST_NOSUID | os.ST_NODEV, "tmpfs", f"size={self.memory_cap}")
        if NEEDS_USER_NAMESPACE:
            return
        # A cgroup namespace alone would not keep root's daemons from changing the host's cgroups.
        for line in Path("/proc/self/mounts").read_text(errors="replace").splitlines():
            if (place := Path(line.split()[1])).is_relative_to("/sys") and place.is_mount():
                mount(place, REMOUNT | BIND | os.ST_RDONLY | (os.statvfs(place).f_flag & RESTRICTIONS))
        os.environ["THRESHER_FENCE_MOUNTS"] = os.readlink("/proc/self/ns/mnt")

    def are_allowed(self) -> bool:
        """Tries them in a child, since a container may refuse any step and no step can be undone."""
        if (child := os.fork()) == 0:
            try:
                self.enter()
                if (first := os.fork()) == 0:
                    self.furnish()
                    os._exit(0)
                os._exit(os.waitpid(first, 0)[1] != 0)
            finally:
                os._exit(1)
        return os.waitpid(child, 0)[1] == 0
