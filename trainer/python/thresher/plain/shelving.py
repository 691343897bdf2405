"""Stores a plain script's files as a checkpoint, and puts them back where they were."""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path
from typing import Any

from thresher._backend import Backend
from thresher.core._checkpoint import SupervisorStorage, read_metadata, write_metadata
from thresher.plain.saved_files import SavedFile, Stamp, is_named_best

# Stands for the folder, which differs from run to run.
_OUTPUT_DIR = "{{output_dir}}/"


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, dirs_exist_ok=True, ignore_dangling_symlinks=True)
    else:
        shutil.copy(source, target)


def _to_resume_from(files: list[SavedFile]) -> SavedFile:
    """A file of the best epoch often lacks what resuming needs."""

    def rank(file: SavedFile) -> tuple[bool, bool, int, float]:
        is_last = re.search("last|latest", file.path.name, re.IGNORECASE)
        return bool(is_last), not is_named_best(file.path), file.size, file.ended

    return max(files, key=rank)


class Shelf:
    def __init__(self, backend: Backend, info: dict[str, Any]) -> None:
        self._backend = backend
        self._storage = SupervisorStorage(backend)
        self._scratch = Path(info["scratch_path"])
        self._output = Path(info["output_dir"])

    def store(self, files: list[SavedFile], metadata: dict[str, Any], **facts: bool) -> str | None:
        """Gives its UUID, unless the script has changed or removed one of them meanwhile."""
        names = [file.path.name for file in files]
        if len(set(names)) < len(names):
            paths = [os.path.abspath(file.path) for file in files]
            names = [os.path.relpath(path, os.path.commonpath(paths)) for path in paths]
        places = {name: self._place_of(file.path) for name, file in zip(names, files)}
        metadata = {**metadata, "files": places, "resume_from": names[files.index(_to_resume_from(files))]}
        folder, uuid = self._storage.begin()
        try:
            for name, file in zip(names, files):
                _copy(file.path, folder / name)
            write_metadata(folder, metadata)
        except OSError:
            if all(file.is_as_seen() for file in files):
                self._storage.abandon(uuid)
                raise
        if not all(file.is_as_seen() for file in files):
            self._storage.abandon(uuid)
            return None
        self._backend.request("commit_checkpoint", uuid=uuid, metadata=metadata, **facts)
        return uuid

    def store_output_dir(self, metadata: dict[str, Any], is_scored: bool) -> None:
        """The agent does the work, once the run has left its slots."""
        write_metadata(self._output, metadata)
        self._backend.request("checkpoint_output_dir", metadata=metadata, scored=is_scored)

    def leave_out_of_outputs(self, stamp: Stamp) -> None:
        self._storage.note_stored(stamp)

    def restore(self, uuid: str) -> tuple[Path, list[Path], dict[str, Any]]:
        """Gives the copy to resume from, all that are back where a script may expect them, and the metadata."""
        folder = self._storage.locate(uuid)
        metadata = read_metadata(folder)
        # Checkpoints of database format 3 and before hold one file. The output folder then lay beside the code.
        if isinstance(place := metadata.get("path"), str) and "reader" in metadata:
            metadata["resume_from"] = Path(place).name
            metadata["files"] = {Path(place).name: re.sub(r"^\.\./output(/|$)", _OUTPUT_DIR, place)}
        if "resume_from" not in metadata or "reader" not in metadata:
            # A warm start from a checkpoint of the Core API, or from an output folder.
            return self._storage.copy_of(uuid), [], metadata
        targets = {name: self._target_of(name, place) for name, place in metadata["files"].items()}
        for name, target in targets.items():
            # The outputs may hold a later version, of which some parts are torn.
            if (
                target.is_dir()
                and not target.is_symlink()
                and target != Path.cwd()
                and target not in Path.cwd().parents
            ):
                shutil.rmtree(target)
            elif not target.is_dir():
                target.unlink(missing_ok=True)
            _copy(folder / name, target)
        return targets[metadata["resume_from"]], list(targets.values()), metadata

    def _place_of(self, path: Path) -> str:
        whole = Path(os.path.abspath(path))
        is_output = self._output in (whole, *whole.parents)
        return _OUTPUT_DIR + os.path.relpath(whole, self._output) if is_output else os.path.relpath(whole)

    def _target_of(self, name: str, place: str) -> Path:
        """Never among the user's own files, as behind a link."""
        target = Path(
            os.path.abspath(self._output / place[len(_OUTPUT_DIR) :] if place.startswith(_OUTPUT_DIR) else place)
        )
        is_ours = self._scratch.resolve() in (target.parent.resolve() / target.name).parents
        return (
            target
            if is_ours and not (target.is_symlink() and target.is_dir())
            else self._scratch / "restored/resumed" / name
        )
