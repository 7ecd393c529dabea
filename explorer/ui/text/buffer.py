"""The true text of an editor, and the lines in which Qt is allowed to see it.

Qt's documents change CR, U+2028, a no-break space and a BOM, so Qt only gets a likeness of the
text: the same number of code points, with a blank stand-in for each invisible character. Qt also
lays out a whole line at every keystroke (half a second for a megabyte), so very long lines are
broken for display. Such a break is no character: the two sides of it are one position in the text.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.core.errors import ExplorerError
from explorer.core.text.offsets import Offsets

MAX_CHARACTERS = 5_000_000
MAX_LINES = 250_000

# A line is broken into much shorter parts than it may grow to, so typing rarely moves a break.
LONGEST_LINE = 2000
_PART = 1000
_BREAK_SEARCH = 100

STAND_IN = "\u00a0"
# Joiners and variation selectors are missing on purpose: they shape their neighbours.
INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\xa0\xad\u061c\u180e\u2000-\u200b\u200e\u200f\u2028-\u202f"
    "\u205f-\u206f\u3000\ufdd0-\ufdef\ufeff\ufff9-\ufffc\ufffe\uffff]"
)
_PLAIN_ASCII = b"\t\n" + bytes(range(0x20, 0x7F))


class Edit(NamedTuple):
    """At `start`, the text `removed` gave way to `inserted`."""

    start: int
    removed: str
    inserted: str


@dataclass(frozen=True)
class Redisplay:
    """The display lines `first` to `last`, inclusive, are now `lines`."""

    first: int
    last: int
    lines: list[str]


def likeness(text: str) -> str:
    """What Qt is given in place of `text`."""
    if text.isascii() and not text.encode().translate(None, _PLAIN_ASCII):
        return text  # Ten times as quick as the search.
    return INVISIBLE.sub(STAND_IN, text)


def check_size(characters: int, lines: int) -> None:
    """Refuse a text that is past the editor's limits."""
    for size, limit, unit in (
        (characters, MAX_CHARACTERS, "characters"),
        (lines, MAX_LINES, "lines"),
    ):
        if size > limit:
            raise ExplorerError(
                f"That would make {size:,} {unit} and the editor holds {limit:,}; "
                "use a shorter part of the text."
            )


class TextBuffer:
    """A text and the start of each of its display lines. Positions count code points."""

    def __init__(self) -> None:
        self.text = ""
        self._starts = np.zeros(1, dtype=np.int64)

    @property
    def line_count(self) -> int:
        return len(self._starts)

    def line_at(self, position: int) -> int:
        return int(np.searchsorted(self._starts, position, side="right")) - 1

    def line_start(self, line: int) -> int:
        """Where a display line starts; past the last line, the end of the text."""
        return int(self._starts[line]) if line < self.line_count else len(self.text)

    def line(self, line: int) -> str:
        """A display line, with the newline that ends it, if one does."""
        return self.text[self.line_start(line) : self.line_start(line + 1)]

    def replace(self, start: int, end: int, inserted: str) -> Redisplay:
        """Change the text, and say which display lines change with it."""
        first, last = self.line_at(start), self.line_at(end)
        begin, old_finish = self.line_start(first), self.line_start(last + 1)
        growth = len(inserted) - (end - start)
        self.text = self.text[:start] + inserted + self.text[end:]

        stretch = self.text[begin : old_finish + growth]
        if last + 1 < self.line_count:
            stretch = stretch.removesuffix("\n")
        lines = stretch.split("\n")
        sizes = np.fromiter(map(len, lines), np.int64, len(lines)) + 1
        if sizes.max() > LONGEST_LINE + 1:
            cut = [_parts(line) if len(line) > LONGEST_LINE else [line] for line in lines]
            lines = [part for parts in cut for part in parts]
            sizes = np.fromiter(map(len, lines), np.int64, len(lines))
            sizes[np.cumsum([len(parts) for parts in cut]) - 1] += 1  # The true newlines.
        starts = begin + np.cumsum(sizes) - sizes
        self._starts = np.concatenate(
            (self._starts[:first], starts, self._starts[last + 1 :] + growth)
        )
        return self._without_empty_part(Redisplay(first, last, lines))

    def _without_empty_part(self, change: Redisplay) -> Redisplay:
        """Take back a display break once nothing follows it on its line."""
        first = change.first
        if change.lines[0] or first == 0 or self.line(first - 1).endswith("\n"):
            return change
        lines = [self.line(first - 1), *change.lines[1:]]
        self._starts = np.delete(self._starts, first)
        return Redisplay(first - 1, change.last, lines)


def _parts(line: str) -> list[str]:
    """Cut a long line after spaces where there are some, else between graphemes."""
    parts = []
    start = 0
    while len(line) - start > _PART:
        end = start + _PART
        window = end - _BREAK_SEARCH
        cut = line.rfind(" ", window, end) + 1
        if not cut and not line[window : end + 1].isascii():
            cut = Offsets(line).graphemes(end, end + 1)[0][0]
        parts.append(line[start : cut or end])
        start = cut or end
    parts.append(line[start:])
    return parts
