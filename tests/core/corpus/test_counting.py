from collections import Counter

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core.corpus.counting import WordCounter
from explorer.core.corpus.tally import MAX_WORD_LENGTH, Tally
from explorer.core.errors import ExplorerError
from explorer.core.pipeline.normalize import Normalization
from explorer.core.pipeline.split import PATTERNS, Split
from tests.support.runs import settings_of

TEXTS = st.text("aaB'sl1./  \n\n\r\t\x1c\xa0\u3000\u2003é\u0301中Σ¨", max_size=60)
NORMALIZATIONS = st.sampled_from([Normalization(), Normalization(), Normalization(True, "NFKC")])


def plain_count(text, split):
    return list(Counter(regex.findall(split.pattern, text)).items())


@settings(max_examples=1_500)
@given(
    TEXTS,
    st.sampled_from(list(PATTERNS)),
    st.sampled_from([1, 7, 100]),
    st.sampled_from([3, 1_000]),
    NORMALIZATIONS,
)
def test_counting_by_chunk_equals_the_plain_split(text, name, size, long_tail, normalization):
    split = Split.named(name)
    tally = Tally(split, normalization, long_tail)
    for start in range(0, len(text), size):
        tally.feed(text[start : start + size])
    tally.end_text()
    tally.settle()
    assert list(tally.counts.items()) == plain_count(normalization.plain(text), split)


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([" a", "\0", " é中", "\n  ", " " + "x" * 15, "x", "."]), max_size=120),
    st.sampled_from(["gpt2", "o200k", "whitespace"]),
    st.sampled_from([1, 3, 12]),
)
def test_repeats_are_counted_whatever_shares_their_place_in_the_table(parts, name, table_bits):
    text, split = "".join(parts) * 3, Split.named(name)
    tally = Tally(split, Normalization(), table_bits=table_bits)
    for turn, start in enumerate(range(0, len(text), 90)):
        tally.feed(text[start : start + 90])
        if turn % 4 == 3:
            tally.settle()
    tally.end_text()
    tally.settle()
    assert list(tally.counts.items()) == plain_count(text, split)


@settings(max_examples=500)
@given(st.text(st.characters(max_codepoint=127)), st.sampled_from(list(PATTERNS)))
def test_the_ascii_patterns_equal_the_full_ones(text, name):
    split = Split.named(name)
    assert split.ascii_words(text) == regex.findall(split.pattern, text)


@given(st.lists(TEXTS, max_size=4), st.integers(0, 80), st.sampled_from([r"\w+", None]))
def test_a_corpus_counts_alike_whole_or_as_words(texts, room, pattern):
    chosen = settings_of(pattern=pattern)
    counts = []
    for counter in (WordCounter(chosen), WordCounter(chosen, room)):
        counter.add("some words", 3)
        for text in texts:
            counter.feed(text[:5])
            counter.feed(text[5:])
            counter.end_text()
        counts.append(list(counter.corpus("c").words(chosen.split).counts.items()))
    assert counts[0] == counts[1]


def test_a_large_corpus_is_read_again_for_another_split():
    def read(chosen, reread=None):
        counter = WordCounter(chosen, 0)
        counter.feed("a b")
        return counter.corpus("big.txt", reread)

    other = settings_of(split="whitespace")
    assert read(settings_of(), read).suited_to(other).passages == {"a": 1, "b": 1}
    with pytest.raises(ExplorerError, match="open its files again"):
        read(settings_of()).suited_to(other).words(other.split)


def test_an_endless_word_is_refused():
    tally = Tally(Split.named("none"), Normalization())
    with pytest.raises(ExplorerError, match="a word of over"):
        tally.feed("a" * 2 * MAX_WORD_LENGTH)
