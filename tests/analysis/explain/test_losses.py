import random
from dataclasses import replace

import pytest

from explorer.analysis.explain.explainers import explainer_for
from explorer.analysis.explain.losses import LossKind, round_trip
from explorer.core.pipeline.added_tokens import AddedToken
from explorer.core.pipeline.split import Split
from explorer.core.pipeline.stages.normalizers import Lowercase, Prepend, Strip, UnicodeForm
from explorer.core.tokenizer import Tokenizer
from tests.support.cases import AWKWARD_TEXTS
from tests.support.unigram_models import unigram_tokenizer

DROPPED, UNKNOWN = "the split drops it", "not in the vocabulary"


def letters(*, byte_fallback=False, **stages):
    base = unigram_tokenizer(dict.fromkeys(" abfi12,", 0.1), byte_fallback=byte_fallback)
    return Tokenizer("Letters", replace(base.pipeline, **stages), base.model)


def lost(tokenizer, text, **options):
    losses = round_trip(tokenizer, tokenizer.encode(text, **options)).losses
    return [(s.start, s.typed, s.decoded, *(c.name for c in s.causes)) for s in losses]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("a b", []),
        ("A B", [(0, "A", "a", "lower case"), (2, "B", "b", "lower case")]),
        ("aﬁ", [(1, "ﬁ", "fi", "NFKC")]),
        ("Ａ", [(0, "Ａ", "a", "NFKC", "lower case")]),
        ("a  b\na ", [(2, " ", "", DROPPED), (4, "\n", " ", DROPPED), (6, " ", "", DROPPED)]),
        ("a\xa0b", [(1, "\xa0", " ", "NFKC")]),
        ("a€€b", [(1, "€€", "<UNK>", UNKNOWN)]),
        ("½", [(0, "½", "1<UNK>2", "NFKC", UNKNOWN)]),
    ],
)
def test_each_stretch_is_put_down_to_its_stage(text, expected):
    assert lost(letters(normalizers=(UnicodeForm("NFKC"), Lowercase())), text) == expected


def test_a_space_that_only_the_decoder_adds():
    splitter = replace(letters().pipeline.splitter, split=Split.named("gpt2"))
    tokenizer = letters(splitter=splitter)
    trip = round_trip(tokenizer, tokenizer.encode("a,b"))
    assert trip.decoded == "a , b"
    assert [(loss.start, loss.decoded) for loss in trip.losses] == [(1, " "), (2, " ")]
    assert [cause.kind for cause in trip.tally] == [LossKind.DECODER]


def test_the_tokens_put_around_a_text_are_no_loss():
    tokenizer = letters(added=(AddedToken("<s>", 99),), before=(99,))
    assert lost(tokenizer, "a b", add_special=True) == []


def test_the_losses_turn_the_text_into_what_comes_back():
    rng = random.Random(3)
    texts = ["".join(rng.choices("abA ,\n½ﬁ€é\u0301▁İ¨", k=rng.randint(1, 12))) for _ in range(200)]
    for tokenizer in (
        letters(normalizers=(UnicodeForm("NFKC"), Lowercase(), Strip(True, True))),
        letters(normalizers=(UnicodeForm("NFD"),), byte_fallback=True),
    ):
        for text in (*texts, *(case.values[0] for case in AWKWARD_TEXTS)):
            encoding = tokenizer.encode(text)
            patched, losses = encoding.text, round_trip(tokenizer, encoding).losses
            for loss in reversed(losses):
                assert loss.typed == patched[loss.start : loss.end] != loss.decoded
                patched = patched[: loss.start] + loss.decoded + patched[loss.end :]
                if loss.causes[0].kind is LossKind.DECODER:
                    assert not (loss.typed + loss.decoded).replace("▁", "").strip()
            assert patched == tokenizer.decode(encoding.ids)


def test_the_pipeline_shows_what_each_normaliser_does_to_this_word():
    tokenizer = letters(normalizers=(Prepend("1"), UnicodeForm("NFKC"), Lowercase()))
    encoding = tokenizer.encode("a Bﬁ")
    stages = explainer_for(tokenizer, encoding).stages(len(encoding) - 1)
    assert [(stage.note, stage.cells[-1].label) for stage in stages[:2]] == [
        ("NFKC.", "Bfi"),
        ("Lower case.", "bfi"),
    ]
    assert "put “1” in front" in stages[0].tip
