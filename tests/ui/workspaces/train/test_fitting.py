"""Train beside a lesson, and in front of a room."""

import pytest

from explorer.storage.corpus.presets import load_preset
from explorer.ui.theme.theme import theme
from tests.support.window import settle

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
def test_nothing_scrolls_and_the_status_and_the_words_are_whole(qtbot, window, preset, width):
    train = opened(qtbot, window, preset, width)
    status = train.settings_bar.status.label
    assert fits(train)
    assert status.shown_text() == window.session.run.summary()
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
    encoding = window.session.trained_text.encoding
    assert train.tokens.line.row.pieces == list(encoding.ids)
    train.show_only(None)
    assert train.settings_bar.isVisible()
    assert train.text.isVisible()
    assert not train.tokens.isVisible()
