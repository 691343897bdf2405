"""Checks once, while or after a script runs, that its hyperparameters have arrived.

Each start of a script waits for this module, so `arrival`, which reads the project's code, is imported only in doubt.
"""

from __future__ import annotations

import os
import re
import sys

from thresher.plain.parsers.values import as_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from thresher.plain.config_reads import ConfigReads
    from thresher.plain.parsers.plan import Plan

_LEFT_OFF = (
    "{0} is {1}, which no word on the command line says, and Thresher has seen no parser take it. The script runs with "
    "its own default. To pass it, set args_style: equals, or put {{{{{0}}}}} in the entrypoint."
)


class ArrivalCheck:
    def __init__(
        self,
        entrypoint: str,
        plan: Plan,
        searched: dict[str, Any],
        variables: dict[str, str],
        said: set[str],
        unsent: list[tuple[str, Any]],
    ) -> None:
        """`searched` has the drawn values that `args_style` passes, and `variables` their names by their variables.

        `said` names those that the words are known to say, even if no parser is seen to take them. `unsent` has the
        names and values of those whose only way in is `wandb.config`.
        """
        self._entrypoint = entrypoint
        self._plan = plan
        self._searched = searched
        self._variables = variables
        self._said = said
        self._unsent = unsent
        self._reads: ConfigReads | None = None
        self._is_done = False

    def check(self) -> None:
        """Ends the search if the script's parsers have passed a hyperparameter over. For once it has given a result."""
        if self._is_done:
            return
        self._is_done = True
        for name, drawn in self._unsent:
            if not self._is_read(name):
                from thresher.plain.parsers.telling import stop

                stop("no_way", name, drawn)
        self._require_readers_of_variables()
        fates = self._plan.fates()
        if not fates and not os.path.exists(self._plan.options_file):
            self._require_reader_of_words()
        for argument in self._plan.arguments:
            own = [fate for fate in fates if fate["name"] == argument.name]
            if any(fate["fate"] == "taken" for fate in own):
                continue
            is_left_off = not argument.flag and argument.name not in self._said
            if (own or is_left_off) and self._is_read(argument.name):
                continue
            if own:
                from thresher.plain.arrival import judge

                judge(argument, own, self._entrypoint)
            if is_left_off:
                print(_LEFT_OFF.format(argument.name, as_text(argument.drawn)), file=sys.stderr)

    def check_after_exit(self, has_succeeded: bool) -> None:
        """A script that has failed may not have come to its last parser."""
        if has_succeeded:
            self.check()

    def _is_read(self, name: str) -> bool:
        from thresher.plain.config_reads import ConfigReads

        self._reads = self._reads or ConfigReads(self._plan.folder, self._entrypoint)
        return self._reads.has(name)

    def _require_reader_of_words(self) -> None:
        """With no parser, a searched one is lost unless this Python script reads its command line by hand."""
        styled = [one for one in self._plan.arguments if not one.flag and one.name in self._searched]
        lost = next((one for one in styled if not self._is_read(one.name)), None)
        if lost and re.fullmatch(r"\S*python[\d.]* +(-u +)?[\w./-]+\.py( [^;&|]*)?", self._entrypoint.strip()):
            from thresher.plain.arrival import may_read_by_hand
            from thresher.plain.parsers.telling import stop

            if not may_read_by_hand(self._entrypoint):
                stop("no_way", lost.name, lost.drawn)

    def _require_readers_of_variables(self) -> None:
        if self._variables:
            from thresher.plain.arrival import unread_variables
            from thresher.plain.parsers.telling import stop

            for variable in unread_variables(self._entrypoint, list(self._variables)):
                if not self._is_read(name := self._variables[variable]):
                    stop("no_way", name, self._searched[name])
