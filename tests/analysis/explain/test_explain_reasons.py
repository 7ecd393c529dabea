"""Every boundary's stated reason, checked against the encoder and nothing of the explainer's."""

import random
from collections import Counter
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.analysis.explain.explainers import explainer_for
from explorer.analysis.explain.findings import Reason
from explorer.core.bpe.by_rank import BpeByRank
from explorer.core.bpe.published import PublishedBpeByPair
from explorer.core.model import Merge
from explorer.core.text.sentences import quoted
from explorer.core.text.spelling import BYTE_ORDER, Scheme, Spelling
from explorer.core.tokenizer import Tokenizer
from explorer.storage.formats.tiktoken.reader import read_tiktoken
from tests.support.runs import COUNTS, WORDS, run, settings_of

BYTES = [bytes([byte]) for byte in BYTE_ORDER]


def seams_at(model, word, step):
    """Where the encoder cuts a word, in bytes of its pieces."""
    return set(accumulate(len(model.pieces[piece]) for piece in model.segment(word, step)[0]))


def joins_made(model, word, step):
    """The encoder's joins as (rank, left, right, start, seam, end), in bytes of the pieces."""
    history = model.history(word, step)
    ids = list(history.symbols)
    at = [0, *accumulate(len(model.pieces[symbol]) for symbol in ids)]
    made = []
    for joined_at, start, seam, piece in history.joins:
        if joined_at > step:
            break
        left, right = ids[start], ids[seam]
        end = at[seam] + len(model.pieces[right])
        made.append((model.join_of(left, right)[0], left, right, at[start], at[seam], end))
        ids[start] = piece
    return made


def check_inside(tokenizer, word, seam, boundary):
    model, step = tokenizer.model, tokenizer.step
    left, right = boundary.left, boundary.right
    pair = model.join_of(left, right)
    closes = seam not in seams_at(model, word, model.steps)
    if boundary.reason is Reason.LATER:
        assert (boundary.closes_at is not None) == closes
        future = joins_made(model, word, model.steps)
        if closes:
            assert boundary.closes_at > step
            assert seam in seams_at(model, word, boundary.closes_at - 1)
            assert seam not in seams_at(model, word, boundary.closes_at)
            if boundary.later:
                assert boundary.later[:3] in [join[:3] for join in future if join[4] == seam]
            else:
                assert list(model.segment(word, boundary.closes_at)[0]) == [boundary.wanted]
        else:
            assert boundary.later == (pair[0], left, right, pair[1])
            assert pair[0] > step
            edges = seam - len(model.pieces[left]), seam + len(model.pieces[right])
            assert boundary.taker[:3] == next(join[:3] for join in future if join[4] in edges)
        return
    assert pair is None
    assert not closes
    data = b"".join(model.pieces[piece] for piece in model.segment(word, step)[0])
    made = joins_made(model, word, step)
    if boundary.reason is Reason.TAKEN:
        assert tokenizer.has(boundary.wanted)
        wanted = model.pieces[boundary.wanted]
        places = range(max(seam - len(wanted) + 1, 0), seam)
        takers = [
            next((join[:3] for join in made if join[4] in (start, start + len(wanted))), None)
            for start in places
            if data.startswith(wanted, start)
        ]
        assert boundary.taker[:3] in takers
        assert tokenizer.label(boundary.wanted)[:20] in boundary.text
        assert f"merge {boundary.taker.rank:,}" in boundary.text
        return
    assert boundary.reason is Reason.NO_MERGE
    # Then no stretch across the seam is one that the encoder would merge into one piece.
    symbols = model.history(word, step).symbols
    cut = [0, *accumulate(len(model.pieces[symbol]) for symbol in symbols)].index(seam)
    for start in range(max(cut - 12, 0), cut):
        for end in range(cut + 1, min(cut + 12, len(symbols)) + 1):
            limit = () if isinstance(model, BpeByRank) else (model.steps,)
            joins = model._joins(symbols[start:end], *limit)
            assert len(joins) < end - start - 1 or max(join[0] for join in joins) > step


