"""The plots of a run, on the classic corpus, whose numbers can be checked by hand."""

import pytest
from PySide6.QtCore import QPointF, Qt

from explorer.analysis.train.run_curves import LONGEST_TOLD_APART, PieceLengths, sampled_merges
from explorer.core.corpus.corpus import Corpus
from explorer.core.settings import Settings
from explorer.core.text.spelling import Scheme
from explorer.core.training import train
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.ticks import even_ticks, log_ticks

CHARS = Settings(min_count=1).with_scheme(Scheme.CHARS)
CLASSIC = Corpus.from_counts({"low": 5, "lower": 2, "newest": 6, "widest": 3})


@pytest.fixture
def card(qtbot, window):
    retrain(qtbot, window, CLASSIC)
    card = window.workspaces["train"].pairs
    assert card.plots is None
    qtbot.mouseClick(card.tabs, Qt.MouseButton.LeftButton, pos=card.tabs.tabRect(1).center())
    qtbot.wait(20)
    return card


def retrain(qtbot, window, corpus):
    window.session.open(corpus, CHARS)
    qtbot.waitUntil(lambda: not window.session.busy)


def click(qtbot, plot, across):
    qtbot.wait(20)
    point = plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(across, 0.5)))
    qtbot.mouseClick(plot.viewport(), Qt.MouseButton.LeftButton, pos=point)


def bars(item):
    return {x: y for x, y in zip(item.opts["x"], item.opts["height"], strict=True) if y}


def test_pair_counts_are_on_a_log_scale_and_a_click_seeks(qtbot, window, card):
    plot = card.plots.plot
    assert 10 ** plot.curve.getData()[1][:5] == pytest.approx([9, 9, 7, 7, 6])
    click(qtbot, plot, 3)
    assert window.session.playhead.step == plot.marker.value() == 3
    assert card.caption.text() == "Merge 3: 7 times."
    card.tabs.setCurrentIndex(0)
    assert card.chart.placed[0].value == 7


def test_the_corpus_length_follows_the_playhead(window, card):
    card.plots.tabs.setCurrentIndex(1)
    window.session.playhead.seek(2)
    assert list(card.plots.plot.curve.getData()[1][:3]) == [79, 70, 61]
    assert card.caption.text() == "61 tokens, 77% of the start."


def test_piece_lengths_count_the_pieces_so_far(qtbot, window, card):
    card.plots.tabs.setCurrentIndex(2)
    plot = card.plots.plot
    window.session.playhead.seek(3)
    assert (bars(plot.so_far), bars(plot.newest)) == ({2: 2, 3: 1}, {2: 2})
    assert sum(bars(plot.whole).values()) == len(window.session.trace)
    click(qtbot, plot, 3)
    assert window.session.playhead.step == 2


@pytest.mark.parametrize("tab", range(3))
def test_a_plot_in_sight_follows_a_new_run_even_an_empty_one(qtbot, window, card, tab):
    card.plots.tabs.setCurrentIndex(tab)
    window.session.playhead.to_last()
    retrain(qtbot, window, Corpus.from_counts({"a": 3}))
    click(qtbot, card.plots.plot, 2)
    assert ("no merge yet", "3 tokens, 100%", "No piece")[tab] in card.caption.text()


def test_a_long_run_is_sampled_from_end_to_end():
    merges = sampled_merges(200_000)
    assert (merges[:3], merges[-1]) == ([1, 2, 3], 200_000)
    assert len(merges) <= 300


def test_very_long_pieces_are_counted_together():
    lengths = PieceLengths(train(Corpus.from_counts({"a" * 64: 1}), CHARS))
    assert lengths.of_merge(6) == 64
    assert lengths.histogram(6)[LONGEST_TOLD_APART] == 2
    assert lengths.first_merge(LONGEST_TOLD_APART) == 5


def test_ticks_are_whole_numbers_in_plain_figures():
    assert [text for _, text in even_ticks(2.1, 900, upright=False)] == ["0", "1", "2"]
    assert [text for _, text in log_ticks(2e6, 200)][3:] == ["1,000", "10k", "100k", "1M"]


def test_the_workspace_fits_across_a_full_hd_screen_at_the_largest_zoom(qtbot, window, card):
    theme().set_zoom(2.0)
    window.resize(1920, 1080)
    qtbot.wait(50)
    workspace = window.workspaces["train"]
    assert workspace.minimumSizeHint().width() <= workspace.parentWidget().width()
