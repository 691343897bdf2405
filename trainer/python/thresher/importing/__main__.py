from __future__ import annotations

import json
import os
import sys
from pathlib import Path

from thresher._backend import SupervisorBackend
from thresher._info import read_info
from thresher._values import to_json
from thresher.importing.finding import find_runs
from thresher.importing.secrets import Secrets
from thresher.importing.trial import Trial
from thresher.plain.command import flatten


def scan(path: Path) -> None:
    runs = []
    warnings: list[str] = []
    for label, run in find_runs(path, warnings.append).items():
        # The replay tells of damage, unless nothing is left to replay.
        damage: list[str] = []
        try:
            config = run.config(damage.append)
        except OSError as error:
            config, damage = None, [f"{error.filename} cannot be read: {error.strerror}."]
        if config is None:
            warnings += [f"The run {label} is left out. {text}" for text in damage[:1]]
        else:
            runs.append({"run": label, "config": to_json(flatten(Secrets(config).config))})
    if not runs:
        found = " ".join(warnings[:3]) or "It has no TensorBoard event file and no .wandb file with anything in it."
        raise SystemExit(found)
    print("@thresher runs")
    print(json.dumps(_without_surrogates({"runs": runs, "warnings": warnings})))


def _without_surrogates(value: object) -> object:
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def replay() -> None:
    info = read_info()
    if not info:
        raise SystemExit("This is the entrypoint of the trials that `thresher import` makes.")
    path, label = Path(info["config"]["data"]["path"]), info["hparams"]["imported_from"]
    run = find_runs(path, lambda _: None).get(label)
    if not run:
        raise SystemExit(f"The run {label} is no longer in {path}.")
    backend = SupervisorBackend(os.environ["THRESHER_SOCKET"], attaches=False)
    # This process's CPU and memory are not the old run's.
    backend.request("watch_process", pid=None)
    trial = Trial(backend, info, Secrets(run.config(lambda _: None) or {}))
    run.replay(trial)
    trial.flush()


if __name__ == "__main__":
    if sys.argv[1:] == ["replay"]:
        replay()
    elif len(sys.argv) == 3 and sys.argv[1] == "scan":
        scan(Path(sys.argv[2]).resolve())
    else:
        raise SystemExit("Usage: python3 -m thresher.importing scan PATH | replay")
