"""Prints the licences of what goes into a bundle, from the records of the conda environment that runs this."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

PREFACE = """\
Thresher comes with the software below, each part under its own licence. The libraries are unchanged builds of
conda-forge, whose recipe for each package names its source. The shared ones, in lib/thresher, may be replaced.
"""


def notice_of(record: dict[str, Any]) -> str:
    licences = Path(record.get("extracted_package_dir", "")) / "info" / "licenses"
    texts = [file.read_text(errors="replace").strip() for file in sorted(licences.rglob("*")) if file.is_file()]
    heading = f"{record['name']} {record['version']}: {record.get('license', 'see its source')}"
    return "\n\n".join([f"{'=' * 100}\n{heading}\n{'=' * 100}", *dict.fromkeys(texts)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", nargs="*", type=Path, default=[], help="libraries that are copied")
    parser.add_argument("--packages", nargs="*", default=[], help="packages that are compiled in")
    options = parser.parse_args()
    prefix = Path(sys.prefix).resolve()
    wanted = {str(file.relative_to(prefix) if file.is_relative_to(prefix) else file) for file in options.files}
    unexplained = wanted | set(options.packages)
    print(PREFACE)
    for file in sorted(prefix.glob("conda-meta/*.json")):
        record = json.loads(file.read_text())
        if found := wanted.intersection(record["files"]) | {record["name"]}.intersection(options.packages):
            unexplained -= found
            print(notice_of(record), end="\n\n")
    if unexplained:
        names = ", ".join(sorted(Path(name).name for name in unexplained))
        print(f"These came from outside conda, and their licences are to be added before passing them on: {names}")


if __name__ == "__main__":
    main()
