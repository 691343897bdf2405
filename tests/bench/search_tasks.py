"""Functions to minimise, each with its space as a config has it. NaN is a failed trial."""

import math


def box(*ranges):
    return {f"x{axis}": {"type": "double", "minval": low, "maxval": high} for axis, (low, high) in enumerate(ranges)}


def branin(x0, x1):
    bowl = x1 - 5.1 / (4 * math.pi**2) * x0**2 + 5 / math.pi * x0 - 6
    return bowl**2 + 10 * (1 - 1 / (8 * math.pi)) * math.cos(x0) + 10


# The depth, steepness and centre of each of its four wells.
WELLS = [
    (1.0, [10, 3, 17, 3.5, 1.7, 8], [0.1312, 0.1696, 0.5569, 0.0124, 0.8283, 0.5886]),
    (1.2, [0.05, 10, 17, 0.1, 8, 14], [0.2329, 0.4135, 0.8307, 0.3736, 0.1004, 0.9991]),
    (3.0, [3, 3.5, 1.7, 10, 17, 8], [0.2348, 0.1451, 0.3522, 0.2883, 0.3047, 0.6650]),
    (3.2, [17, 8, 0.05, 10, 0.1, 14], [0.4047, 0.8828, 0.8732, 0.5743, 0.1091, 0.0381]),
]


def hartmann(**point):
    place = [point[f"x{axis}"] for axis in range(6)]
    return -sum(
        depth * math.exp(-sum(a * (x - p) ** 2 for a, x, p in zip(steepness, place, centre, strict=True)))
        for depth, steepness, centre in WELLS
    )


def mixed(optimizer, activation, rate, layers, dropout):
    """Like a training run. It diverges a decade above its optimizer's best rate, and deep GELU nets do not fit."""
    best_rate, floor = {"sgd": (-1.5, 0.15), "adam": (-3.2, 0.0), "rmsprop": (-3.8, 0.25)}[optimizer]
    off = math.log10(rate) - best_rate
    if off > 1 or (activation == "gelu" and layers > 6):
        return math.nan
    toll = {"relu": 0.08, "gelu": 0.0, "tanh": 0.3, "sigmoid": 0.6}[activation]
    return floor + toll + 0.3 * off**2 + 0.02 * (layers - 5) ** 2 + 2 * (dropout - 0.04 * layers) ** 2


TASKS = {
    "branin": (branin, box((-5, 10), (0, 15))),
    "hartmann6": (hartmann, box(*[(0, 1)] * 6)),
    "mixed": (
        mixed,
        {
            "optimizer": {"type": "categorical", "vals": ["sgd", "adam", "rmsprop"]},
            "activation": {"type": "categorical", "vals": ["relu", "gelu", "tanh", "sigmoid"]},
            "rate": {"type": "log", "base": 10, "minval": -6, "maxval": 0},
            "layers": {"type": "int", "minval": 1, "maxval": 10},
            "dropout": {"type": "double", "minval": 0, "maxval": 0.8},
        },
    ),
}
