"""The line that has servers build the project's environment."""

from __future__ import annotations

import ast
import contextlib
import importlib.util
import re
from pathlib import Path

from thresher.environments.recipe import usual_file
from thresher.environments.texts import read_text

# A trial runs without these.
_STOOD_IN_FOR = ("wandb", "mlflow", "optuna", "determined", "thresher")
_PACKAGES = {"sklearn": "scikit.learn", "skimage": "scikit.image", "cv2": "opencv", "PIL": "pillow", "yaml": "pyyaml"}


def _imported(tree: ast.Module) -> list[str]:
    """What it cannot start without."""
    names = [alias.name for one in tree.body if isinstance(one, ast.Import) for alias in one.names]
    names += [one.module or "" for one in tree.body if isinstance(one, ast.ImportFrom) and not one.level]
    return [top for name in names if (top := name.partition(".")[0]) not in _STOOD_IN_FOR]


def _is_missing(module: str, folder: Path) -> bool:
    with contextlib.suppress(ImportError, ValueError):
        return not (importlib.util.find_spec(module) or (folder / module).is_dir() or any(folder.glob(module + ".py")))
    return False


def environment_lines(root: Path, tree: ast.Module | None) -> list[str]:
    """A build may fetch gigabytes, so the line is a comment unless this Python cannot run the script without it."""
    name = usual_file(str(root))
    if not name:
        return []
    line, listed = f"environment: {{requirements: {name}}}", read_text(str(root / name))
    for module in _imported(tree) if tree else []:
        package = _PACKAGES.get(module, module.replace("_", "."))
        if re.search(rf"(?i)\b{package}\b", listed) and _is_missing(module, root):
            return [f"{line}  # This machine's Python lacks {module}. Each server builds this once."]
    return [f"# {line}  # Has each server build this, in place of using its own packages."]
