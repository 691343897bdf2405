"""The model, the data and the two loops that all five steps share. Nothing here knows of Thresher."""

from __future__ import annotations

import gzip
from pathlib import Path
from typing import Tuple

import numpy
import torch
from torch import nn

Images = Tuple[torch.Tensor, torch.Tensor]


def load(split: str) -> Images:
    """`split` is "train" or "t10k", of MNIST or of Fashion-MNIST, in the folder `data`."""

    def read(kind: str, header: int) -> torch.Tensor:
        packed = Path(f"data/{split}-{kind}-ubyte.gz").read_bytes()
        return torch.tensor(numpy.frombuffer(gzip.decompress(packed), numpy.uint8, offset=header))

    return read("images-idx3", 16).view(-1, 784) / 255, read("labels-idx1", 8).long()


def make_model(width: int) -> nn.Module:
    return nn.Sequential(nn.Linear(784, width), nn.ReLU(), nn.Linear(width, 10))


def train_epoch(model: nn.Module, optimizer: torch.optim.Optimizer, data: Images) -> float:
    images, labels = data
    losses = []
    for batch in torch.randperm(len(labels)).split(64):
        loss = nn.functional.cross_entropy(model(images[batch]), labels[batch])
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        losses.append(loss.item())
    return sum(losses) / len(losses)


@torch.no_grad()
def accuracy(model: nn.Module, data: Images) -> float:
    return float((model(data[0]).argmax(1) == data[1]).float().mean())
