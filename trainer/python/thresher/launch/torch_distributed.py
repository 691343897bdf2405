"""Usage: python3 -m thresher.launch.torch_distributed [TORCHRUN_OPTION... --] COMMAND...

Runs COMMAND, such as `python3 train.py`, under torchrun, once for each of this host's slots. Output is marked with the
rank. If a rank fails, all end, and the last line on stderr is its error. `--trial MODULE:CLASS` may stand for COMMAND.
"""

from __future__ import annotations

import importlib.util
import os
import sys
import tempfile

from thresher._info import get_cluster_info
from thresher._links import knock, listen
from thresher.launch import _failures
from thresher.launch._child import Child, split_arguments


def _free_port() -> int:
    with listen(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _torchrun_environment() -> dict[str, str]:
    """torchrun takes the default of each option from PET_*. A current agent sets them; an older one does not."""
    info = get_cluster_info()
    host = info.container_rank if info else 0
    addresses = info.container_addrs if info else ["127.0.0.1"]
    slots = max(1, info.container_slot_counts[host]) if info else 1
    defaults = {
        "PET_NNODES": str(len(addresses)),
        "PET_NODE_RANK": str(host),
        "PET_NPROC_PER_NODE": str(slots),
        "PET_MASTER_ADDR": addresses[0],
        "USE_TORCH_DISTRIBUTED": "True",
    }
    if info and len(addresses) == 1:
        defaults.update(PET_MASTER_PORT=str(_free_port()), GLOO_SOCKET_IFNAME="lo", NCCL_SOCKET_IFNAME="lo")
    environment = {**defaults, **os.environ}
    if info and environment.get("OMP_NUM_THREADS", "").isdecimal():
        environment["OMP_NUM_THREADS"] = str(max(1, int(environment["OMP_NUM_THREADS"]) // slots))
    return environment


def _require_answer_from_chief() -> None:
    """torchrun would wait ten minutes for a host that it cannot reach."""
    info = get_cluster_info()
    if info and info.container_rank > 0:
        address = (info.container_addrs[0], int(os.environ["PET_MASTER_PORT"]))
        try:
            if connection := knock(address, info.container_addrs[info.container_rank]):
                connection.close()
        except RuntimeError as error:
            raise SystemExit(str(error)) from None


def main(arguments: list[str]) -> int:
    options, command = split_arguments(arguments)
    if not command:
        print(__doc__, file=sys.stderr)
        return 2
    if importlib.util.find_spec("torch") is None:
        raise SystemExit(f"thresher.launch.torch_distributed needs PyTorch, which {sys.executable} does not have")
    _require_answer_from_chief()
    torchrun = [sys.executable, "-m", "torch.distributed.run", *options]
    rank = ["--no_python", sys.executable, "-m", "thresher.launch.wrap_rank", "RANK", "--", *command]
    with tempfile.NamedTemporaryFile(prefix="thresher-ranks-") as failures:
        status = Child(torchrun + rank, env={**_torchrun_environment(), _failures.FILE_VARIABLE: failures.name}).wait()
        if status != 0 and (cause := _failures.first_cause(failures.read())):
            print(cause, file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
