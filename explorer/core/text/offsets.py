"""Positions in a text, in the four units that matter here.

Python counts code points ("characters"), tokens count UTF-8 bytes, Qt counts UTF-16 units and
people count graphemes. Every conversion between them is in this module.
"""

import re
from bisect import bisect_right
from functools import cached_property

import numpy as np
import regex
from numpy.typing import NDArray

Ints = NDArray[np.int64]

_SURROGATE = re.compile("[\ud800-\udfff]")
_GRAPHEME = regex.compile(r"\X")
_GRAPHEME_CONTEXT = 64
_LONGEST_NARROW = 2**31 // 4


def without_surrogates(text: str) -> str:
    """Join surrogate pairs and turn lone halves into U+FFFD, as tiktoken does."""
    if text.isascii() or not _SURROGATE.search(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)


def edges(widths: NDArray[np.integer]) -> Ints:
    """Where each of a row of things starts, given their widths, and where the last one ends."""
    result = np.zeros(len(widths) + 1, dtype=np.int64)
    np.cumsum(widths, out=result[1:])
    return result


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """All of range(start, start + length), for each start and length, end to end."""
    bounds = edges(lengths)
    result = np.repeat(starts - bounds[:-1], lengths)
    result += np.arange(bounds[-1])
    return result


class Offsets:
    """Converts positions in one text. Tables are built on first use, and ASCII needs none.

    >>> offsets = Offsets("é🦙x")
    >>> offsets.char_to_byte(2), offsets.char_to_utf16(2), offsets.byte_to_char(3)
    (6, 3, 1)
    """

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def byte_edges(self) -> NDArray[np.signedinteger]:
        """The byte at which each character starts, and then the length in bytes."""
        return self._edges_by(0x80, 0x800, 0x10000)

    @cached_property
    def utf16_edges(self) -> NDArray[np.signedinteger]:
        """The UTF-16 unit at which each character starts, and then the length in units."""
        return self._edges_by(0x10000)

    def _edges_by(self, *thresholds: int) -> NDArray[np.signedinteger]:
        """A character takes one unit, and another for each threshold that it reaches."""
        kind = np.int32 if len(self.text) < _LONGEST_NARROW else np.int64
        if self.text.isascii():
            return np.arange(len(self.text) + 1, dtype=kind)
        table: NDArray[np.signedinteger] = np.ones(len(self.text) + 1, kind)
        points = code_points(self.text)
        table[0] = 0
        for threshold in thresholds:
            table[1:] += points >= threshold
        return np.cumsum(table, dtype=kind, out=table)

    @property
    def byte_count(self) -> int:
        return self.char_to_byte(len(self.text))

    def char_to_byte(self, char: int) -> int:
        return int(char if self.text.isascii() else self.byte_edges[char])

    def chars_to_bytes(self, chars: Ints) -> Ints:
        return chars if self.text.isascii() else self.byte_edges[chars].astype(np.int64)

    def byte_to_char(self, byte: int) -> int:
        """The character that holds this byte."""
        if self.text.isascii():
            return int(min(byte, len(self.text)))
        return bisect_right(self.byte_edges.data, byte) - 1

    def char_to_utf16(self, char: int) -> int:
        return int(self.utf16_edges[char])

    def utf16_to_char(self, unit: int) -> int:
        return bisect_right(self.utf16_edges.data, unit) - 1

    def covering_chars(self, byte_starts: Ints, byte_ends: Ints) -> tuple[Ints, Ints]:
        """Byte spans as character spans, widened to whole characters."""
        if self.text.isascii():
            return byte_starts, byte_ends
        # Searching for wider numbers would make a wide copy of the table.
        table = self.byte_edges
        starts = table.searchsorted(byte_starts.astype(table.dtype), "right")
        starts -= 1
        return starts, table.searchsorted(byte_ends.astype(table.dtype), "left")

    def graphemes(self, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
        """The character spans of the graphemes that overlap start:end."""
        end = len(self.text) if end is None else end
        # A cluster may begin before the window or end after it, so look a little way around.
        low, high = max(0, start - _GRAPHEME_CONTEXT), end + _GRAPHEME_CONTEXT
        spans = (match.span() for match in _GRAPHEME.finditer(self.text, low, high))
        return [(first, last) for first, last in spans if last > start and first < end]
