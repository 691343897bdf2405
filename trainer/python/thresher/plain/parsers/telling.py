"""What the supervisor is told about a script's arguments."""

from __future__ import annotations

import json
import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_MOST_BYTES = 60_000
_LONGEST_TEXT = 1000
_RANKS = ("RANK", "LOCAL_RANK", "NODE_RANK", "PET_NODE_RANK", "OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK")
_SENTENCES = {
    "differs": "The hyperparameter {name} is {drawn}, but the script's parser made of it: {parsed}",
    "unknown": "The script has no option for the hyperparameter {name}.",
    "no_way": "The hyperparameter {name} has no way into the script. Set args_style, or name it in the entrypoint.",
}


def _tell(request: dict[str, Any]) -> None:
    # `socket` would import modules for which a project may have files of its own.
    import _socket

    peer = _socket.socket(_socket.AF_UNIX)
    try:
        peer.settimeout(30)
        peer.connect(os.environ["THRESHER_SOCKET"])
        peer.sendall(json.dumps(request).encode() + b"\n")
        peer.recv(4096)
    except (KeyError, OSError):
        # A container that the script has started may be out of the supervisor's reach.
        pass
    finally:
        peer.close()


def stop(kind: str, name: str, drawn: Any, parsed: str = "", hint: str = "") -> NoReturn:
    """Ends the search, and this process."""
    fields = {"name": name, "drawn": shown(drawn), "parsed": _printable(parsed), "hint": hint}
    _tell({"type": "wrong_argument", "kind": kind, **fields})
    raise SystemExit(_SENTENCES[kind].format(**fields) + (f" Is it {hint}?" if hint else ""))


def _printable(text: str) -> str:
    return text[:_LONGEST_TEXT].encode(errors="replace").decode()


def shown(value: Any) -> str:
    return json.dumps(_plain(value), ensure_ascii=False)


def _plain(value: Any, depth: int = 0) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if hasattr(type(value), "__members__"):
        return value.value if isinstance(value.value, str) else value.name
    if isinstance(value, int) and abs(value) < 2**63:
        return int(value)
    if isinstance(value, float) and abs(value) < float("inf"):
        return float(value)
    if isinstance(value, (list, tuple, set)) and depth < 8:
        return [_plain(item, depth + 1) for item in value]
    if isinstance(value, dict) and depth < 8:
        return {_printable(str(name)): _plain(item, depth + 1) for name, item in value.items()}
    # An address would make each trial's options differ.
    return _printable(re.sub(r" at 0x[0-9a-f]+", "", str(value)))


def flat_options(values: Any, prefix: str = "") -> dict[str, Any]:
    """Groups are taken apart, and their names joined by dots."""
    flat: dict[str, Any] = {}
    for name, value in values.items():
        is_group = type(value).__name__ == "Namespace" or hasattr(type(value), "__dataclass_fields__")
        group = getattr(value, "__dict__", None) if is_group else value
        # jsonargparse marks names such as `items` with a space of no width.
        path = prefix + str(name).lstrip("\u200b")
        flat.update(flat_options(group, path + ".") if isinstance(group, dict) and group else {path: value})
    return flat


def is_first_rank() -> bool:
    return all(os.environ.get(name, "0") in ("0", "-1", "") for name in _RANKS)


def fitted_options(options: dict[str, Any]) -> dict[str, Any]:
    """As JSON can hold them. The longest values are left out if there is no room for all."""
    kept = {_printable(name): _plain(value) for name, value in options.items() if not re.search(r"(^|\.)__", name)}
    if (excess := len(json.dumps(kept)) - _MOST_BYTES) > 0:
        for size, name in sorted(((len(json.dumps({name: kept[name]})), name) for name in kept), reverse=True):
            if excess > 0:
                excess -= size
                del kept[name]
    return kept


def record(options: dict[str, Any], earlier: dict[str, Any], file: str) -> dict[str, Any]:
    """Gives what is now on record, as `earlier` was."""
    if not is_first_rank():
        return earlier
    kept = fitted_options(options)
    # Only the supervisor knows which texts are secrets, so the file has none.
    numbers = {name: value if isinstance(value, (int, float)) else None for name, value in kept.items()}
    # A data loader's workers may each parse again.
    if os.path.exists(file) and kept.items() >= earlier.items():
        with open(file, encoding="utf-8") as old:
            if json.load(old).items() >= numbers.items():
                return kept
    with open(part := f"{file}.{os.getpid()}", "w", encoding="utf-8") as new:
        new.write(json.dumps(numbers))
    os.replace(part, file)
    _tell({"type": "options", "options": kept})
    return kept
