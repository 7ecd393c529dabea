import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.split import Split, blocks
from tests.support.runs import run

TRICKY = st.text("aB'sl 1./\n\r\t\xa0é\u0301", max_size=30)


@settings(max_examples=500)
@given(TRICKY, st.sampled_from(["whitespace", "gpt2", "cl100k", "o200k"]))
def test_splitting_by_block_equals_splitting_whole(text, name):
    pattern = Split.named(name).pattern
    by_block = [word for block in blocks(text, 1) for word in regex.findall(pattern, block)]
    assert by_block == regex.findall(pattern, text)


@given(TRICKY, st.sampled_from([r"\w+", r"x", r"a*", r"(a)|(B)", r"(?=a)", r"a\KB"]))
def test_a_users_pattern_loses_no_text(text, pattern):
    assert "".join(Split.custom(pattern).words(text)) == text


def test_a_pattern_that_skips_or_matches_nothing_is_reported():
    assert "skips 2 characters" in run("ab, ab", pattern=r"\w+").notes[0]
    assert "matches nothing" in run("ab, ab", pattern="x").notes[0]
    assert run("ab, ab", pattern=r"\w+|\W").notes == ()


def test_a_pattern_that_backtracks_without_end_is_stopped():
    with pytest.raises(ExplorerError, match="backtracks"):
        Split.custom(r"(a|aa)+\1$").words("a" * 80 + "!")


@pytest.mark.parametrize("pattern", ["", "(", "a{2,1}"])
def test_a_wrong_pattern_is_refused(pattern):
    with pytest.raises(ExplorerError, match="split pattern"):
        Split.custom(pattern)
