"""The lattices of many words at once, so that NumPy takes one symbol of every word in a stride."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from explorer.core.corpus.layout import GAP, Layout
from explorer.core.progress import checkpoint
from explorer.core.text.offsets import Ints, edges, ranges
from explorer.core.unigram.model import Floats
from explorer.core.unigram.plan import LONGEST_PIECE
from explorer.core.unigram.rounds import GRID
from explorer.core.unigram.seeds import Substrings

STRETCH = 128
"""A longer word is read in stretches of about this many symbols, side by side."""
_SYMBOLS_PER_BATCH = 200_000
_ARC_BITS = 24


class Batch:
    """Stretches of the layout, longest first. Node `rows[d] + s` lies d symbols into stretch s.

    Arcs are ordered by the depth at which they end, then by length.
    """

    def __init__(self, seeds: Substrings, members: Ints, starts: Ints, lengths: Ints) -> None:
        self.members = members
        """The number that the caller knows each stretch by."""
        reaching = np.searchsorted(-lengths, -np.arange(lengths[0] + 1), "right")
        rows = edges(reaching)
        self._rows: list[int] = rows.tolist()
        self._last_nodes = rows[lengths] + np.arange(len(lengths))
        stretch = np.repeat(np.arange(len(lengths)), lengths)
        depth = ranges(np.zeros_like(lengths), lengths)
        piece = seeds.longest[starts[stretch] + depth].astype(np.int64)
        found = []
        while len(piece):
            end = depth + seeds.lengths[piece]
            fits = end <= lengths[stretch]
            found.append(np.stack([stretch, depth, end, piece]).astype(np.int32)[:, fits])
            piece = seeds.parents[piece]
            more = piece != GAP
            stretch, depth, piece = stretch[more], depth[more], piece[more]
        stretch, depth, end, piece = np.concatenate(found, axis=1)
        order = np.argsort((end * (LONGEST_PIECE + 2) - depth).astype(np.uint16), kind="stable")
        self._stretch, self._piece = stretch[order], piece[order]
        self._source = (rows[depth] + stretch).astype(np.int32)[order]
        self._bounds = edges(np.bincount(end))[1:]

    def keep(self, alive: NDArray[np.bool_]) -> None:
        """Forget the arcs of the pieces that are gone."""
        self._keep_arcs(alive[self._piece])

    def drop_whole(self) -> None:
        """Where stretch n is piece n, forget the arc that is the piece itself."""
        self._keep_arcs(self._piece != self.members[self._stretch])

    def _keep_arcs(self, stays: NDArray[np.bool_]) -> None:
        kept = np.flatnonzero(stays)
        self._bounds = np.searchsorted(kept, self._bounds)
        self._stretch, self._piece = self._stretch[kept], self._piece[kept]
        self._source = self._source[kept]

    def _depths(self) -> Iterator[tuple[slice, slice, slice]]:
        """For each depth: the arcs that end there, its nodes, and the node before each."""
        for depth, (first, last) in enumerate(pairwise(self._bounds.tolist()), 1):
            before, here, beyond = self._rows[depth - 1 : depth + 2]
            yield slice(first, last), slice(here, beyond), slice(before, before + beyond - here)

    def expect(self, scores: Floats, weights: Floats, counts: Floats) -> float:
        """Add each piece's expected count to `counts`, and return the log-likelihood."""
        checkpoint()
        forward, copies = np.zeros(self._rows[-1]), weights[self.members]
        passed = []
        for arcs, nodes, before in self._depths():
            stretch, source, piece = (
                column[arcs].astype(np.intp)
                for column in (self._stretch, self._source, self._piece)
            )
            # Relative to the node before, no weight is too small or too large for a float.
            weight = np.exp(forward[source] + scores[piece] - forward[before][stretch])
            total = np.bincount(stretch, weight)
            forward[nodes] = forward[before] + np.log(total)
            passed.append((nodes, stretch, source, piece, weight, total))
        through = np.zeros_like(forward)
        through[self._last_nodes] = copies
        for nodes, stretch, source, piece, weight, total in reversed(passed):
            flow = (through[nodes] / total)[stretch] * weight
            np.add.at(through, source, flow)
            np.add.at(counts, piece, flow)
        return float((forward[self._last_nodes] * copies).sum())

    def best_paths(self, scores: Floats) -> tuple[Ints, Ints]:
        """Every token of every best path: the member that it is in, and its piece."""
        checkpoint()
        # A score carries its arc in its low bits, so one maximum finds both and settles ties.
        marked = ((scores * GRID).astype(np.int64) << _ARC_BITS)[self._piece]
        marked += np.arange(len(marked))
        arc_mask = (1 << _ARC_BITS) - 1
        best = np.full(self._rows[-1], np.iinfo(np.int64).min)
        best[: self._rows[1]] = 0
        for arcs, nodes, _ in self._depths():
            totals = (best[self._source[arcs]] & ~arc_mask) + marked[arcs]
            np.maximum.at(best[nodes], self._stretch[arcs], totals)
        taken, reached = [], self._last_nodes
        while len(reached):
            taken.append(best[reached] & arc_mask)
            reached = self._source[taken[-1]]
            reached = reached[reached >= self._rows[1]]
        path = np.concatenate(taken)
        return self.members[self._stretch[path]], self._piece[path].astype(np.int64)


def batches(seeds: Substrings, members: Ints, starts: Ints, lengths: Ints) -> Iterator[Batch]:
    order = np.argsort(-lengths, kind="stable")
    groups = edges(lengths[order])[:-1] // _SYMBOLS_PER_BATCH
    for part in np.split(order, np.flatnonzero(np.diff(groups)) + 1):
        checkpoint()
        if len(part):
            yield Batch(seeds, members[part], starts[part], lengths[part])


def stretches(layout: Layout, seeds: Substrings) -> tuple[Ints, Ints, Ints, bool]:
    """The word, start and length of each stretch, and whether any cut goes through a seed piece.

    A long word is cut where the seeds that cross are fewest and shortest. Where none crosses,
    the cut changes nothing.
    """
    starts, lengths = layout.starts[:-1], np.diff(layout.starts) - 1
    extra = np.maximum(lengths // STRETCH - 1, 0)
    windows = np.repeat(starts, extra) + ranges(np.ones_like(extra), extra) * STRETCH
    cuts, through_a_piece = [starts], False
    for first in range(0, len(windows), 2_000):
        checkpoint()
        places = windows[first : first + 2_000, None] + np.arange(-LONGEST_PIECE, STRETCH)
        reach = seeds.lengths[seeds.longest[places]]
        crossing = np.zeros((len(places), STRETCH), np.int64)
        for back in range(1, LONGEST_PIECE):
            crossing += reach[:, LONGEST_PIECE - back : -back] > back
        cuts.append(places[:, LONGEST_PIECE] + crossing.argmin(axis=1))
        through_a_piece |= bool(crossing.min(axis=1).any())
    firsts = np.sort(np.concatenate(cuts))
    words = np.searchsorted(layout.starts, firsts, "right") - 1
    lasts = np.minimum(np.append(firsts[1:], len(layout.symbols)), layout.starts[words + 1] - 1)
    return words, firsts, lasts - firsts, through_a_piece
