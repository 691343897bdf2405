"""Rewrites the ways in which people phrase numbers into one: `name: value`. The numbers keep their order."""

from __future__ import annotations

import re
from collections.abc import Callable

from thresher.plain.reading import is_metric, is_phase_word

# In a line's shape, this stands for each number. One that has been struck out keeps its place in the count.
HOLE, STRUCK = "\0", "\1"

_NAME = r"[^\W\d][\w@.-]{0,60}"
_FILE_NAME = re.compile(
    r"""(?<![^\s'",(]) (?: [^\s'",]{1,300}\.
    (?:ckpt|pth?|h5|hdf5|keras|bin|safetensors|pkl|tar|npz|onnx|png|jsonl?|csv|txt|log|py)\b
    | [^\s'",]{0,300} =\0 [/_-] [^\W\d] ) [^\s'",]*""",
    re.VERBOSE,
)
_CLOCK = re.compile(r"(\0/\0(/\0)?[ T]+)?\0:\0(:\0)?(?![.\w])")
_COCO = re.compile(r"Average \w+ +\((A[PR])\) @\[ IoU=0\.(\d+)(?::0\.(\d+))? *\| area= *(\w+) \| maxDets= *(\d+) \]")


def _struck(found: re.Match[str]) -> str:
    return re.sub("[^\0\1]", " ", found[0]).replace(HOLE, STRUCK)


def _sentence(found: re.Match[str]) -> str:
    return f"{found['rest']}, {found['name']}:" if is_metric(found["name"]) else found[0]


def _only_item(found: re.Match[str]) -> str:
    return ": \0" if is_metric(found.string[: found.start()].rpartition(" ")[2]) else found[0]


def _two_names(found: re.Match[str]) -> str:
    first, second, last = found["first"], found["second"], found["last"] or ""
    return f"{first}{last}: \0, {second}{last}: \0" if is_phase_word(first) or is_metric(second) else found[0]


def _phases_after(found: re.Match[str]) -> str:
    phases = re.findall(r"\((\w+)\)", found["values"])
    return ", ".join(f"{one} {found['name']}: \0" for one in phases) if all(map(is_phase_word, phases)) else found[0]


def _phases_before(found: re.Match[str]) -> str:
    name, phases = found["name"].lower(), re.findall(r"\w+", found["values"])
    is_one = is_metric(name) and all(map(is_phase_word, phases))
    return ", ".join(f"{one} {name}: \0" for one in phases) if is_one else found[0]


def _values_first(found: re.Match[str]) -> str:
    names = re.findall(_NAME, found[0])
    return ", ".join(f"{name}: \0" for name in names) if all(map(is_metric, names)) else found[0]


_REWRITES: list[tuple[str, Callable[[re.Match[str]], str]]] = [
    (r"\b([Tt]op) (\d+)", lambda found: found[1] + found[2]),
    (r" \(\w+=(?:True|False)\)", lambda _: ""),
    # dice [0.6]
    (r"(?<=[A-Za-z]) \[(?:np\.\w+\()?\0\)?\]\s*$", _only_item),
    # accuracy of the average model is 0.9
    (r"\b(?P<name>[A-Za-z]+)(?P<rest> (?:on|of|for|using|with) [^:=,|\0]{1,60}?) (?:is|was)(?= \0)", _sentence),
    (r"\0(?:(?:st|nd|rd|th) )?([Ee]poch)\b", lambda found: found[1] + " \0,"),
    # loss: 0.9 -> 0.7
    (r"(?<=[:=]) *\0 *(?:-+>|→) *\0", lambda _: f" {STRUCK}\0"),
    # Accuracy on the test set: 0.9
    (r"\b(?P<name>[A-Za-z]+)(?P<rest> (?:on|of|for|after|at|in|over) [^:=,|]{1,60}?) ?[:=](?= *\0)", _sentence),
    # train/val loss: 0.5/0.6, and loss/acc: 0.5/0.9
    (rf"\b(?P<first>{_NAME}) ?/ ?(?P<second>{_NAME})(?P<last> {_NAME})? ?[:=] *\0 ?/ ?\0", _two_names),
    # accuracy: 90 (train), 60 (val)
    (rf"\b(?P<name>{_NAME}) ?[:=](?P<values>(?:[ ,/]*\0%? \([a-z]+\))+)", _phases_after),
    # LOSS train 0.5 valid 0.6
    (rf"\b(?P<name>{_NAME}):?(?P<values>(?:,? [A-Za-z]+[ :=]+\0){{2}})(?![/\w])", _phases_before),
    # 0.5 train_loss 0.6 val_loss
    (rf"(?:^|(?<=[:|,]) )(?:\0 {_NAME},? ?)+$", _values_first),
]


def with_plain_names(line: str) -> str:
    """For a whole line, where digits belong to a name or the punctuation is not ASCII."""
    if "@[" in line:
        line = _COCO.sub(lambda found: "_".join(filter(None, found.groups())), line)
    return line if line.isascii() else line.replace("\uff1a", ": ").replace("\uff0c", ", ")


def rephrased(shape: str) -> str:
    shape = _CLOCK.sub(_struck, _FILE_NAME.sub(_struck, shape))
    for pattern, rewrite in _REWRITES:
        shape = re.sub(pattern, rewrite, shape)
    return shape
