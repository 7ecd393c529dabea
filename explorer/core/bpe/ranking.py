"""The most frequent pairs, kept in order while their counts fall.

Only pairs at or above a floor are in the heap; the floor is lowered when they run short. An entry
is never too pessimistic, so it is enough to check it when it reaches the top. A small heap has
few stale entries, so it is refilled often, from a reserve of the pairs above a lower floor.
"""

from array import array
from bisect import insort
from collections.abc import Callable
from heapq import heapify, heappop, heappush

import numpy as np

from explorer.core.bpe.pairs import Merged, PairTable
from explorer.core.bpe.ties import TieKey
from explorer.core.progress import checkpoint
from explorer.core.text.offsets import Ints
from explorer.core.trace import LEADERS, PairCount

CONTENDERS = 192
_RESERVES_PER_CONTENDER = 64

_Entry = tuple[int, TieKey, int]
"""Minus the count, the tie key, the pair."""


class Ranking:
    def __init__(
        self, table: PairTable, tie_key: Callable[[int], TieKey], contenders: int = CONTENDERS
    ) -> None:
        self._table = table
        self._tie_key = tie_key
        self._contenders = contenders
        self._shown: dict[int, PairCount] = {}
        self._tied: set[int] = set()
        self._top_count = 0
        self._reserve = np.zeros(0, np.intp)
        self._reserve_floor, self._reserved_to = 1, table.size
        self._lower_floor()

    def _lower_floor(self) -> None:
        counts = self._table.count_array[: self._table.size]
        created = np.flatnonzero(counts[self._reserved_to :] >= self._reserve_floor)
        kept = self._reserve[counts[self._reserve] >= self._reserve_floor]
        reserve = np.concatenate((kept, created + self._reserved_to))
        if len(reserve) < self._contenders:
            self._reserve_floor = _floor_for(counts, self._contenders * _RESERVES_PER_CONTENDER)
            reserve = np.flatnonzero(counts >= self._reserve_floor)
        self._reserve, self._reserved_to = reserve, len(counts)
        self._floor = _floor_for(counts[reserve], self._contenders)
        self._admitted = array("q", reserve[counts[reserve] >= self._floor].tolist())
        self._heap: list[_Entry] = []
        for pair in self._admitted:
            checkpoint()
            self._heap.append((-self._table.counts[pair], self._tie_key(pair), pair))
        heapify(self._heap)
        self._top: list[_Entry] = []

    def _offer(self, pair: int) -> None:
        count = self._table.counts[pair]
        if count >= self._floor:
            heappush(self._heap, (-count, self._tie_key(pair), pair))

    def leaders(self) -> dict[int, PairCount]:
        """The best pairs by their numbers, the winner first; empty when no pair is left."""
        self._fill()
        if len(self._top) < LEADERS and self._floor > 1:
            self._lower_floor()
            self._fill()
        # A pair leads for many steps in a row, and all of them share one record of it.
        before, self._shown = self._shown, {}
        for minus_count, _, pair in self._top:
            record = before.get(pair)
            if record is None or record.times != -minus_count:
                record = PairCount(*self._table.halves(pair), -minus_count)
            self._shown[pair] = record
        return self._shown

    def _fill(self) -> None:
        counts, heap = self._table.counts, self._heap
        top = []
        for entry in self._top:
            if counts[entry[2]] == -entry[0]:
                top.append(entry)
            else:
                self._offer(entry[2])
        while heap and (len(top) < LEADERS or heap[0] < top[-1]):
            entry = heappop(heap)
            if counts[entry[2]] != -entry[0]:
                self._offer(entry[2])
                continue
            insort(top, entry)
            if len(top) > LEADERS:
                heappush(heap, top.pop())
        self._top = top

    def tied(self) -> int:
        """How many pairs share the count of the winner that `leaders` last gave."""
        count = -self._top[0][0]
        if count != self._top_count and self._top[-1][0] != -count:
            self._tied = {pair for minus_count, _, pair in self._top if minus_count == -count}
            self._top_count = count
        elif count != self._top_count:
            admitted = np.array(self._admitted)
            self._tied = set(admitted[self._table.count_array[admitted] == count].tolist())
            self._top_count = count
        return len(self._tied)

    def update(self, pair: int, merged: Merged) -> None:
        self._tied.discard(pair)
        self._tied.difference_update(merged.lowered)
        created, floor = merged.created, self._floor
        for new, count in enumerate(
            self._table.counts[created.start : created.stop], created.start
        ):
            if count >= floor:
                self._admitted.append(new)
                self._offer(new)
                if count == self._top_count:
                    self._tied.add(new)


def _floor_for(counts: Ints, wanted: int) -> int:
    """The highest count that so many pairs reach."""
    repeated = counts[counts > 1]
    if len(repeated) >= wanted:
        return int(np.partition(repeated, -wanted)[-wanted])
    # Most pairs of a large corpus occur once: leave them out for as long as possible.
    return 2 if len(repeated) >= LEADERS else 1
