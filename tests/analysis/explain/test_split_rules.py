"""The rule named for a cut between words, and the part of the pattern shown with it."""

import random
from dataclasses import replace

import pytest
import regex

from explorer.analysis.explain.explainers import explainer_for
from explorer.analysis.explain.splits.alternatives import alternatives
from explorer.analysis.explain.splits.known_rules import KNOWN_ALTERNATIVES
from explorer.core.pipeline.pipeline import PlainSplitter
from explorer.core.pipeline.split import LLAMA3, Split
from explorer.core.pipeline.stages import bert
from explorer.core.pipeline.stages.dialects import Dialect
from explorer.core.pipeline.stages.known_patterns import KNOWN, QWEN
from explorer.core.pipeline.stages.metaspace import Metaspace
from explorer.core.pipeline.stages.patterns import Pattern
from explorer.core.pipeline.stages.splitters import Behavior, Chain, PatternSplitter
from explorer.core.text.sentences import quoted
from explorer.core.tokenizer import Tokenizer
from tests.support.runs import CLASSIC, run

GPT2, CL100K, O200K = (PlainSplitter(Split.named(name)) for name in ("gpt2", "cl100k", "o200k"))
T5 = Chain((PatternSplitter(Pattern(r"\s", "white space"), Behavior.REMOVED), Metaspace()))
DIGITS = PatternSplitter(Pattern(r"\p{N}", "digits"))
BYTES = run(CLASSIC).tokenizer(0)


def cuts(splitter, text, *normalizers):
    """What is said of each cut between two words."""
    pipeline = replace(BYTES.pipeline, splitter=splitter, normalizers=normalizers)
    tokenizer = Tokenizer("", pipeline, BYTES.model)
    explainer = explainer_for(tokenizer, encoding := tokenizer.encode(text))
    return [quoted(explainer.boundary(at - 1).text) for at in encoding.word_tokens[1:-1].tolist()]


@pytest.mark.parametrize(
    ("splitter", "text", "index", "rule", "part"),
    [
        (CL100K, "1234567", 1, "Numbers are cut every three digits.", r"[\p{N}]{1,3}+"),
        (PlainSplitter(LLAMA3), "1234", 0, "Numbers are cut every three", r"[\p{N}]{1,3}"),
        (KNOWN[QWEN], "12", 0, "Each digit is a word of its own.", r"\p{N}"),
        (GPT2, "I'm", 0, "The ending `'m` is a word of its own.", "'(?:[sdmt]|ll|ve|re)"),
        (CL100K, "I'M", 0, "The ending `'M` is a word of its own.", "'(?i:[sdmt]|ll|ve|re)"),
        (GPT2, "</div>", 0, "Punctuation and symbols are kept apart", r"␣?[^\s\p{L}\p{N}]++"),
        (CL100K, "</div>", 0, "Several symbols in a row", r"␣?[^\s\p{L}\p{N}]++[\r\n]*+"),
        (CL100K, "</div>", 1, "A run of letters ends", r"[^\r\n\p{L}\p{N}]?+[\p{L}]++"),
        (GPT2, "किताब", 0, "A vowel sign or an accent does not count", r"␣?[\p{L}]++"),
        (GPT2, "किताब", 1, "A vowel sign or an accent does not count", r"␣?[\p{L}]++"),
        (
            O200K,
            "camelCase",
            0,
            "A capital after a small letter",
            alternatives(O200K.split.pattern)[0],
        ),
        (GPT2, "a   b", 0, "A space starts a new word.", r"\s+(?!\S)"),
        (GPT2, "a   b", 1, "The last space of a run goes with the next word.", r"\s+(?!\S)"),
        (CL100K, "a 1", 1, "A number never takes the space before it.", r"\s"),
        (CL100K, "a\nb", 1, "A new word starts after a line break.", r"\s*[\r\n]"),
        (CL100K, "a  ", 0, "A space starts a new word.", r"\s++$"),
        (GPT2, "❤\ufe0fa", 0, "Punctuation and symbols", r"␣?[^\s\p{L}\p{N}]++"),
        (GPT2, "mp3", 0, "Digits are kept apart from letters.", r"␣?[\p{N}]++"),
    ],
)
def test_a_known_pattern_names_its_rule(splitter, text, index, rule, part):
    said = cuts(splitter, text)[index]
    assert said.startswith(rule)
    assert f": `{part}`" in said


def test_every_alternative_has_plain_words_and_every_cut_a_rule():
    rng = random.Random(2)
    for pattern, words in KNOWN_ALTERNATIVES.items():
        assert len(alternatives(pattern)) == len(words)
        assert "|".join(alternatives(pattern)) == pattern
    for splitter in (GPT2, CL100K, O200K, PlainSplitter(LLAMA3), KNOWN[QWEN]):
        text = "".join(rng.choices([*"aB1  \n\t'/!कि中🦙", "'s"], k=300))
        assert not [
            said for said in cuts(splitter, text) if regex.match(r"\S+( 3)?'s pattern", said)
        ]


def test_a_users_pattern_is_shown_and_not_named():
    first, second, _ = cuts(PlainSplitter(Split.custom(r"(?i)\d\d|[a-z|]+")), "12AB-c")
    assert first.startswith("Your pattern ends a word here.")
    assert first.endswith(r"`12` matches: `(?i)\d\d` `AB` matches: `[a-z|]+`")
    assert second.endswith("`-` is not a match.")
    published = PatternSplitter(Pattern.written_in(Dialect.ONIGURUMA, r"x|\p{N}{1,2}"))
    assert cuts(published, "123")[0].endswith(r"`12` and `3` both match: `\p{N}{1,2}`")


@pytest.mark.parametrize(
    ("splitter", "text", "rules"),
    [
        (T5, "a b▁c", ["White space ends a word.", "`▁` stands for a space, and starts"]),
        (Chain((Metaspace(), DIGITS)), "a 12", ["`▁` stands", "Each digit", "Each digit"]),
        (Chain((DIGITS, GPT2)), "1a b", ["Each digit", "A space starts a new word."]),
        (bert.BertSplitter(), "a, b中文", ["Each punct", "White space", *["Each Chinese"] * 2]),
    ],
)
def test_the_one_stage_that_cut_is_named(splitter, text, rules):
    said = cuts(splitter, text, bert.SpaceChinese())
    assert [one[: len(rule)] for one, rule in zip(said, rules, strict=True)] == rules
