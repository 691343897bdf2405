from __future__ import annotations

import enum

from thresher._backend import Backend
from thresher.core._distributed import DistributedContext, DummyDistributedContext


class PreemptMode(enum.Enum):
    """How ranks other than the chief learn of a preemption."""

    # All ranks call should_preempt() together, and get the chief's answer.
    WorkersAskChief = "WORKERS_ASK_CHIEF"
    ChiefOnly = "CHIEF_ONLY"
    # Each asks by itself, so they may see it at different steps.
    WorkersAskMaster = "WORKERS_ASK_MASTER"


class PreemptContext:
    def __init__(
        self,
        backend: Backend,
        distributed: DistributedContext | None = None,
        mode: PreemptMode = PreemptMode.WorkersAskChief,
    ) -> None:
        self._backend = backend
        self._distributed = distributed or DummyDistributedContext()
        self._mode = PreemptMode(mode)
        self._was_asked = False
        self._has_acknowledged = False

    def should_preempt(self, auto_ack: bool = True) -> bool:
        """Whether to save a checkpoint and exit with status 0. Cheap enough for every batch, and it stays True."""
        self._was_asked = self._was_asked or self._backend.should_preempt()
        if self._distributed.size > 1:
            if self._mode is PreemptMode.WorkersAskChief:
                self._was_asked = self._distributed._broadcast("should_preempt", self._was_asked)
            elif self._mode is PreemptMode.ChiefOnly:
                self._distributed._require_chief("should_preempt() under PreemptMode.ChiefOnly")
        if self._was_asked and auto_ack:
            self.acknowledge_preemption_signal()
        return self._was_asked

    def acknowledge_preemption_signal(self) -> None:
        """Says that the coming exit is a pause. Without it, an exit with status 0 completes the trial."""
        if not self._has_acknowledged:
            self._backend.request("acknowledge")
            self._has_acknowledged = self._was_asked
