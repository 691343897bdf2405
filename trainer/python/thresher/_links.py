"""Connections between ranks. Each side proves the run's secret before anything from the other is unpickled."""

from __future__ import annotations

import contextlib
import errno
import hmac
import os
import pickle
import selectors
import socket
import struct
import time
from typing import Any, Tuple, Union

# A host and a port, or the path of a Unix socket.
Address = Union[Tuple[str, int], str]

# One rank may take far longer than another to start.
JOIN_SECONDS = 1800.0
SILENCE_SECONDS = 45.0

_NONCE_SIZE = 32
_PROOF_SIZE = 32
_GREETING = struct.Struct(f"!I{_NONCE_SIZE}s{_PROOF_SIZE}s")
_LENGTH = struct.Struct("!Q")


class Link:
    """To one other rank. A message carries the name of its call, which shows ranks that are out of step."""

    def __init__(self, connection: socket.socket, peer: str) -> None:
        connection.settimeout(None)
        if connection.family != socket.AF_UNIX:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._connection = connection
        self._peer = peer

    def send(self, call: str, value: Any) -> None:
        payload = pickle.dumps((call, value), protocol=4)
        try:
            self._connection.sendall(_LENGTH.pack(len(payload)))
            self._connection.sendall(payload)
        except OSError:
            raise self._lost() from None

    def receive(self, call: str) -> Any:
        try:
            (size,) = _LENGTH.unpack(_read(self._connection, _LENGTH.size))
            payload = _read(self._connection, size)
        except OSError:
            raise self._lost() from None
        their_call, value = pickle.loads(payload)
        if their_call != call:
            raise RuntimeError(f"The ranks are out of step: this one is in {call}, and {self._peer} in {their_call}")
        return value

    def close(self) -> None:
        self._connection.close()

    def _lost(self) -> RuntimeError:
        return RuntimeError(f"Connection closed by peer: {self._peer} has gone")


def _read(connection: socket.socket, size: int) -> bytearray:
    data = bytearray(size)
    rest = memoryview(data)
    while rest:
        count = connection.recv_into(rest)
        if count == 0:
            raise ConnectionResetError
        rest = rest[count:]
    return data


def _proof(secret: bytes, role: bytes, rank: int, challenge: bytes, nonce: bytes) -> bytes:
    """The role keeps one side's proof from serving as the other's."""
    return hmac.digest(secret, b"%s %d " % (role, rank) + challenge + nonce, "sha256")


def _new_socket(address: Address) -> socket.socket:
    if isinstance(address, str):
        return socket.socket(socket.AF_UNIX)
    return socket.socket(socket.AF_INET6 if ":" in address[0] else socket.AF_INET)


def _describe(address: Address) -> str:
    return address if isinstance(address, str) else f"{address[0]}, port {address[1]}"


def listen(address: Address) -> socket.socket:
    listener = _new_socket(address)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(socket.SOMAXCONN)
    except OSError as error:
        listener.close()
        raise RuntimeError(f"The chief cannot listen at {_describe(address)}: {error}") from None
    return listener


class _Caller:
    """Somebody who has connected to the chief, and has proved nothing yet."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self._challenge = os.urandom(_NONCE_SIZE)
        self._greeting = b""
        with contextlib.suppress(OSError):
            connection.sendall(self._challenge)

    def hear(self, secret: bytes) -> int | None:
        """Its rank, once the greeting is whole. Raises ConnectionError if it has left, or lacks the secret."""
        more = self.connection.recv(_GREETING.size - len(self._greeting))
        if not more:
            raise ConnectionResetError
        self._greeting += more
        if len(self._greeting) < _GREETING.size:
            return None
        rank, nonce, proof = _GREETING.unpack(self._greeting)
        if not hmac.compare_digest(proof, _proof(secret, b"rank", rank, self._challenge, nonce)):
            raise ConnectionRefusedError
        self.connection.sendall(_proof(secret, b"chief", rank, self._challenge, nonce))
        return int(rank)


def admit(listener: socket.socket, secret: bytes, size: int, noun: str) -> list[Link]:
    """Links to ranks 1 and up. Callers are served side by side, so one that stays silent holds up nobody."""
    links: dict[int, Link] = {}
    deadline = time.monotonic() + JOIN_SECONDS
    with selectors.DefaultSelector() as selector:
        selector.register(listener, selectors.EVENT_READ)
        while missing := [rank for rank in range(1, size) if rank not in links]:
            if time.monotonic() > deadline:
                raise RuntimeError(f"The chief waited in vain for {noun} {', '.join(map(str, missing))}")
            for key, _ in selector.select(deadline - time.monotonic()):
                if key.fileobj is listener:
                    with contextlib.suppress(ConnectionError):
                        caller = _Caller(listener.accept()[0])
                        selector.register(caller.connection, selectors.EVENT_READ, caller)
                    continue
                try:
                    rank = key.data.hear(secret)
                except OSError:
                    selector.unregister(key.fileobj).data.connection.close()
                    continue
                if rank is not None:
                    if rank in links or not 0 < rank < size:
                        raise RuntimeError(f"A process joined as {noun} {rank} of {size}, which is taken or too high")
                    links[rank] = Link(selector.unregister(key.fileobj).data.connection, f"{noun} {rank}")
        for key in selector.get_map().values():
            if key.data:
                key.data.connection.close()
    return [links[rank] for rank in range(1, size)]


def knock(address: Address, own_host: str) -> socket.socket | None:
    """None if the chief's host answers that nobody listens yet. Raises, naming both hosts, if it does not answer."""
    deadline = time.monotonic() + SILENCE_SECONDS
    while True:
        connection = _new_socket(address)
        connection.settimeout(5)
        try:
            connection.connect(address)
        except OSError as error:
            connection.close()
            if error.errno in (errno.ECONNREFUSED, errno.ENOENT):
                return None
            if time.monotonic() > deadline:
                chief = _describe(address)
                raise RuntimeError(f"The host {own_host} cannot reach the chief at {chief}: {error}") from None
            time.sleep(0.5)
        else:
            return connection


def join(address: Address, secret: bytes, rank: int, own_host: str, chief: str) -> Link:
    deadline = time.monotonic() + JOIN_SECONDS
    while (connection := knock(address, own_host)) is None:
        if time.monotonic() > deadline:
            raise RuntimeError(f"The host {own_host} waited in vain for the chief at {_describe(address)}")
        time.sleep(0.05)
    connection.settimeout(SILENCE_SECONDS)
    with contextlib.suppress(OSError):
        challenge, nonce = bytes(_read(connection, _NONCE_SIZE)), os.urandom(_NONCE_SIZE)
        connection.sendall(_GREETING.pack(rank, nonce, _proof(secret, b"rank", rank, challenge, nonce)))
        if hmac.compare_digest(_read(connection, _PROOF_SIZE), _proof(secret, b"chief", rank, challenge, nonce)):
            return Link(connection, chief)
    connection.close()
    raise RuntimeError(f"What listens at {_describe(address)} does not share this run's secret")
