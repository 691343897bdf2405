"""Turns what a script has in memory into images and videos."""

from __future__ import annotations

import array
import io
import math
from collections.abc import Iterator
from typing import Any

from thresher._media import png
from thresher._media.grid import Grid, interleaved, shape_of
from thresher._media.limits import check_size

_CHANNELS = (1, 3, 4)
# Resizing and a model's last layer overshoot a range a little.
_MARGIN = 0.1
# Taken as from 0 to 255, an image with nothing above this would look black.
_DARKEST_TOP = 16


def _range_of(grid: Grid) -> tuple[float, float]:
    """The values of black and of white."""
    if grid.kind == "uint8":
        return 0, 255
    low, high = grid.bounds()
    for black, white in ((0, 1), (-1, 1), (0, 255)):
        margin = _MARGIN * white
        if black - margin <= low and high <= white + margin and (white == 1 or high > _DARKEST_TOP):
            return black, white
    return (low, high) if low < high else (min(low, 0), max(high, 0))


def _frames(grid: Grid, shape: tuple[int, ...]) -> list[png.Frame]:
    """`shape` is that of one of them. All get the same range."""
    if len(shape) == 2:
        shape, is_planar = (*shape, 1), False
    elif len(shape) == 3 and (shape[0] in _CHANNELS or shape[2] in _CHANNELS):
        # Where both ends could be the channels, each library has its custom.
        is_planar = shape[0] in _CHANNELS and (grid.is_tensor or shape[2] not in _CHANNELS)
    else:
        raise ValueError(f"its shape is {grid.shape}, and a picture is HW, HWC or CHW with 1, 3 or 4 channels")
    height, width, channels = (*shape[1:], shape[0]) if is_planar else shape
    black, white = _range_of(grid)
    pixels, size = grid.packed("B", black, 255 / (white - black)), math.prod(shape)
    parts = (pixels[start : start + size] for start in range(0, len(pixels), size))
    return [png.Frame(width, height, channels, interleaved(part, channels) if is_planar else part) for part in parts]


def _grid_of(kind: str, data: Any) -> Grid:
    check_size(kind, math.prod(shape_of(data)))
    return Grid(data)


def _is_pil(data: Any) -> bool:
    return hasattr(data, "getbands")


def _frame_of_pil(image: Any, must_be_rgba: bool = False) -> png.Frame:
    width, height = image.size
    check_size("image", width * height * len(image.getbands()))
    if image.mode == "F" or image.mode.startswith("I"):
        return _frames(Grid(array.array("f", image.convert("F").tobytes())), (height, width))[0]
    if must_be_rgba or image.mode not in ("L", "RGB", "RGBA"):
        image = image.convert("RGBA")
    return png.Frame(width, height, len(image.mode), image.tobytes())


def images(data: Any) -> Iterator[bytes]:
    figure = data if hasattr(data, "savefig") else getattr(data, "figure", None)
    if figure is not None:
        figure.savefig(file := io.BytesIO(), format="png")
        yield file.getvalue()
    elif _is_pil(data):
        yield png.still(_frame_of_pil(data))
    elif isinstance(data, (list, tuple)) and data and (_is_pil(data[0]) or hasattr(data[0], "savefig")):
        for item in data:
            yield from images(item)
    else:
        grid = _grid_of("image", data)
        yield from map(png.still, _frames(grid, grid.shape[1:] if len(grid.shape) == 4 else grid.shape))


def videos(data: Any, fps: float) -> Iterator[bytes]:
    data = list(data) if isinstance(data, Iterator) else data
    if isinstance(data, (list, tuple)) and data and _is_pil(data[0]):
        check_size("video", len(data) * math.prod(data[0].size) * len(data[0].getbands()))
        are_mixed = len({frame.mode for frame in data}) > 1
        yield png.animated([_frame_of_pil(frame, are_mixed) for frame in data], fps)
        return
    grid = _grid_of("video", data)
    if not 3 <= len(grid.shape) <= 5:
        raise ValueError(f"its shape is {grid.shape}, and a video is THW, THWC or TCHW")
    length, *shape = grid.shape[1:] if len(grid.shape) == 5 else grid.shape
    frames = _frames(grid, tuple(shape))
    for start in range(0, len(frames), length):
        yield png.animated(frames[start : start + length], fps)
