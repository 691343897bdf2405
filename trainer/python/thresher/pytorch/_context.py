from __future__ import annotations

import contextlib
import enum
import importlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from torch.nn.parallel import DistributedDataParallel

import thresher
from thresher.core import Context, DistributedContext, DummyDistributedContext
from thresher.pytorch import _random
from thresher.pytorch._data import to_device
from thresher.pytorch._reducers import FunctionReducer, MetricReducer, WrappedReducer


class LRScheduler:
    class StepMode(enum.Enum):
        STEP_EVERY_EPOCH = 1
        STEP_EVERY_BATCH = 2
        MANUAL_STEP = 3
        STEP_EVERY_OPTIMIZER_STEP = 4

    def __init__(self, scheduler: Any, step_mode: StepMode, frequency: int = 1) -> None:
        self._scheduler, self._step_mode, self._frequency = scheduler, step_mode, frequency

    def step(self, *arguments: Any, **options: Any) -> None:
        self._scheduler.step(*arguments, **options)

    def get_last_lr(self) -> list[float]:
        return list(self._scheduler.get_last_lr())


class _Replicated(DistributedDataParallel):
    """The model's own attributes show through it."""

    def __getattr__(self, name: str) -> Any:
        try:
            return super().__getattr__(name)
        except AttributeError:
            return getattr(super().__getattr__("module"), name)


class _Experimental:
    def __init__(self, context: PyTorchTrialContext) -> None:
        self._context = context
        self.moves_batches = True
        self.uses_amp = False

    def use_amp(self) -> None:
        """Batches then run under autocast: float16 with a scaler on a GPU, and bfloat16 on the CPU."""
        if not self.uses_amp and self._context.device.type == "cuda":
            self._context.wrap_scaler(torch.cuda.amp.GradScaler())
        self.uses_amp = True

    def disable_auto_to_device(self) -> None:
        self.moves_batches = False

    def disable_dataset_reproducibility_checks(self) -> None:
        """Any loader is taken in any case."""


