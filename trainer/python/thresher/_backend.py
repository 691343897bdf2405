"""Where the Core API's calls go: to the run's supervisor, or outside Thresher to standard output."""

from __future__ import annotations

import array
import json
import os
import select
import socket
import threading
import weakref
from typing import Any, Protocol

from thresher._ring import PROGRESS_GROUP, Ring
from thresher._values import to_json


class Backend(Protocol):
    def report(self, group: str, step: int, numbers: dict[str, float]) -> None: ...

    def should_preempt(self) -> bool: ...

    def request(self, kind: str, **fields: Any) -> dict[str, Any]:
        """One request of the worker protocol, and its reply."""
        ...


class _Connection:
    def __init__(self, path: str) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        # A script's socket.setdefaulttimeout() must not cut short the wait for a verdict.
        self.socket.settimeout(None)
        self.socket.connect(path)
        self.socket.sendall(b'{"type": "hello", "ring": true}\n')
        descriptors = array.array("i")
        reply, attachments, _, _ = self.socket.recvmsg(4096, socket.CMSG_LEN(descriptors.itemsize))
        if not attachments:
            raise RuntimeError(f"Thresher's supervisor gave no metrics ring: {reply!r}")
        descriptors.frombytes(attachments[0][2])
        self.ring = Ring(descriptors[0], self._wait_for_room)
        os.close(descriptors[0])
        self._replies = self.socket.makefile("rb")
        self._unread = 0

    def exchange(self, request: bytes) -> bytes:
        self.socket.sendall(request)
        # More than one is unread if an exception, such as a signal handler's, cut an earlier wait short.
        self._unread += 1
        reply = b""
        while self._unread:
            reply = self._replies.readline()
            self._unread -= 1
        if not reply:
            raise RuntimeError("Thresher's supervisor has gone")
        return reply

    def _wait_for_room(self) -> None:
        hang_up = select.poll()
        hang_up.register(self.socket, select.POLLHUP)
        if hang_up.poll(1):
            raise RuntimeError("Thresher's supervisor has gone")


class SupervisorBackend:
    """Safe to use from several threads, and from forked children, which connect on their own."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._start_afresh()
        self._connect()
        reference = weakref.WeakMethod(self._start_afresh)
        os.register_at_fork(after_in_child=lambda: (reference() or (lambda: None))())

    def report(self, group: str, step: int, numbers: dict[str, float]) -> None:
        with self._ring_lock:
            (self._connection or self._connect()).ring.write(group, step, numbers)

    def should_preempt(self) -> bool:
        return (self._connection or self._connect()).ring.should_preempt()

    def request(self, kind: str, **fields: Any) -> dict[str, Any]:
        line = json.dumps(to_json({"type": kind, **fields}), ensure_ascii=False).encode(errors="replace") + b"\n"
        with self._request_lock:
            reply: dict[str, Any] = json.loads((self._connection or self._connect()).exchange(line))
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply

    def _start_afresh(self) -> None:
        self._connection: _Connection | None = None
        # Re-entrant, so that a signal handler which reports or saves cannot deadlock its own thread.
        self._ring_lock = threading.RLock()
        self._request_lock = threading.RLock()

    def _connect(self) -> _Connection:
        with self._ring_lock:
            self._connection = self._connection or _Connection(self._path)
            return self._connection


class PrintingBackend:
    """Outside Thresher: prints, is never preempted, and offers one operation of length 1."""

    def __init__(self) -> None:
        self._has_completed = False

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
        return {"length": 0 if self._has_completed else 1} if kind == "next_operation" else {}
