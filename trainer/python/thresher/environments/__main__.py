"""Usage, in a run's working copy: python3 -m thresher.environments -- COMMAND..."""

from __future__ import annotations

import os
import signal
import sys

from thresher._info import read_info
from thresher.environments import run_layer
from thresher.environments.failure import CannotBuild, say


def main(arguments: list[str]) -> int:
    info = read_info()
    if info is None or len(arguments) < 2 or arguments[0] != "--":
        raise SystemExit(__doc__)
    try:
        variables = run_layer.prepare(info)
    except (CannotBuild, OSError) as error:
        say(f"The environment cannot be built: {error}")
        return error.status if isinstance(error, CannotBuild) else 1
    # Python ignores these, and the command would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    try:
        os.execvpe(arguments[1], arguments[1:], variables)
    except OSError as error:
        say(f"Cannot run {arguments[1]}: {error.strerror}")
        return 127


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
