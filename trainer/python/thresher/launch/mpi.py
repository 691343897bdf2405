"""Usage: python3 -m thresher.launch.mpi [MPIRUN_OPTION... --] COMMAND...

Runs COMMAND through the user's own mpirun, of the MPICH or the Open MPI family, as the config's `mpi` says.

mpirun would reach other hosts through ssh, where its ranks had neither the run's folder, its GPUs nor its supervisor.
So it gets a stand-in for ssh, which hands each host's command to the launcher that already runs there.
"""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from thresher._info import ClusterInfo, get_cluster_info
from thresher.core import DistributedContext
from thresher.launch._child import Child, split_arguments

_RANK_VARIABLES = "OMPI_COMM_WORLD_RANK,PMI_RANK,PMIX_RANK"
_WORK_VARIABLE = "THRESHER_MPI_FOLDER"


def _stand_in_for_ssh(folder: str, arguments: list[str]) -> int:
    """It stays until the hosts have ended, as a login would."""
    host, *command = arguments[next(place for place, word in enumerate(arguments) if not word.startswith("-")) :]
    Path(folder, host + ".part").write_text(json.dumps(" ".join(command)))
    os.rename(Path(folder, host + ".part"), Path(folder, host))
    while not Path(folder, "ended").exists() and Path(folder).exists():
        time.sleep(0.05)
    return 0


def _placement(mpirun: str, addresses: list[str], counts: list[int], stand_in: Path) -> list[str]:
    version = subprocess.run([mpirun, "--version"], capture_output=True, text=True).stdout
    hosts = ",".join(f"{address}:{count}" for address, count in zip(addresses, counts))
    options = ["-np", str(sum(counts)), "-wdir", "/"]
    if "open mpi" in version.lower() or "open-mpi" in version.lower():
        os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")
        os.environ.update(OMPI_MCA_plm_rsh_agent=str(stand_in), PRTE_MCA_plm_ssh_agent=str(stand_in))
        os.environ.update(OMPI_MCA_plm_rsh_no_tree_spawn="1", PRTE_MCA_plm_ssh_no_tree_spawn="1")
        # Bound ranks of different trials would all sit on the first cores.
        return [*options, "--oversubscribe", "--bind-to", "none", *(["-H", hosts] if len(addresses) > 1 else [])]
    if len(addresses) == 1:
        return options
    remote = ["-launcher", "ssh", "-launcher-exec", str(stand_in), "-localhost", addresses[0], "-genvnone"]
    return [*options, "-hosts", hosts, *remote]


def _lead(
    mpirun: list[str], command: list[str], info: ClusterInfo | None, counts: list[int], hosts: DistributedContext
) -> int:
    addresses = info.container_addrs if info else ["127.0.0.1"]
    with tempfile.TemporaryDirectory(prefix="thresher-mpi-") as folder:
        stand_in = Path(folder, "ssh")
        words = [sys.executable, "-m", "thresher.launch.mpi", "--ssh", folder]
        stand_in.write_text(f'#!/bin/sh\nexec {shlex.join(words)} "$@"\n')
        stand_in.chmod(0o700)
        # Python and the folder may each have another path on another host.
        enter = f'cd "${_WORK_VARIABLE}" && exec python3 -m thresher.launch.wrap_rank {_RANK_VARIABLES} -- "$@"'
        placement = _placement(mpirun[0], addresses, counts, stand_in)
        child = Child(
            [mpirun[0], *placement, *mpirun[1:], "sh", "-c", enter, "rank", *command], stdin=subprocess.DEVNULL
        )
        logins = [Path(folder, address) for address in addresses[1:]]
        while child.process.poll() is None and not all(login.exists() for login in logins):
            time.sleep(0.02)
        hosts.broadcast([None, *(json.loads(login.read_text()) if login.exists() else "" for login in logins)])
        # Each other host says when its part has ended.
        hosts.gather(None)
        Path(folder, "ended").touch()
        return child.wait()


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["--ssh"]:
        return _stand_in_for_ssh(arguments[1], arguments[2:])
    options, command = split_arguments(arguments)
    if not command:
        print(__doc__, file=sys.stderr)
        return 2
    info = get_cluster_info()
    settings: dict[str, Any] = (info.trial._config.get("mpi") if info else None) or {}
    given = settings.get("command") or "mpirun"
    mpirun = [*(shlex.split(given) if isinstance(given, str) else given), *options]
    if not shutil.which(mpirun[0]):
        print(f"There is no {mpirun[0]} on this host's PATH. The server's `setup` can load it.", file=sys.stderr)
        return 127
    counts = [
        settings.get("ranks_per_host") or max(1, slots) for slots in (info.container_slot_counts if info else [1])
    ]
    host = info.container_rank if info else 0
    cores = os.environ.get("OMP_NUM_THREADS", "")
    threads = settings.get("threads_per_rank") or max(1, int(cores) // counts[host] if cores.isdecimal() else 1)
    os.environ.update({"OMP_NUM_THREADS": str(threads), _WORK_VARIABLE: os.getcwd()})
    hosts = DistributedContext(
        rank=host, size=len(counts), local_rank=0, local_size=1, cross_rank=host, cross_size=len(counts)
    )
    if host == 0:
        return _lead(mpirun, command, info, counts, hosts)
    status = Child(["sh", "-c", hosts.broadcast(None)[host]]).wait()
    hosts.gather(None)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
