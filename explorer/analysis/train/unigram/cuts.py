"""How the corpus's words are cut before, during and after a round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from explorer.analysis.train.unigram.rounds import evidence_of
from explorer.core.text.labels import plural
from explorer.core.unigram.matching import Spelled
from explorer.core.unigram.model import Floats, UnigramModel
from explorer.core.unigram.trace import UnigramTrace

Path = list[tuple[int, int, int]]

_MOST_WORDS = 120
_PIECES_FOLLOWED = 6
_MOST_SYMBOLS = 1_500
_WORD_START = 300
"""Of a longer word only this many characters are cut, far more than a row can show."""


class WordCuts(NamedTuple):
    times: int
    paths: tuple[Path, Path, Path]
    """At the start of the round, after EM, and after pruning."""
    going: frozenset[int]
    partial: bool


class _Reweighed(UnigramModel):
    """The vocabulary of a model under other scores."""

    def __init__(self, model: UnigramModel, scores: Floats) -> None:
        super().__init__(model.spelling, [], [scores], model.rules)
        self._model, self._weights = model, scores.data

    def arcs_from(self, word: Spelled, step: int) -> Iterator[list[tuple[int, int, float]]]:
        for arcs in self._model.arcs_from(word, step):
            yield [(end, piece, self._weights[piece]) for end, piece, _ in arcs]


def shown_words(run: UnigramTrace, number: int) -> tuple[list[WordCuts], str]:
    """The words for round `number`, or for the start if that is 0, and which words they are."""
    total, cuts, symbols = len(run.layout.words), [], 0
    chosen = _most_frequent(run)
    if number and total > len(chosen):
        chosen = list(dict.fromkeys([*_bereft(run, number), *chosen]))
    for word in _cut(run, number, chosen):
        cuts.append(word)
        symbols += word.paths[0][-1][1] if word.paths[0] else 0
        if symbols > _MOST_SYMBOLS and total > 1:
            break
    if len(cuts) == total:
        return [cut for _, cut in sorted(zip(chosen, cuts, strict=True))], ""
    cuts.sort(
        key=lambda cut: (cut.paths[1] == cut.paths[2], cut.paths[0] == cut.paths[1], -cut.times)
    )
    changed = any(cut.paths[0] != cut.paths[1] or cut.going for cut in cuts)
    words = plural(total, "word")
    if changed:
        return cuts, f"Of {words}, those that change come first."
    return cuts, f"The most frequent of {words}."


def _bereft(run: UnigramTrace, number: int) -> list[int]:
    """Words that use the pieces missed most. In the early rounds, no frequent word does."""
    going = evidence_of(run, number).removed[:_PIECES_FOLLOWED]
    return [use.word for piece in going for use in run.words_using(piece, number - 1, 1, 100)]


def _most_frequent(run: UnigramTrace) -> list[int]:
    counts = run.layout.counts
    words = np.arange(len(counts))
    if len(counts) > _MOST_WORDS:
        words = words[counts >= np.partition(counts, -_MOST_WORDS)[-_MOST_WORDS]]
    return [int(word) for word in words[np.argsort(-counts[words], kind="stable")][:_MOST_WORDS]]


def _cut(run: UnigramTrace, number: int, words: Sequence[int]) -> Iterator[WordCuts]:
    model, layout = run.model, run.layout
    found = evidence_of(run, number) if number else None
    estimated = _Reweighed(model, found.scores) if found else None
    for word in words:
        text = layout.words[word]
        spelled = model.spell(text[:_WORD_START])
        first = ranked = last = model.best_path(spelled, max(number - 1, 0))
        going: frozenset[int] = frozenset()
        if found and estimated:
            ranked = estimated.best_path(spelled, number - 1)
            last = model.best_path(spelled, number)
            going = frozenset(piece for _, _, piece in ranked if piece in found.removed)
        yield WordCuts(
            int(layout.counts[word]), (first, ranked, last), going, len(text) > _WORD_START
        )
