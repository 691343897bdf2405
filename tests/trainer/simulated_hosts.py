"""Runs an entrypoint as the hosts of one trial would, all on loopback, with no master or agent."""

import json
import os
import secrets
import shlex
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from shutil import copytree, rmtree

from lab import ROOT

RING_SIZE = 4096 + (1 << 22)


@dataclass
class Host:
    """One host's disk and supervisor. As on real hosts, only the chief's takes checkpoints and results."""

    disk: Path
    is_chief: bool
    length: int
    checkpoints: list[Path] = field(default_factory=list)
    result: float | None = None
    status: int | None = None
    stdout: str = ""
    stderr: str = ""

    def answer(self, request):
        kind, name = request["type"], request.get("uuid") or str(uuid.uuid4())
        staged, stored = self.disk / "staging" / name, self.disk / "stored" / name
        if kind in ("commit_checkpoint", "next_operation", "complete_operation") and not self.is_chief:
            return {"error": f"{kind} on a host that is not the chief's"}
        match kind:
            case "next_operation":
                return {"length": self.length if self.result is None else 0}
            case "complete_operation":
                self.result = request["value"]
            case "begin_checkpoint":
                staged.mkdir()
                return {"uuid": name, "path": str(staged)}
            case "abandon_checkpoint":
                rmtree(staged)
            case "commit_checkpoint":
                self.checkpoints.append(staged.rename(stored))
            case "locate_checkpoint":
                return {"path": str(stored)} if stored.exists() else {"error": "There is no such checkpoint"}
        return {}


class _Connection(socketserver.StreamRequestHandler):
    def handle(self):
        for line in self.rfile:
            request = json.loads(line)
            reply = json.dumps(self.server.host.answer(request)).encode() + b"\n"
            # Nobody drains the ring, which is large enough for a short trial.
            with tempfile.TemporaryFile() as ring:
                ring.truncate(RING_SIZE)
                socket.send_fds(self.connection, [reply], [ring.fileno()] if request.get("ring") else [])


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def _serve(stack, host):
    path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "socket")
    server = stack.enter_context(socketserver.ThreadingUnixStreamServer(str(path), _Connection))
    server.host, server.daemon_threads = host, True
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    stack.callback(server.shutdown)
    return path


def run_on_hosts(code, config, slot_counts, resume_from=None, variables=lambda host: {}, may_fail=False):
    """Gives each `Host` once all have ended. `variables` adds to the environment of the host with that index."""
    chief_port, master_port = free_ports(2)
    length = config["searcher"]["max_length"]["batches"]
    shared = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "PYTHONPATH": ROOT / "trainer/python",
        "OMP_NUM_THREADS": 1,
        "THRESHER_RUN_SECRET": secrets.token_hex(32),
        "THRESHER_CHIEF_PORT": chief_port,
        "PET_NNODES": len(slot_counts),
        **dict.fromkeys(["THRESHER_CHIEF_IP", "PET_MASTER_ADDR", "MASTER_ADDR"], "127.0.0.1"),
        **dict.fromkeys(["PET_MASTER_PORT", "MASTER_PORT"], master_port),
        **dict.fromkeys(["GLOO_SOCKET_IFNAME", "NCCL_SOCKET_IFNAME"], "lo"),
    }
    info = {
        **dict.fromkeys(["experiment_id", "trial_id", "attempt", "trial_seed"], 1),
        "hparams": config.get("hyperparameters", {}),
        "config": {"data": {}, **config},
        "latest_checkpoint": resume_from and resume_from.name,
        "steps_completed": json.loads((resume_from / "metadata.json").read_text())["steps_completed"]
        if resume_from
        else 0,
        "full_length": length,
        "unit": "batches",
        "gpu_uuids": [],
        "container_addrs": [f"127.0.0.{index + 1}" for index in range(len(slot_counts))],
        "container_slot_counts": slot_counts,
    }
    hosts, processes = [], []
    with ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(len(slot_counts)))
        for index, slots in enumerate(slot_counts):
            host = Host(Path(tempfile.mkdtemp(prefix=f"host{index}-", dir=code.parent)), index == 0, length)
            (host.disk / "staging").mkdir()
            (host.disk / "stored").mkdir()
            if resume_from:
                copytree(resume_from, host.disk / "stored" / resume_from.name)
            own_info = {**info, "container_rank": index, "slot_ids": list(range(slots))}
            (host.disk / "info.json").write_text(json.dumps(own_info))
            own = {"THRESHER_INFO": host.disk / "info.json", "THRESHER_SOCKET": _serve(stack, host)}
            own |= {"PET_NODE_RANK": index, "PET_NPROC_PER_NODE": slots, **variables(index)}
            process = subprocess.Popen(
                shlex.split(config["entrypoint"]),
                cwd=copytree(code, host.disk / "work"),
                env={name: str(value) for name, value in (shared | own).items()},
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            )
            stack.callback(process.terminate)
            hosts.append(host)
            processes.append(process)

        def wait(host, process):
            host.stdout, host.stderr = process.communicate(timeout=240)
            host.status = process.returncode
            if host.status != 0 and not may_fail:
                for other in processes:
                    other.terminate()

        list(pool.map(wait, hosts, processes))
    assert may_fail or not any(host.status for host in hosts), "\n".join(host.stdout + host.stderr for host in hosts)
    return hosts
