"""What a user derives from."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import torch

from thresher.pytorch._data import data_length
from thresher.pytorch._reducers import Reducer

if TYPE_CHECKING:
    from thresher.pytorch._context import PyTorchTrialContext


class PyTorchCallback:
    """Define any of the hooks in docs/determined.md. Each gets those of its arguments that it declares."""

    def state_dict(self) -> dict[str, Any]:
        return {}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Gets what `state_dict` gave."""


class PyTorchTrial:
    """Define `train_batch`, the two `build_…_data_loader`, and `evaluate_batch` or `evaluate_full_dataset`."""

    def __init__(self, context: PyTorchTrialContext) -> None:
        self.context = context

    def evaluation_reducer(self) -> Reducer | dict[str, Reducer]:
        return Reducer.AVG

    def build_callbacks(self) -> dict[str, PyTorchCallback]:
        return {}

    def get_batch_length(self, batch: Any) -> int:
        return data_length(batch)


def reset_parameters(model: torch.nn.Module) -> None:
    for module in model.modules():
        if callable(reset := getattr(module, "reset_parameters", None)):
            reset()
