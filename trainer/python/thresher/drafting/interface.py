"""What a script's command line takes."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from thresher.plain.options import Option

TRAINING_COMMANDS = ("train", "fit", "training", "finetune", "run", "main")


def named(name: str, default: Any = None, **facts: Any) -> Option:
    """An option that is spelt like its name."""
    return Option(("--" + name,), name, default=default, **facts)


def training_command(names: list[str]) -> str:
    """Of a program's subcommands, the one that trains."""
    exact = (name for name in TRAINING_COMMANDS if name in names)
    return next(exact, None) or next((name for name in names if "train" in name), names[0])


@dataclass
class Interface:
    options: list[Option]
    # The config's `args_style`.
    style: str = "argparse"
    # Words that must come before those options, as a subcommand does, and the options that must come before these.
    command: list[str] = field(default_factory=list)
    leading: list[Option] = field(default_factory=list)
    # Values without which the script would not validate or save while it trains.
    needs: dict[str, Any] = field(default_factory=dict)
    objective: str = ""
    # A folder that trials need, apart from the script's.
    config_folder: Path | None = None
    # False where a library hands it the hyperparameters.
    has_command_line: bool = True

    def spell(self, option: Option, text: str) -> str:
        """The shell's words that give it this text, in which only placeholders are special."""
        if self.style == "hydra":
            # Hydra has a grammar of its own, in which a path such as `epoch=3.ckpt` needs quotes.
            is_path = "{{output_dir}}" in text or "{{checkpoint}}" in text
            return f"\"{option.name}='{text}'\"" if is_path else f"{option.name}={text}"
        if option.is_positional:
            return text
        return shlex.quote(option.flag) + ("=" if self.style == "equals" else " ") + text
