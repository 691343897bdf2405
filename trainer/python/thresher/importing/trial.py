"""The trial that an old run is replayed into."""

from __future__ import annotations

import sys
from collections.abc import Collection
from typing import Any

from thresher._backend import SupervisorBackend
from thresher._media import MediaWriter
from thresher.importing.secrets import Secrets
from thresher.plain.reading import TRAINING, VALIDATION, canonical, is_validation, simplified

_MOST_WAITING = 1000


class _MaskingWriter(MediaWriter):
    """Scripts like to log their whole config as a text."""

    secrets: Secrets

    def text(self, name: str, step: int, text: Any, caption: str = "", time: float | None = None) -> None:
        super().text(name, step, self.secrets.masked(text), caption, time)


class Trial:
    def __init__(self, backend: SupervisorBackend, info: dict[str, Any], secrets: Secrets) -> None:
        self.media = _MaskingWriter(backend, info["media_path"])
        self.media.secrets = self._secrets = secrets
        self._backend = backend
        self._metric: str = info["config"]["searcher"].get("metric") or ""
        self._label = info["hparams"]["imported_from"]
        self._objective: str | None = None
        self._axes: dict[str, str] = {}
        self._waiting: list[dict[str, Any]] = []

    def choose_objective(self, names: Collection[str]) -> str | None:
        """Before any point. It is the one of the run's names that the experiment's metric means."""
        for spelling in (str, simplified, canonical) if self._metric else ():
            if fitting := [name for name in names if spelling(name) == spelling(self._metric)]:
                if len(fitting) > 1:
                    self._warn_of_objective("has several that fit", fitting)
                    return None
                self._objective = fitting[0]
                return self._objective
        if self._metric:
            self._warn_of_objective("has none of that name", names)
        return None

    def add(self, name: str, step: int, value: float, seconds: float, axis: str | None = None, group: str = "") -> None:
        """`seconds` are since 1970. Without a `group`, the name tells it."""
        if not group:
            is_objective = name == self._objective
            group = VALIDATION if is_objective or is_validation(name) else TRAINING
            name = self._metric if is_objective else name
        if axis and self._axes.get(name, "step") != axis:
            self._axes[name] = axis
            self._waiting.append({"type": "axes", "axes": {name: axis}})
        request: dict[str, Any] = {"type": "metrics", "group": group, "step": step, "time": int(seconds * 1000)}
        last = self._waiting[-1] if self._waiting else {}
        if request.items() <= last.items() and name not in last["metrics"]:
            last["metrics"][name] = value
            return
        if len(self._waiting) >= _MOST_WAITING:
            self.flush()
        self._waiting.append({**request, "metrics": {name: value}})

    def print(self, lines: str, is_error: bool = False) -> None:
        stream = (sys.stderr if is_error else sys.stdout).buffer
        stream.write(self._secrets.masked(lines).encode(errors="replace"))
        stream.flush()

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        self._backend.request_all(waiting)

    def _warn_of_objective(self, fault: str, names: Collection[str]) -> None:
        listed = ", ".join(sorted(names)[:20]) or "no metrics"
        self.media.warn(f"The metric is {self._metric}, and the run {self._label} {fault}. It has: {listed}.")
