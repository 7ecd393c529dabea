import numpy as np
import pytest

from explorer.analysis.compare.contender import Contender, knows, not_known
from explorer.analysis.compare.languages import (
    Count,
    Per,
    count_all,
    factors,
    finding,
    spaced_words,
    unknown_texts,
)
from explorer.storage.catalog.tokenizers import load_tokenizer
from explorer.storage.corpus.parallel_texts import read_parallel
from explorer.storage.corpus.passages import built_in_passage, built_in_samples
from tests.support.cases import ROOT


def ranks(values):
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def test_the_passage_ranks_languages_as_the_docs_say(shared_data):
    tokenizer = load_tokenizer(str(shared_data / "vocabularies" / "cl100k_base.tiktoken"))
    passage, udhr = built_in_passage().texts, read_parallel([shared_data / "udhr"]).texts
    assert passage.keys() == udhr.keys()
    ours, theirs = ([len(tokenizer.encode(of[name])) for name in udhr] for of in (passage, udhr))
    correlation = np.corrcoef(ranks(ours), ranks(theirs))[0, 1]
    assert correlation > 0.9
    docs = " ".join((ROOT / "docs" / "compare.md").read_text("utf-8").split())
    assert f"rank correlation is {correlation:.2f}." in docs


def test_words_are_counted_only_where_spaces_part_them():
    texts = built_in_passage().texts | built_in_samples().texts
    uncounted = {name for name, text in texts.items() if spaced_words(text) is None}
    assert uncounted == {"Chinese", "Japanese", "Thai", "Burmese", "Emoji", "Numbers"}
    assert spaced_words("ወደ፡ገበያ፡ሄድኩ።") == 3


def test_the_two_causes_multiply_to_the_ratio():
    english, other = Count(10, 0, 40, 40, 8), Count(60, 0, 40, 120, 8)
    assert factors(other, english) == pytest.approx((6, 3, 2))
    assert factors(other, Per.CHARACTER) == pytest.approx((1.5, 3, 0.5))
    assert factors(other, Per.BYTE) == pytest.approx((0.5, 1 / 3, 1.5))


def test_a_baseline_of_no_tokens_divides_nothing():
    counts = {"A": [Count(0, 0, 1, 1, None)], "B": [Count(3, 0, 3, 3, 1)]}
    headline, _ = finding(counts, [Contender("t", "T", None)], 0, "A", "")
    assert headline == "There is nothing to compare under T."


def test_a_tokenizer_that_strips_marks_is_not_ranked(catalog):
    both = [Contender(key, key, load_tokenizer(key)) for key in ("gpt2", "bert-base-uncased")]
    counts, bert = count_all(built_in_passage(), both), both[1]
    assert [count.known for count in counts["Vietnamese"]] == [True, False]
    assert "strips accents" in finding(counts, both, 1, "English", "Vietnamese")[0]
    assert finding(counts, both, 0, "English", "Vietnamese")[1] == ""
    assert "strips accents" in unknown_texts(counts, both)
    for spelling in ("Việt", "Vie\u0323\u0302t"):
        assert "strips accents" in not_known(bert, bert.tokenizer.encode(spelling))
    for kept in ("LOWER Case — ONLY", built_in_passage().texts["English"] + " café"):
        assert knows(bert.tokenizer.encode(kept))
