"""Passes on the media that a row of W&B's history describes."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from thresher._media import MediaWriter
from thresher._media.limits import check_size

_KINDS = {
    **{"image-file": "image", "images/separated": "image", "audio-file": "audio", "audio": "audio"},
    **{"video-file": "video", "videos": "video", "histogram": "histogram", "html-file": "text"},
    **{"table-file": "table", "incremental-table-file": "table", "table": "table"},
}


def _file(folder: Path, kind: str, path: str) -> Path:
    # A run that was recorded on Windows has its backslashes.
    file = (folder / path.replace("\\", "/")).resolve()
    if folder.resolve() not in file.parents:
        raise ValueError(f"{path} is not among the run's files")
    if not file.is_file():
        raise ValueError(f"{file} is missing")
    check_size(kind, file.stat().st_size)
    return file


def _entries(described: dict[str, Any]) -> list[dict[str, Any]]:
    """One for each of a list of media."""
    entries = [{"path": path} for path in described.get("filenames", [])]
    entries = entries or described.get("audio") or described.get("videos") or [described]
    captions = described.get("captions") or []
    return [{"caption": captions[index] if index < len(captions) else "", **one} for index, one in enumerate(entries)]


def _edges(histogram: dict[str, Any]) -> Any:
    if packed := histogram.get("packedBins"):
        return [packed["min"] + index * packed["size"] for index in range(packed["count"] + 1)]
    return histogram["bins"]


def pass_on(writer: MediaWriter, folder: Path, name: str, step: int, described: dict[str, Any], time: float) -> None:
    """`folder` is the run's files/, and `time` is in ms since 1970."""
    kind = _KINDS.get(str(described["_type"]))
    if not kind:
        writer.refuse(str(described["_type"]), name, step, "Thresher has no media of that kind")
        return
    for entry in _entries(described):
        extras: dict[str, Any] = {"caption": entry["caption"] or "", "time": time}
        try:
            if kind == "histogram":
                writer.histogram(name, step, edges=_edges(entry), counts=entry["values"], **extras)
            elif kind == "table":
                table = entry if "data" in entry else json.loads(_file(folder, kind, entry["path"]).read_bytes())
                writer.table(name, step, table["columns"], table["data"], **extras)
            elif kind == "text":
                writer.text(name, step, _file(folder, kind, entry["path"]).read_text("utf-8", "replace"), **extras)
            else:
                getattr(writer, kind)(name, step, _file(folder, kind, entry["path"]), **extras)
        except KeyError as error:
            writer.refuse(kind, name, step, f"its record has no {error}")
        except (OSError, TypeError, ValueError) as error:
            writer.refuse(kind, name, step, str(error))
