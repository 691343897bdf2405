from __future__ import annotations

from thresher._backend import Backend


class PreemptContext:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._was_asked = False
        self._has_acknowledged = False

    def should_preempt(self, auto_ack: bool = True) -> bool:
        """Whether to save a checkpoint and exit with status 0. Cheap enough for every batch, and it stays True."""
        self._was_asked = self._was_asked or self._backend.should_preempt()
        if self._was_asked and auto_ack:
            self.acknowledge_preemption_signal()
        return self._was_asked

    def acknowledge_preemption_signal(self) -> None:
        """Says that the coming exit is a pause. Without it, an exit with status 0 completes the trial."""
        if not self._has_acknowledged:
            self._backend.request("acknowledge")
            self._has_acknowledged = self._was_asked
