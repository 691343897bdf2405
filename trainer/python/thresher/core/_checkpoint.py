from __future__ import annotations

import abc
import contextlib
import enum
import json
import os
from collections.abc import Callable, Container, Iterator

from thresher._backend import Backend
from thresher._values import to_json, to_step
from thresher.core._distributed import DistributedContext, DummyDistributedContext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pathlib import Path
    from typing import Any


def _path(*parts: str | os.PathLike[str]) -> Path:
    from pathlib import Path

    return Path(*parts)


# Where a checkpoint's metadata goes if the script has a metadata.json of its own.
_METADATA_ASIDE = "thresher-metadata.json"


def read_metadata(folder: Path) -> dict[str, Any]:
    file = folder / _METADATA_ASIDE
    metadata: dict[str, Any] = json.loads((file if file.exists() else folder / "metadata.json").read_bytes())
    return metadata


def write_metadata(folder: Path, metadata: dict[str, Any], ours: Container[bytes] = ()) -> None:
    """`ours` are the metadata files of earlier checkpoints, which a script may have copied along."""
    file = folder / "metadata.json"
    is_taken = os.path.lexists(file) and not (file.is_file() and file.read_bytes() in ours)
    (folder / _METADATA_ASIDE).unlink(missing_ok=True)
    (folder / _METADATA_ASIDE if is_taken else file).write_text(
        json.dumps(to_json(metadata), indent=2), encoding="utf-8"
    )


class DownloadMode(enum.Enum):
    """For scripts that pass one. The checkpoint to resume from is on every host already, so they act alike."""

    LocalWorkersShareDownload = "LOCAL_WORKERS_SHARE_DOWNLOAD"
    NoSharedDownload = "NO_SHARED_DOWNLOAD"


class Storage(abc.ABC):
    @abc.abstractmethod
    def check(self, metadata: dict[str, Any]) -> None: ...

    @abc.abstractmethod
    def begin(self) -> tuple[Path, str]: ...

    @abc.abstractmethod
    def commit(self, uuid: str, metadata: dict[str, Any]) -> None: ...

    @abc.abstractmethod
    def abandon(self, uuid: str) -> None: ...

    @abc.abstractmethod
    def locate(self, uuid: str) -> Path: ...

    def copy_of(self, uuid: str) -> Path:
        """A folder that the script may change."""
        return self.locate(uuid)

    def note_stored(self, files: list[tuple[int, int, str]]) -> None:  # noqa: B027
        """Files that a checkpoint has, and that are thus no outputs: each with its time, its size and its real path."""

    @abc.abstractmethod
    def delete(self, uuid: str) -> None: ...


class SupervisorStorage(Storage):
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def check(self, metadata: dict[str, Any]) -> None:
        if "steps_completed" not in metadata:
            raise ValueError('A checkpoint\'s metadata needs its step, as in {"steps_completed": 100}')
        to_step(metadata["steps_completed"])

    def begin(self) -> tuple[Path, str]:
        reply = self._backend.request("begin_checkpoint")
        return _path(reply["path"]), reply["uuid"]

    def commit(self, uuid: str, metadata: dict[str, Any]) -> None:
        metadata = {**metadata, "steps_completed": to_step(metadata["steps_completed"])}
        self._backend.request("commit_checkpoint", uuid=uuid, metadata=metadata)

    def abandon(self, uuid: str) -> None:
        self._backend.request("abandon_checkpoint", uuid=uuid)

    def locate(self, uuid: str) -> Path:
        return _path(self._backend.request("locate_checkpoint", uuid=uuid, read_only=True)["path"])

    def copy_of(self, uuid: str) -> Path:
        return _path(self._backend.request("locate_checkpoint", uuid=uuid)["path"])

    def note_stored(self, files: list[tuple[int, int, str]]) -> None:
        stamps = [{"path": path, "size": size, "modified": modified} for modified, size, path in files]
        for start in range(0, len(stamps), 1000):
            self._backend.request("checkpointed", files=stamps[start : start + 1000])

    def delete(self, uuid: str) -> None:
        self._backend.request("delete_checkpoint", uuid=uuid)


class FolderStorage(Storage):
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

    def delete(self, uuid: str) -> None:
        self.abandon(self.locate(uuid).name)


def _copy_files(source: Path, target: Path, selector: Callable[[str], bool] | None) -> list[tuple[Path, Path]]:
    """Gives each file with its copy."""
    import shutil

    def unselected(folder: str, names: list[str]) -> list[str]:
        files = (_path(folder, name) for name in names if not _path(folder, name).is_dir())
        return [file.name for file in files if selector and not selector(str(file.relative_to(source)))]

    copied: list[tuple[Path, Path]] = []

    def copy(original: str, new: str) -> None:
        shutil.copy2(original, new)
        copied.append((_path(original), _path(new)))

    shutil.copytree(source, target, ignore=unselected, copy_function=copy, dirs_exist_ok=True)
    return copied


def _stamp(file: Path, like: Path) -> tuple[int, int, str]:
    return like.stat().st_mtime_ns, like.stat().st_size, os.path.realpath(file)


