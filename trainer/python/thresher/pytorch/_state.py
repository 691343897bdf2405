"""A trial's checkpoint. `state_dict.pth` has Determined's keys, so the code that loads its models stays the same."""

from __future__ import annotations

import io
from typing import Any

import torch

import thresher
from thresher.pytorch import _random
from thresher.pytorch._context import PyTorchTrialContext
from thresher.pytorch._steps import Steps

_MODELS = "state_dict.pth"
_PLACE = "trial_state.pth"


def _weights(context: PyTorchTrialContext) -> list[torch.nn.Parameter]:
    return [weight for model in context.models for weight in model.parameters()]


def save(context: PyTorchTrialContext, steps: Steps, batches: int, validation: dict[str, Any] | None) -> None:
    """All ranks call it. `validation` is that of this very batch, if there was one."""
    own: dict[str, Any] = {"random": _random.capture(context.device)}
    if batches % context._aggregation_frequency:
        own["gradients"] = [weight.grad for weight in _weights(context)]
    packed = io.BytesIO()
    torch.save(own, packed)
    ranks = context.distributed.gather(packed.getvalue())
    uuid = None
    if ranks:
        state = {
            "models_state_dict": [model.state_dict() for model in context.models],
            "optimizers_state_dict": [optimizer.state_dict() for optimizer in context.optimizers],
            "lr_schedulers_state_dict": [wrapped._scheduler.state_dict() for wrapped in context.lr_schedulers],
            "callbacks": {name: callback.state_dict() for name, callback in steps.callbacks.items()},
            **({"scaler_state_dict": context._scaler.state_dict()} if context._scaler else {}),
        }
        steps.tell("on_checkpoint_save_start", checkpoint=state)
        metadata = {"steps_completed": batches, "framework": f"torch-{torch.__version__}", "format": "pickle"}
        metadata["determined_version"] = thresher.__version__
        with context._core.checkpoint.store_path(metadata) as (folder, uuid):
            torch.save(state, folder / _MODELS)
            place = {"trial_id": context.get_trial_id(), "batches": batches, "validation": validation, "ranks": ranks}
            torch.save(place, folder / _PLACE)
            steps.tell("on_checkpoint_write_end", checkpoint_dir=str(folder))
    steps.tell("on_checkpoint_upload_end", uuid=context.distributed.broadcast(uuid))


def _load(source: Any) -> Any:
    # Schedulers and callbacks put objects of their own in, and the file is the user's own.
    return torch.load(source, map_location="cpu", weights_only=False)


def restore(context: PyTorchTrialContext, steps: Steps, uuid: str) -> tuple[int, dict[str, Any] | None]:
    """Gives what `save` was given. From another trial's checkpoint, training starts at batch 0."""
    with context._core.checkpoint.restore_path(uuid) as folder:
        state = _load(folder / _MODELS)
        place = _load(folder / _PLACE) if (folder / _PLACE).exists() else None
    steps.tell("on_checkpoint_load_start", checkpoint=state)
    for model, saved in zip(context.models, state["models_state_dict"]):
        model.load_state_dict(saved)
    if place is None or place["trial_id"] != context.get_trial_id():
        # A warm start. The other trial's optimizers would bring their learning rates along.
        return 0, None
    for optimizer, saved in zip(context.optimizers, state["optimizers_state_dict"]):
        optimizer.load_state_dict(saved)
    for wrapped, saved in zip(context.lr_schedulers, state["lr_schedulers_state_dict"]):
        wrapped._scheduler.load_state_dict(saved)
    if context._scaler and state.get("scaler_state_dict"):
        context._scaler.load_state_dict(state["scaler_state_dict"])
    for name in steps.callbacks.keys() & state["callbacks"].keys():
        steps.callbacks[name].load_state_dict(state["callbacks"][name])
    own = _load(io.BytesIO(place["ranks"][context.distributed.rank % len(place["ranks"])]))
    for weight, gradient in zip(_weights(context), own.get("gradients", [])):
        weight.grad = None if gradient is None else gradient.to(weight.device)
    _random.restore(own["random"], context.device)
    return place["batches"], place["validation"]
