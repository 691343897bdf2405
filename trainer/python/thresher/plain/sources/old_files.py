"""Finds the files that may hold metrics, and notes those that are there before a run.

The script waits for this, so it imports next to nothing.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

TABLES = (".csv", ".tsv")
JSON_LINES = (".jsonl", ".ndjson")
# These may be anything, and count only if their first line is JSON.
PERHAPS_JSON_LINES = (".json", ".txt", ".log")

_MOST_BYTES_OF_ONE = 256 << 10
_MOST_BYTES_OF_ALL = 4 << 20


def find_files(places: list[str], source: str) -> Iterator[str]:
    """`places` are files, folders or patterns."""
    endings = {"tensorboard": (), "csv": TABLES}.get(source, TABLES + JSON_LINES + PERHAPS_JSON_LINES)
    for place in places:
        matches = [place]
        if not set(place).isdisjoint("*?["):
            import glob

            matches = glob.glob(place, recursive=True)
        for match in matches:
            if os.path.isfile(match):
                yield os.path.normpath(match)
            for root, folders, names in os.walk(match):
                folders[:] = sorted(name for name in folders if name not in (".git", "wandb", "__pycache__"))
                for name in sorted(names):
                    if name.lower().endswith(endings) or ("tfevents" in name and source != "csv"):
                        yield os.path.normpath(os.path.join(root, name))


class OldFile:
    """Of a large one, only the end is kept."""

    def __init__(self, path: str, keeps_content: bool) -> None:
        status = os.stat(path)
        self.modified, self.size = status.st_mtime_ns, status.st_size
        self.content = None
        with open(path, "rb") as file:
            if keeps_content and self.size <= _MOST_BYTES_OF_ONE:
                self.content = file.read()
            file.seek(max(0, self.size - 256))
            self.ending = file.read(256)

    def is_start_of(self, path: os.PathLike[str]) -> bool:
        with open(path, "rb") as file:
            file.seek(self.size - len(self.ending))
            return file.read(len(self.ending)) == self.ending


def old_files(places: list[str], source: str) -> dict[str, OldFile]:
    files, kept = {}, 0
    for path in find_files(places, source):
        if os.path.isfile(path) and os.access(path, os.R_OK):
            files[path] = OldFile(path, kept < _MOST_BYTES_OF_ALL and "tfevents" not in path)
            kept += len(files[path].content or b"")
    return files
