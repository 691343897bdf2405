"""Makes one checkpoint of what several ranks hold."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from thresher._links import Link

_CALL = "a sharded checkpoint"
_CHUNK_SIZE = 1 << 20


def merge_metadata(parts: list[dict[str, Any]], prefix: str = "") -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for part in parts:
        for key, value in part.items():
            known = merged.setdefault(key, value)
            if isinstance(known, dict) and isinstance(value, dict):
                merged[key] = merge_metadata([known, value], f"{prefix}{key}.")
            elif known != value:
                raise RuntimeError(f"Ranks disagree on the checkpoint's metadata {prefix}{key}: {known!r}, {value!r}")
    return merged


def _walk(source: Path, folder: Path) -> Iterator[tuple[Path, str]]:
    for path in sorted(folder.iterdir()):
        yield path, str(path.relative_to(source))
        if path.is_dir():
            yield from _walk(source, path)


def send_files(link: Link, source: Path | None, selector: Callable[[str], bool] | None) -> None:
    """For each entry its name and its mode, which a folder lacks, then a file's chunks and an empty one."""
    for path, name in _walk(source, source) if source else ():
        if path.is_dir():
            link.send(_CALL, (name, None))
        elif selector is None or selector(name):
            with path.open("rb") as file:
                link.send(_CALL, (name, os.fstat(file.fileno()).st_mode & 0o777))
                while chunk := file.read(_CHUNK_SIZE):
                    link.send(_CALL, chunk)
            link.send(_CALL, b"")
    link.send(_CALL, None)


def _chunks(link: Link) -> Iterator[bytes]:
    while chunk := link.receive(_CALL):
        yield chunk


def _matches(path: Path, link: Link) -> bool:
    """Takes all of the file's chunks either way, so that the link stays in step."""
    with path.open("rb") as file:
        return sum(file.read(len(chunk)) != chunk for chunk in _chunks(link)) == 0 and not file.read(1)


def receive_files(link: Link, target: Path) -> list[str]:
    """Gives the names of files that were there already, with other contents."""
    conflicts = []
    while entry := link.receive(_CALL):
        name, mode = entry
        path = target / name
        if mode is None:
            path.mkdir(exist_ok=True)
        elif not path.exists():
            with path.open("wb") as file:
                file.writelines(_chunks(link))
            path.chmod(mode)
        elif not _matches(path, link):
            conflicts.append(name)
    return conflicts
