"""How a text's length, and the use of the pieces, change with the size of the vocabulary."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from explorer.core.model import History, HistoryModel
from explorer.core.progress import checkpoint
from explorer.core.run import Run
from explorer.core.text.offsets import without_surrogates
from explorer.core.tokenizer import Tokenizer
from explorer.core.trace import Trace

RARE_BELOW = 5
_ONE_PASS_POINTS, _REENCODED_POINTS = 160, 16

Change = tuple[int, int, int]
"""At this step, this piece's count changes by so much."""


class Usage(NamedTuple):
    """At each sampled step: the text's tokens, and the pieces that are not rare in it."""

    tokens: list[int]
    common: list[int]


class Curves(NamedTuple):
    """In the order of the steps: pruning makes the sizes fall."""

    steps: list[int]
    sizes: list[int]
    held_out: Usage
    training: Usage | None

    def rare_shares(self, usage: Usage) -> list[float]:
        """Only in the training text does it say how well the pieces can be learned."""
        return [1 - seen / size for seen, size in zip(usage.common, self.sizes, strict=True)]

    def work(self, layers: int, width: int, usage: Usage | None = None) -> list[int]:
        """Multiplications to read the held-out text, leaving out attention between tokens."""
        points = zip(self.sizes, (usage or self.held_out).tokens, strict=True)
        return [(12 * layers * width**2 + size * width) * tokens for size, tokens in points]

    def cheapest(self, work: Sequence[int]) -> int:
        """The place of the least work."""
        return min(range(len(work)), key=lambda at: (work[at], self.sizes[at]))

    def nearest(self, step: int) -> int:
        return min(range(len(self.steps)), key=lambda at: abs(self.steps[at] - step))


def roughly(size: int) -> int:
    """To two digits: a short text and a flat curve support no more.

    >>> roughly(21_772), roughly(87)
    (22000, 87)
    """
    return round(size, 2 - len(str(size)))


def measure(tokenizer: Tokenizer, text: str, source: Run | str | None = None) -> Curves:
    """`source` is the run that made the tokenizer, or its training text, if either is known."""
    steps = _sampled_steps(tokenizer)
    sizes = [tokenizer.at(step).vocab_size for step in steps]
    training = None
    if isinstance(source, str):
        training = _usage_in(tokenizer, source, steps)
    elif isinstance(source, Trace) and isinstance(source.model, HistoryModel):
        training = _tally(_training_changes(source, tokenizer.step), steps)
    elif source is not None:
        corpus = dict(zip(source.layout.words, source.layout.counts.tolist(), strict=True))
        training = _usage(tokenizer, corpus, Counter(), steps)
    return Curves(steps, sizes, _usage_in(tokenizer, text, steps), training)


def _usage_in(tokenizer: Tokenizer, text: str, steps: Sequence[int]) -> Usage:
    _, words, added = tokenizer.pipeline.prepare(
        without_surrogates(text), allow_special=False, add_special=False
    )
    counts = Counter(word for index, word in enumerate(words.texts) if index not in added)
    return _usage(tokenizer, counts, Counter(added.values()), steps)


def _sampled_steps(tokenizer: Tokenizer) -> list[int]:
    last = tokenizer.step
    points = _ONE_PASS_POINTS if isinstance(tokenizer.model, HistoryModel) else _REENCODED_POINTS
    if last <= points:
        return list(range(last + 1))
    first = tokenizer.at(0).vocab_size
    spread = np.geomspace(first, first + last, points) - first
    return sorted({round(step) for step in spread.tolist()})


def _usage(
    tokenizer: Tokenizer, words: Mapping[str, int], added: Counter[int], steps: Sequence[int]
) -> Usage:
    model = tokenizer.model
    if isinstance(model, HistoryModel):
        changes = [(0, piece, times) for piece, times in added.items()]
        for word, times in words.items():
            checkpoint()
            changes += _word_changes(model.history(word, tokenizer.step), times)
        return _tally(changes, steps)
    usage = Usage([], [])
    for step in steps:
        counts = added.copy()
        for word, (ids, _) in model.segment_all(words, step).items():
            for piece in ids:
                counts[piece] += words[word]
        usage.tokens.append(counts.total())
        usage.common.append(sum(times >= RARE_BELOW for times in counts.values()))
    return usage


def _word_changes(history: History, times: int) -> Iterator[Change]:
    """A join waits for those before it, and none happens once the word is looked up whole."""
    ids = dict(enumerate(history.symbols))
    yield from ((0, piece, times) for piece in history.symbols)
    steps = accumulate((join[0] for join in history.joins), max)
    for step, (_, start, seam, piece) in zip(steps, history.joins, strict=True):
        if history.whole and history.whole[0] <= step:
            break
        yield from ((step, ids[start], -times), (step, ids.pop(seam), -times), (step, piece, times))
        ids[start] = piece
    if history.whole:
        step, whole = history.whole
        yield from ((step, piece, -times) for piece in ids.values())
        yield step, whole, times


def _training_changes(trace: Trace, last: int) -> Iterator[Change]:
    layout = trace.layout
    # Shifted by one, so that the gaps between words fall in a bin of their own.
    weights = np.repeat(layout.counts, np.diff(layout.starts))
    for piece, times in enumerate(np.bincount(layout.symbols[1:] + 1, weights)[1:].tolist()):
        yield 0, piece, round(times)
    for step in trace.steps[:last]:
        yield step.number, step.left, -step.saved
        yield step.number, step.right, -step.saved
        yield step.number, step.piece, step.saved


def _tally(changes: Iterable[Change], steps: Sequence[int]) -> Usage:
    pending = sorted(changes, reverse=True)
    counts: Counter[int] = Counter()
    usage, tokens, common = Usage([], []), 0, 0
    for step in steps:
        checkpoint()
        while pending and pending[-1][0] <= step:
            _, piece, change = pending.pop()
            before = counts[piece]
            counts[piece] = before + change
            tokens += change
            common += (before + change >= RARE_BELOW) - (before >= RARE_BELOW)
        usage.tokens.append(tokens)
        usage.common.append(common)
    return usage
