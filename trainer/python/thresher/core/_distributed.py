from __future__ import annotations

import importlib
import os

from thresher._info import get_cluster_info

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    from thresher._group import Group

    T = TypeVar("T")

_TORCHRUN_VARIABLES = {
    "rank": "RANK",
    "size": "WORLD_SIZE",
    "local_rank": "LOCAL_RANK",
    "local_size": "LOCAL_WORLD_SIZE",
    "cross_rank": "GROUP_RANK",
    "cross_size": "GROUP_WORLD_SIZE",
}


class DistributedContext:
    """This process's place among the trial's ranks. Rank 0 is the chief, `local` is within a host, and `cross` counts
    hosts. Making one waits for all ranks.

    The collectives carry anything that pickles. All ranks must call them in the same order, from one thread.
    """

    def __init__(
        self,
        *,
        rank: int,
        size: int,
        local_rank: int,
        local_size: int,
        cross_rank: int,
        cross_size: int,
        chief_ip: str | None = None,
    ) -> None:
        if not (0 <= rank < size and 0 <= local_rank < local_size <= size and 0 <= cross_rank < cross_size <= size):
            raise ValueError(
                f"No process is rank {rank} of {size}, local rank {local_rank} of {local_size}, "
                f"and on host {cross_rank} of {cross_size}"
            )
        if (rank == 0) != (local_rank == cross_rank == 0):
            raise ValueError("Rank 0, and no other, must be local rank 0 on host 0")
        self.rank, self.size = rank, size
        self.local_rank, self.local_size = local_rank, local_size
        self.cross_rank, self.cross_size = cross_rank, cross_size
        self._everyone: Group | None = None
        self._neighbours: Group | None = None
        if size > 1:
            # Only now, to keep it out of the start-up of trials with one process.
            from thresher._group import meet_all, meet_on_host

            self._everyone = self._neighbours = meet_all(rank, size, cross_size, chief_ip)
            if cross_size > 1:
                self._neighbours = meet_on_host(self._everyone, cross_rank, local_rank, local_size)
            self._everyone.allgather("start-up", None)

    @classmethod
    def from_torch_distributed(cls, chief_ip: str | None = None) -> DistributedContext:
        """From the variables that torchrun and `thresher.launch.torch_distributed` set."""
        if missing := [name for name in _TORCHRUN_VARIABLES.values() if name not in os.environ]:
            raise RuntimeError(
                f"{missing[0]} is not set. Start the script with: python3 -m thresher.launch.torch_distributed COMMAND"
            )
        return cls(**{key: int(os.environ[name]) for key, name in _TORCHRUN_VARIABLES.items()}, chief_ip=chief_ip)

    @classmethod
    def from_deepspeed(cls, chief_ip: str | None = None) -> DistributedContext:
        """From the variables of DeepSpeed's own launcher, or else from torchrun's."""
        names = {
            **_TORCHRUN_VARIABLES,
            "local_size": "LOCAL_SIZE",
            "cross_rank": "CROSS_RANK",
            "cross_size": "CROSS_SIZE",
        }
        if any(name not in os.environ for name in names.values()):
            return cls.from_torch_distributed(chief_ip)
        return cls(**{key: int(os.environ[name]) for key, name in names.items()}, chief_ip=chief_ip)

    @classmethod
    def from_horovod(cls, hvd: Any, chief_ip: str | None = None) -> DistributedContext:
        """After `hvd.init()`."""
        return cls(**{key: getattr(hvd, key)() for key in _TORCHRUN_VARIABLES}, chief_ip=chief_ip)

    @classmethod
    def from_tf_config(cls) -> tuple[DistributedContext, Any]:
        """One rank for each host, and TensorFlow's strategy for them and their GPUs."""
        tensorflow = importlib.import_module("tensorflow")
        info = get_cluster_info()
        if info is None or len(info.container_addrs) == 1:
            has_several = len(tensorflow.config.list_physical_devices("GPU")) > 1
            strategy = tensorflow.distribute.MirroredStrategy() if has_several else tensorflow.distribute.get_strategy()
            return DummyDistributedContext(), strategy
        host, hosts = info.container_rank, len(info.container_addrs)
        ranks = cls(rank=host, size=hosts, local_rank=0, local_size=1, cross_rank=host, cross_size=hosts)
        return ranks, tensorflow.distribute.MultiWorkerMirroredStrategy()

    def get_rank(self) -> int:
        return self.rank

    def get_local_rank(self) -> int:
        return self.local_rank

    def get_size(self) -> int:
        return self.size

    def get_num_agents(self) -> int:
        return self.cross_size

    def gather(self, stuff: T) -> list[T] | None:
        """On the chief, every rank's value in rank order. None on the others."""
        return self._everyone.gather("gather", stuff) if self._everyone else [stuff]

    def allgather(self, stuff: T) -> list[T]:
        return self._allgather("allgather", stuff)

    def broadcast(self, stuff: Any) -> Any:
        """The chief's value."""
        return self._broadcast("broadcast", stuff)

    def gather_local(self, stuff: T) -> list[T] | None:
        return self._neighbours.gather("gather_local", stuff) if self._neighbours else [stuff]

    def allgather_local(self, stuff: T) -> list[T]:
        return self._neighbours.allgather("allgather_local", stuff) if self._neighbours else [stuff]

    def broadcast_local(self, stuff: Any = None) -> Any:
        return self._neighbours.broadcast("broadcast_local", stuff) if self._neighbours else stuff

    def close(self) -> None:
        for group in filter(None, (self._everyone, self._neighbours)):
            group.close()

    def _allgather(self, call: str, stuff: T) -> list[T]:
        return self._everyone.allgather(call, stuff) if self._everyone else [stuff]

    def _broadcast(self, call: str, stuff: Any) -> Any:
        return self._everyone.broadcast(call, stuff) if self._everyone else stuff

    def _require_chief(self, call: str) -> None:
        if self.rank != 0:
            raise RuntimeError(f"Only the chief may call {call}, and this is rank {self.rank}")


class DummyDistributedContext(DistributedContext):
    """Of a process that trains alone."""

    def __init__(self) -> None:
        super().__init__(rank=0, size=1, local_rank=0, local_size=1, cross_rank=0, cross_size=1)
