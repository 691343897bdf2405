"""Puts the files that a script hands to its tracker among the run's outputs."""

from __future__ import annotations

import os
import shutil
from typing import Any


def working_copy(info: dict[str, Any]) -> str:
    return str(info["work_path"])


def is_output(info: dict[str, Any], path: str) -> bool:
    # The folders above the working copy count too.
    tree = os.path.relpath(info["work_path"], info["scratch_path"]).partition(os.sep)[0]
    folders = (os.path.join(info["scratch_path"], tree), info["output_dir"])
    return os.path.realpath(path).startswith(tuple(os.path.realpath(folder) + os.sep for folder in folders))


def keep(info: dict[str, Any], source: str, folder: str, name: str) -> None:
    """Copies a file or a folder to `name`, within that folder of the outputs. It replaces an earlier one."""
    if not os.path.isdir(working_copy(info)):
        # A tracked command has outlasted its run, whose folder must not be made again.
        return
    root = os.path.join(os.path.realpath(working_copy(info)), folder)
    target = os.path.join(root, *(part for part in name.split("/") if part not in ("", ".", "..")))
    if os.path.isdir(source):
        # Listed first, since the folder may hold the copies.
        files = [os.path.join(inner, file) for inner, _, names in os.walk(source) for file in names]
        for file in files:
            if os.path.isfile(file) and not os.path.realpath(file).startswith(root + os.sep):
                keep(info, file, folder, f"{name}/{os.path.relpath(file, source)}")
        return
    if not is_output(info, os.path.dirname(target)):
        # A link leads from there to the user's own files.
        target = os.path.join(info["output_dir"], folder, os.path.relpath(target, root))
    if os.path.realpath(source) != os.path.realpath(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        shutil.copyfile(source, part := f"{target}.{os.getpid()}.part")
        os.replace(part, target)
