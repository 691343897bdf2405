"""What thresher-train does by default, in eager PyTorch: an MLP with AdamW, a validation, and a checkpoint."""

import argparse
import gzip
import json
import os
from pathlib import Path

import thresher
import torch

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("--epochs", type=int, default=1)
parser.add_argument("--report", choices=["float32", "float64"], help="train in this type, and report every loss")
options = parser.parse_args()
kind = getattr(torch, options.report or "float32")


def load(name):
    (file,) = options.data.glob(f"{name}-*")
    whole = bytearray(gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes())
    return torch.frombuffer(whole, dtype=torch.uint8, offset=4 + 4 * whole[3])


def judge(split, indices):
    images, labels = splits[split]
    logits = network(images[indices].to(kind) / 127.5 - 1)
    return torch.nn.functional.cross_entropy(logits, labels[indices]), (logits.argmax(1) == labels[indices]).sum()


splits = {name: (load(f"{name}-images").view(-1, 784), load(f"{name}-labels").long()) for name in ("train", "t10k")}
torch.manual_seed(0)
network = torch.nn.Sequential(torch.nn.Linear(784, 128), torch.nn.ReLU(), torch.nn.Linear(128, 10)).to(kind)
optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0)
core = thresher.core.init()
losses = []
print("Training", flush=True)
for _ in range(options.epochs):
    for batch in torch.randperm(len(splits["train"][1])).split(64):
        optimizer.zero_grad()
        loss, _right = judge("train", batch)
        loss.backward()
        optimizer.step()
        if options.report:
            losses.append(loss.item())
            core.train.report_training_metrics(len(losses), {"loss": losses[-1]})
with torch.no_grad():
    print(judge("t10k", torch.arange(len(splits["t10k"][1]))), flush=True)
torch.save([network.state_dict(), optimizer.state_dict()], "state.pt")
Path(os.environ["SIGNALS"], "losses").write_text(json.dumps(losses))
os._exit(0)  # Python's own end is not training.
