"""The entrypoint of a trial whose config has placeholders, `args_style`, `metrics` or `checkpoint_pattern`.

It starts the script with as few imports as it can. All that watches it is loaded while the script itself starts.
"""

from __future__ import annotations

import os
import re
import signal
import sys
import time

from thresher._info import read_info
from thresher.plain.command import Command, as_passed, fill, flatten
from thresher.plain.sources.old_files import old_files
from thresher.plain.streams import ChildScript, Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _as_glob(text: str, values: dict[str, Any]) -> str:
    escapes = {ord(letter): f"[{letter}]" for letter in "*?["}
    literal = {name: value.translate(escapes) if isinstance(value, str) else value for name, value in values.items()}
    return os.path.expanduser(fill(text, literal))


def _surroundings(info: dict[str, Any], hparams: dict[str, Any]) -> dict[str, str]:
    """The `after.` and `env.` placeholders that the config names. A hyperparameter of such a name goes first."""
    config = info["config"]
    texts = [config.get(key) for key in ("entrypoint", "resume_args", "checkpoint_pattern", "metrics")]
    values = {}
    for kind, key in re.findall(r"\{\{ *(after|env)\.([\w.-]+) *\}\}", str(texts)):
        name = f"{kind}.{key}"
        if any(f"{one}.".startswith(f"{name}.") for one in hparams):
            continue
        value = (os.environ if kind == "env" else info.get("after") or {}).get(key)
        if value is None:
            lack = f"the variable {key} is not set" if kind == "env" else f"no earlier experiment has given its {key}"
            raise SystemExit(f"The config has {{{{{name}}}}}, but {lack}.")
        values[name] = value
    return values


class Start:
    """What the run's folders were like before the script began, and how to start it."""

    def __init__(self, info: dict[str, Any]) -> None:
        self.info = info
        self.began = time.time()
        self.metrics = info["config"].get("metrics") or {}
        self.source = self.metrics.get("source") or "auto"
        self.is_chief = info["container_rank"] == 0
        self.was_signalled = False
        os.makedirs(info["output_dir"], exist_ok=True)
        passed = flatten(as_passed(info["config"], info["hparams"]))
        self.extras = {
            # A tracked command has its words as they were typed.
            **({} if info.get("tracker") else _surroundings(info, passed)),
            "seed": info["trial_seed"],
            "slots": len(info["slot_ids"]),
            "output_dir": info["output_dir"],
            "trial_id": info["trial_id"],
            "length": info["full_length"],
        }
        values = {**self.extras, **passed}
        pattern, path = info["config"].get("checkpoint_pattern"), self.metrics.get("path")
        # Saves are moved and deleted, which a tracked command's files never are.
        pattern = None if info.get("tracker") else pattern
        self.saves_pattern = _as_glob(pattern, values) if pattern else None
        has_no_files = self.source in ("none", "output", "logged") or (self.metrics.get("pattern") and not path)
        self.places = [_as_glob(path, values)] if path else [".", _as_glob("{{output_dir}}", values)]
        self.places = self.places if self.is_chief and not has_no_files else []

    @property
    def may_have_saves(self) -> bool:
        if not self.saves_pattern or self.info["latest_checkpoint"]:
            return bool(self.saves_pattern)
        import glob

        return next(glob.iglob(self.saves_pattern, recursive=True), None) is not None

    def start_script(self) -> Script:
        config = self.info["config"]
        self.command = Command(config, self.info["hparams"], self.extras, self.info["scratch_path"])
        if self.info.get("tracker"):
            from thresher.tracking.tracked import TrackedScript

            self._outlast_sigterm()
            return TrackedScript(self)
        self.command.fail_with_pipes(self.info["pipe_launcher"])
        words = self.command.words
        if any((config.get("mpi") or {}).values()):
            # Not `-m`, which would put the project's own signal.py before Python's.
            launch = (
                "import sys; del sys.path[0]; import runpy; runpy.run_module('thresher.launch.mpi', None, '__main__')"
            )
            words = [sys.executable, "-c", launch, "--", *words]
        self.old_files = old_files(self.places, self.source)
        try:
            script = ChildScript(words, {**os.environ, **self.command.variables})
        except (OSError, ValueError) as error:
            print(f"Cannot run {words[0]}: {error}", file=sys.stderr)
            sys.exit(127)
        self._outlast_sigterm()
        return script

    def _outlast_sigterm(self) -> None:
        """The supervisor signals the script too, whose last words are still to be read."""
        signal.signal(signal.SIGTERM, lambda *_: setattr(self, "was_signalled", True))


def main() -> None:
    info = read_info()
    if info is None:
        raise SystemExit("thresher.plain runs only as a trial")
    start = Start(info)
    # Saves must be put back, or told from new ones, before the script begins, and a bad pattern refused.
    script = None if start.may_have_saves or start.metrics.get("pattern") else start.start_script()
    # The times of the script's first lines must be right while the imports run.
    sys.setswitchinterval(0.0005)
    from thresher.plain.run import PlainRun

    run = PlainRun(start, has_begun=script is not None)
    sys.exit(run.follow(script or start.start_script()))
