"""What training hands over: the seed vocabulary, then one record for each round."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.core.text.offsets import Ints
from explorer.core.text.spelling import FALLBACK, UNKNOWN, Scheme, Spelling
from explorer.core.unigram.model import Floats, UnigramModel

GRID = 4096
"""Scores are whole multiples of 1/GRID. Their sums are then exact, and so is their decimal form:
equal paths are equal on every machine and in every library that reads an export."""
RESERVED_SCORE = -200.0
"""For the unknown piece and the fallback bytes, which no path takes: in effect probability 0."""


class Seeds(NamedTuple):
    """Step 0."""

    pieces: Sequence[bytes]
    """The alphabet, then the longer pieces."""
    scores: Floats
    log_likelihood: float
    tokens: int
    estimated: bool
    """Long words were cut through seed pieces, so the corpus's figures are not exact."""


class Round(NamedTuple):
    """EM, then pruning. The last round of a run only re-estimates, and removes nothing."""

    number: int
    likelihoods: tuple[float, ...]
    """The log-likelihood of the corpus before EM and after each iteration, in nats."""
    size: int
    """How many pieces are left."""
    removed: int
    log_likelihood: float
    """After pruning."""
    tokens: int
    """The length of the corpus afterwards."""
    uses: float
    """How many tokens EM expected the corpus to have."""
    scores: Floats
    """After EM, by the ids from before this round. Views ask `UnigramTrace.evidence`."""
    losses: NDArray[np.float32]
    shift: float
    """What the scores that stay gain, so that their probabilities add up to 1 again."""


def on_grid(scores: Floats) -> Floats:
    return np.round(scores * GRID) / GRID + 0.0


def reserved_count(spelling: Spelling) -> int:
    """How many of the first ids are no text."""
    if spelling.scheme is Scheme.BYTES:
        return 0
    return sum(symbol.startswith((UNKNOWN, FALLBACK)) for symbol in spelling.alphabet[:257])


def ranking(spelling: Spelling, scores: Floats, losses: NDArray[np.float32]) -> Ints:
    """The alphabet, then the other ids by falling loss; of equals, the more probable first."""
    base = len(spelling.alphabet)
    return np.concatenate([np.arange(base), base + np.lexsort((-scores[base:], -losses[base:]))])


def shifted(spelling: Spelling, scores: Floats, shift: float) -> Floats:
    moved = scores + shift
    moved[: reserved_count(spelling)] = RESERVED_SCORE
    return moved


def after(model: UnigramModel, step: Round) -> tuple[UnigramModel, Ints]:
    """The model one round on, and the old id of each of its ids that the round ranked."""
    order = ranking(model.spelling, step.scores, step.losses)
    scores = shifted(model.spelling, step.scores[order[: step.size]], step.shift)
    return model.pruned(order, scores), order
