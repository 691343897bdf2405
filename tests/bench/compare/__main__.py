"""Thresher and its peers on the same work, in turns. It prints a table of medians, with ratios and targets."""

import argparse
import os
import socket
import statistics

import crowd
import ours
import torch_trials

from common import fresh_folder, peer, show

TRACKERS = ("TensorBoard", "Trackio")


def sized(count):
    return max(2, count // options.shrink)


def measure(who, function, *arguments):
    """A peer's figures, each under its name."""
    return lambda: {f"{who} {name}": value for name, value in peer(function, *arguments).items()}


def in_turns(repeats, *measures):
    """Each gives a dict of figures. In turns, so that all meet the same moods of the machine."""
    rounds = [{name: value for measure in measures for name, value in measure().items()} for _ in range(repeats)]
    return {name: statistics.median(figures[name] for figures in rounds) for name in rounds[0]}


def reports(repeats):
    few = sized(10_000)
    got = in_turns(
        repeats,
        *(measure(who, f"{who.lower()}_reports", few) for who in TRACKERS),
        lambda: ours.reports("python", few, sized(500_000)),
        lambda: ours.reports("cpp", few, sized(2_500_000)),
    )
    for work, unit, figure in (("{} report of 4 scalars", "µs", "cost"), ("Points stored from {}", "/s", "rate")):
        python = got[f"python {figure}"]
        show(work.format("Python"), unit, python, "TensorBoard", got[f"TensorBoard {figure}"], 20)
        show("The same", unit, python, "Trackio", got[f"Trackio {figure}"])
        # No peer can be called from C++.
        show(work.format("C++"), unit, got[f"cpp {figure}"], "Thresher from Python", python)


def reading(repeats):
    count = sized(1_000_000)
    with fresh_folder() as folder, ours.stored_curve(count) as read:
        for who in ("tensorboard", "trackio", "aim"):
            (folder / who).mkdir()
            peer(f"{who}_fill", folder / who, count)
        got = in_turns(
            repeats,
            *(measure(who, f"{who.lower()}_chart", folder / who.lower(), count) for who in TRACKERS),
            *(measure(who, f"{who.lower()}_read", folder / who.lower(), count) for who in ("Aim", "Trackio")),
            read,
        )
    show(f"Chart of {count:,} points", "ms", got["our chart"], "TensorBoard", got["TensorBoard chart"], 10)
    show("The same", "ms", got["our chart"], "Trackio", got["Trackio chart"])
    show(f"Reading {count:,} points into Python", "ms", got["our read"], "Aim", got["Aim read"], 100)
    show("The same", "ms", got["our read"], "Trackio", got["Trackio read"])


def charts(repeats):
    for count in map(sized, (10_000, 100_000, 1_000_000, 10_000_000)):
        show(f"Chart of {count:,} points", "ms", ours.chart_milliseconds(count, repeats), "the target", 5, 1)


def size(_repeats):
    for kind, most in (("float32", 5), ("float64", 8)):
        with fresh_folder() as folder:
            each = torch_trials.bytes_for_a_point(kind, sized(300), folder / "numbers")
            board, trackio = (peer(f"{who.lower()}_bytes", folder / "numbers")["bytes"] for who in TRACKERS)
        show(f"A {kind} point of real training, 4 a step", "bytes", each, "TensorBoard", board, board / most)
        show("The same", "bytes", each, "Trackio", trackio)


def trials(repeats):
    """Both sides of a row run the same number of trials, so that each spreads its start over as many."""
    few, many = sized(100), sized(400)
    got = in_turns(repeats, measure("Ray", "ray_trials", few, False), lambda: ours.python_trials(few))
    show(f"{few} empty Python trials", "/s", got["python"], "Ray Tune", got["Ray rate"], 50)
    got = in_turns(
        repeats,
        measure("Ray", "ray_trials", many, True),
        lambda: ours.python_trials(many),
        lambda: ours.cpp_trials(many),
    )
    show(f"{many} empty Python trials", "/s", got["python"], "Ray Tune, reused actors", got["Ray rate"], 1)
    show(f"{many} empty C++ trials", "/s", got["cpp"], "Thresher with Python", got["python"])


def imports(repeats):
    """Each of our trials pays for the import, and a reused actor pays once."""
    count = sized(100)
    got = in_turns(
        repeats, measure("Ray", "ray_trials", count, True, True), lambda: ours.python_trials(count, "import torch")
    )
    show(f"{count} trials that import PyTorch", "/s", got["python"], "Ray Tune, reused actors", got["Ray rate"])


def launches(repeats):
    got = in_turns(
        repeats, lambda: peer("bare_launches", 2 * sized(1000)), lambda: ours.true_trials(2 * sized(1000)), ours.fsync
    )
    show(f"Trials of /bin/true; an fsync takes {got['fsync']:.2f} ms", "/s", got["true"], "bare", got["rate"], 1 / 8)


def start(repeats):
    got = in_turns(repeats, *(measure(who, f"{who.lower()}_start") for who in TRACKERS), ours.start)
    for work, unit, figure, target in (
        ("Launch to first answer", "ms", "start", 10),
        ("Idle memory of master and agent", "MB", "memory", 3),
    ):
        show(work, unit, got[f"our {figure}"], "TensorBoard", got[f"TensorBoard {figure}"], target)
        show("The same", unit, got[f"our {figure}"], "Trackio", got[f"Trackio {figure}"])


def training(repeats):
    got = in_turns(repeats + 2, lambda: torch_trials.speeds(sized(200_000)))
    show("A libtorch trial", "batches/s", got["managed"], "the same alone", got["alone"], 0.99)
    show("thresher-train, in C++", "batches/s", got["alone"], "eager PyTorch, in Python", got["eager"], 1)
    show("Two ranks on two cores", "batches/s", got["two ranks"], "one rank on one", got["one rank"])


def scale(_repeats):
    agents, count = 10 * sized(50), 10 * sized(10_000)
    tenth, whole = crowd.search(agents // 10, count // 10), crowd.search(agents, count)
    for name, unit in (("Time", "s"), ("The master's CPU time", "s"), ("The master's peak memory", "MB")):
        show(f"{name}, {agents} agents and {count:,} trials", unit, whole[name], "a tenth", tenth[name], 1 / 10)
    name, wide = "The master's CPU time", crowd.search(agents, count // 10)
    show(f"{name}, {agents} agents and {count // 10:,} trials", "s", wide[name], "a tenth", tenth[name], 1 / 10)


PARTS = {
    part.__name__: part for part in (reports, reading, charts, size, trials, imports, launches, start, training, scale)
}
parser = argparse.ArgumentParser(prog="./run compare", description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"by default all of: {', '.join(PARTS)}")
parser.add_argument("--repeats", type=int, default=3)
parser.add_argument("--shrink", type=int, default=1, help="divide all sizes by this, to see that the parts work")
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
