"""What goes into the trial's log."""

from __future__ import annotations

import re
import sys

_DO_NOT_RETRY = 126
_LONGEST_CAUSE = 500
_MAY_PASS = (
    r"error sending request|timed out|[Cc]onnection (refused|reset|closed)|dns error|Could not resolve host"
    r"|error decoding response|server error|429 Too Many|No space left|quota exceeded|Stale file handle"
)


class CannotBuild(Exception):
    def __init__(self, cause: str, status: int = _DO_NOT_RETRY) -> None:
        super().__init__(cause)
        self.status = status


def without_credentials(text: str) -> str:
    """A token may stand in an address as the user's name, or in its query."""
    text = re.sub(r"(?<=://)[^/\s]+@", "****@", text)
    return re.sub(r"(://[^\s?]+\?)[^\s`'\")]+", r"\1****", text)


def say(text: str) -> None:
    print(without_credentials(text), file=sys.stderr, flush=True)


def failure_in(lines: list[str]) -> CannotBuild:
    """From what uv has printed: its chain of causes, and the last words of a package's own build."""
    # Older versions of uv draw the chain.
    starts = [place for place, line in enumerate(lines) if re.match("error: |  \u00d7 ", line)]
    report = re.split(r"\n\s*(?:hint|help): ", "\n".join(lines[starts[-1] :] if starts else lines[-3:]))[0]
    chain, *outputs = re.split(r"\n\s*\[std(?:out|err)\]", report)
    chain = re.sub(r"\n\s*(cause:|Caused by:|[\u251c\u2570]\u2500\u25b6)", ":", chain)
    cause = " ".join(re.sub(r"(?m)^(error:|  \u00d7)|^\s*\^+$", "", chain).split())
    printed = "".join(outputs[-1:]).strip().splitlines()
    errors = [line for line in printed if re.search(r"(?i)error\b|not found", line)] or printed
    cause += f": {errors[-1].strip()}" if errors else ""
    may_pass = re.search(_MAY_PASS, cause) and "certificate" not in cause
    if len(cause) > _LONGEST_CAUSE:
        cause = f"{cause[: _LONGEST_CAUSE // 2]} ... {cause[-_LONGEST_CAUSE // 2 :]}"
    return CannotBuild(cause, 1 if may_pass else _DO_NOT_RETRY)
