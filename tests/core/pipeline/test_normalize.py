import re
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core.pipeline.normalize import AFTER_UNICODE_14, Normalization, in_form
from explorer.core.text.alignment import Aligned
from tests.support.runs import run

TEXTS = st.text("aeAİΣ ﬁ½é\u0301\u0323\u1100\u1161\u11a8가ｶﾞ\u09c7\u09be¨🦙") | st.text().map(
    lambda text: re.sub(f"[{AFTER_UNICODE_14}]", "", text)  # Pythons differ on these.
)


@settings(max_examples=500)
@given(TEXTS, st.sampled_from(["NFC", "NFD", "NFKC", "NFKD"]))
def test_aligned_forms_equal_unicodes(text, form):
    aligned = in_form(Aligned(text), form)
    assert aligned.text == unicodedata.normalize(form, text)
    for character, start, end in zip(aligned.text, *aligned.spans(), strict=True):
        assert character in unicodedata.normalize(form, text[start:end])


@given(TEXTS)
def test_aligned_equals_plain(text):
    normalization = Normalization(True, "NFKC")
    aligned = normalization(Aligned(text))
    assert aligned.text == normalization.plain(text)
    assert len(aligned.spans()[0]) == len(aligned.text)


def test_spans_point_into_the_text_as_typed():
    tokenizer = run("FINE fine", lowercase=True, normalize="nfkc").tokenizer(0)
    spans = [token[1:] for token in tokenizer.encode("ﬁÉé").tokens]
    assert spans == [
        ("f", 0, 3, 0, 1),
        ("i", 0, 3, 0, 1),
        ("C3", 3, 5, 1, 2),
        ("A9", 3, 5, 1, 2),
        ("C3", 5, 6, 2, 3),
        ("A9", 6, 7, 2, 3),
    ]
