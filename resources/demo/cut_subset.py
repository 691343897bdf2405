"""Cuts the demo's subset from the full Fashion-MNIST: the first images of each class, in their original order.

    python cut_subset.py FULL_FOLDER

The full set is at github.com/zalandoresearch/fashion-mnist, and in Debian's dataset-fashion-mnist.
"""

from __future__ import annotations

import argparse
import gzip
import struct
from collections import Counter
from pathlib import Path

IMAGES_PER_CLASS = {"train": 500, "t10k": 150}
SIDE = 28


def write_idx(path: Path, shape: tuple[int, ...], values: bytes) -> None:
    header = struct.pack(f">HBB{len(shape)}I", 0, 0x08, len(shape), *shape)
    path.write_bytes(gzip.compress(header + values, mtime=0))


def cut(source: Path, target: Path, split: str) -> None:
    image_file, label_file = f"{split}-images-idx3-ubyte.gz", f"{split}-labels-idx1-ubyte.gz"
    images = gzip.decompress((source / image_file).read_bytes())[16:]
    labels = gzip.decompress((source / label_file).read_bytes())[8:]
    seen: Counter[int] = Counter()
    kept = []
    for index, label in enumerate(labels):
        seen[label] += 1
        if seen[label] <= IMAGES_PER_CLASS[split]:
            kept.append(index)
    pixels = b"".join(images[index * SIDE * SIDE : (index + 1) * SIDE * SIDE] for index in kept)
    write_idx(target / image_file, (len(kept), SIDE, SIDE), pixels)
    write_idx(target / label_file, (len(kept),), bytes(labels[index] for index in kept))


def main() -> None:
    parser = argparse.ArgumentParser(description="Cut the demo's subset from the full Fashion-MNIST.")
    parser.add_argument("full", type=Path, help="the folder of the four original .gz files")
    source = parser.parse_args().full
    for split in IMAGES_PER_CLASS:
        cut(source, Path(__file__).parent / "data", split)


if __name__ == "__main__":
    main()
