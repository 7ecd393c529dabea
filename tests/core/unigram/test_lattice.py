"""The lattice against brute force."""

import math
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core.errors import ExplorerError
from explorer.core.text.spelling import UNKNOWN, Scheme, Spelling
from explorer.core.unigram.lattice import Lattice
from explorer.core.unigram.model import UnigramModel

# Quarters make ties common. The letter c never has a piece.
vocabularies = st.dictionaries(
    st.text("abé", min_size=1, max_size=3), st.integers(-24, -1).map(lambda n: n / 4), min_size=1
)
words = st.text("aabéc", max_size=8)
alphas = st.sampled_from([0, 0.1, 1, 2.5])


def lattice_of(vocabulary, word):
    pieces = [UNKNOWN, *(piece.encode() for piece in vocabulary)]
    spelling = Spelling(Scheme.CHARS, pieces, spaceless=True)
    return Lattice(UnigramModel.published(spelling, pieces, [0, *vocabulary.values()]), word)


def every_path(vocabulary, word, start=0):
    if start == len(word):
        yield (), 0
    for end in range(start + 1, len(word) + 1):
        unknown = min(vocabulary.values()) - 10 if end == start + 1 else None
        if (score := vocabulary.get(word[start:end], unknown)) is not None:
            for rest, total in every_path(vocabulary, word, end):
                yield ((start, end), *rest), score + total


def chances(vocabulary, word, alpha):
    weights = {path: math.exp(alpha * score) for path, score in every_path(vocabulary, word)}
    return {path: weight / sum(weights.values()) for path, weight in weights.items()}


def spans(path):
    return tuple(arc[:2] for arc in path.arcs)


@settings(max_examples=200)
@given(vocabularies, words, alphas, st.integers(1, 130))
def test_paths_and_marginals_equal_brute_force(vocabulary, word, alpha, count):
    lattice, exact = lattice_of(vocabulary, word), chances(vocabulary, word, alpha)
    scores = sorted((score for _, score in every_path(vocabulary, word)), reverse=True)
    paths = lattice.n_best(count, alpha)
    assert lattice.path_count == len(exact)
    assert [path.score for path in paths] == scores[:count]
    assert len(set(map(spans, paths))) == len(paths)
    assert paths[0] == lattice.best(alpha)
    assert lattice.tokens(paths[0]) == lattice.model.segment(word, 0)
    for path in [*paths, *lattice.sample(5, 1, alpha)]:
        assert path.probability == pytest.approx(exact[spans(path)])
    assert {arc[:2] for arc in lattice.arcs} == {span for path in exact for span in path}
    assert lattice.marginals(alpha) == pytest.approx(
        [sum(p for path, p in exact.items() if arc[:2] in path) for arc in lattice.arcs]
    )


@pytest.mark.parametrize("alpha", [0, 0.3, 1])
def test_samples_approach_the_exact_probabilities(alpha):
    vocabulary = {"a": -1, "b": -2, "ab": -2.5, "ba": -4, "aba": -3}
    lattice = lattice_of(vocabulary, "ababa")
    drawn = lattice.sample(5_000, 7, alpha)
    seen = Counter(map(spans, drawn))
    for path, chance in chances(vocabulary, "ababa", alpha).items():
        assert seen[path] / len(drawn) == pytest.approx(chance, abs=0.02)
    assert lattice.sample(50, 7, alpha) == drawn[:50] != lattice.sample(50, 8, alpha)


def test_a_long_word_does_not_underflow():
    lattice = lattice_of({"a": -9, "aa": -15}, "a" * 3_000)
    assert sum(lattice.marginals()[:2]) == pytest.approx(1)
    assert lattice.best().pieces == (2,) * 1_500


@pytest.mark.parametrize("alpha", [-1, math.nan, math.inf])
def test_a_senseless_alpha_is_refused(alpha):
    with pytest.raises(ExplorerError, match="smoothing"):
        lattice_of({"a": -1}, "a").sample(1, 0, alpha)
