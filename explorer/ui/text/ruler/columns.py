"""The ruler's grid: a column for each byte, and one for each marker that stands for no text.

That is a `</w>`, or a `▁` with no space before it; any other `▁` stands under its space.
A marker keeps its column after it has merged, so nothing slides sideways as the playhead moves.
Where normalising has made several tokens of one character, each after the first has a column too,
and a start or end token, which stands for no text, has several.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from explorer.analysis.encode.marked_spaces import with_marked_spaces
from explorer.core.text.labels import invisible_name, standalone, visible
from explorer.core.text.offsets import Ints
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.ui.text.marks import ByteSpan
from explorer.ui.widgets.tiles.tile import tile_of

_LEADING, _SHARING, _TRAILING, _KINDS = range(4)
"""The kinds of column that hold no byte, in the order in which one token can have them."""
_WRAPPER_COLUMNS = 4
_MOST_CLUSTER_PARTS = 12
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f](?:.{0,8}?[^\x00-\x7f])*")
_KEEP_LEFT_TO_RIGHT = "\u200e"


class Lane(StrEnum):
    CHARACTERS = "characters"
    BYTES = "bytes"
    TOKENS = "tokens"
    IDS = "ids"


class RulerCell(NamedTuple):
    """Columns first:after of one lane. `detail` is a longer label, for when there is room."""

    first: int
    after: int
    span: ByteSpan
    label: str
    detail: str = ""
    token: int | None = None


class Columns:
    def __init__(self, encoding: Encoding, tokenizer: Tokenizer) -> None:
        self.given = encoding
        self.encoding = encoding = with_marked_spaces(encoding, tokenizer)
        self.tokenizer = tokenizer
        self._reach = np.zeros(len(encoding) + 1, np.int32)
        """The bytes that the tokens before each token cover."""
        self._reach[1:] = encoding.byte_ends
        np.maximum.accumulate(self._reach, out=self._reach)
        keys, places = self._extra_columns()
        # Views, because searching an array for one number is slow.
        self._extra_keys, self._extra_bytes = keys.data, places.data
        self._extras = (places + np.arange(len(places))).data
        self.count = encoding.offsets.byte_count + len(self._extras)

    def of_byte(self, byte: int) -> int:
        return byte + bisect_right(self._extra_bytes, byte)

    def of_span(self, span: ByteSpan) -> tuple[int, int]:
        """A span takes in the columns of the tokens that share its last character."""
        start, end = span
        if start == end:
            return start + bisect_left(self._extra_bytes, start), self.of_byte(start)
        after = self.of_byte(end - 1) + 1
        places = self._extra_bytes
        for extra in range(bisect_left(places, end), bisect_right(places, end)):
            if self._extra_keys[extra] % _KINDS == _SHARING:
                after = end + extra + 1
        return self.of_byte(start), after

    def of_token(self, index: int) -> tuple[int, int]:
        start, end = self.token_span(index)
        start = max(start, int(self._reach[index]))
        keys, key = self._extra_keys, index * _KINDS
        own = self._extras[bisect_left(keys, key) : bisect_left(keys, key + _KINDS)].tolist()
        if start < end:
            own += self.of_byte(start), self.of_byte(end - 1)
        return (min(own), max(own) + 1) if own else self.of_span((start, start))

    def _of_tokens(self, indexes: Ints) -> tuple[list[int], list[int]]:
        """`of_token` for many at once. Most have just the columns of their bytes."""
        keys, places = np.asarray(self._extra_keys), np.asarray(self._extra_bytes)
        starts = np.maximum(self.encoding.byte_starts[indexes], self._reach[indexes])
        ends = self.encoding.byte_ends[indexes]
        firsts = (starts + places.searchsorted(starts, "right")).tolist()
        afters = (ends + places.searchsorted(ends, "left")).tolist()
        marked = keys.searchsorted(indexes * _KINDS) < keys.searchsorted((indexes + 1) * _KINDS)
        for place in np.flatnonzero(marked | (starts >= ends)).tolist():
            firsts[place], afters[place] = self.of_token(indexes.item(place))
        return firsts, afters

    def words(self, first: int, after: int) -> list[tuple[int, int]]:
        """The columns of each word that overlaps the columns first:after."""
        encoding = self.encoding
        tokens = encoding.tokens_between(*self._characters_around(first, after))
        if not tokens:
            return []
        edges = encoding.word_tokens[encoding.word_of(tokens[0]) : encoding.word_of(tokens[-1]) + 2]
        filled = edges[:-1] < edges[1:]
        firsts, _ = self._of_tokens(edges[:-1][filled])
        _, afters = self._of_tokens(edges[1:][filled] - 1)
        spans = zip(firsts, afters, strict=True)
        return [span for span in spans if span[1] > first and span[0] < after]

    def word_end_marks(self, first: int, after: int) -> list[int]:
        """Those of the columns first:after that hold a `</w>`."""
        extras = range(bisect_left(self._extras, first), bisect_left(self._extras, after))
        return [self._extras[at] for at in extras if self._extra_keys[at] % _KINDS == _TRAILING]

    def _extra_columns(self) -> tuple[Ints, Ints]:
        """For each, in order: a key that names its token and kind, and the byte that follows it."""
        encoding, reach = self.encoding, self._reach
        starts, word_tokens = encoding.byte_starts, encoding.word_tokens
        sharing = np.flatnonzero((starts < reach[:-1]) & (starts < encoding.byte_ends))
        keys, places = [sharing * _KINDS + _SHARING], [reach[sharing]]
        added_words = np.fromiter(encoding.added_words, np.int64)
        added = word_tokens[added_words]
        leading = np.repeat(added[starts[added] == encoding.byte_ends[added]], _WRAPPER_COLUMNS)
        _, widths = self.tokenizer.model.spelling.spell("a")
        if widths[-1]:
            firsts = np.delete(word_tokens[:-1], added_words)
            spaceless = starts == (self.given.byte_starts if widths[0] == 0 else encoding.byte_ends)
            leading = np.append(leading, firsts[spaceless[firsts]])
        else:
            afters = np.delete(word_tokens[1:], added_words)
            keys.append((afters - 1) * _KINDS + _TRAILING)
            places.append(reach[afters])
        keys.append(leading * _KINDS + _LEADING)
        places.append(np.maximum(starts[leading], reach[leading]))
        order = np.argsort(np.concatenate(keys), kind="stable")
        return np.concatenate(keys)[order], np.concatenate(places)[order].astype(np.int64)

    def cells(self, lane: Lane, first: int, after: int) -> list[RulerCell]:
        """The cells of a lane that overlap the columns first:after."""
        chars = self._characters_around(first, after)
        if lane is Lane.CHARACTERS:
            cells = self._characters(*chars)
        elif lane is Lane.BYTES:
            cells = self._bytes(*chars)
        else:
            cells = self._tokens(*chars, as_ids=lane is Lane.IDS)
        return [cell for cell in cells if cell.after > first and cell.first < after]

    def inside_characters(self, first: int, after: int) -> set[int]:
        """Those of about the columns first:after that carry on a character and start none."""
        start, end = self._characters_around(first, after)
        runs = _BEYOND_ASCII.finditer(self.encoding.text, start, end)
        cells = (cell for run in runs for cell in self._characters(*run.span()))
        return {column for cell in cells for column in range(cell.first + 1, cell.after)}

    def _characters_around(self, first: int, after: int) -> tuple[int, int]:
        offsets = self.encoding.offsets
        start = max(0, self._byte_at(first) - 1)
        end = min(offsets.byte_count, self._byte_at(after) + 1)
        if start >= end:
            return len(offsets.text), len(offsets.text)
        return offsets.byte_to_char(start), offsets.byte_to_char(end - 1) + 1

    def _byte_at(self, column: int) -> int:
        return column - bisect_left(self._extras, column)

    def token_span(self, index: int) -> ByteSpan:
        return int(self.encoding.byte_starts[index]), int(self.encoding.byte_ends[index])

    def _characters(self, start: int, end: int) -> Iterator[RulerCell]:
        offsets = self.encoding.offsets
        for first, after in offsets.graphemes(start, end):
            cluster = offsets.text[first:after]
            if cluster.isascii() or invisible_name(cluster[0]):
                for char in range(first, after):
                    yield self._character_cell(char, char + 1, _part(offsets.text[char]))
                continue
            label = standalone(cluster[:_MOST_CLUSTER_PARTS]) if cluster[1:] else _part(cluster)
            parts = [_part(char) + _KEEP_LEFT_TO_RIGHT for char in cluster[:_MOST_CLUSTER_PARTS]]
            whole = 1 < len(cluster) <= _MOST_CLUSTER_PARTS
            detail = f"{label}{_KEEP_LEFT_TO_RIGHT} = {' + '.join(parts)}" if whole else ""
            yield self._character_cell(first, after, label, detail)

    def _character_cell(self, first: int, after: int, label: str, detail: str = "") -> RulerCell:
        to_byte = self.encoding.offsets.char_to_byte
        span = to_byte(first), to_byte(after)
        return RulerCell(*self.of_span(span), span, label, detail)

    def _bytes(self, start: int, end: int) -> Iterator[RulerCell]:
        data = self.encoding.text[start:end].encode()
        for byte, value in enumerate(data, self.encoding.offsets.char_to_byte(start)):
            column = self.of_byte(byte)
            yield RulerCell(column, column + 1, (byte, byte + 1), f"{value:02X}")

    def _tokens(self, start: int, end: int, *, as_ids: bool) -> Iterator[RulerCell]:
        encoding = self.encoding
        tokens = encoding.tokens_between(start, end)
        indexes = np.arange(tokens.start, tokens.stop)
        ids, starts, ends = (
            column[indexes].tolist()
            for column in (encoding.id_array, encoding.byte_starts, encoding.byte_ends)
        )
        labels = map(str if as_ids else self._label, ids)
        spans = zip(starts, ends, strict=True)
        return map(RulerCell, *self._of_tokens(indexes), spans, labels, repeat(""), tokens)

    def _label(self, piece: int) -> str:
        return standalone(tile_of(self.tokenizer, piece).label)


@lru_cache(maxsize=1024)
def _part(char: str) -> str:
    return standalone(visible(char))
