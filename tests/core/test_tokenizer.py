from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.split import PATTERNS
from explorer.core.text.offsets import Offsets
from explorer.core.text.spelling import Scheme
from tests.support.cases import AWKWARD_TEXTS
from tests.support.runs import CLASSIC, run

TRAINING_TEXT = "low lower café 🦙🦙 今天天气 a  b\n\n  c aaaa </w> ▁the " * 2


@cache
def trained(scheme="bytes", split="gpt2"):
    return run(TRAINING_TEXT, scheme=scheme, split=split).tokenizer()


def assert_exact(tokenizer, text):
    encoding, data = tokenizer.encode(text), text.encode()
    assert tokenizer.decode(encoding.ids) == text
    for token in encoding.tokens:
        own = data[token.byte_start : token.byte_end]
        assert own == tokenizer.decode_bytes([token.id])
        assert token.char_start == len(data[: token.byte_start].decode(errors="ignore"))
        assert token.char_end == len(data[: token.byte_end].decode(errors="replace"))


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_bytes_are_exact_on_awkward_texts(text):
    for split in PATTERNS:
        assert_exact(trained(split=split), text)


@given(st.text(), st.sampled_from(list(PATTERNS)), st.integers(0, 15))
def test_bytes_are_exact_on_any_text(text, split, step):
    assert_exact(trained(split=split).at(step), text)


@given(st.text(), st.sampled_from(Scheme))
def test_only_white_space_is_ever_dropped(text, scheme):
    encoding = trained(scheme, "whitespace").encode(text)
    kept = b"".join(text.encode()[token.byte_start : token.byte_end] for token in encoding.tokens)
    assert "".join(kept.decode().split()) == "".join(text.split())


def test_unknown_characters_are_tokens():
    tokenizer = run(CLASSIC, scheme="chars").tokenizer(2)
    encoding = tokenizer.encode("lowest café")
    assert encoding.labels == ["l", "o", "w", "est", *["<UNK>"] * 4]
    assert encoding[7][2:] == (10, 12, 10, 11)
    assert encoding.unknown_tokens.tolist() == [4, 5, 6, 7]
    assert tokenizer.decode(encoding.ids) == "lowest" + "<UNK>" * 4


@pytest.mark.parametrize("scheme", ["end-of-word", "fused-end-of-word", "sentencepiece"])
@pytest.mark.parametrize("split", ["whitespace", "gpt2", "none"])
def test_markers_give_the_spaces_back_and_are_not_their_spelling(scheme, split):
    tokenizer, text = trained(scheme, split), "low</w> ▁the owl"
    assert tokenizer.decode(tokenizer.encode(text).ids) == text


def test_a_marker_has_an_empty_span():
    encoding = run(CLASSIC, scheme="end-of-word").tokenizer(0).encode("lo w")
    spans = [(token.label, token.char_start, token.char_end) for token in encoding.tokens]
    assert spans == [("l", 0, 1), ("o", 1, 2), ("</w>", 2, 2), ("w", 3, 4), ("</w>", 4, 4)]


def test_part_of_a_character():
    encoding = trained().at(0).encode("aé")
    assert encoding.labels == ["a", "C3", "A9"]
    assert [encoding.holds_partial_character(i) for i in range(3)] == [False, True, True]


def test_a_lone_surrogate_becomes_the_replacement_character():
    tokenizer = trained()
    assert tokenizer.decode(tokenizer.encode("a\ud83eb").ids) == "a\ufffdb"


def test_steps_and_ids_that_do_not_exist_are_refused():
    with pytest.raises(ExplorerError, match="no step 9,999"):
        trained().at(9_999)
    for piece in (-1, 256):
        with pytest.raises(ExplorerError, match="from 0 to 255"):
            trained().at(0).decode([piece])


@given(st.text())
def test_offsets_agree_with_the_codecs(text):
    offsets = Offsets(text)
    for char in range(len(text) + 1):
        byte, unit = len(text[:char].encode()), len(text[:char].encode("utf-16-le")) // 2
        assert (offsets.char_to_byte(char), offsets.char_to_utf16(char)) == (byte, unit)
        assert offsets.byte_to_char(byte) == offsets.utf16_to_char(unit) == char


def test_byte_fallback_spells_what_the_corpus_lacks():
    tokenizer = run(CLASSIC, scheme="sentencepiece", byte_fallback=True).tokenizer()
    encoding = tokenizer.encode("low é🦙")
    assert encoding.labels[:4] == ["▁low", "▁", "<0xC3>", "<0xA9>"]
    assert (tokenizer.decode(encoding.ids), len(encoding.unknown_tokens)) == ("low é🦙", 0)
