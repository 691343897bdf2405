"""Where the Core API's calls go: to the run's supervisor, or outside Thresher to standard output."""

from __future__ import annotations

import abc
import array
import json
import os
import select
import socket
import sys
import threading
import time
import weakref

from thresher._ring import PROGRESS_GROUP, Ring
from thresher._values import to_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_REQUEST = 16 << 20
# Their replies must fit into the socket while they are being sent.
_MOST_AT_ONCE = 100


class Backend(abc.ABC):
    @abc.abstractmethod
    def report(self, group: str, step: int, numbers: dict[str, float]) -> None: ...

    @abc.abstractmethod
    def should_preempt(self) -> bool: ...

    @abc.abstractmethod
    def request(self, kind: str, **fields: Any) -> dict[str, Any]:
        """One request of the worker protocol, and its reply."""


def _dial(path: str) -> socket.socket:
    peer = socket.socket(socket.AF_UNIX)
    # A script's socket.setdefaulttimeout() must not cut short the wait for a verdict.
    peer.settimeout(None)
    # If /tmp has just been cleaned, the supervisor makes its socket again within a second.
    deadline = time.monotonic() + 10
    while True:
        try:
            peer.connect(path)
            return peer
        except FileNotFoundError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _encoded(request: dict[str, Any]) -> bytes:
    line = json.dumps(to_json(request), ensure_ascii=False).encode(errors="replace") + b"\n"
    if len(line) > _LONGEST_REQUEST:
        raise ValueError(f"This {request['type']} request takes {len(line):,} bytes, and the limit is 16 MiB")
    return line


def _decoded(line: bytes) -> dict[str, Any]:
    if not line:
        raise RuntimeError("Thresher's supervisor has gone")
    reply: dict[str, Any] = json.loads(line)
    if "error" in reply:
        raise RuntimeError(reply["error"])
    return reply


def _open_ring(path: str, is_passive: bool) -> Ring:
    """The ring keeps its socket open, through `wait_for_room`, and the supervisor drains it for as long."""
    peer = _dial(path)
    peer.sendall(_encoded({"type": "hello", "ring": True, "passive": is_passive}))
    descriptors = array.array("i")
    reply, attachments, _, _ = peer.recvmsg(4096, socket.CMSG_LEN(descriptors.itemsize))
    if not attachments:
        raise RuntimeError(f"Thresher's supervisor gave no metrics ring: {reply!r}")
    descriptors.frombytes(attachments[0][2])

    def wait_for_room() -> None:
        hang_up = select.poll()
        hang_up.register(peer, select.POLLHUP)
        if hang_up.poll(1):
            raise RuntimeError("Thresher's supervisor has gone")

    ring = Ring(descriptors[0], wait_for_room)
    os.close(descriptors[0])
    return ring


def _versions() -> dict[str, str]:
    """Of the interpreter, and of the well-known libraries that the script has imported."""
    found = {"python": sys.version.split()[0], "cuda": getattr(sys.modules.get("torch.version"), "cuda", None)}
    for name in ("torch", "torchvision", "numpy", "tensorflow", "keras", "jax", "lightning", "transformers"):
        found[name] = getattr(sys.modules.get(name), "__version__", None)
    return {name: str(version) for name, version in found.items() if version}


class SupervisorBackend(Backend):
    """Safe to use from threads, signal handlers and forked children, which open a ring of their own."""

    def __init__(self, path: str, attaches: bool = True) -> None:
        """A run counts as one that can be asked to save and leave once something has attached."""
        self._path = path
        self._is_passive = not attaches
        self._start_afresh()
        if attaches:
            self._connect()
            self.request("hello", versions=_versions())
        reference = weakref.WeakMethod(self._start_afresh)
        os.register_at_fork(after_in_child=lambda: (reference() or (lambda: None))())

    def report(self, group: str, step: int, numbers: dict[str, float]) -> None:
        with self._lock:
            (self._ring or self._connect()).write(group, step, numbers)

    def should_preempt(self) -> bool:
        return (self._ring or self._connect()).should_preempt()

    def request(self, kind: str, **fields: Any) -> dict[str, Any]:
        return self.request_all([{"type": kind, **fields}])[0]

    def request_all(self, requests: list[dict[str, Any]]) -> list[dict[str, Any]]:
        replies = []
        for first in range(0, len(requests), _MOST_AT_ONCE):
            lines = list(map(_encoded, requests[first : first + _MOST_AT_ONCE]))
            # A connection each time, so that no thread or signal handler can take another's reply.
            with _dial(self._path) as peer, peer.makefile("rb") as answers:
                peer.sendall(b"".join(lines))
                replies += [_decoded(answers.readline()) for _ in lines]
        return replies

    def _start_afresh(self) -> None:
        self._ring: Ring | None = None
        # Re-entrant, so that a signal handler which reports cannot deadlock its own thread.
        self._lock = threading.RLock()

    def _connect(self) -> Ring:
        with self._lock:
            self._ring = self._ring or _open_ring(self._path, self._is_passive)
            return self._ring


class PrintingBackend(Backend):
    """Outside Thresher: prints, is never preempted, and offers one operation of length 1."""

    def __init__(self) -> None:
        self._has_completed = False
        self._metadata: dict[str, Any] | None = None

    def report(self, group: str, step: int, numbers: dict[str, float]) -> None:
        if group != PROGRESS_GROUP:
            print(f"{group} step {step}:", *(f"{name}={value:.6g}" for name, value in numbers.items()))

    def should_preempt(self) -> bool:
        return False

    def request(self, kind: str, **fields: Any) -> dict[str, Any]:
        if kind == "log":
            print(fields["text"])
        elif kind == "complete_operation":
            self._has_completed = True
            print(f"operation completed: {fields['value']:.6g}")
        elif kind == "invalid_hp":
            print("the hyperparameters are invalid")
        elif kind == "metadata":
            self._metadata = fields.get("metadata", self._metadata)
            return {"metadata": self._metadata}
        return {"length": 0 if self._has_completed else 1} if kind == "next_operation" else {}
