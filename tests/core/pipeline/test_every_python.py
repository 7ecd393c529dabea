"""Each Python has Unicode tables of its own. Ids must not depend on them."""

import re
import unicodedata
from hashlib import sha256

import pytest
from tokenizers import normalizers

from explorer.core.pipeline.normalize import Normalization
from explorer.core.pipeline.stages.normalizers import Lowercase, UnicodeForm
from explorer.core.text.alignment import Aligned
from explorer.core.text.categories import members

EVERY_CHARACTER = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x110000)]))
# A Python leaves alone what it takes for unassigned or private, so only the rest needs neighbours.
KNOWN = [one for one in EVERY_CHARACTER if unicodedata.category(one) not in ("Cn", "Co")]
DECOMPOSED = [unicodedata.normalize("NFD", one) for one in KNOWN if unicodedata.decomposition(one)]


def between_marks(characters):
    """The marks of the highest and the lowest class, which trade places with any other."""
    return " ".join(f"a\u0345{one}\u0334" for one in characters)


def differences(ours, theirs):
    pairs = zip(ours.split(" "), theirs.split(" "), strict=False)
    return [(ascii(one), ascii(other)) for one, other in pairs if one != other][:10]


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC", "NFKD"])
def test_forms_equal_those_of_tokenizers(form):
    marks = filter(unicodedata.combining, KNOWN)
    text = " ".join([EVERY_CHARACTER, *DECOMPOSED, between_marks(marks)])
    ours = UnicodeForm(form)(Aligned(text)).text
    assert not differences(ours, getattr(normalizers, form)().normalize_str(text))


def test_lower_case_equals_that_of_tokenizers():
    ours = Lowercase()(Aligned(EVERY_CHARACTER)).text
    assert not differences(ours, normalizers.Lowercase().normalize_str(EVERY_CHARACTER))


@pytest.mark.parametrize(
    ("normalization", "digest"),
    [
        (Normalization(form="NFC"), "ea15f0b3ecde2fff"),
        (Normalization(form="NFKC"), "eefae3fb5753a220"),
        (Normalization(lowercase=True), "781e6da001d2b773"),
    ],
    ids=["NFC", "NFKC", "lower case"],
)
def test_training_normalises_as_unicode_14_does(normalization, digest):
    """The digests are of what Python 3.11's own `normalize` and `lower` make of the text."""
    text = between_marks(EVERY_CHARACTER)
    assert sha256(normalization.plain(text).encode()).hexdigest()[:16] == digest


def test_training_composes_nothing_that_is_later_than_unicode_14():
    text = " ".join(DECOMPOSED)
    ours = Normalization(form="NFC").plain(text)
    # Of all that Unicode 14 composes, tokenizers misses one.
    theirs = normalizers.NFC().normalize_str(text).replace("\U00011935\U00011930", "\U00011938")
    assert not differences(ours, theirs)


def test_encoding_normalises_as_training_does():
    normalization = Normalization(lowercase=True, form="NFKC")
    marks = filter(unicodedata.combining, KNOWN)
    text = " ".join([*KNOWN, *DECOMPOSED, between_marks(marks)])
    assert not differences(normalization(Aligned(text)).text, normalization.plain(text))


def test_the_white_space_that_str_strips_is_the_same():
    space = members("9-D 1C-20 85 A0 1680 2000-200A 2028-2029 202F 205F 3000")
    assert list(filter(str.isspace, EVERY_CHARACTER)) == re.findall(f"[{space}]", EVERY_CHARACTER)