def check(tokenizer, text):
    encoding = tokenizer.encode(text, allow_special=True)
    explainer, model = explainer_for(tokenizer, encoding), tokenizer.model
    prepared = tokenizer.pipeline.prepare(text, allow_special=True, add_special=False)
    places = []
    for index, word in enumerate(prepared.words.texts):
        if index in prepared.added:
            places.append((index, word, None))
            continue
        places += [(index, word, seam) for seam in sorted(seams_at(model, word, tokenizer.step))]
        played = explainer.replay(len(places) - 1)
        made = joins_made(model, word, tokenizer.step)
        assert [join[:3] for join in played.joins] == [join[:3] for join in made]
        assert [t.piece for t in played.trees] == list(model.segment(word, tokenizer.step)[0])
    reasons = Counter()
    for after, ids in enumerate(zip(encoding.ids, encoding.ids[1:], strict=False)):
        boundary = explainer.boundary(after)
        (index, word, seam), (following, _, _) = places[after : after + 2]
        assert (boundary.left, boundary.right) == ids
        if {index, following} & set(prepared.added):
            assert boundary.reason is Reason.SPECIAL
        elif index != following:
            assert boundary.reason is Reason.SPLIT
        elif encoding.unknown_id in ids:
            assert boundary.reason is Reason.UNKNOWN
        else:
            check_inside(tokenizer, word, seam, boundary)
        reasons[boundary.reason] += 1
    for piece in set(encoding.ids):
        leaves = sorted(explainer.piece_tree(piece).nodes(), key=lambda node: node.start)
        spelled = b"".join(tokenizer.piece_bytes(n.piece) for n in leaves if not n.parts)
        assert spelled == tokenizer.piece_bytes(piece)
    return reasons


@settings(max_examples=120)
@given(COUNTS, st.sampled_from(Scheme), st.lists(WORDS, max_size=4), st.integers(0, 100))
def test_trained_merge_lists(counts, scheme, words, percent):
    tokenizer = run(counts, scheme=scheme, min_count=1).tokenizer().with_special(["<s>"])
    text = " ".join([*words, "<s>", *counts])
    check(tokenizer.at(tokenizer.step * percent // 100), text)


def shuffled_pieces(rng):
    """In no order of learning, so that some pieces wait for their parts and some have none."""
    pieces = {bytes(rng.choices(b"abc", k=rng.randint(2, 4))) for _ in range(25)}
    return rng.sample(sorted(pieces), len(pieces))


def rank_table(rng):
    return BpeByRank({piece: rank for rank, piece in enumerate(BYTES + shuffled_pieces(rng))})


def merge_list(rng):
    pieces = BYTES + shuffled_pieces(rng)
    ids = {piece: index for index, piece in enumerate(pieces)}
    merges = [
        Merge(ids[piece[:cut]], ids[piece[cut:]], ids[piece])
        for piece in pieces
        for cut in range(1, len(piece))
        if piece[:cut] in ids and piece[cut:] in ids
    ]
    rng.shuffle(merges)
    spelling = Spelling(Scheme.BYTES, BYTES, spaceless=False)
    return PublishedBpeByPair(spelling, pieces, merges, whole_words=rng.random() < 0.5)


@pytest.mark.parametrize("build", [rank_table, merge_list])
def test_published_models_in_any_order(build):
    rng, reasons = random.Random(5), Counter()
    for _ in range(80):
        model = build(rng)
        text = "\n".join("".join(rng.choices("abc", k=rng.randint(2, 9))) for _ in range(8))
        step = rng.choice([model.steps, rng.randint(0, model.steps)])
        reasons += check(Tokenizer("random", settings_of().pipeline, model, step), text)
    assert set(reasons) == {Reason.SPLIT, Reason.LATER, Reason.TAKEN, Reason.NO_MERGE}


def test_cl100k_base(shared_data):
    tokenizer = read_tiktoken(shared_data / "vocabularies" / "cl100k_base.tiktoken")
    text = "unhappiness\nstrawberry </div> 1234567 今天天气很好。🦙 Tokenisierung<|endoftext|>x"
    for step in (0, 300, 5_000, 50_000, tokenizer.step):
        reasons = check(tokenizer.at(step), text)
    assert set(reasons) == {Reason.SPLIT, Reason.SPECIAL, Reason.TAKEN, Reason.NO_MERGE}
    explainer = explainer_for(tokenizer, tokenizer.encode("unhappiness"))
    assert quoted(explainer.boundary(0).text) == (
        "No merge joins `un` and `h`. `nh` needs `n` + `h`, at merge 16,879. "
        "But merge 104 came first, and joined that `n` to the `u` before it."
    )
