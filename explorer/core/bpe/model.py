"""Encoding with a list of merges.

A word is encoded once, noting the step at which each seam closes. Its tokens at any step are a
prefix of that history, so scrubbing needs no encoding.
"""

from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from explorer.core.errors import ExplorerError
from explorer.core.model import Model, Segments
from explorer.core.progress import checkpoint
from explorer.core.text.spelling import Spelling

_CACHED_SYMBOLS = 2_000_000
_GONE = -1


class Merge(NamedTuple):
    left: int
    right: int
    piece: int


class History(NamedTuple):
    """`joins` are (step, start, seam, piece): at that step, the token that starts at symbol `start`
    took in the one that starts at symbol `seam`. They are complete up to step `known`.

    In a published list a join can wait for one with a later step; it then happens at that step.
    Some tokenizers look a word up before merging: `whole` is (step, piece) if that finds it.
    """

    symbols: list[int]
    widths: list[int]
    joins: list[tuple[int, int, int, int]]
    known: int
    whole: tuple[int, int] | None = None

    def at(self, step: int) -> Segments:
        if self.whole is not None and self.whole[0] <= step:
            return [self.whole[1]], [sum(self.widths)]
        ids, widths = self.symbols.copy(), self.widths.copy()
        for joined_at, start, seam, piece in self.joins:
            if joined_at > step:
                break
            ids[start], ids[seam] = piece, _GONE
            widths[start] += widths[seam]
            widths[seam] = _GONE
        return [i for i in ids if i != _GONE], [width for width in widths if width != _GONE]


class BpeModel(Model):
    """Merge k is `merges[k - 1]`."""

    def __init__(self, spelling: Spelling, pairs: Sequence[tuple[int, int]] = ()) -> None:
        super().__init__(spelling)
        self._added: list[Merge] = []
        self.merges: Sequence[Merge] = self._added
        self.step_by_pair: dict[tuple[int, int], int] = {}
        self._histories: dict[str, History] = {}
        self._cached_symbols = 0
        for left, right in pairs:
            self.add_merge(left, right)

    def add_merge(self, left: int, right: int) -> None:
        size = len(self.pieces)
        known = 0 <= left < size and 0 <= right < size
        if not known or self.spelling.unknown_id in (left, right):
            raise ExplorerError(f"Merge {self.steps + 1:,} joins a piece that does not exist.")
        self.pieces.append(self.pieces[left] + self.pieces[right])
        self.step_by_pair.setdefault((left, right), self.steps + 1)
        # Last, because another thread may be encoding with the merges so far.
        self._added.append(Merge(left, right, size))

    @property
    def steps(self) -> int:
        return len(self.merges)

    def ids_at(self, step: int) -> Sequence[int]:
        return range(len(self.spelling.alphabet) + step)

    def step_of(self, piece: int) -> int:
        return max(0, piece - len(self.spelling.alphabet) + 1)

    def join_of(self, left: int, right: int) -> tuple[int, int] | None:
        """The step that joins two neighbouring pieces, and the piece that it makes."""
        step = self.step_by_pair.get((left, right))
        return None if step is None else (step, self.merges[step - 1].piece)

    def merge_of(self, piece: int) -> Merge | None:
        """The merge that makes a piece; None if none does, as for a base symbol."""
        step = self.step_of(piece)
        return self.merges[step - 1] if step else None

    def segment(self, word: str, step: int) -> Segments:
        return self.history(word, step).at(step)

    def history(self, word: str, step: int) -> History:
        """The word's history, complete at least up to this step."""
        history = self._histories.get(word)
        if history is None or history.known < step:
            symbols, widths = self.spelling.spell(word)
            known = self.steps
            history = History(
                symbols, widths, self._joins(symbols, known), known, self._whole(word)
            )
            if self._cached_symbols > _CACHED_SYMBOLS:
                self._histories, self._cached_symbols = {}, 0
            self._histories[word] = history
            self._cached_symbols += len(symbols)
        return history

    def _whole(self, word: str) -> tuple[int, int] | None:
        return None

    def _joins(self, symbols: list[int], known: int) -> list[tuple[int, int, int, int]]:
        """Apply the earliest merge that fits, leftmost first, until none does."""
        step_of = self.step_by_pair.get
        ids = [*symbols, _GONE]  # ids[-1] also stands before the first symbol
        following = list(range(1, len(ids) + 1))
        preceding = list(range(-1, len(ids) - 1))
        size = len(ids)
        # One number, step * size + start, compares faster than a pair does.
        heap = [
            step * size + start
            for start in range(len(symbols) - 1)
            if (step := step_of((ids[start], ids[start + 1])))
        ]
        heapify(heap)
        joins: list[tuple[int, int, int, int]] = []
        while heap and heap[0] < (known + 1) * size:
            step, start = divmod(heappop(heap), size)
            left, right, piece = self.merges[step - 1]
            seam = following[start]
            if ids[start] != left or ids[seam] != right:
                continue
            before, after = preceding[start], following[seam]
            ids[start], ids[seam] = piece, _GONE
            following[start], preceding[after] = after, start
            joins.append((step, start, seam, piece))
            if later := step_of((ids[before], piece)):
                heappush(heap, later * size + before)
            if later := step_of((piece, ids[after])):
                heappush(heap, later * size + start)
            if not len(joins) & 0xFFF:
                checkpoint()
        return joins
