from __future__ import annotations

import re

_LONGEST_LINE = 60_000
_PIECES = re.compile(rb"\r?\n|\r|[^\r\n]+")
# c10d warns while a process exits, which is after the error that ended it.
_TORCH_WARNING = re.compile(rb"\[W\d+ \d\d:")


class RankMarker:
    """Puts `[rank=N] ` before each line of one stream. All that it gives ends in a newline or a carriage return, and an
    unfinished line is given again from its start, so ranks that share a pipe cannot cut into each other's lines."""

    def __init__(self, rank: int) -> None:
        self._mark = b"[rank=%d] " % rank
        self._line = b""
        self._is_at_return = False
        self._has_grown = False
        self.last_words = b""

    def add(self, data: bytes) -> bytes:
        """The lines that `data` ends."""
        marked = []
        for piece in _PIECES.findall(data):
            if piece.endswith(b"\n"):
                marked.append(self._end_line())
            elif piece == b"\r":
                marked.append(self.show_unfinished())
            else:
                if self._is_at_return:
                    self._line = b""
                elif len(self._line) >= _LONGEST_LINE:
                    marked.append(self._end_line())
                self._line += piece
                self._has_grown = True
            self._is_at_return = piece == b"\r"
        return b"".join(marked)

    def show_unfinished(self) -> bytes:
        """The unfinished line, if it has grown, as one that the next overwrites."""
        had_grown, self._has_grown = self._has_grown, False
        return self._mark + self._line + b"\r" if had_grown else b""

    def finish(self) -> bytes:
        return self._end_line() if self._line else b""

    def _end_line(self) -> bytes:
        line, self._line, self._has_grown = self._line, b"", False
        if line.strip() and not _TORCH_WARNING.search(line):
            self.last_words = line
        return self._mark + line + b"\n"
