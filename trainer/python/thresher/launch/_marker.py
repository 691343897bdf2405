from __future__ import annotations

import re

_LONGEST_LINE = 60_000
_MOST_BARS = 16
_CURSOR_UP = b"\x1b[A"
_PIECES = re.compile(rb"\r?\n|\r|\x1b\[A|\x1b?[^\r\n\x1b]*")
# c10d warns while a process exits, which is after the error that ended it.
_TORCH_WARNING = re.compile(rb"\[W\d+ \d\d:")


class RankMarker:
    """Puts `[rank=N] ` before each line of one stream. All that it gives ends in a newline or a carriage return, and an
    unfinished line is given again from its start, so ranks that share a pipe cannot cut into each other's lines. For
    that reason it also follows the cursor of nested progress bars itself, and never passes a move up on."""

    def __init__(self, rank: int) -> None:
        self._mark = b"[rank=%d] " % rank
        self._line = b""
        self._is_bar = False
        self._is_at_return = False
        self._has_grown = False
        # Bars that the cursor has left, and may come back to.
        self._above: list[bytes] = []
        self._has_moved = False
        self._cut_escape = b""
        self.last_words = b""

    def add(self, data: bytes) -> bytes:
        """The lines that `data` ends."""
        data = self._cut_escape + data
        self._cut_escape = next((start for start in (b"\x1b[", b"\x1b") if data.endswith(start)), b"")
        marked = []
        for piece in filter(None, _PIECES.findall(data[: len(data) - len(self._cut_escape)])):
            if piece.endswith(b"\n"):
                marked.append(self._leave_line())
            elif piece == b"\r":
                marked.append(self.show_unfinished())
            elif piece == _CURSOR_UP:
                marked.append(self._go_up())
            else:
                if self._is_at_return:
                    self._line, self._is_bar = b"", True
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

    def settle(self) -> bytes:
        """The bars that the cursor has left, unless it has moved since the last call."""
        had_moved, self._has_moved = self._has_moved, False
        return b"" if had_moved else self._end_above()

    def finish(self) -> bytes:
        return self._end_line() if self._line else self._end_above()

    def _leave_line(self) -> bytes:
        if not (self._is_bar or (self._above and not self._line)) or len(self._above) >= _MOST_BARS:
            return self._end_line()
        shown = self.show_unfinished()
        self._above.append(self._line)
        self._line, self._is_bar, self._has_moved = b"", False, True
        return shown

    def _go_up(self) -> bytes:
        shown = self.show_unfinished() if self._line.strip() else b""
        if self._above:
            self._line, self._is_bar, self._has_grown, self._has_moved = self._above.pop(), True, False, True
        return shown

    def _end_above(self) -> bytes:
        lines, self._above = self._above, []
        return b"".join(self._marked(line) for line in lines if line.strip())

    def _end_line(self) -> bytes:
        line, self._line, self._is_bar, self._has_grown = self._line, b"", False, False
        return self._end_above() + self._marked(line)

    def _marked(self, line: bytes) -> bytes:
        if line.strip() and not _TORCH_WARNING.search(line):
            self.last_words = line
        return self._mark + line + b"\n"
