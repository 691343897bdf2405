"""The messages between tracker, relay and run."""

from __future__ import annotations

import contextlib
import json
import socket
import struct
import time
from collections.abc import Iterator
from typing import Any

# Kind, time and size. Kinds 1 and 2 are the output of those streams, and the others hold JSON.
_HEADER = struct.Struct("<BdI")
# Towards the tracker: the variables; that the user has ended the run; that nothing more is recorded.
BEGIN, END, LEAVE = 3, 4, 5
# Towards the run: the process to watch; its status and last words.
PROCESS, EXIT = 6, 7


def packed(kind: int, content: Any = None) -> bytes:
    data = content if kind in (1, 2) else json.dumps(content).encode()
    return _HEADER.pack(kind, time.time(), len(data)) + data


def send(peer: socket.socket, message: bytes) -> None:
    """A peer that has gone is noticed by whoever receives from it."""
    with contextlib.suppress(OSError):
        peer.sendall(message, socket.MSG_NOSIGNAL)


def _exactly(peer: socket.socket, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (piece := peer.recv(size - len(data))):
            raise EOFError
        data += piece
    return data


def messages(peer: socket.socket) -> Iterator[tuple[int, Any, float]]:
    """Kind, content and time, until the peer has gone. Nothing is read ahead."""
    with contextlib.suppress(OSError, EOFError):
        while True:
            kind, moment, size = _HEADER.unpack(_exactly(peer, _HEADER.size))
            data = _exactly(peer, size)
            yield kind, data if kind in (1, 2) else json.loads(data), moment


def hang_up(peer: socket.socket) -> None:
    """Also wakes a thread that waits on it."""
    with contextlib.suppress(OSError):
        peer.shutdown(socket.SHUT_RDWR)
