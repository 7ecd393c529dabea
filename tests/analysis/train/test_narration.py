from dataclasses import replace

import pytest

from explorer.analysis.train import narration
from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings, Ties
from explorer.core.text.sentences import plain, quoted
from explorer.core.text.spelling import Scheme
from explorer.core.training import train

CLASSIC = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


def run(counts, **settings):
    chars = Settings(min_count=1).with_scheme(Scheme.CHARS)
    return train(Corpus.from_counts(counts), replace(chars, **settings))


def test_the_three_beats_of_a_classic_merge():
    trace = run(CLASSIC)
    assert narration.narrate_count(trace, 3).detail.startswith(
        "The highest count is 7, shared by 2 pairs."
    )
    assert [*map(quoted, narration.narrate_choose(trace, 3))] == [
        "`l` + `o` occurs 7 times.",
        (
            "It occurs 5 times in `low` and twice in `lower`. "
            "It ties with `o` + `w`. The pair seen first wins."
        ),
    ]
    assert [*map(quoted, narration.narrate_merge(trace, 2))] == [
        "`es` + `t` becomes the new piece `est`.",
        "The corpus shrinks from 70 to 61 tokens.",
    ]


@pytest.mark.parametrize(
    ("ties", "detail"),
    [
        (Ties.LOWEST_ID, "It ties with s + t. The pair with the lowest ids wins."),
        (Ties.GREATEST_PAIR, "It ties with e + s. The pair that sorts last wins."),
    ],
)
def test_a_tie_names_its_rule(ties, detail):
    assert plain(narration.narrate_choose(run(CLASSIC, ties=ties), 1).detail).endswith(detail)


def test_a_wide_tie_counts_the_pairs_it_does_not_name():
    detail = narration.narrate_choose(run({"abcdefghijklmnopqrstu": 1}), 1).detail
    assert "It ties with b + c, c + d, d + e and 16 other pairs." in plain(detail)


def test_an_outright_win_and_a_last_pair():
    trace = run(CLASSIC)
    assert "The runner-up is l + o, with 7." in plain(narration.narrate_choose(trace, 2).detail)
    assert narration.narrate_choose(trace, 12).detail.endswith("It is the only pair left.")


def test_overlaps_explain_a_smaller_saving():
    detail = narration.narrate_merge(run({"aaa": 1}), 1).detail
    assert detail.startswith("The corpus shrinks from 3 to 2 tokens. Some of its 2 occurrences")


def test_the_last_merge_says_why_training_stopped():
    detail = narration.narrate_merge(run(CLASSIC, merges=2), 2).detail
    assert detail.endswith("Training ends here: reached the merge limit.")
