"""Every code point has the class that the oracles give it."""

import pytest
import regex
from tokenizers import Regex, normalizers

from explorer.core.pipeline.split import Split
from explorer.core.text.unicode_classes import as_unicode_16
from tests.support.rank_tables import encoding_of

EVERY_CHARACTER = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x110000)]))
BYTES = {bytes([byte]): byte for byte in range(256)}
CLASSES = [
    r"\P{Cn}",
    r"\p{L}",
    r"\p{N}",
    r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]",
    r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]",
    r"\s",
    r"(?i:[sdmtlver])",
]


def found_by_tiktoken(pattern, text):
    # It drops whatever its pattern skips.
    return bytes(encoding_of(BYTES, pattern).encode_ordinary(text)).decode()


@pytest.mark.parametrize("members", CLASSES)
def test_classes_agree(members):
    runs = regex.finditer(f"{members}+", as_unicode_16(EVERY_CHARACTER))
    found = set("".join(EVERY_CHARACTER[slice(*run.span())] for run in runs))
    by_tiktoken = set(found_by_tiktoken(f"{members}+", EVERY_CHARACTER))
    assert " ".join(f"{ord(odd):X}" for odd in sorted(found ^ by_tiktoken)) == ""
    # The assigned planes only, which keeps this quick.
    text = EVERY_CHARACTER[:0x40000]
    left = normalizers.Replace(Regex(f"{members}+"), "").normalize_str(text)
    assert not set(left) ^ (set(text) - found)


def test_ordinary_text_is_not_copied():
    text = "naïve 中文 🦙"
    assert as_unicode_16(text) is text


def test_words_keep_the_characters_that_were_stood_in_for():
    assert Split.named("gpt2").words("a\U000323b0b ʕa") == ["a", "\U000323b0", "b", " ʕa"]


def test_a_pattern_of_the_users_own_sees_the_text_as_it_is():
    """The difference that remains: it may name a newer character, so none is stood in for."""
    text = "a\U000323b0b"
    assert found_by_tiktoken(r"\p{L}+", text) == "ab"
    assert Split.custom(r"\p{L}+").words(text) == [text]
    assert list(Split.custom("\U000323b0").matches(text))[1] == ("\U000323b0", True)


def test_what_a_users_pattern_skips_is_kept_where_tiktoken_drops_it():
    assert found_by_tiktoken("[a-z]+", "a-b") == "ab"
    assert Split.custom("[a-z]+").words("a-b") == ["a", "-", "b"]
