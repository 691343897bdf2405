"""The THRESHER_SOCKET of a tracked process. It passes requests on, and answers them once the supervisor has gone."""

from __future__ import annotations

import array
import contextlib
import json
import os
import select
import socket
import struct
import tempfile
import threading
from typing import Any

from thresher.tracking.link import hang_up, send

# As in common/base/ring_format.h, whose first number is how much has been taken out.
_RING_SIZE = 4096 + (4 << 20)
_ALL_TAKEN = struct.pack("<Q", 1 << 62)
_NOBODY_LISTENS = {"preempt": False, "has_worker": False, "value": None, "metadata": None, "length": 0}


def _answer(request: dict[str, Any]) -> dict[str, Any]:
    """Checkpoints go where they do outside Thresher."""
    from thresher.core._checkpoint import FolderStorage
    from thresher.core._context import _folder_of

    storage = FolderStorage(_folder_of(None))
    try:
        if request["type"] == "begin_checkpoint":
            folder, uuid = storage.begin()
            return {"uuid": uuid, "path": str(folder)}
        if request["type"] == "locate_checkpoint":
            return {"path": str(storage.locate(request["uuid"]))}
    except (OSError, RuntimeError) as error:
        return {"error": str(error)}
    return _NOBODY_LISTENS


class _Connection:
    def __init__(self, client: socket.socket, path: str) -> None:
        self._client = client
        self._ring: int | None = None
        self._supervisor = socket.socket(socket.AF_UNIX)
        self._is_recorded = self._supervisor.connect_ex(path) == 0

    def serve(self) -> None:
        with self._client, self._supervisor, contextlib.suppress(OSError, ValueError, KeyError):
            waiting = b""
            while data := self._receive():
                *lines, waiting = (waiting + data).split(b"\n")
                for line in lines:
                    had_ring = self._ring is not None
                    reply = self._ask(line) or self._answer(json.loads(line))
                    if self._ring is None or had_ring:
                        send(self._client, reply)
                    else:
                        rights = (socket.SOL_SOCKET, socket.SCM_RIGHTS, array.array("i", [self._ring]))
                        self._client.sendmsg([reply], [rights])
        if self._ring is not None:
            os.close(self._ring)

    def _receive(self) -> bytes:
        watch = select.poll()
        watch.register(self._client, select.POLLIN)
        watch.register(self._supervisor, select.POLLHUP)
        if self._is_recorded and self._supervisor.fileno() in dict(watch.poll()):
            self._do_without()
        return self._client.recv(1 << 20)

    def _ask(self, line: bytes) -> bytes:
        """Empty if the supervisor has gone."""
        reply = b""
        with contextlib.suppress(OSError):
            self._supervisor.sendall(line + b"\n")
            while not reply.endswith(b"\n"):
                data, attachments, _, _ = self._supervisor.recvmsg(1 << 16, socket.CMSG_LEN(4))
                if not data:
                    raise ConnectionResetError
                reply += data
                self._ring = array.array("i", attachments[0][2])[0] if attachments else self._ring
            return reply
        self._do_without()
        return b""

    def _answer(self, request: dict[str, Any]) -> bytes:
        if request.get("ring") and self._ring is None:
            with tempfile.TemporaryFile() as file:
                file.truncate(_RING_SIZE)
                self._ring = os.dup(file.fileno())
            self._do_without()
        return json.dumps(_answer(request)).encode() + b"\n"

    def _do_without(self) -> None:
        """Its writer never finds the ring full again."""
        self._is_recorded = False
        hang_up(self._supervisor)
        if self._ring is not None:
            os.pwrite(self._ring, _ALL_TAKEN, 0)


class Proxy:
    def __init__(self, path: str, supervisor_path: str, tracker: int) -> None:
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(path)
        self._listener.listen(socket.SOMAXCONN)
        self._supervisor_path = supervisor_path
        self._tracker = tracker
        self._others: list[threading.Thread] = []
        threading.Thread(target=self._accept, daemon=True).start()

    def wait_for_others(self) -> None:
        """For the processes that the tracked one has left behind."""
        while other := next((one for one in self._others if one.is_alive()), None):
            other.join()

    def _accept(self) -> None:
        while True:
            client = self._listener.accept()[0]
            process = struct.unpack("3i", client.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0]
            thread = threading.Thread(target=_Connection(client, self._supervisor_path).serve, daemon=True)
            thread.start()
            if process != self._tracker:
                self._others = [thread, *(one for one in self._others if one.is_alive())]
