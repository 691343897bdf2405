"""Collectives among ranks that are all linked to the first of them, and how they find it."""

from __future__ import annotations

import contextlib
import hashlib
import os
import socket
from typing import Any

from thresher._info import get_cluster_info
from thresher._links import Address, Link, admit, join, listen


class Group:
    """The chief has a link to every other rank, in rank order. They have one, to the chief."""

    def __init__(self, rank: int, links: list[Link]) -> None:
        self._is_chief = rank == 0
        self.links = links

    def gather(self, call: str, value: Any) -> list[Any] | None:
        if self._is_chief:
            return [value, *(link.receive(call) for link in self.links)]
        self.links[0].send(call, value)
        return None

    def broadcast(self, call: str, value: Any) -> Any:
        if not self._is_chief:
            return self.links[0].receive(call)
        for link in self.links:
            link.send(call, value)
        return value

    def allgather(self, call: str, value: Any) -> list[Any]:
        values: list[Any] = self.broadcast(call, self.gather(call, value))
        return values

    def close(self) -> None:
        for link in self.links:
            link.close()


def _secret() -> bytes:
    return os.environ.get("THRESHER_RUN_SECRET", "").encode()


def _private_socket_path() -> str:
    """Where there is no secret, only this user can enter the folder. The name is the same in all ranks of one job."""
    folder = f"/tmp/thresher-ranks-{os.getuid()}"
    with contextlib.suppress(FileExistsError):
        os.mkdir(folder, 0o700)
    status = os.lstat(folder)
    if status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise RuntimeError(f"Ranks meet in {folder}, which must be a folder that only you can open")
    job = os.environ.get("THRESHER_SOCKET") or os.environ.get("MASTER_PORT") or os.getcwd()
    return f"{folder}/{hashlib.sha256(os.fsencode(job)).hexdigest()[:16]}"


def _meeting_point(hosts: int, chief_ip: str | None) -> Address:
    host, port = chief_ip or os.environ.get("THRESHER_CHIEF_IP"), os.environ.get("THRESHER_CHIEF_PORT")
    if host and port and _secret():
        return host, int(port)
    if hosts > 1:
        raise RuntimeError(
            "Outside Thresher, ranks on several hosts need chief_ip, and the same THRESHER_CHIEF_PORT and "
            "THRESHER_RUN_SECRET on each"
        )
    return _private_socket_path()


def _remove_if_path(address: Address) -> None:
    if isinstance(address, str):
        with contextlib.suppress(FileNotFoundError):
            os.unlink(address)


def meet_all(rank: int, size: int, hosts: int, chief_ip: str | None) -> Group:
    address = _meeting_point(hosts, chief_ip)
    if rank > 0:
        info = get_cluster_info()
        own_host = info.container_addrs[info.container_rank] if info else socket.gethostname()
        return Group(rank, [join(address, _secret(), rank, own_host, "the chief")])
    _remove_if_path(address)
    with listen(address) as listener:
        links = admit(listener, _secret(), size, "rank")
    _remove_if_path(address)
    return Group(rank, links)


def meet_on_host(everyone: Group, host: int, local_rank: int, local_size: int) -> Group:
    """A group of its own, so that a local collective needs no rank of another host."""
    if local_rank > 0:
        address = dict(filter(None, everyone.allgather("start-up", None)))[host]
        return Group(local_rank, [join(address, _secret(), local_rank, "127.0.0.1", "local rank 0")])
    with listen(("127.0.0.1", 0)) as listener:
        everyone.allgather("start-up", (host, listener.getsockname()))
        return Group(local_rank, admit(listener, _secret(), local_size, "local rank"))
