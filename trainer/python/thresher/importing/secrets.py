"""Keeps the secrets of an old run's config out of its trial, by the names of common/config/secret_names.cpp."""

from __future__ import annotations

import re
from typing import Any

_MASK = "SECRET_REMOVED"
# A shorter value would be found in every other line.
_SHORTEST = 8
_CERTAIN = re.compile(
    r"(token|secrets?|passwords?|passwd|passphrase|connection_string|_auth|_authorization|_webhooks?(_urls?)?"
    r"|(api|access|auth)_tokens|_(db|database|mysql|pg|postgres|redis|smtp|mail|ftp|proxy|admin|user|root)_?(pass|pwd)"
    r"|(api|access|secret|private|account|license|wandb|openai|anthropic)_?keys?)$"
)
_POSSIBLE = re.compile(r"(keys?|credentials?|_pass|_pat)$|_(secret|password|passwd)_")
_OF_A_TOKENIZER = re.compile(r"_(bos|eos|unk|pad|sep|cls|mask|sos|start|end|stop|blank|special|image)_?token$")
# `<pad>` and `[CLS]` are pieces of a model's text, and `${HF_TOKEN}` and `~/key.pem` say where a secret is.
_HARMLESS = re.compile(r"\s*(<.*>|\[.*\])\s*|\$[A-Z_]+|\$\{[\w.:]+\}|(~|\.\.?)/\S+|/\S+/\S*\.\S+")
_MADE_OF_WORDS = re.compile(r"(?:[A-Za-z]{0,14}(?:\d{1,4}[a-z]?)?[-_./]){1,12}[A-Za-z]{0,14}(?:\d{1,4}[a-z]?)?")
_PASSWORD_IN_URL = re.compile(r"://[^@/: ]*:([^@/ ]+)@")
_OPTION = re.compile(r"(?<!\S)(?:--?([\w.-]{1,100})[ =]|([\w.]{1,100})=)(?!--)(\S+)")


def _words_of(name: str) -> str:
    return "_" + re.sub(r"[^a-z0-9]", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name[-100:]).lower())


def _is_secret(name: str, value: str) -> bool:
    words = _words_of(name)
    if _HARMLESS.fullmatch(value[:101]):
        return False
    if _CERTAIN.search(words):
        return not _OF_A_TOKENIZER.search(words)
    looks_generated = len(value) >= 16 and re.search(r"\d", value) and " " not in value and value.count("_") < 3
    return bool(looks_generated and _POSSIBLE.search(words) and not _MADE_OF_WORDS.fullmatch(value))


class Secrets:
    """`config` is the given one without them."""

    def __init__(self, config: dict[str, Any]) -> None:
        self._values: set[str] = set()
        # Twice, since a value may stand in a text that comes before the key that gives it away.
        self._without(config, "")
        self.config: dict[str, Any] = self._without(config, "")

    def masked(self, text: str) -> str:
        for secret in sorted(self._values, key=len, reverse=True):
            text = text.replace(secret, _MASK)
        return text

    def _without(self, value: Any, name: str) -> Any:
        if isinstance(value, dict):
            # What a map such as `api_keys` holds is secret, whatever its own keys are.
            return {key: self._without(item, name if _is_secret(name, "") else key) for key, item in value.items()}
        if isinstance(value, list):
            # It may be a command line.
            self._note_within(" ".join(item for item in value if isinstance(item, str)))
            return [self._without(item, name) for item in value]
        if type(value) is int and name.lower().endswith(("password", "passwd")):
            value = str(value)
        if not isinstance(value, str) or not value:
            return value
        if _is_secret(name, value) and value != "None":
            self._note(value)
            return _MASK
        self._note_within(value)
        return _PASSWORD_IN_URL.sub(lambda url: url[0][: url.start(1) - url.start()] + _MASK + "@", self.masked(value))

    def _note_within(self, text: str) -> None:
        for option, variable, value in _OPTION.findall(text):
            if _is_secret(option or variable, value):
                self._note(value.strip("\"'"))
        for password in _PASSWORD_IN_URL.findall(text):
            self._note(password)

    def _note(self, secret: str) -> None:
        if len(secret) >= _SHORTEST:
            self._values.add(secret)