class PyTorchTrialContext:
    def __init__(
        self, core: Context, hparams: dict[str, Any], config: dict[str, Any], aggregation_frequency: int
    ) -> None:
        self._core, self._hparams, self._config = core, hparams, config
        self._optimizations: dict[str, Any] = config.get("optimizations") or {}
        self._aggregation_frequency = aggregation_frequency
        self.distributed = core.distributed
        self.device = (
            torch.device("cuda", self.distributed.local_rank) if torch.cuda.is_available() else torch.device("cpu")
        )
        self.experimental = _Experimental(self)
        self.models: list[torch.nn.Module] = []
        self.optimizers: list[torch.optim.Optimizer] = []
        self.lr_schedulers: list[LRScheduler] = []
        self._replicas: list[DistributedDataParallel] = []
        self._reducers: list[WrappedReducer] = []
        self._scaler: Any = None
        self._writer: Any = None
        self._is_stop_requested = False
        # The loop keeps these two.
        self._batch = 0
        self._epoch_length = 1
        if self._optimizations.get("mixed_precision") not in (None, "O0"):
            self.experimental.use_amp()

    def wrap_model(self, model: torch.nn.Module) -> torch.nn.Module:
        self.models.append(model.to(self.device))
        if self.distributed.size == 1 or not any(weight.requires_grad for weight in model.parameters()):
            return model
        # A GAN calls a model twice before one backward pass, which a broadcast of its buffers would spoil.
        self._replicas.append(_Replicated(model, broadcast_buffers=False, find_unused_parameters=True))
        return self._replicas[-1]

    def wrap_optimizer(self, optimizer: torch.optim.Optimizer, backward_passes_per_step: int = 1, **_: Any) -> Any:
        self.optimizers.append(optimizer)
        return optimizer

    def wrap_lr_scheduler(self, lr_scheduler: Any, step_mode: LRScheduler.StepMode, frequency: int = 1) -> Any:
        self.lr_schedulers.append(LRScheduler(lr_scheduler, step_mode, frequency))
        return lr_scheduler

    def wrap_scaler(self, scaler: Any) -> Any:
        self._scaler = scaler
        return scaler

    def wrap_reducer(
        self,
        reducer: MetricReducer | Callable[[list[Any]], Any],
        name: str | None = None,
        for_training: bool = True,
        for_validation: bool = True,
    ) -> Any:
        wrapped = reducer if isinstance(reducer, MetricReducer) else FunctionReducer(reducer)
        self._reducers.append(WrappedReducer(wrapped, name, for_training, for_validation))
        return wrapped

    def backward(
        self, loss: torch.Tensor, gradient: Any = None, retain_graph: bool = False, create_graph: bool = False
    ) -> None:
        with self._autocast(False):
            scaled = self._scaler.scale(loss) if self._scaler and self.experimental.uses_amp else loss
            torch.autograd.backward(scaled, gradient, retain_graph or create_graph, create_graph)

    def step_optimizer(
        self,
        optimizer: torch.optim.Optimizer,
        clip_grads: Callable[[Any], Any] | None = None,
        auto_zero_grads: bool = True,
        scaler: Any = None,
    ) -> None:
        """With aggregation, it acts on the last batch of each group alone."""
        if self._aggregation_frequency > 1 and not auto_zero_grads:
            raise ValueError("With aggregation_frequency above 1, auto_zero_grads must stay on")
        if not self._is_update_due():
            return
        scaler = scaler or (self._scaler if self.experimental.uses_amp else None)
        weights = [weight for group in optimizer.param_groups for weight in group["params"]]
        with self._autocast(False):
            if self._aggregation_frequency > 1 and self._optimizations.get("average_aggregated_gradients", True):
                for weight in weights:
                    if weight.grad is not None:
                        weight.grad /= self._aggregation_frequency
            if clip_grads:
                if scaler and self.experimental.uses_amp:
                    scaler.unscale_(optimizer)
                clip_grads(weights)
            if scaler:
                scaler.step(optimizer)
            else:
                optimizer.step()
        if auto_zero_grads:
            optimizer.zero_grad()

    def to_device(self, data: Any) -> Any:
        return to_device(data, self.device)

    def get_hparams(self) -> dict[str, Any]:
        return self._hparams

    def get_hparam(self, name: str) -> Any:
        if name not in self._hparams:
            raise ValueError(f"There is no hyperparameter {name!r}; the config has {sorted(self._hparams)}")
        return self._hparams[name]

    def get_data_config(self) -> dict[str, Any]:
        return self._config.get("data") or {}

    def get_experiment_config(self) -> dict[str, Any]:
        return self._config

    def get_global_batch_size(self) -> int:
        return self.get_per_slot_batch_size() * self.distributed.size

    def get_per_slot_batch_size(self) -> int:
        if (size := int(self.get_hparam("global_batch_size"))) < self.distributed.size:
            raise ValueError(f"A global_batch_size of {size} is too small for {self.distributed.size} slots")
        return size // self.distributed.size

    def get_trial_id(self) -> int:
        return self._core.info.trial.trial_id if self._core.info else 0

    def get_experiment_id(self) -> int:
        return self._core.info.trial.experiment_id if self._core.info else 0

    def get_trial_seed(self) -> int:
        return self._core.info.trial.trial_seed if self._core.info else 0

    def get_initial_batch(self) -> int:
        return self._core.info.trial._steps_completed if self._core.info else 0

    def current_train_batch(self) -> int:
        return self._batch

    def current_train_epoch(self) -> int:
        return self._batch // self._epoch_length

    def is_epoch_start(self) -> bool:
        return self._batch % self._epoch_length == 0

    def is_epoch_end(self) -> bool:
        return (self._batch + 1) % self._epoch_length == 0

    def get_stop_requested(self) -> bool:
        return self._is_stop_requested

    def set_stop_requested(self, stop_requested: bool) -> None:
        """The trial then validates, saves and completes at its next report."""
        self._is_stop_requested = stop_requested

    def get_tensorboard_path(self) -> Path:
        return self._core.train.get_tensorboard_path()

    def get_tensorboard_writer(self) -> Any:
        if self._writer is None:
            self._writer = importlib.import_module("torch.utils.tensorboard").SummaryWriter(self.get_tensorboard_path())
        return self._writer

    def _is_update_due(self) -> bool:
        return (self._batch + 1) % self._aggregation_frequency == 0

    def _autocast(self, is_on: bool) -> Any:
        if not self.experimental.uses_amp:
            return contextlib.nullcontext()
        # A cached copy of the weights would be stale after the first of several optimizers' steps.
        return torch.autocast(self.device.type, enabled=is_on, cache_enabled=False)


@contextlib.contextmanager
def init(
    *,
    hparams: dict[str, Any] | None = None,
    exp_conf: dict[str, Any] | None = None,
    distributed: DistributedContext | None = None,
    aggregation_frequency: int = 1,
    enable_tensorboard_logging: bool = True,
) -> Iterator[PyTorchTrialContext]:
    """In a trial, its hyperparameters and config go before these."""
    info = thresher.get_cluster_info()
    if distributed is None and int(os.environ.get("WORLD_SIZE", "1")) > 1:
        distributed = DistributedContext.from_torch_distributed()
    elif distributed is None and info and sum(info.container_slot_counts) > 1:
        raise ValueError("This trial has several slots: start it with python3 -m thresher.launch.torch_distributed")
    distributed = distributed or DummyDistributedContext()
    if torch.cuda.is_available():
        torch.cuda.set_device(distributed.local_rank)
    if distributed.size > 1 and not torch.distributed.is_initialized():
        torch.distributed.init_process_group("nccl" if torch.cuda.is_available() else "gloo")
    config = info.trial._config if info else exp_conf or {}
    frequency = max(aggregation_frequency, (config.get("optimizations") or {}).get("aggregation_frequency") or 1)
    with thresher.core.init(distributed=distributed) as core:
        context = PyTorchTrialContext(core, info.trial.hparams if info else hparams or {}, config, frequency)
        if info:
            _random.seed_all(info.trial.trial_seed)
        try:
            yield context
        finally:
            if context._writer:
                context._writer.close()
        if distributed.size > 1 and torch.distributed.is_initialized():
            torch.distributed.destroy_process_group()
