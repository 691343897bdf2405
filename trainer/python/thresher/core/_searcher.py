from __future__ import annotations

import enum
from collections.abc import Iterator

from thresher._backend import Backend
from thresher._ring import PROGRESS_GROUP
from thresher._values import to_float
from thresher.core._distributed import DistributedContext, DummyDistributedContext


class Unit(enum.Enum):
    EPOCHS = "EPOCHS"
    RECORDS = "RECORDS"
    BATCHES = "BATCHES"


class SearcherMode(enum.Enum):
    # All ranks iterate over operations() together, and get the chief's.
    WorkersAskChief = "WORKERS_ASK_CHIEF"
    ChiefOnly = "CHIEF_ONLY"


class SearcherOperation:
    """Train until `length`, counted from the start of the trial in the config's unit, then report the result."""

    def __init__(
        self, backend: Backend, length: int, full_length: int, distributed: DistributedContext | None = None
    ) -> None:
        self._backend = backend
        self._distributed = distributed or DummyDistributedContext()
        self._full_length = full_length
        self.length = length
        self.completed = False

    def report_progress(self, length: float) -> None:
        self._distributed._require_chief("report_progress()")
        done = to_float(length, "progress")
        if self.completed and done != self.length:
            raise RuntimeError("report_progress() came after report_completed()")
        self._backend.report(PROGRESS_GROUP, 0, {"progress": done / self._full_length})

    def report_completed(self, searcher_metric: float) -> None:
        self._distributed._require_chief("report_completed()")
        if self.completed:
            raise RuntimeError("report_completed() was called twice for one operation")
        value = to_float(searcher_metric, "The searcher's metric")
        self._backend.request("complete_operation", length=self.length, value=value)
        self.completed = True


class SearcherContext:
    def __init__(
        self, backend: Backend, unit: Unit | None, full_length: int, distributed: DistributedContext | None = None
    ) -> None:
        self._backend = backend
        self._distributed = distributed or DummyDistributedContext()
        self._unit = unit
        self._full_length = full_length

    def operations(
        self, searcher_mode: SearcherMode = SearcherMode.WorkersAskChief, auto_ack: bool = True
    ) -> Iterator[SearcherOperation]:
        """Yields operations until the trial is finished, cut or paused. Between two, it waits for the searcher's
        verdict on the one just completed. A later promotion starts the script again, from its newest checkpoint."""
        if not self._full_length:
            raise ValueError("searcher.operations() needs a length: set searcher.max_length in the config")
        while length := self._next_length(SearcherMode(searcher_mode)):
            operation = SearcherOperation(self._backend, length, self._full_length, self._distributed)
            yield operation
            if self._distributed.rank == 0 and not operation.completed:
                raise RuntimeError("Call report_completed() on each operation before asking for the next")

    def acknowledge_out_of_ops(self) -> None:
        """Running out of operations makes the coming exit a pause in any case, whatever `auto_ack` was."""

    def get_configured_units(self) -> Unit | None:
        """None for a bare number."""
        return self._unit

    def _next_length(self, mode: SearcherMode) -> int:
        length: int = self._backend.request("next_operation")["length"] if self._distributed.rank == 0 else 0
        if mode is SearcherMode.ChiefOnly:
            self._distributed._require_chief("operations() under SearcherMode.ChiefOnly")
        else:
            length = self._distributed._broadcast("operations", length)
        return length
