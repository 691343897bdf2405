"""Trial classes for PyTorch, under Determined's names."""

from thresher.pytorch._context import LRScheduler, PyTorchTrialContext, init
from thresher.pytorch._data import DataLoader, TorchData, data_length, to_device
from thresher.pytorch._periods import Batch, Epoch, TrainUnit
from thresher.pytorch._reducers import MetricReducer, Reducer
from thresher.pytorch._trainer import Trainer
from thresher.pytorch._trial import PyTorchCallback, PyTorchTrial, reset_parameters

__all__ = [
    "Batch",
    "DataLoader",
    "Epoch",
    "LRScheduler",
    "MetricReducer",
    "PyTorchCallback",
    "PyTorchTrial",
    "PyTorchTrialContext",
    "Reducer",
    "TorchData",
    "TrainUnit",
    "Trainer",
    "data_length",
    "init",
    "reset_parameters",
    "to_device",
]
