"""The numbers of a round, and the few pieces that stand for all the others."""

import math
from functools import lru_cache
from weakref import ref

import numpy as np

from explorer.analysis.naming import named
from explorer.analysis.train.criteria import decimal
from explorer.core.unigram.model import Floats
from explorer.core.unigram.trace import PruningEvidence, UnigramTrace

_LEAST_SHOWN = 1e-6
_MOST_EQUALS = 500


def is_fixed(run: UnigramTrace, piece: int) -> bool:
    """Whether it is of the alphabet, which no round touches."""
    return piece < run.plan.alphabet


def name(run: UnigramTrace, piece: int) -> str:
    return named(run.model, piece)


def evidence_of(run: UnigramTrace, number: int) -> PruningEvidence:
    """Every view asks at each move of the playhead, so the last answers are kept."""
    return _evidence(ref(run), len(run), number)


@lru_cache(maxsize=2)
def _evidence(held: "ref[UnigramTrace]", _rounds: int, number: int) -> PruningEvidence:
    run = held()
    assert run is not None
    return run.evidence(number)


def scores_on_show(run: UnigramTrace, number: int, step: int) -> Floats:
    """Before round `number` prunes, those that it has just estimated."""
    return run.model.scores_at(step) if step == number else evidence_of(run, number).scores


def most_probable(run: UnigramTrace, scores: Floats, count: int) -> list[int]:
    ids = np.arange(run.text_ids.start, len(scores))
    if len(ids) > count:
        least = np.partition(scores[ids], -count)[-count]
        equals = ids[scores[ids] == least][:_MOST_EQUALS]
        ids = np.concatenate([ids[scores[ids] > least], equals])
    # Equals go by their text, since ids change as training goes on.
    return sorted(ids.tolist(), key=lambda id_: (-scores[id_], run.model.pieces[id_]))[:count]


def by_loss(run: UnigramTrace, number: int) -> tuple[list[int], list[int]]:
    """The longer pieces that stay in a round, and those that go, each by falling loss."""
    found, base = evidence_of(run, number), run.plan.alphabet
    ids = np.arange(base, found.removed.start)
    staying = ids[np.lexsort((-found.scores[ids], -found.losses[ids]))]
    return staying.tolist(), list(found.removed)


def spread(pieces: list[int], count: int) -> list[int]:
    """From the first to the last, in ever longer strides, since losses fall fastest at first."""
    count = max(0, min(count, len(pieces)))
    strides = np.geomspace(1, len(pieces) - count + 1, count).tolist() if count else []
    return [pieces[place + round(extra) - 1] for place, extra in enumerate(strides)]


def chance(score: float) -> str:
    """A log probability as people read one."""
    return share(math.exp(score))


def share(probability: float) -> str:
    """As a decimal, which can be multiplied by hand.

    >>> share(0.25), share(0.125), share(0.00312), share(1e-9)
    ('0.25', '0.125', '0.0031', '≈ 0')
    """
    return "≈ 0" if probability < _LEAST_SHOWN else decimal(probability, 2 + (probability >= 0.1))


def loss_text(loss: float) -> str:
    return "<0.01" if 0 <= loss < 0.01 else signed(loss)


def signed(value: float) -> str:
    """A log-likelihood or a loss, with as many decimals as tell it from its neighbours."""
    decimals = 0 if abs(value) >= 1_000 else 1 if abs(value) >= 10 else 2
    return f"{round(value, decimals) + 0.0:,.{decimals}f}".replace("-", "−")
