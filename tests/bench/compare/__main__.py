"""Thresher and its peers on the same work, in turns. It prints a table of medians, with ratios and targets."""

import argparse
import os
import socket
import statistics

import crowd
import ours
import torch_trials

from common import fresh_folder, peer, show

MILLION = 1_000_000


def in_turns(repeats, *measures):
    """Each gives a dict of figures. In turns, so that all meet the same moods of the machine."""
    rounds = [{name: value for measure in measures for name, value in measure().items()} for _ in range(repeats)]
    return {name: statistics.median(figures[name] for figures in rounds) for name in rounds[0]}


def reports(repeats):
    got = in_turns(
        repeats,
        lambda: peer("tensorboard_reports", 10_000),
        lambda: ours.reports("python", 10_000, 500_000),
        lambda: ours.reports("cpp", 10_000, 2_500_000),
    )
    for language, name, cheaper, more in (("python", "Python", 20, 20), ("cpp", "C++", 200, 100)):
        show(f"{name} report of 4 scalars", "µs", got[f"{language} cost"], "TensorBoard", got["cost"], cheaper)
        show(f"Points stored from {name}", "/s", got[f"{language} rate"], "TensorBoard", got["rate"], more)


def reading(repeats):
    with fresh_folder() as board, fresh_folder() as aim, ours.stored_curve(MILLION) as read:
        peer("tensorboard_fill", board, MILLION)
        peer("aim_fill", aim, MILLION)
        got = in_turns(
            repeats, lambda: peer("tensorboard_chart", board, MILLION), lambda: peer("aim_read", aim, MILLION), read
        )
    show("Chart of 1 million points", "ms", got["our chart"], "TensorBoard", got["chart"], 10)
    show("Reading 1 million points into Python", "ms", got["our read"], "Aim", got["read"], 100)


def size(_repeats):
    for kind, most in (("float32", 5), ("float64", 8)):
        with fresh_folder() as folder:
            each = torch_trials.bytes_for_a_point(kind, folder / "losses")
            theirs = peer("tensorboard_bytes", folder / "losses")["bytes"]
        show(f"A {kind} point of a real loss", "bytes", each, "TensorBoard", theirs, theirs / most)


def trials(repeats):
    got = in_turns(
        repeats,
        lambda: {"default": peer("ray_trials", 10, False)["rate"]},
        lambda: {"reused": peer("ray_trials", 400, True)["rate"]},
        lambda: ours.python_trials(400),
    )
    show("Empty Python trials", "/s", got["python"], "Ray Tune", got["default"], 50)
    show("The same", "/s", got["python"], "Ray Tune, reused actors", got["reused"], 1)


def launches(repeats):
    got = in_turns(repeats, lambda: peer("bare_launches", 4000), lambda: ours.true_trials(2000), ours.fsync)
    show(f"Trials of /bin/true; an fsync takes {got['fsync']:.2f} ms", "/s", got["true"], "bare", got["rate"], 1 / 8)


def start(repeats):
    got = in_turns(repeats, lambda: peer("tensorboard_start"), ours.start)
    show("Launch to first answer", "ms", got["our start"], "TensorBoard", got["start"], 10)
    show("Idle memory of the master", "MB", got["our memory"], "TensorBoard", got["memory"], 3)


def training(repeats):
    got = in_turns(repeats + 2, torch_trials.speeds)
    show("A libtorch trial", "batches/s", got["managed"], "the same alone", got["alone"], 0.99)
    show("thresher-train", "batches/s", got["alone"], "eager PyTorch", got["eager"], 1)
    show("Two ranks on two cores", "batches/s", got["two ranks"], "one rank on one", got["one rank"], None)


def scale(_repeats, agents=500, count=100_000):
    tenth, whole = crowd.search(agents // 10, count // 10), crowd.search(agents, count)
    for name, unit in (("Time", "s"), ("The master's CPU time", "s"), ("The master's peak memory", "MB")):
        show(f"{name}, {agents} agents and {count:,} trials", unit, whole[name], "a tenth", tenth[name], 1 / 10)


PARTS = {part.__name__: part for part in (reports, reading, size, trials, launches, start, training, scale)}
parser = argparse.ArgumentParser(prog="./run compare", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"by default all of: {', '.join(PARTS)}")
parser.add_argument("--repeats", type=int, default=3)
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")
if [name for _, name in socket.if_nameindex()] != ["lo"]:
    parser.error("the peers may run only in a network of their own, which ./run compare makes")
socket.sethostname("localhost")
print(
    f"On {len(os.sched_getaffinity(0))} cores.\n\n| Work | Thresher | Beside | Times as good | Target |\n{'|---' * 5}|"
)
for name in options.parts or PARTS:
    PARTS[name](options.repeats)
