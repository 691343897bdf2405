"""The stand-in's media and artifacts. Each takes its content at once, as the real ones do: a script may change it."""

from __future__ import annotations

import contextlib
import copy
import io
import json
import os
import tempfile
from collections.abc import Iterator
from typing import Any

from thresher.trackers.stand_ins.idle import impossible, nothing


class Error(Exception):
    pass


class UsageError(Error):
    pass


class CommError(Error):
    pass


class ConfigError(Error):
    pass


def _snapshot(data: Any) -> Any:
    if isinstance(data, _Media):
        return data._content
    if isinstance(data, (str, os.PathLike)):
        # One that is missing or huge is told of when it is logged.
        with contextlib.suppress(OSError), open(data, "rb") as file:
            return file.read() if os.path.getsize(data) < 64 << 20 else data
        return data
    if hasattr(data, "getvalue"):
        return data.getvalue()
    if hasattr(data, "savefig") or hasattr(data, "get_figure"):
        (data if hasattr(data, "savefig") else data.get_figure()).savefig(picture := io.BytesIO(), format="png")
        return picture.getvalue()
    if hasattr(data, "detach"):
        return data.detach().cpu().clone()
    return data.copy() if hasattr(data, "copy") else copy.copy(data)


class _Media:
    def __init__(self, data: Any, caption: str | None) -> None:
        self._content = _snapshot(data)
        self._caption = caption


class Image(_Media):
    def __init__(self, data_or_path: Any, mode: Any = None, caption: str | None = None, *_: Any, **__: Any) -> None:
        super().__init__(data_or_path, caption)


class Audio(_Media):
    def __init__(self, data_or_path: Any, sample_rate: int | None = None, caption: str | None = None) -> None:
        super().__init__(data_or_path, caption)
        self._sample_rate = sample_rate


class Video(_Media):
    def __init__(
        self, data_or_path: Any, caption: str | None = None, fps: int | None = None, *_: Any, **__: Any
    ) -> None:
        super().__init__(data_or_path, caption)
        self._fps = fps


class Histogram:
    def __init__(self, sequence: Any = None, np_histogram: Any = None, num_bins: int = 64) -> None:
        if np_histogram:
            self.histogram, self.bins = map(_snapshot, np_histogram)
        else:
            self._content, self._bins = _snapshot(sequence), num_bins


class Html:
    def __init__(self, data: Any, inject: bool = True, data_is_not_path: bool = False) -> None:
        if str(data).endswith(".html") and os.path.isfile(data) and not data_is_not_path:
            with open(data, encoding="utf-8") as file:
                self.html = file.read()
        else:
            self.html = data.read() if hasattr(data, "read") else data


class Table:
    MAX_ROWS = 10_000
    MAX_ARTIFACT_ROWS = 200_000

    def __init__(
        self, columns: Any = None, data: Any = None, rows: Any = None, dataframe: Any = None, **_: Any
    ) -> None:
        data = next((one for one in (dataframe, data, rows) if one is not None), [])
        if hasattr(data, "itertuples"):
            columns, data = data.columns, data.itertuples(index=False, name=None)
        self.columns = ["Input", "Output", "Expected"] if columns is None else list(columns)
        self.data = [list(row) for row in data]

    def add_data(self, *row: Any) -> None:
        if len(row) != len(self.columns):
            raise ValueError(f"This table has {len(self.columns)} columns, and the row {len(row)} cells")
        self.data.append(list(row))

    add_row = add_data

    def add_column(self, name: str, data: Any, optional: bool = False) -> None:
        self.data = self.data if self.columns else [[] for _ in data]
        self.columns.append(name)
        for row, cell in zip(self.data, data):
            row.append(cell)

    def get_column(self, name: str, convert_to: Any = None) -> list[Any]:
        return [row[self.columns.index(name)] for row in self.data]

    def iterrows(self) -> Iterator[tuple[int, list[Any]]]:
        return enumerate(self.data)


def chart(table: Table, *_: Any, **__: Any) -> Table:
    """Of a chart, the table is kept."""
    return table


def plot_table(vega_spec_name: str, data_table: Table, *_: Any, **__: Any) -> Table:
    return data_table


class Artifact:
    def __init__(self, name: str, type: str = "", description: Any = None, metadata: Any = None, **_: Any) -> None:
        self.name, self.type, self.description, self.metadata = name, type, description, metadata or {}
        self.id, self.version = name, "v0"
        self.aliases: list[str] = []
        # Paths by their names within it.
        self.files: dict[str, str] = {}
        self._folder = tempfile.TemporaryDirectory()

    def add_file(self, local_path: Any, name: str | None = None, *_: Any, **__: Any) -> None:
        if not os.path.isfile(local_path):
            raise ValueError(f"{local_path} is not a file")
        self._add(name or os.path.basename(local_path), local_path)

    def add_dir(self, local_path: Any, name: str | None = None, *_: Any, **__: Any) -> None:
        if not os.path.isdir(local_path):
            raise ValueError(f"{local_path} is not a folder")
        for folder, _folders, files in os.walk(local_path, followlinks=True):
            for file in filter(os.path.isfile, (os.path.join(folder, one) for one in files)):
                self._add(os.path.join(name or "", os.path.relpath(file, local_path)), file)

    @contextlib.contextmanager
    def new_file(self, name: str, mode: str = "x", encoding: str | None = None) -> Iterator[Any]:
        with open(self._place_for(name), mode, encoding=encoding) as file:
            yield file

    def add(self, obj: Any, name: str, *_: Any, **__: Any) -> None:
        if isinstance(obj, Table):
            with self.new_file(f"{name}.table.json", "w") as file:
                json.dump({"columns": obj.columns, "data": obj.data}, file, default=str)
        elif isinstance(getattr(obj, "_content", None), bytes):
            with self.new_file(name, "wb") as file:
                file.write(obj._content)

    def __setitem__(self, name: str, obj: Any) -> None:
        self.add(obj, name)

    def wait(self, timeout: Any = None) -> Artifact:
        return self

    def save(self, *_: Any, **__: Any) -> None:
        from thresher.trackers.stand_ins.wandb import active_run

        active_run("Artifact.save").log_artifact(self)

    add_reference = link = finalize = nothing
    download = impossible("wandb.Artifact.download", CommError)

    def _place_for(self, name: str) -> str:
        self.files[name] = os.path.join(self._folder.name, os.urandom(8).hex())
        return self.files[name]

    def _add(self, name: str, path: Any) -> None:
        """The file may be gone by the time that the artifact is logged."""
        import shutil

        shutil.copyfile(path, self._place_for(name))
