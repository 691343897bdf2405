"""Takes what is given to `wandb.log` apart into numbers and media, whether its types are W&B's or the stand-in's."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from thresher._values import to_plain

if TYPE_CHECKING:
    from thresher._media import MediaWriter

# W&B stores a larger array as a histogram.
_LONGEST_ARRAY = 32
_LARGEST = 2**63
# It writes these itself.
_RESERVED = ("_step", "_timestamp", "_runtime", "_wandb")
_KINDS = {"Image": "image", "Audio": "audio", "Video": "video", "Histogram": "histogram", "Table": "table"}
_KINDS.update(Html="text", CustomChart="table", Figure="image", Object3D="", Molecule="", Plotly="")


class Unreadable:
    """Takes a value's place, so that the rest of its row is kept."""

    def __init__(self, error: Exception) -> None:
        self.error = error


def kind_of(value: Any) -> str | None:
    """Empty for media of which Thresher has no kind, and None for anything else."""
    if type(value).__module__.endswith("stand_ins.idle"):
        return None
    if hasattr(value, "savefig"):
        return "image"
    if type(value).__module__.startswith("plotly"):
        return ""
    return next((_KINDS[one.__name__] for one in type(value).__mro__ if one.__name__ in _KINDS), None)


def split(data: Mapping[str, Any]) -> tuple[dict[str, float], dict[str, Any]]:
    """The numbers, and all else. Nested names are joined by dots."""
    numbers: dict[str, float] = {}
    others: dict[str, Any] = {}
    for name, value in data.items():
        is_number = type(value) is float or (type(value) is int and -_LARGEST < value < _LARGEST)
        if is_number and type(name) is str and name not in _RESERVED:
            numbers[name] = value
            continue
        try:
            _sort(str.__str__(name) if isinstance(name, str) else str(name), value, numbers, others)
        except Exception as error:
            others[str(name)] = Unreadable(error)
    return numbers, others


def _sort(name: str, value: Any, numbers: dict[str, float], others: dict[str, Any]) -> None:
    if name in _RESERVED:
        return
    if isinstance(value, Mapping):
        for key, item in value.items():
            _sort(f"{name}.{key}", item, numbers, others)
        return
    plain = to_plain(value) if math.prod(getattr(value, "shape", None) or ()) == 1 else value
    if not hasattr(plain, "shape") and hasattr(plain, "__float__"):
        numbers[name] = float(plain)
    elif plain is value and getattr(value, "shape", None) == () and hasattr(value, "__float__"):
        # One of TensorFlow's.
        numbers[name] = float(value)
    else:
        others[name] = value


def is_media(value: Any) -> bool:
    if isinstance(value, (list, tuple)):
        return bool(value) and kind_of(value[0]) is not None
    is_array = hasattr(value, "tolist") and math.prod(getattr(value, "shape", ())) > _LONGEST_ARRAY
    return is_array or isinstance(value, str) or kind_of(value) is not None


def _cell(value: Any) -> Any:
    if kind_of(value) is not None:
        return f"[{type(value).__name__.lower()}]"
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, (list, tuple)):
        return [_cell(item) for item in value]
    return value if value is None or isinstance(value, (str, int, float)) else str(value)


def write_media(media: MediaWriter, name: str, step: int, value: Any) -> None:
    if isinstance(value, (list, tuple)):
        for item in value:
            write_media(media, name, step, item)
        return
    kind, caption = kind_of(value), getattr(value, "_caption", None) or ""
    # The real types have written a file.
    content = getattr(value, "_path", None) or getattr(value, "_content", value)
    if isinstance(value, str):
        media.text(name, step, value)
    elif kind is None:
        media.histogram(name, step, value, bins=32)
    elif kind == "image":
        media.image(name, step, value.gcf() if hasattr(value, "gcf") else content, caption=caption)
    elif kind == "audio":
        media.audio(name, step, content, getattr(value, "_sample_rate", None), caption=caption)
    elif kind == "video":
        media.video(name, step, content, getattr(value, "_fps", None) or 4, caption=caption)
    elif kind == "histogram" and hasattr(value, "_content"):
        media.histogram(name, step, content, bins=value._bins)
    elif kind == "histogram":
        media.histogram(name, step, edges=value.bins, counts=value.histogram)
    elif kind == "table":
        table = getattr(value, "table", value)
        media.table(name, step, table.columns, ([_cell(cell) for cell in row] for row in table.data))
    elif kind == "text":
        media.text(name, step, value.html)
    else:
        media.refuse("value", name, step, f"Thresher has no view of a {type(value).__name__}")
