"""Unigram training, against the lattice of each word and against its own saved form."""

import json
import math
import random
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import tokenizers
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core import algorithms
from explorer.core.errors import ExplorerError
from explorer.core.pipeline.split import Split
from explorer.core.progress import Cancelled, Monitor, monitored
from explorer.core.run import Stop
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.core.unigram.lattice import Lattice
from explorer.core.unigram.training import learn, model_of, start

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
corpora = st.dictionaries(
    st.text("aabé", min_size=1, max_size=20), st.integers(1, 40), min_size=1, max_size=8
)
schemes = st.sampled_from(algorithms.UNIGRAM.schemes)


def options(scheme=Scheme.SENTENCEPIECE, split="whitespace", **more):
    return Settings(algorithms.UNIGRAM, scheme, Split.named(split), **more)


def trained(counts, chosen=None, script=None):
    trace = start("corpus", chosen or options(), counts, (), script)
    *rounds, trace.stop = learn(trace, script)
    for step in rounds:
        trace.append(step)
    return trace


def learned(trace):
    ids = trace.model.ids_at(len(trace))[len(trace.model.spelling.alphabet) :]
    return [trace.label(piece) for piece in ids]


def check_against_lattices(trace, counts):
    for step in range(len(trace) + 1):
        lattices = [(Lattice(trace.model, word, step), n) for word, n in counts.items()]
        assert trace.tokens_at(step) == sum(n * len(each.best().arcs) for each, n in lattices)
        likelihood = sum(n * each.log_total() for each, n in lattices)
        rounding = trace.layout.tokens / 4096
        assert trace.log_likelihood_at(step) == pytest.approx(likelihood, abs=rounding)


def test_the_classic_corpus_is_pruned_down_to_its_words():
    trace = trained(CLASSIC)
    assert learned(trace) == ["▁newest", "▁widest", "▁low", "▁lower"]
    assert trace.summary() == "9 rounds · 16 pieces left · the corpus needs no more"
    assert trace.tokenizer().encode("lowest").ids == [
        trace.model.id_of(piece) for piece in (b" low", b"e", b"s", b"t")
    ]
    assert trace.evidence(9).counts[12:] == pytest.approx([6, 3, 5, 2], abs=0.1)
    fields = json.loads(json.dumps(trace.step_fields(8)))
    assert (fields["step"], fields["pieces"], fields["removed"], fields["tokens"]) == (8, 16, 2, 16)


@pytest.mark.parametrize(
    ("chosen", "size"), [({"merges": 3}, 15), ({"merges": 0}, 12), ({"vocab_size": 40}, 40)]
)
def test_the_size_is_what_was_asked_for(chosen, size):
    trace = trained(CLASSIC, options(**chosen))
    assert (trace.tokenizer().vocab_size, trace.stop) == (size, Stop.VOCAB_SIZE)
    assert len(trace) == trace.limit


def test_sizes_that_cannot_be_had():
    with pytest.raises(ExplorerError, match="12 or more"):
        trained(CLASSIC, options(vocab_size=5))
    assert "no more pieces occur 2 times" in trained(CLASSIC, options(vocab_size=500)).summary()


@settings(max_examples=30, deadline=None)
@given(corpora, schemes, st.sampled_from([2, 1000]))
def test_every_round_holds_what_it_claims(counts, scheme, merges):
    trace = trained(counts, options(scheme, merges=merges))
    check_against_lattices(trace, counts)
    alphabet = trace.model.spelling.alphabet
    assert trace.model.pieces[: len(alphabet)] == alphabet
    assert len(trace) <= trace.limit
    assert not trace.steps[-1].removed
    for step in trace.steps:
        assert all(new >= old - 1e-9 * (1 - old) for old, new in pairwise(step.likelihoods))
        evidence, scores = trace.evidence(step.number), trace.model.scores_at(step.number)
        assert step.size >= len(alphabet)
        assert evidence.losses[step.size :].max(initial=0) <= evidence.losses[: step.size].min()
        assert {trace.model.removed_at(piece) for piece in evidence.removed} <= {step.number}
        assert np.exp(scores).sum() == pytest.approx(1, abs=1e-3)
        assert scores[-1] == evidence.scores[step.size - 1] + step.shift


def test_a_round_is_two_iterations_of_plain_em():
    counts = {"abab": 30, "aab": 20, "ba": 50, "bba": 10, "a": 9, "b": 9}
    trace = trained(counts, options(Scheme.CHARS))
    scores = trace.model.scores_at(0)
    for _ in range(2):
        model = trace.model.published(trace.model.spelling, trace.model.pieces, scores)
        expected = np.full(len(scores), 1e-80)
        for word, count in counts.items():
            lattice = Lattice(model, word)
            np.add.at(
                expected, [a.piece for a in lattice.arcs], np.multiply(lattice.marginals(), count)
            )
        scores = np.log(expected / expected.sum())
    assert trace.evidence(1).scores[1:] == pytest.approx(scores[1:], abs=2e-3)