class CheckpointContext:
    def __init__(self, storage: Storage, distributed: DistributedContext | None = None) -> None:
        self._storage = storage
        self._distributed = distributed or DummyDistributedContext()
        self._seen_metadata: set[bytes] = set()

    @contextlib.contextmanager
    def store_path(self, metadata: dict[str, Any] | None = None, *, shard: bool = False) -> Iterator[tuple[Path, str]]:
        """Yields an empty folder and its uuid. The checkpoint exists once the block ends without an exception.

        With `shard`, all ranks call it, and the checkpoint holds what they all wrote. A host's ranks share a folder.
        """
        metadata = {} if metadata is None else metadata
        ranks = self._distributed
        if not shard or ranks.size == 1:
            ranks._require_chief("store_path() or upload() without shard=True")
            with self._staging() as (path, uuid):
                yield path, uuid
                # Only now, since the block may add to the metadata.
                self._write_metadata(path, metadata)
            self._storage.commit(uuid, metadata)
            return
        with self._staging(ranks.local_rank == 0) as (path, own_uuid):
            uuid = ranks._broadcast("store_path", own_uuid)
            yield ranks.broadcast_local(path), uuid
            is_scratch = ranks.local_rank == 0 and ranks.rank != 0
            merged = self._assemble(path, metadata, path if is_scratch else None, None)
        if is_scratch:
            self._storage.abandon(own_uuid)
        self._commit_together(uuid, merged)

    @contextlib.contextmanager
    def restore_path(
        self,
        storage_id: str,
        download_mode: DownloadMode = DownloadMode.LocalWorkersShareDownload,
        *,
        selector: Callable[[str], bool] | None = None,
    ) -> Iterator[Path]:
        """Yields a copy of all of its files, which lasts as long as the run."""
        self._locate(storage_id)
        yield self._storage.copy_of(storage_id)

    def upload(
        self,
        ckpt_dir: str | os.PathLike[str] | None,
        metadata: dict[str, Any] | None = None,
        *,
        shard: bool = False,
        selector: Callable[[str], bool] | None = None,
    ) -> str:
        """Stores a copy of a folder, and gives its uuid. `selector` picks files by their relative path.

        With `shard`, all ranks call it, and those with nothing to add pass None.
        """
        ranks = self._distributed
        source = None if ckpt_dir is None else _path(ckpt_dir)
        if not shard or ranks.size == 1:
            if source is None:
                raise RuntimeError("upload() needs a folder")
            with self.store_path(metadata) as (path, uuid):
                # A copy has its original's size and time.
                stored = [_stamp(original, copy) for original, copy in _copy_files(source, path, selector)]
            self._storage.note_stored(stored)
            return uuid
        if not any(ranks._allgather("upload", source is not None)):
            raise RuntimeError("upload() needs a folder from at least one rank")
        with self._staging(ranks.rank == 0) as (path, uuid):
            if source and ranks.rank == 0:
                _copy_files(source, path, selector)
            merged = self._assemble(path, metadata or {}, source, selector)
        return self._commit_together(uuid, merged)

    def download(
        self,
        storage_id: str,
        ckpt_dir: str | os.PathLike[str],
        download_mode: DownloadMode = DownloadMode.LocalWorkersShareDownload,
        *,
        selector: Callable[[str], bool] | None = None,
    ) -> None:
        copied = _copy_files(self._locate(storage_id), _path(ckpt_dir), selector)
        self._storage.note_stored([_stamp(copy, copy) for _, copy in copied])

    def delete(self, storage_id: str) -> None:
        """One of this trial's. It stays if it is pinned or registered, or while the trial would resume from it."""
        self._storage.delete(storage_id)

    def get_metadata(self, storage_id: str) -> dict[str, Any]:
        return read_metadata(self._storage.locate(storage_id))

    def _locate(self, storage_id: str) -> Path:
        folder = self._storage.locate(storage_id)
        if (folder / "metadata.json").is_file() and not (folder / _METADATA_ASIDE).exists():
            self._seen_metadata.add((folder / "metadata.json").read_bytes())
        return folder

    @contextlib.contextmanager
    def _staging(self, is_needed: bool = True) -> Iterator[tuple[Path, str]]:
        """A new folder, which an exception removes. A rank that needs none gets placeholders."""
        path, uuid = self._storage.begin() if is_needed else (_path(os.devnull), "")
        try:
            yield path, uuid
        except BaseException:
            if is_needed:
                self._storage.abandon(uuid)
            raise

    def _write_metadata(self, path: Path, metadata: dict[str, Any]) -> None:
        self._storage.check(metadata)
        write_metadata(path, metadata, self._seen_metadata)

    def _assemble(
        self, target: Path, metadata: dict[str, Any], source: Path | None, selector: Callable[[str], bool] | None
    ) -> dict[str, Any]:
        """Brings the other ranks' `source` into the chief's `target`. A fault in the whole is raised on every rank."""
        from thresher.core._shards import merge_metadata, receive_files, send_files

        ranks = self._distributed
        assert ranks._everyone
        # Also a barrier: after it, nobody writes to a folder that is being sent.
        merged = merge_metadata(ranks._allgather("the end of a sharded checkpoint", to_json(metadata)))
        self._storage.check(merged)
        conflicts = []
        if ranks.rank == 0:
            conflicts = [name for link in ranks._everyone.links for name in receive_files(link, target)]
            self._write_metadata(target, merged)
        else:
            send_files(ranks._everyone.links[0], source, selector)
        if conflicts := ranks._broadcast("a sharded checkpoint", conflicts):
            raise RuntimeError(f"Ranks gave different contents for the checkpoint's file {conflicts[0]}")
        return merged

    def _commit_together(self, uuid: str, metadata: dict[str, Any]) -> str:
        """No rank goes on before the checkpoint exists."""
        if self._distributed.rank == 0:
            self._storage.commit(uuid, metadata)
        return str(self._distributed._broadcast("a sharded checkpoint", uuid))
