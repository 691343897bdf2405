"""Where packages come from. uv ignores pip's settings, and would ask the public index for a lab's private names."""

from __future__ import annotations

import os
import re
import sys

from thresher.environments.failure import CannotBuild
from thresher.environments.inputs import Inputs

# pip's name for a setting, the variable for uv, and what parts several values there.
_TRANSLATIONS = (
    ("index-url", "UV_INDEX_URL", " "),
    ("extra-index-url", "UV_EXTRA_INDEX_URL", " "),
    ("find-links", "UV_FIND_LINKS", ","),
    ("constraint", "UV_CONSTRAINT", " "),
    ("trusted-host", "UV_INSECURE_HOST", " "),
    ("cert", "SSL_CERT_FILE", " "),
    ("client-cert", "SSL_CLIENT_CERT", " "),
    ("proxy", "HTTPS_PROXY", " "),
    ("proxy", "HTTP_PROXY", " "),
)
_CHOOSES_PACKAGES = (
    r"UV_(DEFAULT_INDEX|(EXTRA_)?INDEX(_URL|_STRATEGY)?|FIND_LINKS|(BUILD_)?CONSTRAINT|OVERRIDE|EXCLUDE(_NEWER)?"
    r"|PRERELEASE|RESOLUTION|TORCH_BACKEND|NO_(DEV|GROUP|DEFAULT_GROUPS|SOURCES|CONFIG|BINARY\w*))"
)


def _pip_files() -> list[str]:
    """The later goes before the earlier."""
    chosen = os.environ.get("PIP_CONFIG_FILE", "")
    if chosen == os.devnull:
        return []
    shared = [folder + "/pip/pip.conf" for folder in (os.environ.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")]
    own = ["~/.pip/pip.conf", (os.environ.get("XDG_CONFIG_HOME") or "~/.config") + "/pip/pip.conf"]
    files = [*shared, "/etc/pip.conf", *([] if os.path.exists(chosen) else own), sys.prefix + "/pip.conf", chosen]
    return [file for file in map(os.path.expanduser, files) if os.path.isfile(file)]


def _pip_settings() -> dict[str, str]:
    pairs = []
    if files := _pip_files():
        import configparser

        parser = configparser.RawConfigParser(strict=False)
        for file in files:
            try:
                parser.read(file, encoding="utf-8-sig")
            except (configparser.Error, UnicodeError):
                # The error would quote a line, which may hold a password.
                raise CannotBuild(f"{file} is not a valid file of pip's settings") from None
        pairs = [pair for section in ("global", "install") if section in parser for pair in parser.items(section)]
    pairs += [(name[4:], value) for name, value in os.environ.items() if name.startswith("PIP_")]
    return {name.lower().replace("_", "-"): value for name, value in pairs if value}


class Indexes:
    """`variables` are for uv. What has been said to uv itself, or in the project's files, goes first."""

    def __init__(self, inputs: Inputs) -> None:
        pip = _pip_settings()
        if inputs.names_index or os.environ.get("UV_DEFAULT_INDEX"):
            pip.pop("index-url", None)
        self.variables = dict(os.environ)
        for setting, name, separator in _TRANSLATIONS:
            words = [os.path.expanduser(word) for word in pip.get(setting, "").split()]
            # pip passes over a folder that is not there.
            words = [word for word in words if setting != "find-links" or ":" in word or os.path.exists(word)]
            if words and not (os.environ.get(name) or os.environ.get(name.lower())):
                self.variables[name] = separator.join(words)
        if inputs.names_extra_index or "extra-index-url" in pip:
            # uv would look no further than the first index that has a name, and PyTorch's has old copies of many.
            self.variables.setdefault("UV_INDEX_STRATEGY", "unsafe-first-match")
        self.is_off = pip.get("no-index", "").lower() in ("1", "true", "yes", "on", "y", "t")
        self.is_redirected = bool(self.is_off or {"UV_INDEX_URL", "UV_DEFAULT_INDEX"} & set(self.variables))
        self._add_to(inputs)
        # uv's own cache would give the old content of a wheel that was built again under its name.
        self.refreshing = ["--reinstall"] if inputs.has_archives else []

    def _add_to(self, inputs: Inputs) -> None:
        inputs.add(self.is_off)
        for name in sorted(filter(re.compile(_CHOOSES_PACKAGES).fullmatch, self.variables)):
            value = self.variables[name].replace(os.getcwd(), ".")
            # A token that is renewed each day must not mean a new environment each day.
            inputs.add(name, re.sub(r"://[^/\s]+@", "://", value))
            for place in value.split("," if name == "UV_FIND_LINKS" else None):
                if name.endswith(("CONSTRAINT", "OVERRIDE", "EXCLUDE")):
                    inputs.add_requirements(place)
                elif name.endswith(("LINKS", "INDEX", "URL")):
                    inputs.add_wheels(place)
