"""The two ends of `thresher notebook`. All connections share one login's input and output, which no server forbids.

near PORT COMMAND...    listens here, and runs the command that starts the other end
far PORT                starts Jupyter, and shows its addresses with that port
"""

from __future__ import annotations

import contextlib
import itertools
import shutil
import signal
import socket
import struct
import subprocess
import sys
import threading
from typing import IO

# A connection's number, and how many bytes follow. None is its end.
_HEAD = struct.Struct("<II")
# A login's own files may print anything before it.
_MARK = b"@thresher tunnel\n"


class _Tunnel:
    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._lock = threading.Lock()
        self._connections: dict[int, socket.socket] = {}

    def carry(self, number: int, connection: socket.socket) -> None:
        self._connections[number] = connection
        threading.Thread(target=self._send_from, args=(number, connection), daemon=True).start()

    def deliver(self, port: int | None = None) -> None:
        """Until the other end has gone. With `port`, a new number is a new connection to that."""
        seen = set()
        while len(head := self._incoming.read(_HEAD.size)) == _HEAD.size:
            number, size = _HEAD.unpack(head)
            data = self._incoming.read(size)
            with contextlib.suppress(OSError, KeyError):
                if port and number not in seen:
                    seen.add(number)
                    self._dial(number, port)
                if data:
                    self._connections[number].sendall(data)
                else:
                    self._connections[number].shutdown(socket.SHUT_RDWR)

    def _dial(self, number: int, port: int) -> None:
        try:
            self.carry(number, socket.create_connection(("127.0.0.1", port)))
        except OSError:
            self._send(number, b"")

    def _send_from(self, number: int, connection: socket.socket) -> None:
        with connection, contextlib.suppress(OSError):
            while data := connection.recv(1 << 16):
                self._send(number, data)
        del self._connections[number]
        self._send(number, b"")

    def _send(self, number: int, data: bytes) -> None:
        with self._lock, contextlib.suppress(OSError, ValueError):
            self._outgoing.write(_HEAD.pack(number, len(data)) + data)
            self._outgoing.flush()


def _near(port: int, command: list[str]) -> int:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise SystemExit(f"Port {port} cannot be used: {error.strerror}") from None
    login = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert login.stdin and login.stdout
    tunnel = _Tunnel(login.stdout, login.stdin)

    def accept() -> None:
        for number in itertools.count():
            tunnel.carry(number, listener.accept()[0])

    with contextlib.suppress(KeyboardInterrupt):
        if any(line.endswith(_MARK) for line in login.stdout):
            threading.Thread(target=accept, daemon=True).start()
            tunnel.deliver()
    with contextlib.suppress(OSError):
        login.stdin.close()
    return login.wait()


def _far(shown_port: int) -> int:
    program = shutil.which("jupyter-lab") or shutil.which("jupyter-notebook")
    if not program:
        raise SystemExit("The trials' environment there has no Jupyter: pip install jupyterlab")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # It makes its token itself, which so stands in no process list.
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--port-retries=0"]
    jupyter = subprocess.Popen(
        [program, *options],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    for number in (signal.SIGINT, signal.SIGHUP, signal.SIGTERM):
        signal.signal(number, lambda *_: jupyter.terminate())
    # Files of its own: Python cannot exit while a thread reads from sys.stdin.
    incoming, outgoing = open(0, "rb", closefd=False), open(1, "wb", closefd=False)  # noqa: SIM115
    outgoing.write(_MARK)
    outgoing.flush()

    def serve() -> None:
        _Tunnel(incoming, outgoing).deliver(port)
        jupyter.terminate()

    threading.Thread(target=serve, daemon=True).start()
    for line in jupyter.stdout or ():
        with contextlib.suppress(OSError):
            sys.stderr.buffer.write(line.replace(b":%d/" % port, b":%d/" % shown_port))
            sys.stderr.buffer.flush()
    return jupyter.wait()


if __name__ == "__main__":
    sys.exit(_near(int(sys.argv[2]), sys.argv[3:]) if sys.argv[1] == "near" else _far(int(sys.argv[2])))
