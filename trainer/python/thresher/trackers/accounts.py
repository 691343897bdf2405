"""Whether the user has set W&B up. Without that, the real libraries must call nobody."""

from __future__ import annotations

import configparser
import contextlib
import netrc
import os
from typing import Any
from urllib.parse import urlsplit


def _stored_settings() -> dict[str, str]:
    """What `wandb login --host` and `wandb disabled` have written."""
    folder = os.path.expanduser(os.environ.get("WANDB_CONFIG_DIR") or "~/.config/wandb")
    own = [os.path.join(os.environ.get("WANDB_DIR", ""), name) for name in ("wandb", ".wandb")]
    parser = configparser.ConfigParser(interpolation=None)
    with contextlib.suppress(configparser.Error, ValueError):
        parser.read([os.path.join(one, "settings") for one in (folder, *own)])
    return dict(parser["default"]) if "default" in parser else {}


def given_setting(name: str, given: Any) -> Any:
    """`given` is the argument `settings` of `wandb.init`."""
    if isinstance(given, dict):
        return given.get(name)
    # A Settings object has a default for each name.
    return getattr(given, name, None) if name in getattr(given, "model_fields_set", [name]) else None


def setting(name: str, given: Any = None) -> Any:
    return given_setting(name, given) or os.environ.get(f"WANDB_{name.upper()}") or _stored_settings().get(name)


def is_disabled(arguments: dict[str, Any]) -> bool:
    """By the arguments of `wandb.init`."""
    return bool((arguments.get("mode") or setting("mode", arguments.get("settings"))) == "disabled")


def is_logged_in(given: Any = None, host: str | None = None) -> bool:
    if setting("api_key", given) or setting("identity_token_file", given):
        return True
    address = urlsplit(host or setting("base_url", given) or "//api.wandb.ai")
    file = os.path.expanduser(os.environ.get("NETRC") or "~/.netrc")
    try:
        hosts = netrc.netrc(file).hosts
    except (OSError, ValueError, netrc.NetrcParseError):
        return False
    return address.netloc in hosts or address.hostname in hosts


def silence(library: str) -> None:
    """Before its import, from which on it would send reports of its use to its makers."""
    if library == "mlflow":
        os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
    elif not is_logged_in():
        os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
