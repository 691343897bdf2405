"""Batches that are a function of the seed and their number, so that they can be shared out and resumed."""

from __future__ import annotations

import dataclasses
import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Dict, Sequence, Union

import numpy
import torch
from torch.utils import data

from thresher.pytorch import _random

TorchData = Union[Dict[str, torch.Tensor], Sequence[torch.Tensor], torch.Tensor]


def to_device(value: Any, device: torch.device) -> Any:
    if isinstance(value, numpy.ndarray) and value.dtype.kind in "biufc":
        value = torch.from_numpy(value)
    if callable(getattr(value, "to", None)):
        return value.to(device)
    if isinstance(value, dict):
        return {key: to_device(item, device) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        items = [to_device(item, device) for item in value]
        return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.replace(value, **to_device(vars(value), device))
    return value


def data_length(batch: Any) -> int:
    """That of the first tensor in it."""
    if isinstance(batch, (torch.Tensor, numpy.ndarray)):
        return len(batch) if batch.ndim else 1
    parts = batch.values() if isinstance(batch, Mapping) else batch if isinstance(batch, (list, tuple)) else ()
    return next(filter(None, map(data_length, parts)), 0)


class _Batches(data.Dataset):
    """Its keys are a seed with a batch's indices."""

    def __init__(self, dataset: Any, collate: Callable[[Any], Any], is_batched: bool) -> None:
        self._dataset, self._collate, self._is_batched = dataset, collate, is_batched

    def __getitem__(self, key: tuple[int, Any]) -> Any:
        # A worker's draws then do not depend on which batches it happened to load before.
        if data.get_worker_info():
            _random.seed_all(key[0])
        if not self._is_batched:
            return self._collate(self._dataset[key[1]])
        fetch = getattr(self._dataset, "__getitems__", None)
        return self._collate(fetch(key[1]) if fetch else [self._dataset[index] for index in key[1]])


def _unchanged(batch: Any) -> Any:
    return batch


class DataLoader(data.DataLoader):
    """Takes what PyTorch's takes. Its batch size is that of one slot."""


class Feed:
    """One rank's batches from a loader, ours or PyTorch's. Ranks take its batches in turn."""

    def __init__(self, loader: Any, seed: int, rank: int, size: int) -> None:
        self._loader, self._seed, self._rank, self._size = loader, seed, rank, size
        self._is_indexed = isinstance(loader, data.DataLoader) and not isinstance(loader.dataset, data.IterableDataset)
        # A loader with a DistributedSampler has taken its share already.
        if isinstance(getattr(loader, "sampler", None), data.DistributedSampler):
            self._rank, self._size = 0, 1

    def epoch_length(self) -> int | None:
        try:
            return math.ceil(len(self._loader) / self._size)
        except TypeError:
            return None

    def endless(self, start: int) -> Iterator[Any]:
        length = self.epoch_length()
        if length == 0:
            raise ValueError("The training data is empty, or smaller than one batch")
        if self._is_indexed and length:
            epochs = map(self._training_keys, itertools.count(start // length))
            return self._load(itertools.islice(itertools.chain.from_iterable(epochs), start % length, None))
        # Such data can only be read again from its start.
        batches = itertools.chain.from_iterable(map(self._pass_over, itertools.count()))
        return itertools.islice(batches, (start * self._size) + self._rank, None, self._size)

    def once(self) -> Iterator[Any]:
        if self._is_indexed:
            return self._load(iter(list(enumerate(self._order(0), self._seed))[self._rank :: self._size]))
        return itertools.islice(self._loader, self._rank, None, self._size)

    def _pass_over(self, epoch: int) -> Iterator[Any]:
        is_empty = True
        for batch in self._loader:
            is_empty = False
            yield batch
        if is_empty:
            raise ValueError(f"The training data gives no batch in epoch {epoch}")

    def _order(self, epoch: int) -> list[Any]:
        """The same on every rank. The trial's own random state is left as it was."""
        loader, processor = self._loader, torch.device("cpu")
        before = _random.capture(processor)
        with torch.random.fork_rng(devices=[torch.cuda.current_device()] if torch.cuda.is_initialized() else []):
            _random.seed_all(self._seed + epoch)
            if loader.generator is not None:
                loader.generator.manual_seed(self._seed + epoch)
            getattr(loader.sampler, "set_epoch", _unchanged)(epoch)
            order = list(loader.sampler if loader.batch_sampler is None else loader.batch_sampler)
        _random.restore(before, processor)
        return order

    def _training_keys(self, epoch: int) -> list[tuple[int, Any]]:
        """Where the batches do not go round evenly, the last ranks start over."""
        order = self._order(epoch)
        places = range(self._rank, math.ceil(len(order) / self._size) * self._size, self._size)
        return [
            (self._seed + (epoch * (len(order) + self._size)) + place, order[place % len(order)]) for place in places
        ]

    def _load(self, keys: Iterator[tuple[int, Any]]) -> Iterator[Any]:
        loader = self._loader
        options = {"prefetch_factor": loader.prefetch_factor} if loader.num_workers else {}
        return iter(
            data.DataLoader(
                _Batches(loader.dataset, loader.collate_fn, loader.batch_sampler is not None),
                batch_size=None,
                sampler=keys,
                collate_fn=_unchanged,
                num_workers=loader.num_workers,
                pin_memory=loader.pin_memory,
                timeout=loader.timeout,
                worker_init_fn=loader.worker_init_fn,
                multiprocessing_context=loader.multiprocessing_context,
                # Or starting to load would draw from the trial's generator.
                generator=torch.Generator(),
                **options,
            )
        )
