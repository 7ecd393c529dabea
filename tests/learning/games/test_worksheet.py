from dataclasses import replace

import pytest

from explorer.core import algorithms
from explorer.core.corpus.corpus import Corpus
from explorer.core.errors import ExplorerError
from explorer.core.settings import Ties
from explorer.core.training import prepare
from explorer.learning.games.worksheet import make_worksheet
from explorer.learning.games.worksheet_html import worksheet_html
from explorer.storage.corpus.presets import list_presets, load_preset

CLASSIC = load_preset("classic")


def sheet_of(corpus=CLASSIC.corpus, **changes):
    return make_worksheet(prepare(corpus, replace(CLASSIC.settings, **changes)), CLASSIC.sample)


def text_of(sheet):
    return worksheet_html(sheet).replace("\u200e", "")


def test_the_classic_answers():
    sheet = sheet_of()
    label = sheet.trace.label
    assert [label(step.piece) for step in sheet.trace.steps] == ["es", "est", "lo", "low", "ne"]
    assert {label(a) + label(b): n for (a, b), n in sheet.pairs.items()}["we"] == 8
    assert list(map(label, sheet.tasks[0].after)) == ["low", "est"]


def test_the_key_follows_the_tie_rule_that_the_sheet_states():
    sheet = sheet_of(ties=Ties.GREATEST_PAIR)
    assert sheet.trace.label(sheet.trace.step(1).piece) == "st"
    assert "sorts last wins" in text_of(sheet)
    assert "d e i l n o r s t w" in text_of(sheet_of(ties=Ties.LOWEST_ID))


def test_wordpiece_shows_its_scores():
    assert "3 ÷ (3&nbsp;×&nbsp;3)" in text_of(sheet_of(algorithm=algorithms.WORDPIECE))


@pytest.mark.parametrize("preset", list_presets(), ids=lambda preset: preset.name)
def test_every_preset_can_be_worked_by_hand(preset):
    run = prepare(preset.corpus, preset.settings.with_algorithm(algorithms.BPE))
    sheet = make_worksheet(run, preset.sample)
    assert sum(len(word.before) for word in sheet.words) <= 36
    assert sheet.trace.step(1).times == max(sheet.pairs.values())
    assert ("Use these alone" in text_of(sheet)) == (sheet.trace.layout.words != run.layout.words)
    assert sheet.tasks


def test_users_text_stays_text():
    html = text_of(sheet_of(Corpus.from_counts({"<i>&": 3}, "<u>")))
    assert "&lt;i&gt;&amp;" in html
    assert "<i>" not in html
    assert "<u>" not in html


@pytest.mark.parametrize(
    ("counts", "advice"), [({"ab": 1}, "minimum count"), ({"12" * 50: 2}, "another corpus")]
)
def test_a_corpus_with_nothing_to_work_out_is_refused(counts, advice):
    with pytest.raises(ExplorerError, match=advice):
        sheet_of(Corpus.from_counts(counts))
