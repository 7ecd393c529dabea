"""Train beside a lesson, and in front of a room."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint

from explorer.core.corpus.corpus import Corpus
from explorer.state.playhead import Beat
from explorer.storage.corpus.presets import load_preset
from explorer.ui.theme.theme import theme
from explorer.ui.workspaces.train.play.modes import Mode
from tests.looks.faults import faults_of, out_of_view
from tests.support.window import LEFT, settle

PRESETS = ["classic", "classic-wordpiece", "classic-unigram"]


def opened(qtbot, window, preset, width):
    window.setFixedSize(width, 720)
    window.files.open_preset(load_preset(preset))
    settle(qtbot)
    return window.workspaces["train"]


def fits(train):
    return train.size() == train.parentWidget().size()


@pytest.mark.parametrize("width", [980, 1280])
@pytest.mark.parametrize("preset", PRESETS)
def test_nothing_scrolls_and_the_words_are_whole(qtbot, window, preset, width):
    train = opened(qtbot, window, preset, width)
    window.session.playhead.seek(2)
    settle(qtbot)
    assert fits(train)
    assert faults_of(window) == []
    rows = train.corpus.words.visible_rows()
    assert [row.cut_after for row in rows] == [False] * 4


@pytest.mark.parametrize("preset", PRESETS)
def test_presenting_fits_a_projector_in_large_type(qtbot, window, preset):
    train = opened(qtbot, window, preset, 1280)
    theme().set_zoom(1.5)
    train.show_only(train.for_a_room)
    window.session.playhead.seek(2)
    settle(qtbot)
    assert fits(train)
    assert not train.settings_bar.isVisible()
    assert not train.merges.isVisible()
    assert (train.text.ruler.isVisible(), train.text.editor.isVisible()) == (True, False)
    train.show_only(None)
    assert train.settings_bar.isVisible()
    assert (train.text.ruler.isVisible(), train.text.editor.isVisible()) == (False, True)


def test_empty_cards_take_no_room_and_the_rest_holds_still_as_they_come(qtbot, window):
    train = opened(qtbot, window, "classic", 1366)
    merges, why = (train.parts()[part][0] for part in ("merges", "inspector"))
    words, button = train.corpus.words, train.transport.next_button

    def places():
        settle(qtbot)
        return [(one.mapTo(window, QPoint()), one.size()) for one in (words, button)]

    before = places()
    assert (merges.isVisible(), why.isVisible()) == (False, False)
    assert not train.settings_bar.status.isVisible()
    assert train.narration.detail.text().endswith("Press Next to count the pairs.")
    for _ in Beat:
        qtbot.mouseClick(button, LEFT)
        assert places() == before
    assert (merges.isVisible(), why.isVisible()) == (True, False)
    _, tile = words.visible_rows()[0].tiles()[0]
    qtbot.mouseClick(words.viewport(), LEFT, pos=tile.center().toPoint())
    assert (places(), why.isVisible()) == (before, True)
    qtbot.mouseClick(train.why.close_link, LEFT)
    assert not why.isVisible()
    qtbot.mouseClick(train.text.ruler_link, LEFT)
    assert train.text.ruler.isVisible()


def test_a_stage_shows_its_parts_whole_and_nothing_else(qtbot, window):
    train, playhead = opened(qtbot, window, "classic", 950), window.session.playhead
    parts = "narration", "corpus", "pairs", "merges", "transport"
    train.show_only(parts)
    assert train.narration.detail.text().endswith("Press Step to count the pairs.")
    assert train.transport.next_button.property("variant") == "plain"
    playhead.seek(1, Beat.CHOOSE)
    settle(qtbot)
    assert len(train.pairs.chart.placed) == 11
    playhead.to_last()
    settle(qtbot)
    assert out_of_view([widget for part in parts for widget in train.parts()[part]]) == []
    train.show_view("vocabulary")
    assert train.merges.title() == "Vocabulary"
    away = train.merges.tabs, train.merges.search, train.pairs.tabs, train.mode_button, train.text
    assert not any(widget.isVisible() for widget in away)
    train.show_only(None)
    assert all(widget.isVisible() for widget in away)
    assert train.transport.next_button.text() == "Next"


def test_the_first_screen_loads_no_plots_games_or_why_card():
    late = "pyqtgraph", "train.play.by_hand", "train.play.predict", "explain.why", "tiles.table"
    code = "import sys, explorer.ui.workspaces.train.workspace; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert [name for name in late if name.encode() in loaded] == []


def test_a_long_run_keeps_its_scores_its_newest_merge_and_its_page(qtbot, window):
    train, session = opened(qtbot, window, "classic-wordpiece", 1280), window.session
    words = " ".join(a + b + "ment" for a in ("equip", "govern", "st") for b in "abcdefghijkl")
    session.open(Corpus.from_text(words), session.document.settings, text=words * 9)
    settle(qtbot)
    session.playhead.seek(30)
    table = train.merges.merges
    for zoom in (1.25, 1):
        theme().set_zoom(zoom)
        settle(qtbot)
        window.grab()
        assert (table.fit.note, table.fit.below) == (0, True)
        assert table.viewport().rect().contains(table.visualRect(table.rows.index(29, 0)))
        assert train.pairs.note().startswith(f"{train.pairs.chart.in_sight()} of ")
    train.modes.choose(Mode.PREDICT)
    settle(qtbot)
    qtbot.mouseClick(train.games.score.button, LEFT)
    settle(qtbot)
    assert fits(train)
    buttons = train.games.score.button, train.transport.next_button
    assert [(one.text(), one.property("variant")) for one in buttons] == [
        ("Next question", "primary"),
        ("Step", "plain"),
    ]