def test_a_loss_is_the_likelihood_lost_when_the_uses_move():
    def likelihood(counts):
        return sum(n * math.log(n / sum(counts)) for n in counts)

    trace = trained({"aa": 30, "a": 5, "b": 100}, options(Scheme.CHARS))
    (_, a, b, aa), loss = trace.evidence(1).counts, trace.evidence(1).losses[3]
    odds = math.exp((likelihood([a, b, aa]) - likelihood([a + 2 * aa, b])) / aa)
    assert loss == pytest.approx(aa * math.log(1 + odds), rel=1e-3)


@settings(max_examples=15, deadline=None)
@given(corpora, schemes)
def test_words_and_their_pieces(counts, scheme):
    trace = trained(counts, options(scheme, merges=6))
    step, used = len(trace), Counter()
    for index, (word, count) in enumerate(counts.items()):
        arcs = Lattice(trace.model, word, step).best().arcs
        assert trace.word_tokens(index, step) == [(arc.start, arc.piece) for arc in arcs]
        assert trace.word_tokens(index, step, arcs[-1].end - 1) == [
            (arcs[-1].start, arcs[-1].piece)
        ]
        for arc in arcs:
            used[arc.piece, index] += count
    for piece in trace.model.ids_at(step):
        times = sorted((n for (own, _), n in used.items() if own == piece), reverse=True)
        uses = trace.words_using(piece, step, 2)
        assert [use.times for use in uses] == times[:2] == [used[piece, u.word] for u in uses]


def test_a_long_text_is_exact_where_it_can_be_cut_between_pieces():
    counts = {"".join(random.Random(3).choices("abcdefghijklmnop ", k=700)): 1}
    trace = trained(counts, options(split="none", merges=60))
    assert not trace.notes
    check_against_lattices(trace, counts)


def test_a_long_text_that_cannot_says_so():
    trace = trained({"ab" * 400: 1}, options(split="none", merges=3))
    assert "estimates" in trace.notes[0]
    assert trace.tokens_at(len(trace)) == len(trace.tokenizer().encode("ab" * 400).ids)


def test_the_largest_counts():
    trace = trained({"low": 10**15, "lower": 2, "x": 1})
    assert trace.tokens_at(len(trace)) in range(10**15, 10**15 + 20)


def test_byte_fallback_spells_what_the_corpus_lacks():
    tokenizer = trained(CLASSIC, options(byte_fallback=True)).tokenizer()
    ids = tokenizer.encode("low🦙 é").ids
    assert [tokenizer.label(piece) for piece in ids[:2]] == ["▁low", "<0xF0>"]
    assert tokenizer.decode(ids) == "low🦙 é"


@settings(max_examples=10, deadline=None)
@given(corpora, schemes)
def test_a_script_brings_the_whole_run_back(counts, scheme):
    trace = trained(counts, options(scheme))
    script = json.loads(json.dumps(trace.script()))
    again = trained(counts, trace.settings, script)
    model = model_of(trace.settings, trace.model.spelling.characters, script)
    assert (again.script(), again.summary()) == (script, trace.summary())
    assert model.pieces == again.model.pieces == trace.model.pieces
    for step in range(len(trace) + 1):
        assert np.array_equal(model.scores_at(step), trace.model.scores_at(step))
    assert trained(counts, trace.settings, script[:-1]).stop is Stop.STOPPED


def test_the_first_version_of_the_script_still_opens():
    script = json.loads((Path(__file__).parent / "script-1.json").read_text())
    assert learned(trained(CLASSIC, script=script)) == ["▁newest", "▁widest", "▁low", "▁lower"]


def test_a_damaged_script_is_refused():
    trace = trained(CLASSIC)
    head, first, *_ = trace.script()
    damaged = [[], [[1, 2]], "text", [head, first, first], [{**head, "version": 2}]]
    for value in (None, "AAAA", [], math.nan):
        damaged += [[{**head, key: value}] for key in head if key != "estimated"]
        damaged += [[head, {**first, key: value}] for key in first]
    for script in damaged:
        with pytest.raises(ExplorerError):
            model_of(trace.settings, trace.model.spelling.characters, script)
    with pytest.raises(ExplorerError):
        model_of(trace.settings, "abcdefghij", trace.script())


def test_stop_ends_training_and_encoding():
    trace, monitor = start("corpus", options(), CLASSIC), Monitor()
    rounds = learn(trace)
    with monitored(monitor):
        trace.append(next(rounds))
        monitor.cancelled = True
        with pytest.raises(Cancelled):
            next(rounds)
        with pytest.raises(Cancelled):
            trace.model.segment("low", 1)
    assert trace.tokenizer().vocab_size == 51


@settings(max_examples=20, deadline=None)
@given(corpora, st.lists(st.text("aaabéx", min_size=1, max_size=30), max_size=10))
def test_tokenizers_gives_the_same_ids_at_every_step(counts, words):
    trace = trained(counts, options(Scheme.CHARS))
    for step in range(len(trace) + 1):
        scores = trace.model.scores_at(step).tolist()
        vocab = [(trace.label(piece), score) for piece, score in enumerate(scores)]
        model = {"type": "Unigram", "unk_id": 0, "vocab": vocab}
        oracle = tokenizers.Tokenizer.from_str(json.dumps({"model": model}))
        for word in words:
            assert trace.model.segment(word, step)[0] == oracle.encode(word).ids
