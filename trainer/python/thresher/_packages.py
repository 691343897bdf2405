"""Tells the supervisor which packages the run's Python has.

Every Python of a trial calls this at its start. `json`, `socket` and `importlib.metadata` would each take longer to
import than all of it takes, and a script may have files of those names, so it uses the C modules behind them.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# How sure it is that a process is the one that trains. Each reports only if none as sure has.
_TOOL, _ANY_PYTHON, _OF_THE_PROJECT, _NAMED_BY_THE_ENTRYPOINT = range(4)
# They run before the packages are complete.
_INSTALLERS = ("pip", "pip3", "ensurepip", "venv", "conda", "setup.py")


class _Decoding:
    strict = False
    object_hook = object_pairs_hook = None
    parse_float = parse_int = parse_constant = str


def _read_info() -> dict[str, Any]:
    import _json

    with open(os.environ["THRESHER_INFO"], "rb") as file:
        text = file.read().decode(errors="surrogateescape").lstrip()
    info: dict[str, Any] = _json.make_scanner(_Decoding)(text, 0)[0]  # type: ignore[arg-type]
    return info


def _program() -> str:
    """The script's path, the name after -m, or the text after -c. Python has not put the last two into argv."""
    if sys.argv[0] not in ("-m", "-c"):
        return sys.argv[0]
    with open("/proc/self/cmdline", "rb") as file:
        word = os.fsdecode(file.read()).split("\0")[-1 - len(sys.argv)]
    return word[2:] if word.startswith(sys.argv[0]) else word


def _rank(info: dict[str, Any]) -> int:
    program = _program()
    name = os.path.basename(program)
    if sys.argv[0] in ("-m", "-c") and "thresher." in program:
        return _NAMED_BY_THE_ENTRYPOINT if "thresher.launch.entry" in program else _TOOL
    if name in _INSTALLERS:
        return _TOOL
    if sys.argv[0] == "-m":
        top = program.partition(".")[0]
        is_own = any(map(os.path.exists, (top, top + ".py", "src/" + top)))
    else:
        # Launchers and other tools are installed beside the interpreter, or among its packages.
        path = os.path.abspath(program)
        is_own = os.path.isfile(path) and "-packages/" not in path and (name.endswith(".py") or "/bin/" not in path)
    if not is_own:
        return _ANY_PYTHON
    return _NAMED_BY_THE_ENTRYPOINT if name in str(info["config"].get("entrypoint")) else _OF_THE_PROJECT


def _is_first(scratch: str, rank: int) -> bool:
    marks = [os.path.join(scratch, f".packages-{one}") for one in range(rank, _NAMED_BY_THE_ENTRYPOINT + 1)]
    if any(map(os.path.exists, marks)):
        return False
    # Of several ranks that start together, this raises for all but one.
    os.close(os.open(marks[0], os.O_CREAT | os.O_EXCL, 0o600))
    return True


def _stated_version(path: str) -> str:
    try:
        with open(os.path.join(path, "PKG-INFO") if os.path.isdir(path) else path, "rb") as file:
            return next((line[8:].strip().decode(errors="replace") for line in file if line[:8] == b"Version:"), "")
    except OSError:
        return ""


def installed(folders: list[str]) -> dict[str, str]:
    """Versions by name. As for an import, the first folder that has a name counts."""
    versions: dict[str, str] = {}
    for folder in folders:
        try:
            entries = os.listdir(folder)
        except OSError:
            continue
        # pip leaves a name that begins with ~ behind where it could not remove a package.
        for entry in sorted(one for one in entries if one.endswith((".dist-info", ".egg-info")) and one[0] != "~"):
            parts = entry.rpartition(".")[0].split("-")
            place = next((place for place, part in enumerate(parts) if place and part[:1].isdigit()), len(parts))
            version = parts[place] if place < len(parts) else _stated_version(os.path.join(folder, entry))
            versions.setdefault("-".join(parts[:place]).lower().replace("_", "-").replace(".", "-"), version)
    return versions


def _send(versions: dict[str, str]) -> None:
    import _socket
    from _json import encode_basestring_ascii as quoted

    pairs = ",".join(f"{quoted(name)}:{quoted(version)}" for name, version in versions.items() if name.isprintable())
    peer = _socket.socket(_socket.AF_UNIX)
    try:
        peer.settimeout(5)
        peer.connect(os.environ["THRESHER_SOCKET"])
        peer.sendall(b'{"type":"packages","packages":{%b}}\n' % pairs.encode())
        # A later process's report must not overtake this one.
        peer.recv(4096)
    finally:
        peer.close()


def report() -> None:
    """Never raises."""
    try:
        info = _read_info()
        if int(info["container_rank"]) == 0 and (rank := _rank(info)) and _is_first(info["scratch_path"], rank):
            _send({**installed(sys.path), "python": sys.version.split()[0]})
    except Exception:
        pass
