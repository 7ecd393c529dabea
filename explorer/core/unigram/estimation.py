"""The arithmetic of a round: expected counts, new probabilities, and the loss of each piece."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.core.corpus.layout import Layout
from explorer.core.text.offsets import Ints
from explorer.core.text.spelling import Spelling
from explorer.core.unigram.batch import batches, stretches
from explorer.core.unigram.model import Floats, UnigramModel
from explorer.core.unigram.rounds import RESERVED_SCORE, on_grid, reserved_count
from explorer.core.unigram.seeds import Substrings

_LEAST_PROBABILITY = 1e-15
_RECOUNTED_SYMBOLS = 30_000
_LOSS_BITS = 12


class Expectation(NamedTuple):
    scores: Floats
    """The scores that it was taken under, scaled to a total probability of exactly 1."""
    counts: Floats
    log_likelihood: float


class Estimator:
    """The corpus under a shrinking vocabulary. Arrays go by the ids of the latest step."""

    def __init__(self, layout: Layout, spelling: Spelling, seeds: Substrings) -> None:
        self._layout, self._spelling, self._seeds = layout, spelling, seeds
        self._alphabet, self._reserved = len(spelling.alphabet), reserved_count(spelling)
        self.pieces = seeds.pieces(layout, spelling)
        self._numbers = np.arange(len(self.pieces))
        words, starts, lengths, self.cuts_pieces = stretches(layout, seeds)
        self._copies = layout.counts[words]
        self._corpus = list(batches(seeds, np.arange(len(words)), starts, lengths))
        longer = self._numbers[self._alphabet :]
        self._insides = list(batches(seeds, longer, seeds.places[longer], seeds.lengths[longer]))
        for batch in self._insides:
            batch.drop_whole()
        self._least_for_symbols = min(0.1 / layout.tokens, 0.01 / self._alphabet)

    def first_scores(self) -> Floats:
        """In proportion to how many symbols of the corpus each piece could cover."""
        covered = self._seeds.counts * self._seeds.lengths
        return on_grid(self._most_likely(covered, self._floors()))

    def keep(self, ids: Ints) -> None:
        """These ids become 0, 1, 2 and so on; the others go."""
        self._numbers = self._numbers[ids]
        alive = self._by_seed(np.ones(len(ids))) > 0
        for batch in self._corpus:
            batch.keep(alive)
        for batch in self._insides:
            batch.keep(alive)

    def expect(self, scores: Floats) -> Expectation:
        """The E step: how often each piece is used, over all segmentations of every word."""
        scores = scores - math.log(np.exp(scores).sum())
        spread, counts = self._by_seed(scores), np.zeros(len(self.pieces))
        weights = self._copies.astype(np.float64)
        likelihood = math.fsum(batch.expect(spread, weights, counts) for batch in self._corpus)
        return Expectation(scores, counts[self._numbers], likelihood)

    def maximise(self, expected: Expectation) -> Floats:
        """The M step. No floor is above the old probability, so the likelihood cannot fall."""
        floors = np.minimum(self._floors(), np.exp(expected.scores))
        return self._most_likely(expected.counts, floors)

    def _floors(self) -> Floats:
        """A symbol that the corpus never needs alone must still be able to spell a new word."""
        floors = np.full(len(self._numbers), self._least_for_symbols)
        floors[self._alphabet :] /= 1000
        floors[floors < _LEAST_PROBABILITY] = _LEAST_PROBABILITY
        return floors

    def _most_likely(self, counts: Floats, floors: Floats) -> Floats:
        """Log probabilities in proportion to the counts, except that none is below its floor."""
        counts, floors = counts[self._reserved :], floors[self._reserved :]
        held = np.zeros(len(counts), np.bool_)
        while True:
            shares = counts * ((1 - floors[held].sum()) / counts[~held].sum())
            below = (shares < floors) & ~held
            if not below.any():
                break
            held |= below
        scores = np.log(np.where(held, floors, shares))
        return np.concatenate([np.full(self._reserved, RESERVED_SCORE), scores])

    def losses(self, scores: Floats, uses: float) -> NDArray[np.float32]:
        """An estimate of how far the log-likelihood falls without each piece.

        Each use has the piece (p) and the best other way to spell it (q), and would have q alone:
        it loses log(1 + p/q). The odds p/q allow for the other pieces taking over those uses.
        """
        size = len(self.pieces)
        spread, counts = self._by_seed(scores), self._by_seed(np.exp(scores) * uses)
        log_odds, total = np.zeros(size), counts.sum()
        for batch in self._insides:
            wholes, parts = batch.best_paths(spread)
            living = counts[wholes] > 0
            pairs, times = np.unique(wholes[living] * size + parts[living], return_counts=True)
            wholes, parts = np.divmod(pairs, size)
            log_odds -= np.bincount(wholes, _growth(counts[parts], counts[wholes] * times), size)
            added = np.bincount(wholes, times, size) - 1
            here = np.flatnonzero(added > 0)
            own = counts[here]
            log_odds[here] += own * np.log(own) + _growth(total, own * added[here])
        own = counts[self._numbers]
        losses = own * np.logaddexp(0, log_odds[self._numbers] / own)
        # Rounded, so that the last bit of a machine's logarithm does not decide between equals.
        fraction, exponent = np.frexp(losses)
        rounded = np.ldexp(np.round(fraction * 2**_LOSS_BITS), exponent - _LOSS_BITS)
        rounded[: self._alphabet] = np.inf
        return np.asarray(rounded, np.float32)

    @property
    def counts_exactly(self) -> bool:
        return not self.cuts_pieces or len(self._layout.symbols) <= _RECOUNTED_SYMBOLS

    def tokens(self, scores: Floats) -> int:
        """The length of the corpus when every word takes its best path."""
        if self.cuts_pieces and self.counts_exactly:
            pieces = [self.pieces[number] for number in self._numbers]
            model = UnigramModel(self._spelling, pieces, [scores])
            lengths = [len(model.segment(word, 0)[0]) for word in self._layout.words]
            return int(self._layout.counts @ lengths)
        spread = self._by_seed(scores)
        return sum(int(self._copies[batch.best_paths(spread)[0]].sum()) for batch in self._corpus)

    def _by_seed(self, values: Floats) -> Floats:
        spread = np.zeros(len(self.pieces))
        spread[self._numbers] = values
        return spread


def _growth(count: Floats | float, more: Floats) -> Floats:
    """By how much x·log(x) grows from `count` to `count + more`, without cancellation."""
    return more * np.log(count + more) + count * np.log1p(more / count)
