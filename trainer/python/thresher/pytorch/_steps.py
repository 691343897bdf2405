"""Calls the user's trial: one batch, one validation, and the callbacks around them."""

from __future__ import annotations

import contextlib
import inspect
import sys
from collections.abc import Callable, Mapping
from typing import Any

import torch

from thresher.pytorch._context import LRScheduler, PyTorchTrialContext
from thresher.pytorch._data import Feed
from thresher.pytorch._reducers import Reducer, plain_rows, reduce_batches


def caller_of(function: Callable[..., Any]) -> Callable[..., Any]:
    """It is offered arguments by name, and passes those that the function declares; if it has other names, in order."""
    parameters = inspect.signature(function).parameters
    names = [name for name, one in parameters.items() if one.kind not in (one.VAR_KEYWORD, one.VAR_POSITIONAL)]

    def call(**offered: Any) -> Any:
        spare = iter([value for name, value in offered.items() if name not in names])
        needed = [name for name in names if name in offered or parameters[name].default is inspect.Parameter.empty]
        return function(**{name: offered[name] if name in offered else next(spare, None) for name in needed})

    return call


class Steps:
    def __init__(self, trial: Any, context: PyTorchTrialContext) -> None:
        self._trial, self._context = trial, context
        self._ranks = context.distributed
        self._adopt_first_interface()
        if not context.models or not context.optimizers:
            raise ValueError("The trial's __init__ must call context.wrap_model() and context.wrap_optimizer()")
        if hasattr(trial, "evaluate_batch") == hasattr(trial, "evaluate_full_dataset"):
            raise ValueError("The trial must define either evaluate_batch() or evaluate_full_dataset()")
        self.callbacks: dict[str, Any] = trial.build_callbacks()
        self._train_batch = caller_of(trial.train_batch)
        self._training = Feed(trial.build_training_data_loader(), *self._place())
        self._validation = trial.build_validation_data_loader()
        context._epoch_length = self._ranks.broadcast(self._epoch_length())
        self._outputs: list[dict[str, Any]] = []

    def tell(self, hook: str, **arguments: Any) -> None:
        for callback in self.callbacks.values():
            if hasattr(callback, hook):
                caller_of(getattr(callback, hook))(**arguments)

    def start_at(self, batches: int) -> None:
        self._batches = self._training.endless(batches)

    def train(self, batch_idx: int) -> None:
        context = self._context
        context._batch = batch_idx
        if not self._outputs:
            self._begin(for_training=True)
        if context.is_epoch_start():
            self.tell("on_training_epoch_start", epoch_idx=context.current_train_epoch())
        batch = self._on_device(next(self._batches))
        with contextlib.ExitStack() as stack:
            stack.enter_context(context._autocast(True))
            for replica in [] if context._is_update_due() else context._replicas:
                stack.enter_context(replica.no_sync())
            epoch_idx = context.current_train_epoch()
            output = self._train_batch(batch=batch, epoch_idx=epoch_idx, batch_idx=batch_idx, model=context.models[0])
        output = {"loss": output} if isinstance(output, torch.Tensor) else output
        if not isinstance(output, Mapping):
            raise TypeError(f"train_batch() must return a loss or a dict of metrics, not {output!r}")
        if self._steps_itself:
            context.backward(output["loss"])
            context.step_optimizer(context.optimizers[0])
        if context._scaler and context.experimental.uses_amp and context._is_update_due():
            context._scaler.update()
        self._outputs.append(
            {name: value.detach() if torch.is_tensor(value) else value for name, value in output.items()}
        )
        self._step_schedulers()
        if context.is_epoch_end():
            self.tell("on_training_epoch_end", epoch_idx=epoch_idx)

    def take_training_metrics(self) -> dict[str, Any]:
        """Of the batches since the last call."""
        rows, self._outputs = plain_rows(self._outputs), []
        if not rows:
            return {}
        is_averaged = self._context._optimizations.get("average_training_metrics", True)
        everyones = [row for part in self._ranks.allgather(rows) for row in part] if is_averaged else rows
        metrics = {**reduce_batches(everyones, Reducer.AVG), **self._reduced(for_training=True)}
        self.tell("on_training_workload_end", avg_metrics=metrics, batch_metrics=rows)
        return metrics

    def validate(self, most_batches: int | None) -> dict[str, Any]:
        context = self._context
        self._begin(for_training=False)
        self.tell("on_validation_start")
        with torch.no_grad(), context._autocast(True):
            if hasattr(self._trial, "evaluate_batch"):
                metrics = self._evaluate_batches(most_batches)
            else:
                evaluate = caller_of(self._trial.evaluate_full_dataset)
                whole = evaluate(data_loader=self._validation, model=context.models[0]) if self._ranks.rank == 0 else {}
                metrics = self._ranks.broadcast(plain_rows([whole])[0])
        metrics.update(self._reduced(for_training=False))
        self.tell("on_validation_end", metrics=metrics)
        return metrics

    def _evaluate_batches(self, most_batches: int | None) -> dict[str, Any]:
        evaluate = caller_of(self._trial.evaluate_batch)
        outputs = []
        self.tell("on_validation_epoch_start")
        for index, batch in zip(range(most_batches or sys.maxsize), Feed(self._validation, *self._place()).once()):
            outputs.append(evaluate(batch=self._on_device(batch), batch_idx=index, model=self._context.models[0]))
            if not isinstance(outputs[-1], Mapping):
                raise TypeError(f"evaluate_batch() must return a dict of metrics, not {outputs[-1]!r}")
        self.tell("on_validation_epoch_end", outputs=outputs)
        rows = [row for part in self._ranks.allgather(plain_rows(outputs)) for row in part]
        return reduce_batches(rows, self._trial.evaluation_reducer())

    def _adopt_first_interface(self) -> None:
        """Until 0.12, a trial built one model and one optimizer, and left their steps to the loop."""
        trial, context = self._trial, self._context
        self._steps_itself = not context.models and hasattr(trial, "build_model")
        if self._steps_itself:
            model = context.wrap_model(trial.build_model())
            optimizer = context.wrap_optimizer(trial.optimizer(model))
            if scheduler := getattr(trial, "create_lr_scheduler", lambda _: None)(optimizer):
                context.lr_schedulers.append(scheduler)
            inner = trial.train_batch
            trial.train_batch = lambda batch, epoch_idx, batch_idx: inner(batch, model, epoch_idx, batch_idx)

    def _place(self) -> tuple[int, int, int]:
        return self._context.get_trial_seed(), self._ranks.rank, self._ranks.size

    def _epoch_length(self) -> int:
        if (length := self._training.epoch_length()) is not None:
            return max(1, length)
        records = self._context._config.get("records_per_epoch")
        return -(-records // self._context.get_global_batch_size()) if records else sys.maxsize

    def _on_device(self, batch: Any) -> Any:
        return self._context.to_device(batch) if self._context.experimental.moves_batches else batch

    def _begin(self, for_training: bool) -> None:
        for model in [*self._context.models, *self._context._replicas]:
            model.train(for_training)
        for wrapped in self._context._reducers:
            wrapped.reducer.reset()

    def _reduced(self, for_training: bool) -> dict[str, Any]:
        chosen = [one for one in self._context._reducers if (one.for_training if for_training else one.for_validation)]
        return {name: value for wrapped in chosen for name, value in wrapped.result(self._ranks).items()}

    def _step_schedulers(self) -> None:
        """None moves between the batches of one update; it then makes up for them."""
        context, modes = self._context, LRScheduler.StepMode
        if not context._is_update_due():
            return
        after = context._batch + 1
        before = after - context._aggregation_frequency
        for scheduler in context.lr_schedulers:
            batches_each = {
                modes.STEP_EVERY_BATCH: 1,
                modes.STEP_EVERY_OPTIMIZER_STEP: context._aggregation_frequency,
                modes.STEP_EVERY_EPOCH: context._epoch_length,
            }.get(scheduler._step_mode)
            if batches_each:
                period = batches_each * scheduler._frequency
                for _ in range((after // period) - (before // period)):
                    scheduler.step()
