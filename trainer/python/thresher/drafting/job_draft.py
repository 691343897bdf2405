"""Drafts a search around a job, whose first trial is that job again."""

from __future__ import annotations

import dataclasses
import os
from typing import Any

from thresher.drafting import roles
from thresher.drafting.interface import Interface
from thresher.drafting.job_command import JobCommand
from thresher.drafting.layout import config_lines
from thresher.drafting.ranges import range_around, range_for
from thresher.drafting.sources import Sources
from thresher.drafting.yaml_words import word
from thresher.plain.options import Option

# These would pass for Thresher's own placeholders.
_TAKEN_NAMES = ("seed", "slots", "length", "args", "trial_id", "output_dir")


class JobDraft:
    def __init__(self, command: JobCommand, sources: Sources | None, interface: Interface) -> None:
        self._command, self._sources, self._interface = command, sources, interface
        self._given = command.given(interface)
        # Of two values for one option, the last counts.
        own = {one.option.name: dataclasses.replace(one.option, default=one.value) for one in self._given}
        self._own = [option for option in own.values() if option.name not in _TAKEN_NAMES]
        self._are_defaults_known = not command.may_change_defaults(interface)
        self._others = [one for one in interface.options if one.name not in own and not one.is_positional]
        known = [*own.values(), *(self._others if self._are_defaults_known else [])]
        self._length = roles.own_length(known)
        self._placeholders = roles.placeholders_for(list(own.values()), self._length)

    def lines(self) -> list[str]:
        ranges, values = self._space()
        for one in self._given:
            text = self._placeholders.get(one.option.name, "")
            # Trials would overwrite each other's files in a folder outside their working copies.
            is_shared = "{{output_dir}}" in text and str(one.value).startswith(("/", "~", "$"))
            if one.option.name in ranges:
                self._command.replace(one, "{{" + one.option.name + "}}")
            elif text == "{{length}}":
                self._command.replace(one, text)
            elif is_shared:
                name = "" if text == "{{output_dir}}" else "/" + os.path.basename(one.value)
                self._command.replace(one, "{{output_dir}}" + name)
        hyperparameters = [f"{word(name)}: {space}" for name, space in ranges.items()]
        return config_lines(
            self._command.as_entrypoint(),
            self._sources,
            self._interface,
            self._length,
            hyperparameters or ["# Give a range here, and put its name into the entrypoint, as in {{rate}}."],
            is_search=bool(ranges),
            start=values,
        )

    def _space(self) -> tuple[dict[str, str], dict[str, Any]]:
        """The ranges, and the job's values in them."""
        unit = self._length.unit if self._length else None

        def ranges_of(options: list[Option]) -> dict[str, str]:
            return {one.name: space for one in options if (space := range_for(one, unit, is_centred=True))}

        own = [one for one in self._own if one.name not in self._placeholders]
        others = [one for one in self._others if one.default is not None] if self._are_defaults_known else []
        ranges = ranges_of([*own, *others])
        # Somebody who types a fraction is mostly trying it out.
        ranges = ranges or {one.name: space for one in own if (space := range_around(one.default))}
        values = {one.name: one.default for one in [*own, *others] if one.name in ranges}
        return ranges or ranges_of(self._others), values
