from hypothesis import given
from hypothesis import strategies as st

from explorer.analysis.train.pair_sites import pair_sites
from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.core.training import train

WORDS = st.dictionaries(st.text("abé", min_size=1, max_size=7), st.integers(1, 5), min_size=1)


@given(WORDS, st.sampled_from([Scheme.CHARS, Scheme.END_OF_WORD, Scheme.BYTES]))
def test_sites_add_up_to_the_trainers_counts(counts, scheme):
    trace = train(Corpus.from_counts(counts), Settings(merges=6, min_count=1).with_scheme(scheme))
    for step in trace.steps:
        for left, right, times in step.leaders:
            sites = pair_sites(trace, step.number - 1, left, right)
            assert sites.times.sum() == times
            tokens = trace.word_tokens(sites.words[0], step.number - 1)
            place = tokens.index((sites.first_seams[0], right))
            assert tokens[place - 1][1] == left
