from dataclasses import replace

from explorer.core.pipeline.added_tokens import AddedToken
from explorer.core.tokenizer import Tokenizer
from tests.support.runs import CLASSIC, run


def tokenizer_with(*added, **more):
    plain = run(CLASSIC, merges=4).tokenizer()
    return Tokenizer("t", replace(plain.pipeline, added=added, **more), plain.model)


def spans(encoding):
    return [(token.label, token.char_start, token.char_end) for token in encoding.tokens]


def test_a_special_token_is_text_unless_allowed():
    tokenizer = tokenizer_with(AddedToken("<s>", 300))
    assert tokenizer.encode("low<s>est").labels == ["low", "<", "s", ">", "est"]
    encoding = tokenizer.encode("low<s>est<s>", allow_special=True)
    assert spans(encoding) == [("low", 0, 3), ("<s>", 3, 6), ("est", 6, 9), ("<s>", 9, 12)]
    assert (tokenizer.decode(encoding.ids), tokenizer.vocab_size) == ("low<s>est<s>", 261)


def test_start_and_end_tokens_stand_for_no_text():
    added = AddedToken("<s>", 300), AddedToken("</s>", 301)
    tokenizer = tokenizer_with(*added, before=(300,), after=(301,))
    expected = [("<s>", 0, 0), ("low", 0, 3), ("</s>", 3, 3)]
    assert spans(tokenizer.encode("low", add_special=True)) == expected
    assert tokenizer.encode("", add_special=True).ids == [300, 301]


def test_stripping_and_single_words():
    mask = AddedToken("<m>", 300, special=False, lstrip=True)
    word = AddedToken("lo", 301, special=False, single_word=True)
    expected = [("low", 0, 3), ("<m>", 3, 8), ("lo", 8, 10)]
    assert spans(tokenizer_with(mask, word).encode("low  <m>lo")) == expected
