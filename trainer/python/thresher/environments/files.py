"""Locks and writes that hold on a disk which several hosts share."""

from __future__ import annotations

import fcntl
import os


def try_lock(descriptor: int, kind: int = fcntl.LOCK_EX | fcntl.LOCK_NB) -> bool:
    """False if another holds it. Where the disk has no locks, as some of Lustre's, work is merely done twice."""
    try:
        fcntl.flock(descriptor, kind)
    except BlockingIOError:
        return False
    except OSError:
        pass
    return True


def replace_text(path: str, text: str) -> None:
    """A reader finds all of it or none."""
    partial = f"{path}.{os.urandom(6).hex()}"
    with open(partial, "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    os.replace(partial, path)


def sync_disk(folder: str) -> None:
    """One call for its whole disk is far quicker than one for each of 30,000 files."""
    try:
        import ctypes
    except ImportError:
        os.sync()
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        if ctypes.CDLL(None, use_errno=True).syncfs(descriptor):
            raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), folder)
    finally:
        os.close(descriptor)
