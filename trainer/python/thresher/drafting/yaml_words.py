"""Texts as a config spells them: bare where YAML allows it."""

from __future__ import annotations

import re

from thresher.plain.command import as_yaml

_KEYWORDS = ("true", "false", "null", "yes", "no", "on", "off")


def word(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z][\w./-]*", text) and text.lower() not in _KEYWORDS else as_yaml(text)


def phrase(text: str) -> str:
    return text if re.fullmatch(r"(\w|--?\w)[\w {}./='\"-]*", text) else as_yaml(text)
