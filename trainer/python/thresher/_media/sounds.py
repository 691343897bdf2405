"""Turns samples into a WAV file of 16 bits."""

from __future__ import annotations

import io
import math
import wave
from typing import Any

from thresher._media.grid import Grid, interleaved, shape_of
from thresher._media.limits import check_size

_MOST_CHANNELS = 16


def _scaling(grid: Grid) -> tuple[float, float]:
    """The value of silence, and the factor that gives 16 bits."""
    if grid.kind in ("uint8", "int8", "uint16", "int16"):
        return {"uint8": (128, 256), "int8": (0, 256), "uint16": (32768, 1), "int16": (0, 1)}[grid.kind]
    peak = max(map(abs, grid.bounds()))
    if "int" in grid.kind and 1 < peak <= 2**31:
        return 0, 1 if peak <= 2**15 else 2**-16
    # What is too loud is turned down, since clipping would add noise that the model never made.
    return 0, 32767 / max(peak, 1)


def wav(samples: Any, sample_rate: float | None) -> bytes:
    """The shorter of two dimensions is the channels."""
    if sample_rate is None or not 1 <= sample_rate <= 10**7:
        raise ValueError(f"samples need a sample_rate, such as 16000, and it is {sample_rate}")
    check_size("audio", 2 * math.prod(shape_of(samples)))
    grid = Grid(samples)
    shape = [length for length in grid.shape if length > 1]
    channels = min(shape) if len(shape) == 2 else 1
    if len(shape) > 2 or channels > _MOST_CHANNELS:
        raise ValueError(f"its shape is {grid.shape}, and audio is samples of up to {_MOST_CHANNELS} channels")
    data = grid.packed("h", *_scaling(grid))
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((channels, 2, round(float(sample_rate)), 0, "NONE", ""))
        writer.writeframes(interleaved(data, channels, "h") if channels > 1 and shape[0] < shape[1] else data)
    return file.getvalue()
