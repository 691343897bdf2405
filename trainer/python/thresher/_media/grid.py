"""Arrays, tensors and nested lists behind one interface. NumPy does the work only if the script has imported it."""

from __future__ import annotations

import array
import bisect
import itertools
import math
import sys
from collections.abc import Iterator, Sequence
from typing import Any

# Arithmetic goes by pieces, so that it never holds a second copy of a large array.
_PIECE = 1 << 18


def shape_of(data: Any) -> tuple[int, ...]:
    """Without looking at all of it."""
    if hasattr(data, "shape"):
        return tuple(map(int, data.shape))
    if isinstance(data, (str, bytes, dict)) or not hasattr(data, "__len__"):
        return ()
    return (len(data), *shape_of(data[0])) if len(data) else (0,)


def _from_torch(data: Any) -> Any:
    """On the CPU, without its graph, and of a type that NumPy has."""
    if not hasattr(data, "detach"):
        return data
    data = data.detach().cpu()
    data = data.to_dense() if getattr(data, "is_sparse", False) else data
    return data.float() if data.is_floating_point() and data.element_size() < 4 else data


def _leaves(data: Any, shape: tuple[int, ...]) -> Iterator[Any]:
    data = data.tolist() if hasattr(data, "tolist") else data
    if not shape:
        return iter([data])
    if not hasattr(data, "__len__") or len(data) != shape[0]:
        raise ValueError("its rows differ in length")
    return iter(data) if len(shape) == 1 else itertools.chain.from_iterable(_leaves(row, shape[1:]) for row in data)


def _as_array(numpy: Any, data: Any) -> Any:
    if isinstance(data, (list, tuple)) and data and (hasattr(data[0], "shape") or hasattr(data[0], "__array__")):
        return numpy.stack([_as_array(numpy, item) for item in data])
    return numpy.asarray(_from_torch(data))


class Grid:
    """`kind` is NumPy's name for the type of its numbers, or "int64" or "float64" for those of lists."""

    def __init__(self, data: Any) -> None:
        self.is_tensor = hasattr(data[0] if isinstance(data, (list, tuple)) and data else data, "detach")
        if isinstance(data, Iterator):
            data = list(data)
        self._numpy: Any = sys.modules.get("numpy")
        self._flat: Any
        if self._numpy:
            values = _as_array(self._numpy, data)
            if values.dtype.kind not in "biuf" and "float" not in values.dtype.name:
                raise TypeError(f"this {type(data).__name__} is not made of real numbers")
            self.shape: tuple[int, ...] = values.shape
            self.kind: str = values.dtype.name
            self._flat = values.reshape(-1)
        else:
            self.shape = shape_of(data)
            self._flat = list(_leaves(data, self.shape))
            if not all(isinstance(value, (int, float)) for value in self._flat):
                raise TypeError(f"this {type(data).__name__} is not made of real numbers")
            own = str(getattr(data, "dtype", "")).rpartition(".")[2]
            own = own or {"B": "uint8", "h": "int16"}.get(getattr(data, "typecode", ""), "")
            self.kind = own or ("int64" if all(isinstance(value, int) for value in self._flat) else "float64")
        if not len(self._flat):
            raise ValueError("it is empty")

    def bounds(self) -> tuple[float, float]:
        """Of its finite numbers."""
        least, most = (self._numpy.min, self._numpy.max) if self._numpy else (min, max)
        found = [(least(piece), most(piece)) for piece in self._finite_pieces() if len(piece)]
        if not found:
            raise ValueError("it has no finite number")
        return float(min(low for low, _ in found)), float(max(high for _, high in found))

    def packed(self, code: str, zero: float, scale: float) -> bytes:
        """`(value - zero) * scale`, rounded and clipped to the type "B" or "h". NaN becomes 0."""
        low, high = {"B": (0, 255), "h": (-32768, 32767)}[code]
        if not self._numpy:
            scaled = ((value - zero) * scale for value in self._flat)
            whole = (round(min(max(value, low), high)) if value == value else 0 for value in scaled)
            return array.array(code, whole).tobytes()
        if (self._flat.dtype, zero, scale) == (self._numpy.dtype(code), 0, 1):
            return bytes(self._flat.tobytes())
        pieces = (((piece - zero) * scale).clip(low, high).round() for piece in self._pieces())
        return b"".join(self._numpy.nan_to_num(piece, copy=False).astype(code).tobytes() for piece in pieces)

    def counts(self, edges: Sequence[float]) -> list[int]:
        """Of the finite numbers, which must lie within the edges. The last bin has both of its edges."""
        if self._numpy:
            parts = [self._numpy.histogram(piece, edges)[0].tolist() for piece in self._finite_pieces()]
            return list(map(sum, zip(*parts)))
        counts = [0] * (len(edges) - 1)
        for value in filter(math.isfinite, self._flat):
            counts[min(bisect.bisect_right(edges, value), len(counts)) - 1] += 1
        return counts

    def _pieces(self) -> Iterator[Any]:
        return (self._flat[start : start + _PIECE].astype("d") for start in range(0, len(self._flat), _PIECE))

    def _finite_pieces(self) -> Iterator[Any]:
        if self._numpy:
            return (piece[self._numpy.isfinite(piece)] for piece in self._pieces())
        return iter([list(filter(math.isfinite, self._flat))])


def interleaved(planes: bytes, channels: int, code: str = "B") -> bytes:
    """From one channel after another, to the channels of each sample side by side."""
    source = array.array(code, planes)
    result, length = source[:], len(source) // channels
    for channel in range(channels):
        result[channel::channels] = source[channel * length : (channel + 1) * length]
    return result.tobytes()
