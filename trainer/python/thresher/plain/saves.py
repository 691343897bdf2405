"""Decides which of a script's files are one checkpoint, and what step and score that has."""

from __future__ import annotations

import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from thresher._backend import Backend
from thresher.plain.saved_files import SavedFile, SavedFiles, Stamp, family_of, is_named_best, stamp_of, time_of_weights
from thresher.plain.shelving import Shelf
from thresher.plain.timeline import Result, Save, Timeline

# A file that could be a save of its own still joins one that it follows so closely.
_HEELS_SECONDS = 2.0
# How long storing is put off for a file that came with the last saves. That only spares a copy: it may come later too.
_COMPANION_SECONDS = 10.0
# How long a script is given for a second file, before it is ended: once its saves are known, and at the first.
_LINGER_SECONDS = 0.3
_FIRST_LINGER_SECONDS = 10.0

_SHARD = re.compile(r"shard|rank|\d-of-\d", re.IGNORECASE)
# Such files may be the pieces of one save, or saves of their own.
_MAYBE_SHARD = re.compile(r"part|model_?\d|fold|seed", re.IGNORECASE)
_NAMED_PROGRESS = re.compile(r"(?:epochs?|steps?|iter|iteration)[-_=]?(\d+)", re.IGNORECASE)
_TRAINING_STATE = re.compile(r"optim|sched|scaler|rng", re.IGNORECASE)
_NAMED_STEP = re.compile(r"(?:steps?|iter|iteration|checkpoint|ckpt)[-_=]?(\d+)", re.IGNORECASE)


@dataclass
class _Stored:
    uuid: str
    save: Save
    files: list[SavedFile]
    awaits_score: bool
    is_resumable: bool


def _without_best(stamps: dict[Path, Stamp]) -> list[Stamp]:
    """A file named best stays an output, also once a checkpoint holds it."""
    return [stamp for path, stamp in stamps.items() if not is_named_best(path)]


def _kinds_in(paths: Iterable[Path]) -> set[str]:
    return {family_of(path) for path in paths if not is_named_best(path)}


def _are_shards(one: SavedFile, later: SavedFile) -> bool:
    name = later.path.name
    if _NAMED_PROGRESS.findall(one.path.name) != _NAMED_PROGRESS.findall(name):
        return False
    return bool(_SHARD.search(name) or (_MAYBE_SHARD.search(name) and later.began - one.ended <= _COMPANION_SECONDS))


