"""A small disk that a test can fill."""

import errno
import os
import subprocess

import pytest


def has_private_mounts():
    """Whether this is the mount namespace that tests/fence made, as root."""
    return os.environ.get("THRESHER_FENCE_MOUNTS") == os.readlink("/proc/self/ns/mnt")


class SmallDisk:
    """Mounted on `folder` within a `with`."""

    def __init__(self, folder, megabytes):
        self.folder, self.megabytes = folder, megabytes

    def __enter__(self):
        assert has_private_mounts(), "The whole machine would see this mount"
        self.folder.mkdir(exist_ok=True)
        options = f"size={self.megabytes}m,mode={self.folder.stat().st_mode & 0o777:o}"
        subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", self.folder], check=True)
        return self

    def __exit__(self, *_):
        subprocess.run(["umount", "--lazy", self.folder], check=True)

    def resize(self, megabytes):
        subprocess.run(["mount", "-o", f"remount,size={megabytes}m", self.folder], check=True)
        self.megabytes = megabytes

    def set_full(self, is_full):
        hog = self.folder / "hog"
        if not is_full:
            hog.unlink()
            return
        # No more than the size, in case the folder is not on this disk after all.
        with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
            hog.write_bytes(bytes((self.megabytes + 1) << 20))
