"""Sorts event files into runs, and reads those."""

from __future__ import annotations

import collections
import contextlib
import math
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from thresher.importing.hparams_file import read_hparams
from thresher.importing.trial import Trial
from thresher.plain.reading import is_phase_word
from thresher.plain.sources.event_records import Records
from thresher.plain.sources.event_values import Event, Events, Value, pass_on
from thresher.plain.sources.events import name_in
from thresher.plain.sources.protobuf import MALFORMED, numbers, parsed, repeated, text

_HPARAMS_TAG = "_hparams_/session_start_info"
# What add_hparams calls its folder.
_TIME = re.compile(r"\d{9,}\.\d+")


def _events(file: Path, complain: Callable[[str], None] | None = None) -> Iterator[Event]:
    """Without `complain` it is a first look, which spares the checksums of media."""
    records = Records(file, complain or (lambda _: None))
    events = Events(records)
    for record in records.read(is_final=True):
        event = events.parse(record)
        if event and ((not complain and event.media() and not event.scalars()) or events.is_sound(record)):
            yield event


def _first(files: list[Path], wanted: Callable[[Event], object]) -> Event | None:
    with contextlib.suppress(OSError):
        return next((event for file in files for event in _events(file) if wanted(event)), None)
    return None


def _began(file: Path) -> float:
    """A file's name has it only to the second."""
    event = _first([file], lambda _: True)
    return event.time if event else 0


def _hparams_in(value: Value) -> dict[str, Any]:
    found: dict[str, Any] = {}
    with contextlib.suppress(*MALFORMED):
        # The metadata, its plugin's data, their content, and the session's start.
        for entry in repeated(parsed(value.message[9], 1, 2).get(3, b""), 1):
            name, given = text(parsed(entry)[1]), parsed(entry, 2)
            if 2 in given:
                # All numbers are stored as doubles.
                [number] = numbers("d", [given[2]])
                found[name] = int(number) if number.is_integer() and abs(number) <= 2**53 else number
            else:
                found[name] = text(given[3]) if 3 in given else bool(given[4]) if 4 in given else None
    return found


class TensorboardRun:
    """`parts` has the event files of its own folder, and of those below that belong to it."""

    name = ""

    def __init__(self, folder: Path, parts: dict[Path, list[Path]]) -> None:
        self.folder = folder
        self._parts = parts

    def config(self, complain: Callable[[str], None]) -> dict[str, Any] | None:
        """None if the run has nothing at all."""
        config = read_hparams(self.folder / "hparams.yaml")
        if config:
            return config
        has_values = False
        for file in (file for part in self._parts for file in self._files_of(part)):
            records = Records(file, complain)
            events = Events(records)
            for record in records.read(is_final=True):
                is_of_use = not has_values or _HPARAMS_TAG.encode() in record.event
                if is_of_use and events.is_sound(record) and (event := events.parse(record)):
                    has_values = has_values or bool(event.values)
                    for value in (value for value in event.values if value.tag == _HPARAMS_TAG):
                        config.update(_hparams_in(value))
        return config if has_values else None

    def replay(self, trial: Trial) -> None:
        # As with damage, it is the replay that tells of it.
        read_hparams(self.folder / "hparams.yaml", trial.media.warn)
        names: set[str] = set()
        # By folder: the step of each restart.
        restarts: dict[Path, list[int]] = {part: [] for part in self._parts}
        for part, event in self._all_events():
            names.update(self._name_of(part, value.tag) for value in event.scalars())
            restarts[part] += [event.step] * event.is_restart
        trial.choose_objective(names)
        for part, event in self._all_events(trial.media.warn):
            if event.is_restart:
                del restarts[part][:1]
            if event.step < min(restarts[part], default=math.inf):
                for value in event.scalars():
                    trial.add(self._name_of(part, value.tag), event.step, value.number, event.time)
                for value in event.media():
                    pass_on(trial.media, self._name_of(part, value.tag), event, value)

    def _files_of(self, part: Path) -> list[Path]:
        return sorted(self._parts[part], key=_began)

    def _all_events(self, complain: Callable[[str], None] | None = None) -> Iterator[tuple[Path, Event]]:
        for part in self._parts:
            yield from ((part, event) for file in self._files_of(part) for event in _events(file, complain))

    def _name_of(self, part: Path, tag: str) -> str:
        if part == self.folder:
            return tag
        place = str(part)[len(str(self.folder)) :].lstrip("/")
        # tensorboardX writes add_scalars("loss", {"val": …}) into loss/val/.
        return place if place.startswith(tag + "/") else name_in(place, tag)


def _owner_of(folder: Path, files: dict[Path, list[Path]], below: dict[Path, list[str]], top: Path) -> Path:
    """The folder of the run that it belongs to."""
    above = [parent for parent in folder.parents if parent in files]
    if above and (event := _first(files[folder], Event.scalars)):
        tag = event.scalars()[0].tag
        for parent in above:
            place = str(folder.relative_to(parent))
            # A run of its own may be called `loss_focal`, but would have other tags than `loss`.
            is_named = place.startswith((tag.replace("/", "_") + "_", tag + "/"))
            if is_named and not _first(files[folder], lambda later: any(one.tag != tag for one in later.values)):
                return parent
    if folder == top:
        return folder
    siblings = below[folder.parent]
    # Beside runs/baseline, runs/test is a run too.
    if is_phase_word(folder.name) and (folder.parent in files or all(map(is_phase_word, siblings))):
        return folder.parent
    # A writer that has called add_hparams several times has recorded as many runs.
    is_only_config = folder.parent in files and list(filter(_TIME.fullmatch, siblings)) == [folder.name]
    return folder.parent if is_only_config else folder


def runs_among(event_files: list[Path], top: Path) -> list[TensorboardRun]:
    files: dict[Path, list[Path]] = {}
    for file in event_files:
        files.setdefault(file.parent, []).append(file)
    below: dict[Path, list[str]] = collections.defaultdict(list)
    for folder in files:
        below[folder.parent].append(folder.name)
    owners: dict[Path, Path] = {}
    runs: dict[Path, dict[Path, list[Path]]] = {}
    # Parents come first, so the owner of a part's parent is known.
    for folder in files:
        owner = _owner_of(folder, files, below, top)
        owners[folder] = owners.get(owner, owner)
        runs.setdefault(owners[folder], {})[folder] = files[folder]
    return [TensorboardRun(folder, parts) for folder, parts in runs.items()]
