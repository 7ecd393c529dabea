"""Finding the pieces that stand at each place in a word."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from explorer.core.progress import checkpoint
from explorer.core.text.spelling import Scheme, Spelling

MARKER = "▁"
_HEAD = 3
_BATCH = 20_000


class Spelled(NamedTuple):
    """A word as pieces are written. Base symbol i is data[edges[i]:edges[i + 1]]."""

    data: bytes
    edges: Sequence[int]
    offsets: Sequence[int]
    """The byte of the word itself at which each symbol starts, and then the word's length."""


def spell(word: str, spelling: Spelling, *, marker_is_space: bool) -> Spelled:
    data = word.encode()
    by_byte = spelling.scheme is Scheme.BYTES or len(data) == len(word)
    offsets = range(len(data) + 1) if by_byte else _character_edges(word)
    if spelling.scheme is not Scheme.SENTENCEPIECE:
        return Spelled(data, offsets, offsets)
    text = word.replace(MARKER, " ") if marker_is_space else word
    if spelling.spaceless:
        text, offsets = " " + text, [0, *offsets]
    return Spelled(text.encode(), _character_edges(text), offsets)


def _character_edges(text: str) -> Sequence[int]:
    if text.isascii():
        return range(len(text) + 1)
    return list(accumulate((len(character.encode()) for character in text), initial=0))


class PieceIndex:
    """Looks pieces up by their bytes. Of two equal ones the later counts, as in tokenizers."""

    def __init__(self, pieces: Sequence[bytes], aliases: Mapping[bytes, int] | None = None) -> None:
        self._pieces = pieces
        self._aliases = aliases or {}

    @cached_property
    def _tables(self) -> tuple[dict[bytes, int], dict[bytes, int]]:
        """The place of each piece, and the length of the longest that starts in each way."""
        places: dict[bytes, int] = {}
        for first in range(0, len(self._pieces), _BATCH):
            checkpoint()
            batch = self._pieces[first : first + _BATCH]
            places.update(zip(batch, range(first, first + len(batch)), strict=True))
        places.update(self._aliases)
        places.pop(b"", None)
        longest: dict[bytes, int] = {}
        for piece in places:
            if len(piece) > longest.get(piece[:_HEAD], 0):
                longest[piece[:_HEAD]] = len(piece)
        return places, longest

    def place_of(self, piece: bytes) -> int | None:
        return self._tables[0].get(piece)

    def matches(self, word: Spelled) -> Iterator[list[tuple[int, int]]]:
        """For each symbol in turn, the pieces that start there as (end, place), shortest first."""
        places, longest = self._tables
        data, edges, _ = word
        count = len(edges) - 1
        for start in range(count):
            if not start & 1023:
                checkpoint()
            first = edges[start]
            reach = first + longest.get(data[first : first + _HEAD], _HEAD)
            found = []
            end = start + 1
            while end <= count and (last := edges[end]) <= reach:
                place = places.get(data[first:last])
                if place is not None:
                    found.append((end, place))
                end += 1
            yield found
