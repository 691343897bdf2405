"""The supervisor's limits, so that what it would refuse is neither encoded nor copied."""

from __future__ import annotations


def most_bytes(kind: str) -> int:
    return (16 if kind in ("histogram", "table", "text") else 256) << 20


def check_size(kind: str, size: int) -> None:
    if size > most_bytes(kind):
        raise ValueError(f"it takes {size:,} bytes or more, and the limit is {most_bytes(kind) >> 20} MiB")
