"""Columns under a text that are just wide enough for every tokenizer's tiles, and their lines.

Widths are in ems of the tiles' type, so one measurement serves every size.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QFontMetricsF

from explorer.analysis.compare.cuts import AlignedCuts
from explorer.core.tokens import Encoding
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import shorten

SHORT_TEXT = 2_000
"""In bytes. The columns of a longer text touch no font, and can be made in the background."""
_LETTER, _WIDE_LETTER, _BARE_BYTE = 0.6, 1.0, 0.5
_AIR, _AIR_ROUND_ONE = 0.95, 0.7
_MEASURED_SIZE = 50
_FIRST_WIDE = "\u0590"
_WHITE = list(b" \t\n")


def label_ems(label: str, *, measured: bool = True) -> float:
    """With the air in a tile, and the gap after it."""
    label = shorten(label)
    width = _LETTER * len(label)
    if not measured:
        width = sum(
            _LETTER if char < _FIRST_WIDE or char == "␣" else _WIDE_LETTER for char in label
        )
    elif not label.replace("␣", "").isascii():
        font = theme().mono(_MEASURED_SIZE)
        width = QFontMetricsF(font).horizontalAdvance(label) / font.pixelSize()
    return width + (_AIR if len(label) > 1 else _AIR_ROUND_ONE)


class ByteColumns:
    """A token asks for `digit` ems for each digit of its id, and a character for `character`."""

    def __init__(self, cuts: AlignedCuts, digit: float = 0, character: float = 0) -> None:
        first = cuts.readings[0].encoding
        self.count, self._digit = first.offsets.byte_count, digit
        self._lines: tuple[float, list[int]] | None = None
        widths = np.full(self.count, _BARE_BYTE)
        # Searching for a Python int would copy an array of any narrower type.
        characters = np.asarray(first.offsets.byte_edges, np.int64)
        if character:
            widths = self._spread(characters[:-1], characters[1:], np.array(character))
        for _, encoding in cuts.readings:
            real = encoding.byte_starts < encoding.byte_ends
            ids, uses = np.unique(encoding.id_array[real], return_inverse=True)
            ems = [self._need(encoding, piece) for piece in ids.tolist()]
            spans = encoding.byte_starts[real], encoding.byte_ends[real]
            widths = np.maximum(widths, self._spread(*spans, np.array(ems)[uses]))
        self.edges: NDArray[np.float64] = np.append(0, np.cumsum(widths))
        clean = characters[cuts.uncrossed[characters]]
        data = np.frombuffer(first.text.encode("utf-8", "replace") + b" ", np.uint8)
        self._breaks = (
            clean[np.isin(data[clean.clip(max=len(data) - 1)], _WHITE)],
            clean,
            characters,
        )

    def lines(self, room: float) -> list[int]:
        """The byte at which each starts, then the end. It breaks at a space if it can, or else
        where no token runs across."""
        if self._lines is not None and self._lines[0] == room:
            return self._lines[1]
        starts, edges = [0], self.edges
        while (start := starts[-1]) < self.count:
            end = max(int(edges.searchsorted(edges.item(start) + room, "right")) - 1, start + 1)
            for breaks in self._breaks if end < self.count else ():
                place = breaks.searchsorted(end, "right")
                best = breaks.item(place - 1) if place else 0
                if edges.item(best) - edges.item(start) > room / 3:
                    end = best
                    break
            starts.append(end)
        self._lines = room, starts
        return starts

    def places(
        self, encoding: Encoding, first: int, after: int
    ) -> Iterator[tuple[int, float, float]]:
        """The index and the two ends of each token in these bytes, from the start of the line.
        A marker has no width."""
        starts, ends, edges = encoding.byte_starts, encoding.byte_ends, self.edges
        low, high = bisect_left(ends, first), bisect_right(starts, after)
        zero, limit = edges.item(first), edges.item(after)
        spans = groupby(range(low, high), lambda index: (starts.item(index), ends.item(index)))
        for (start, end), group in spans:
            # Tokens that normalising made of one character divide its columns.
            twins = list(group)
            shares = np.cumsum(
                [0, *(self._need(encoding, encoding.id_array.item(at)) for at in twins)]
            )
            xs = edges[start] + (edges[end] - edges[start]) * shares / shares[-1]
            xs = (xs.clip(zero, limit) - zero).tolist()
            for index, left, right in zip(twins, xs, xs[1:], strict=False):
                if left < right or (start == end and (start > first or not first)):
                    yield index, left, right

    def _need(self, encoding: Encoding, piece: int) -> float:
        label = label_ems(encoding.label(piece), measured=self.count < SHORT_TEXT)
        return max(label, self._digit * (len(str(piece)) + 1))

    def _spread(
        self, starts: NDArray[np.integer], ends: NDArray[np.integer], ems: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        each, places = ems / (ends - starts), self.count + 1
        changes = np.bincount(starts, each, places) - np.bincount(ends, each, places)
        return np.cumsum(changes, dtype=float)[:-1]
