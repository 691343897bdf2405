"""Usage: python3 -m thresher.launch.tensorflow [--port PORT] [--] COMMAND...

Runs COMMAND once on each host, with TF_CONFIG set if there are several.
"""

from __future__ import annotations

import argparse
import json
import os
import sys

from thresher._info import get_cluster_info


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--port", type=int, default=29400)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    given = parser.parse_args(arguments)
    command = given.command[1:] if given.command[:1] == ["--"] else given.command
    if not command:
        parser.error("a command is needed")
    info = get_cluster_info()
    if info and len(info.container_addrs) > 1:
        cluster = {"worker": [f"{address}:{given.port}" for address in info.container_addrs]}
        os.environ["TF_CONFIG"] = json.dumps(
            {"cluster": cluster, "task": {"type": "worker", "index": info.container_rank}}
        )
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
