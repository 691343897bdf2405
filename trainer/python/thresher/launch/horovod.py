"""Usage: python3 -m thresher.launch.horovod [HOROVODRUN_OPTION... --] COMMAND...

Runs COMMAND through mpirun, once for each slot. With `--trial MODULE:CLASS` for COMMAND, that runs under PyTorch's DDP.
"""

from __future__ import annotations

import os
import sys

from thresher.launch import entry, mpi
from thresher.launch._child import split_arguments


def main(arguments: list[str]) -> int:
    options, command = split_arguments([word for word in arguments[:1] if word != "--autohorovod"] + arguments[1:])
    if options:
        print("These options of horovodrun have no effect:", *options, file=sys.stderr)
    if "thresher.launch.entry" in command:
        return entry.main(command[-1:])
    os.environ["USE_HOROVOD"] = "1"
    return mpi.main(["--", *command])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
