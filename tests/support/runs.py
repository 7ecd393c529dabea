"""Short ways to train, and random corpora to train on."""

from hypothesis import strategies as st

from explorer.core.corpus.corpus import Corpus
from explorer.core.options import with_options
from explorer.core.settings import Settings
from explorer.core.training import train

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}

# Few letters make ties and overlaps common; the markers are here as ordinary text.
WORDS = st.lists(
    st.sampled_from(["a", "a", "b", "c", "é", "</w>", "▁", "##", "\0"]), min_size=1, max_size=9
).map("".join)
COUNTS = st.dictionaries(WORDS, st.integers(1, 4), min_size=1, max_size=10)


def corpus_of(source):
    return Corpus.from_text(source) if isinstance(source, str) else Corpus.from_counts(source)


def settings_of(**options):
    return with_options(Settings(), **options)


def run(source, **options):
    return train(corpus_of(source), settings_of(**options))


def merges(trace):
    return [f"{trace.label(s.left)}+{trace.label(s.right)} {s.times}" for s in trace.steps]
