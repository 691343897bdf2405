"""Runs clang-tidy on everything that the build compiles, and skips what has passed with the same contents before."""

from __future__ import annotations

import hashlib
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PASSED = ROOT / ".cache" / "tidy"


# Reading its log of dependencies may make ninja rewrite that.
ONE_NINJA = threading.Lock()


def inputs_of(unit: dict[str, str]) -> list[Path]:
    """The project's own files that the unit includes, as the last build saw them."""
    target = os.path.relpath(BUILD / unit["output"], BUILD)
    with ONE_NINJA:
        listing = subprocess.check_output(["ninja", "-C", BUILD, "-t", "deps", target], text=True)
    paths = {(BUILD / line.strip()).resolve() for line in listing.splitlines() if line.startswith(" ")}
    return sorted(path for path in paths if path.is_relative_to(ROOT) and not path.is_relative_to(ROOT / ".env"))


def check(unit: dict[str, str]) -> bool:
    digest = hashlib.sha256(unit["command"].encode())
    for path in [ROOT / ".clang-tidy", ROOT / "environment.yml", Path(unit["file"]), *inputs_of(unit)]:
        digest.update(path.read_bytes())
    receipt = PASSED / digest.hexdigest()
    if receipt.exists():
        return True
    result = subprocess.run(["clang-tidy", "--quiet", "-p", BUILD, unit["file"]], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
        return False
    receipt.touch()
    return True


def main() -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    units = json.loads((BUILD / "compile_commands.json").read_text())
    units = [unit for unit in units if "_autogen" not in unit["file"]]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(check, units))
    print(f"clang-tidy: {sum(results)} of {len(results)} units are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
