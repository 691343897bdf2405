from __future__ import annotations

import contextlib
import json
import os
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Protocol

from thresher._backend import Backend
from thresher._values import to_json, to_step


class Storage(Protocol):
    def check(self, metadata: dict[str, Any]) -> None: ...

    def begin(self) -> tuple[Path, str]: ...

    def commit(self, uuid: str, metadata: dict[str, Any]) -> None: ...

    def abandon(self, uuid: str) -> None: ...

    def locate(self, uuid: str) -> Path: ...


class SupervisorStorage:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def check(self, metadata: dict[str, Any]) -> None:
        if "steps_completed" not in metadata:
            raise ValueError('A checkpoint\'s metadata needs its step, as in {"steps_completed": 100}')
        to_step(metadata["steps_completed"])

    def begin(self) -> tuple[Path, str]:
        reply = self._backend.request("begin_checkpoint")
        return Path(reply["path"]), reply["uuid"]

    def commit(self, uuid: str, metadata: dict[str, Any]) -> None:
        metadata = {**metadata, "steps_completed": to_step(metadata["steps_completed"])}
        self._backend.request("commit_checkpoint", uuid=uuid, metadata=metadata)

    def abandon(self, uuid: str) -> None:
        self._backend.request("abandon_checkpoint", uuid=uuid)

    def locate(self, uuid: str) -> Path:
        return Path(self._backend.request("locate_checkpoint", uuid=uuid)["path"])


class FolderStorage:
    """Outside Thresher. Its imports are its own, to keep them out of every trial's start-up."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def check(self, metadata: dict[str, Any]) -> None:
        """Any metadata will do."""

    def begin(self) -> tuple[Path, str]:
        import uuid

        name = str(uuid.uuid4())
        (self._root / name).mkdir(parents=True)
        return self._root / name, name

    def commit(self, uuid: str, metadata: dict[str, Any]) -> None:
        print(f"checkpoint saved in {self._root / uuid}")

    def abandon(self, uuid: str) -> None:
        import shutil

        shutil.rmtree(self._root / uuid, ignore_errors=True)

    def locate(self, uuid: str) -> Path:
        if not (self._root / uuid).is_dir():
            raise RuntimeError(f"There is no checkpoint {uuid} in {self._root}")
        return self._root / uuid


def _copy_files(source: Path, target: Path, selector: Callable[[str], bool] | None) -> None:
    import shutil

    def unselected(folder: str, names: list[str]) -> list[str]:
        files = (Path(folder, name) for name in names if not Path(folder, name).is_dir())
        return [file.name for file in files if selector and not selector(str(file.relative_to(source)))]

    shutil.copytree(source, target, ignore=unselected, dirs_exist_ok=True)


class CheckpointContext:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    @contextlib.contextmanager
    def store_path(self, metadata: dict[str, Any] | None = None) -> Iterator[tuple[Path, str]]:
        """Yields an empty folder and its uuid. The checkpoint exists once the block ends without an exception."""
        metadata = {} if metadata is None else metadata
        path, uuid = self._storage.begin()
        try:
            yield path, uuid
            # Only now, since the block may add to the metadata.
            self._storage.check(metadata)
            if (path / "metadata.json").exists():
                warnings.warn("The checkpoint's metadata replaces its file metadata.json", stacklevel=3)
            (path / "metadata.json").write_text(json.dumps(to_json(metadata), indent=2), encoding="utf-8")
        except BaseException:
            self._storage.abandon(uuid)
            raise
        self._storage.commit(uuid, metadata)

    @contextlib.contextmanager
    def restore_path(self, storage_id: str) -> Iterator[Path]:
        """Yields the stored folder itself: read it, and leave it as it is."""
        yield self._storage.locate(storage_id)

    def upload(
        self,
        ckpt_dir: str | os.PathLike[str],
        metadata: dict[str, Any] | None = None,
        *,
        selector: Callable[[str], bool] | None = None,
    ) -> str:
        """Stores a copy of a folder, and gives its uuid. `selector` picks files by their relative path."""
        with self.store_path(metadata) as (path, uuid):
            _copy_files(Path(ckpt_dir), path, selector)
        return uuid

    def download(
        self, storage_id: str, ckpt_dir: str | os.PathLike[str], *, selector: Callable[[str], bool] | None = None
    ) -> None:
        _copy_files(self._storage.locate(storage_id), Path(ckpt_dir), selector)

    def get_metadata(self, storage_id: str) -> dict[str, Any]:
        metadata: dict[str, Any] = json.loads((self._storage.locate(storage_id) / "metadata.json").read_bytes())
        return metadata