class Saves:
    def __init__(self, backend: Backend, info: dict[str, Any], timeline: Timeline, pattern: str | None) -> None:
        self._backend = backend
        self._info = info
        self._timeline = timeline
        # What the reader of metrics had come to when the checkpoint to resume from was saved.
        self.reader_state: dict[str, Any] | None = None
        # Completes the state of a save's result, given the save's time.
        self.state_at: Callable[[float, dict[str, Any] | None], dict[str, Any] | None] = lambda _, state: state
        self._shelf = Shelf(backend, info)
        self._files = SavedFiles(pattern) if pattern else None
        config = info["config"]
        self._script_resumes = bool(config.get("resume_args")) or (config.get("metrics") or {}).get("source") == "none"
        self._stored: list[_Stored] = []
        self._restored: list[Stamp] = []
        self._restored_save: list[set[str]] = []
        # The files of each family that are not yet left out of the outputs. A family has an entry once it is stored.
        self._families: dict[str, list[Stamp]] = defaultdict(list)

    def begin(self) -> Path | None:
        """Gives what the script is to resume from."""
        uuid, start = self._info["latest_checkpoint"], None
        if self._files and uuid and self._info["config"].get("resume_args"):
            start, restored, metadata = self._shelf.restore(uuid)
            stamps = {path: stamp_of(path) for path in restored}
            self._restored = _without_best(stamps)
            self._restored_save = [_kinds_in(stamps)] if stamps else []
            if metadata.get("trial_id") == self._info["trial_id"] and "reader" in metadata:
                self.reader_state = self._caught_up(metadata["reader"], metadata["steps_completed"])
                for path, stamp in stamps.items():
                    self._families[family_of(path)] += _without_best({path: stamp})
            else:
                self._leave_out(self._restored)
        if self._files:
            self._files.ignore_present()
        return start

    def _caught_up(self, state: dict[str, Any] | None, step_when_stored: int) -> dict[str, Any]:
        """A checkpoint that was stored ahead of its result has been given that result's step since."""
        state = state or {"steps": {}, "length": 0, "from_0": {}}
        objective, step = self._info["config"]["searcher"]["metric"], self._info["steps_completed"]
        if step != step_when_stored and step > state["steps"].get(objective, 0):
            state["steps"][objective] = step
            state["results"] = state.get("results", state["length"]) + 1
            state["length"] += 1
        return state

    def tend(self, is_final: bool = False, until: float = float("inf")) -> None:
        """Stores the saves that were whole before `until`, and scores those whose results have come."""
        groups = self._grouped(self._files.look(is_final)) if self._files else []
        results = self._timeline.results_in_order([group[0].began for group in groups], len(self._stored))
        for group, own in zip(groups, results):
            is_awaited = not is_final and group is groups[-1] and self._awaits_companion(group)
            if all(file.is_finished and file.ended < until for file in group) and not is_awaited:
                self._store(group, own)
        for stored in self._stored[-8:]:
            if stored.awaits_score and (result := self._timeline.result_of(stored.save)):
                self._backend.request("checkpoint_step", uuid=stored.uuid, steps=result.step)
                stored.awaits_score = False

    def finds_new(self) -> bool:
        """Looks for saves, and stores none."""
        return bool(self._files and (self._files.look(is_final=False) or self._files.has_new))

    def finish(self) -> None:
        """A file that was saved only once, such as a vocabulary, must outlast the checkpoint that it came with."""
        if self._stored:
            self._leave_out(_without_best({file.path: file.stamp for file in self._stored[-1].files}))
        else:
            self._leave_out(self._restored)

    def keep_output_dir(self) -> None:
        if not self._files and (saved := time_of_weights(Path(self._info["output_dir"]))):
            self._timeline.add_save(save := Save(saved, saved))
            self._shelf.store_output_dir(*self._describe(save, []))

    @property
    def can_fall_back(self) -> bool:
        return any(stored.is_resumable for stored in self._stored) or bool(self._info["latest_checkpoint"])

    @property
    def is_saving(self) -> bool:
        """Whether more files of a save may yet come."""
        if self._files and self._files.has_new:
            return True
        if not (stored := self._resume_point):
            return False
        now = time.time()
        before = [other for other in self._stored if other is not stored]
        is_first = not self._restored_save and not any(other.is_resumable for other in before)
        is_unknown = is_first and self._timeline.are_together(stored.save.began, now)
        linger = _FIRST_LINGER_SECONDS if is_unknown else _LINGER_SECONDS
        return now - stored.save.ended < linger or self._lacks_companion(stored.files, before)

    @property
    def is_up_to_date(self) -> bool:
        """Whether ending the script now would lose none of the training that its last result tells of."""
        stored = self._resume_point
        if not stored or self.is_saving:
            return False
        behind = len(self._timeline.results) - self._timeline.results_before(stored.save.began)
        if result := self._timeline.result_of(stored.save):
            return result is self._timeline.results[-1]
        # One that saves first owes the result of a save that is ahead.
        return behind == (1 if self._timeline.saves_first else 0)

    def has_saved_since(self, moment: float) -> bool:
        """For a script without results. An earlier save counts if it has told of no training since."""
        stored = self._resume_point
        if not stored or self.is_saving:
            return False
        return stored.save.ended >= moment or self._timeline.are_together(stored.save.began, time.time())

    @property
    def _resume_point(self) -> _Stored | None:
        return next((stored for stored in reversed(self._stored) if stored.is_resumable), None)

    def _grouped(self, files: list[SavedFile]) -> list[list[SavedFile]]:
        groups: list[list[SavedFile]] = []
        for file in files:
            if groups and self._belongs_with(groups[-1], file) and not self._is_extra(groups[-1], file):
                groups[-1].append(file)
            else:
                groups.append([file])
        return groups

    def _belongs_with(self, group: list[SavedFile], file: SavedFile) -> bool:
        twins = [other for other in group if family_of(other.path) == family_of(file.path)]
        is_successor = any(other.path == file.path for other in twins) or (
            twins and not _are_shards(twins[-1], file) and not self._are_parts(twins[-1], file)
        )
        if is_successor or not self._timeline.are_together(group[0].began, file.began):
            return False
        return not self._stands_alone(group, file) or file.began - max(one.ended for one in group) <= _HEELS_SECONDS

    def _stands_alone(self, group: list[SavedFile], file: SavedFile) -> bool:
        """Whether it is known to be whole without the group. A script may train between the two, and say nothing."""
        family, families = family_of(file.path), {family_of(other.path) for other in group}
        saves = [{family_of(other.path) for other in stored.files} for stored in self._stored]
        if earlier := [save for save in saves if family in save]:
            return all(map(families.isdisjoint, earlier))
        steps = set(map(int, _NAMED_STEP.findall(file.path.name)))
        numbers = {int(number) for other in group for number in re.findall(r"\d+", other.path.name)}
        return bool(steps) and steps.isdisjoint(numbers) and not _TRAINING_STATE.search(file.path.name)

    def _is_extra(self, group: list[SavedFile], file: SavedFile, is_routine: bool | None = None) -> bool:
        """A new kind of file after a routine save, such as a final model, may hold the best weights loaded again."""
        last = self._timeline.result_before(group[0].began)
        is_routine = all(map(self._is_familiar, group)) if is_routine is None else is_routine
        return bool(is_routine and last and not (last.is_best or is_named_best(file.path) or self._is_familiar(file)))

    def _is_familiar(self, file: SavedFile) -> bool:
        return family_of(file.path) in self._families

    def _are_parts(self, one: SavedFile, other: SavedFile) -> bool:
        """As `net1.pt` and `net2.pt`, which are written in one go, by a script that takes its time otherwise."""
        results = self._timeline.results[-2:]
        is_slow = len(results) < 2 or results[1].time - results[0].time > 0.1
        return (
            is_slow
            and other.began - one.ended < 0.02
            and not re.search("epoch|step|iter", other.path.name, re.IGNORECASE)
        )

    def _lacks_companion(self, group: list[SavedFile], before: list[_Stored]) -> bool:
        """Whether a file may yet come that both of the last two saves had, or the only one."""
        saves = [*self._restored_save, *(_kinds_in(file.path for file in one.files) for one in before[-2:])][-2:]
        companions = set.intersection(*saves) if saves else set()
        present = {family_of(file.path) for file in group}
        is_partial = bool(companions & present and companions - present)
        return is_partial and self._timeline.are_together(group[0].began, time.time())

    def _awaits_companion(self, group: list[SavedFile]) -> bool:
        is_recent = time.time() - max(file.ended for file in group) < _COMPANION_SECONDS
        return is_recent and self._lacks_companion(group, self._stored)

    def _store(self, new: list[SavedFile], result: Result | None) -> None:
        assert self._files
        # A file that comes late joins the others of its save, in a checkpoint that replaces theirs.
        earlier = self._stored[-1] if self._stored else None
        if earlier and not (
            all(self._belongs_with(earlier.files, file) for file in new)
            and all(file.is_as_seen() for file in earlier.files)
        ):
            earlier = None
        files = [*(earlier.files if earlier else []), *new]
        is_routine = earlier.save.is_routine if earlier else all(map(self._is_familiar, new))
        # With an extra file it has no score, and so the earlier one stays beside it.
        has_extra = bool(earlier and any(self._is_extra(earlier.files, file, is_routine) for file in new))
        save = Save(files[0].began, max(file.ended for file in files), is_routine, result)
        self._timeline.add_save(save, earlier.save if earlier else None)

        metadata, is_scored = self._describe(save, files)
        is_only_best = all(is_named_best(file.path) for file in files) and self._files.has_others_than_best
        is_resumable = self._script_resumes and not is_only_best
        uuid = self._shelf.store(files, metadata, scored=is_scored and not has_extra, resumable=is_resumable)
        if not uuid:
            self._timeline.remove_save(save)
            return
        if earlier and not has_extra:
            self._backend.request("delete_checkpoint", uuid=self._stored.pop().uuid, replaced=True)
        self._stored = [*self._stored[-50:], _Stored(uuid, save, files, not (is_scored or has_extra), is_resumable)]
        self._note_stored(new)

    def _note_stored(self, files: list[SavedFile]) -> None:
        """What the script saves again and again follows the policy for checkpoints, but its best is an output too."""
        assert self._files
        known = set(self._families)
        for file in files:
            self._files.take(file)
            family = family_of(file.path)
            self._families[family] += _without_best({file.path: file.stamp})
            if family in known:
                self._leave_out(self._families[family])
                self._families[family] = []

    def _leave_out(self, stamps: list[Stamp]) -> None:
        for stamp in stamps:
            self._shelf.leave_out_of_outputs(stamp)

    def _describe(self, save: Save, files: list[SavedFile]) -> tuple[dict[str, Any], bool]:
        """Its metadata, and whether the validation at its step is of these weights."""
        result, before = self._timeline.result_of(save), self._timeline.result_before(save.began)
        named = [int(number) for file in files for number in _NAMED_STEP.findall(file.path.name)]
        named = [step for step in named if self._timeline.bears_out(step, save)]
        if named:
            step = named[0]
        elif result:
            step = result.step
        else:
            passed = [*self._timeline.steps_before(save.began), self._timeline.epoch_before(save.began) or 0]
            step = max(self._info["steps_completed"], before.step if before else 0, *passed)
        state = self.state_at(save.began, result.state if result else before.state if before else self.reader_state)
        return {"steps_completed": step, "trial_id": self._info["trial_id"], "reader": state}, bool(named or result)
