"""Prints what a real training might, for the guide's pictures. Some settings diverge, and some run out of memory."""

import argparse
import math
import random
import time
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("--lr", type=float, default=1e-3)
parser.add_argument("--batch-size", type=int, default=128)
parser.add_argument("--optimizer", choices=["adamw", "sgd"], default="adamw")
parser.add_argument("--dropout", type=float, default=0.1)
parser.add_argument("--width", type=int, default=4)
parser.add_argument("--epochs", type=int, default=16)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--out", type=Path, default=Path("out"))
parser.add_argument("--resume", type=Path)
options = parser.parse_args()

noise = random.Random(options.seed).gauss
excess = math.log10(options.lr) + (2.8 if options.optimizer == "adamw" else 2.0)
floor = 0.5 + 0.45 * excess**2 + 2 * (options.dropout - 0.2) ** 2 + 0.3 / options.width
options.out.mkdir(parents=True, exist_ok=True)
done = int(options.resume.read_text()) if options.resume else 0

for epoch in range(done + 1, options.epochs + 1):
    for part in range(1, 9):
        age = epoch - 1 + part / 8
        if options.batch_size * options.width > 2500:
            raise RuntimeError(f"CUDA out of memory. Tried to allocate {options.width / 3:.2f} GiB")
        trend = floor + (4.2 - floor) / (1 + age) ** (1 + excess / 6)
        if excess > 1.3:
            trend = trend * 40**age if age < 3 else math.nan
        loss = trend - 0.015 * age + noise(0, 0.04)
        rate = options.lr * min(age, 1) * (1 - age / 17)
        print(
            f"step={int(age * 400)} train/loss={loss:.4f} train/acc={math.exp(-loss / 3):.4f} lr={rate:.3e} "
            f"grad_norm={abs(loss + noise(0, 0.2)):.3f} speed/images={noise(6000 / options.width, 30):.0f}"
        )
    loss = trend + 0.01 * epoch + noise(0, 0.015)
    accuracy = math.exp(-loss / 3)
    print(
        f"epoch={epoch} val/loss={loss:.4f} val/acc={accuracy:.4f} val/top5={accuracy**0.35:.4f} "
        f"val/f1={accuracy - 0.02:.4f} val/ece={0.01 + 0.003 * epoch + noise(0, 0.002):.4f} val/auc={accuracy**0.2:.4f}"
    )
    (options.out / f"epoch-{epoch}.pt").write_text(str(epoch))
    time.sleep(0.25)
