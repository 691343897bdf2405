"""Histograms and tables as JSON, and text."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from typing import Any

from thresher._media.grid import Grid
from thresher._media.limits import check_size
from thresher._values import to_json

_MOST_BINS = 100_000


def _encoded(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str).encode(errors="replace")


def _even_edges(low: float, high: float, bins: int) -> list[float]:
    if not 1 <= bins <= _MOST_BINS:
        raise ValueError(f"bins must be from 1 to {_MOST_BINS}, not {bins}")
    if low == high:
        margin = max(0.5, abs(low) * 1e-9)
        low, high = low - margin, high + margin
    # Divided first, since the difference of two finite numbers may not be finite.
    width = high / bins - low / bins
    return sorted({low, high, *(min(high, low + index * width) for index in range(1, bins))})


def histogram(values: Any, edges: Any, counts: Any, bins: int) -> bytes:
    """Of `values`, without those that are not finite, or else of `edges` and `counts`."""
    if values is not None:
        grid = Grid(values)
        edges = _even_edges(*grid.bounds(), bins)
        return _encoded({"edges": edges, "counts": grid.counts(edges)})
    if edges is None or counts is None:
        raise ValueError("it needs values, or edges and counts")
    edges, counts = [float(edge) for edge in edges], [float(count) for count in counts]
    if len(edges) != len(counts) + 1 or not counts:
        raise ValueError(f"{len(counts)} counts need {len(counts) + 1} edges, and there are {len(edges)}")
    if not all(map(math.isfinite, edges + counts)) or edges != sorted(edges):
        raise ValueError("its edges must rise, and they and the counts must be finite")
    return _encoded({"edges": edges, "counts": [int(count) if count.is_integer() else count for count in counts]})


def table(columns: Any, rows: Any) -> bytes:
    """A row is a sequence, or a map by column. `rows` may be a DataFrame."""
    columns = list(columns)
    if hasattr(rows, "itertuples"):
        rows = rows[columns].itertuples(index=False, name=None)
    lines, size = [], 0
    for index, row in enumerate(rows, 1):
        cells = to_json([row.get(column) for column in columns] if isinstance(row, Mapping) else row)
        if not isinstance(cells, list) or len(cells) != len(columns):
            raise ValueError(f"row {index} does not have one cell for each of the {len(columns)} columns")
        lines.append(_encoded(cells))
        check_size("table", size := size + len(lines[-1]) + 1)
    return b'{"columns":%s,"rows":[%s]}' % (_encoded(list(map(str, columns))), b",".join(lines))


def text(content: Any) -> bytes:
    if isinstance(content, (str, bytes)):
        check_size("text", len(content))
    content = content.decode(errors="replace") if isinstance(content, bytes) else str(content)
    return bytes(content.encode(errors="replace"))
