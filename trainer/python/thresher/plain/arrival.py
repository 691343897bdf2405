"""Judges, from outside the script, whether each hyperparameter has a way in and has arrived."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
import shutil
from collections.abc import Iterator
from typing import Any

from thresher.plain.leftovers import reads_argv, uses_leftovers
from thresher.plain.parsers.plan import Argument
from thresher.plain.parsers.telling import stop
from thresher.plain.parsers.visit import similar

_ASKS_US = re.compile(
    rb"DET_HPARAMS|THRESHER_(?:INFO|SOCKET)|thresher-(?:train|demo)|thresher\.launch\.entry|\s--trial\s+\S+:"
    rb"""|\b(?:import[ \t]+(?:[\w. ]+,[ \t]*)*|import_module\(["']|include[ \t]*[<"])(?:thresher|determined)\b"""
    rb"|\bfrom[ \t]+(?:thresher|determined)[\w.]*[ \t]+import"
)
_READS_WORDS = re.compile(
    rb"argv|[pP]ars(?:e|er)\b|parse_|hydra|from_cli|sacred|docopt|cmdline"
    rb"|import[ \t].*(?:main|run|cli|CLI|launch|train)|\.(?:main|run|cli|launch)\("
)
_SOURCES = (
    ".py",
    ".ipynb",
    ".sh",
    ".bash",
    ".r",
    ".jl",
    ".lua",
    ".pl",
    ".rb",
    ".js",
    ".m",
    ".c",
    ".cc",
    ".cpp",
    ".h",
    ".rs",
    ".go",
)
_MOST_FILES = 5000
_MOST_BYTES = 64 << 20
_SETTINGS = (".yaml", ".yml", ".toml", ".json", ".jsonnet", ".ini", ".cfg", ".conf", ".gin", ".mk", "makefile")
# Anything but the look-up of one name that is written out.
_READS_ENVIRONMENT = re.compile(
    rb"""(?:\benvironb?\b|[gG]et[eE]nv\b|\bENV\b)(?!(?:\[|(?:\.\w+)?\()\s*["']\w+["']\s*[\],)])"""
    rb"|BaseSettings|auto_env|default_env|env_prefix|environs|[dD]ynaconf|printenv|process\.env|env::vars|\$\{!"
)
# These are read by code that is not the project's.
_OF_LIBRARIES = re.compile(
    r"(G?OMP|KMP|MKL|OPENBLAS|NUMEXPR|NUMBA|RAYON|MALLOC|LD|NCCL|GLOO|UCX|FI|OMPI|NVIDIA|NVTE|CU[A-Z]+|HIP|HSA|MIOPEN"
    r"|(PY)?TORCH[A-Z]*|TRITON|ONEDNN|DNNL|TF|XLA|JAX|KERAS|HF|TOKENIZERS|ACCELERATE|FSDP|DS|PL|HOROVOD|VLLM|RAY)_|PYTHON"
)
_STARTS_PROGRAMS = re.compile(rb"subprocess|runpy|\bos\.(?:exec|system|spawn|posix_spawn|popen)|\bexec\(")


def _sources(folder: str, endings: tuple[str, ...]) -> Iterator[str]:
    for root, folders, names in os.walk(folder, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "site-packages"]
        yield from (os.path.join(root, name) for name in names if name.lower().endswith(endings))


def _words_of(entrypoint: str) -> list[str]:
    return re.findall(r"[^\s\"';&|]+", entrypoint)


def _library_folders(entrypoint: str) -> list[str]:
    """Those of PYTHONPATH, but for Thresher's own."""
    paths = [os.environ.get("PYTHONPATH", ""), *re.findall(r"""PYTHONPATH=["']?([^\s"';&|]+)""", entrypoint)]
    folders = [os.path.expanduser(one) for path in paths for one in os.path.expandvars(path).split(os.pathsep) if one]
    marks = ("thresher/plain/arrival.py", "../plain/arrival.py")
    return [one for one in folders if not any(os.path.isfile(os.path.join(one, mark)) for mark in marks)]


def code_of(entrypoint: str, endings: tuple[str, ...] = _SOURCES) -> Iterator[bytes]:
    """The entrypoint, and the code that it may run."""
    yield os.fsencode(entrypoint)
    named = [shutil.which(word) or word for word in _words_of(entrypoint)]
    folders = [".", *(os.path.dirname(word) for word in named if word.endswith(".py")), *_library_folders(entrypoint)]
    # An interpreter is large, and never asks.
    named = [word for word in named if not os.path.basename(word).startswith("python")]
    found = (itertools.islice(_sources(folder or ".", endings), _MOST_FILES) for folder in dict.fromkeys(folders))
    seen = set()
    for path in itertools.chain(named, *found):
        with contextlib.suppress(OSError, ValueError):
            if os.path.isfile(path) and (real := os.path.realpath(path)) not in seen:
                seen.add(real)
                with open(path, "rb") as file:
                    yield file.read(_MOST_BYTES)


def asks_for_hyperparameters(entrypoint: str) -> bool:
    """Whether the code may fetch them by itself."""
    words = (b"hresher", b"THRESHER", b"determined", b"DET_")
    return any(any(word in text for word in words) and _ASKS_US.search(text) for text in code_of(entrypoint))


def may_read_by_hand(entrypoint: str) -> bool:
    """Whether the code has anything that could take words from its command line."""
    return any(map(_READS_WORDS.search, code_of(entrypoint))) or asks_for_hyperparameters(entrypoint)


def unread_variables(entrypoint: str, variables: list[str]) -> list[str]:
    """Those that the code neither names nor may come upon. Of an installed program, nothing is known."""
    unread = [one for one in variables if not _OF_LIBRARIES.match(one)]
    if not any(word.lower().endswith(_SOURCES) and os.path.isfile(word) for word in _words_of(entrypoint)):
        return []
    for text in code_of(entrypoint, _SOURCES + _SETTINGS):
        unread = [one for one in unread if not re.search(rb"(?<!\w)%b(?!\w)" % one.encode(), text)]
        if not unread or _READS_ENVIRONMENT.search(text):
            return []
    return [] if asks_for_hyperparameters(entrypoint) else unread


def _judge_remainder(argument: Argument, fate: dict[str, Any], entrypoint: str) -> None:
    """For one among the words that a parser has left unread. They are lost unless they are for another program."""
    texts = list(code_of(entrypoint))
    if "parsed" in fate and not (fate["names_program"] and any(map(_STARTS_PROGRAMS.search, texts))):
        stop("differs", argument.name, argument.drawn, fate["parsed"])
    # The first mention is its definition.
    mentions = sum(len(re.findall(rb"\b%b\b" % re.escape(fate["holder"].encode()), text)) for text in texts)
    if fate["holder"] and mentions == 1 and not reads_argv(fate["lines"]):
        stop("unknown", argument.name, argument.drawn, hint=similar(argument.flag or argument.name, fate["flags"]))


def judge(argument: Argument, fates: list[dict[str, Any]], entrypoint: str) -> None:
    """For one that no parser has taken. Stops the search unless the script may have read it by hand."""
    swallowed = [fate for fate in fates if fate["fate"] == "swallowed"]
    is_read_by_hand = any(uses_leftovers(fate["lines"]) or reads_argv(fate["lines"]) for fate in swallowed)
    if argument.words and is_read_by_hand:
        return
    for fate in fates:
        if fate["fate"] == "missed":
            stop("differs", argument.name, argument.drawn, fate["parsed"])
        if fate["fate"] == "remaining":
            _judge_remainder(argument, fate, entrypoint)
    if swallowed and not is_read_by_hand:
        flags = [flag for fate in swallowed for flag in fate["flags"]]
        stop("unknown", argument.name, argument.drawn, hint=similar(argument.flag or argument.name, flags))
