import json

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QToolTip

from explorer.core.text.spelling import Scheme
from explorer.state.selection import PickedBoundary
from explorer.ui.text.buffer import MAX_CHARACTERS
from explorer.ui.text.clipboard import copy_text
from explorer.ui.text.ruler.columns import Lane
from tests.support.cases import AWKWARD_TEXTS

Key = QKeySequence.StandardKey
LEFT = Qt.MouseButton.LeftButton
# Qt says so each time it falls back to another font for a script.
pytestmark = pytest.mark.qt_log_ignore("OpenType support missing", extend=True)


def press(qtbot, widget, *keys):
    for key in keys:
        chord = QKeySequence(key)[0]
        qtbot.keyClick(widget, chord.key(), chord.keyboardModifiers())


def labels(pane, lane):
    return [cell.label for cell in pane.ruler.visible_cells(lane)]


def in_ruler(pane, lane, index):
    return pane.ruler.cell_box(lane, pane.ruler.visible_cells(lane)[index]).center().toPoint()


def boxes(pane, token):
    pane.editor.viewport().repaint()
    return pane.editor.token_boxes(token)


def test_typing_fills_every_lane_and_follows_the_playhead(qtbot, open_pane):
    pane, session = open_pane()
    qtbot.keyClicks(pane.editor, "lowest a")
    assert pane.title() == "Your text, after 2 merges"
    assert pane.note() == "8 characters · 5 tokens, 1 unknown"
    assert labels(pane, Lane.CHARACTERS) == list("lowest␣a")
    assert labels(pane, Lane.BYTES) == ["6C", "6F", "77", "65", "73", "74", "20", "61"]
    assert pane.ruler.columns.words(0, 8) == [(0, 6), (7, 8)]
    assert labels(pane, Lane.TOKENS) == ["l", "o", "w", "est", "<UNK>"]
    assert labels(pane, Lane.IDS) == [str(piece) for piece in session.trained_text.encoding.ids]
    session.playhead.seek(4)
    assert labels(pane, Lane.TOKENS) == ["low", "est", "<UNK>"]
    assert pane.ruler.accessibleDescription().startswith("3 tokens: low, id 14; est, id 12")


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_awkward_text_is_pasted_marked_and_copied(qtbot, open_pane, text):
    pane, session = open_pane(scheme=Scheme.BYTES)
    pane.resize(1160, 640)
    copy_text(text)
    press(qtbot, pane.editor, Key.Paste)
    assert session.document.text == text
    data, columns = text.encode(), pane.ruler.columns

    for lane in Lane:
        cells = columns.cells(lane, 0, columns.count)
        assert b"".join(data[slice(*cell.span)] for cell in cells) == data
        assert all((cell.first, cell.after) == cell.span for cell in cells)
    pane.editor.viewport().repaint()
    for index, token in enumerate(session.trained_text.encoding.tokens):
        assert sum(box.width() for box in pane.editor.token_boxes(index)) > 0, token
        pane.ruler.span_picked.emit((token.byte_start, token.byte_end))
        assert pane.editor.selected_span() == (token.char_start, token.char_end)

    copy_text("")
    press(qtbot, pane.editor, Key.SelectAll, Key.Copy)
    assert QApplication.clipboard().text() == text


def test_marks_stand_behind_their_characters_after_an_astral_one(open_pane):
    pane, _ = open_pane("🦙 newest")
    (box,) = boxes(pane, 4)
    pane.editor.select_span(5, 5)
    assert box.left() == pytest.approx(pane.editor.cursorRect().left(), abs=1.5)
    pane.editor.select_span(8, 8)
    assert box.right() == pytest.approx(pane.editor.cursorRect().left(), abs=1.5)


def test_marks_run_right_to_left_in_right_to_left_text(open_pane):
    pane, _ = open_pane("lo אבג w")
    middles = [boxes(pane, token)[0].center().x() for token in range(6)]
    assert sorted(range(6), key=middles.__getitem__) == [0, 1, 4, 3, 2, 5]


def test_tokens_share_the_character_that_they_split(open_pane):
    pane, _ = open_pane("é", Scheme.BYTES)
    assert (labels(pane, Lane.CHARACTERS), labels(pane, Lane.TOKENS)) == (["é"], ["C3", "A9"])
    assert boxes(pane, 0)[0].right() == pytest.approx(boxes(pane, 1)[0].left())


def test_a_cluster_is_shown_whole_and_in_parts(open_pane):
    pane, _ = open_pane("e\u0301")
    (cell,) = pane.ruler.visible_cells(Lane.CHARACTERS)
    assert cell.detail.replace("\u200e", "") == "e\u0301 = e + ◌\u0301"


@pytest.mark.parametrize(
    ("scheme", "step", "tokens", "letters"),
    [
        (
            Scheme.END_OF_WORD,
            2,
            [("est", 0, 3), ("</w>", 3, 4), ("l", 5, 6), ("</w>", 6, 7)],
            [0, 1, 2, 4, 5],
        ),
        (Scheme.END_OF_WORD, 3, [("est</w>", 0, 4), ("l", 5, 6), ("</w>", 6, 7)], [0, 1, 2, 4, 5]),
        (
            Scheme.SENTENCEPIECE,
            2,
            [("▁", 0, 1), ("est", 1, 4), ("▁", 4, 5), ("l", 5, 6)],
            [1, 2, 3, 4, 5],
        ),
    ],
)
def test_markers_have_columns_of_their_own(open_pane, scheme, step, tokens, letters):
    pane, _ = open_pane("est l", scheme, step)
    cells = pane.ruler.visible_cells
    assert [(cell.label, cell.first, cell.after) for cell in cells(Lane.TOKENS)] == tokens
    assert [cell.first for cell in cells(Lane.CHARACTERS)] == letters
    assert all(boxes(pane, index) for index in range(len(tokens)))


def test_hovering_anywhere_lights_the_same_bytes(qtbot, open_pane):
    pane, session = open_pane("é lowest")
    unlit = pane.editor.grab().toImage()
    for lane, index, span in [
        (Lane.CHARACTERS, 0, (0, 2)),
        (Lane.BYTES, 1, (1, 2)),
        (Lane.IDS, 4, (6, 9)),
    ]:
        qtbot.mouseMove(pane.ruler.viewport(), in_ruler(pane, lane, index))
        assert session.document.hovered_span == pane.ruler.lit == span
        assert pane.editor.grab().toImage() != unlit
    qtbot.mouseMove(pane.editor.viewport(), boxes(pane, 1)[0].center().toPoint())
    assert pane.ruler.lit == (3, 4)


def test_a_click_selects_a_token_in_the_ruler_or_the_editor(qtbot, open_pane):
    pane, session = open_pane("lowest")
    ids = session.trained_text.encoding.ids
    qtbot.mouseClick(pane.ruler.viewport(), LEFT, pos=in_ruler(pane, Lane.TOKENS, 3))
    assert (session.trained_text.piece, pane.ruler.selected) == (ids[3], (3, 6))
    qtbot.mouseClick(pane.editor.viewport(), LEFT, pos=boxes(pane, 1)[0].center().toPoint())
    assert session.trained_text.piece == ids[1]
    assert pane.ruler.selected == (1, 2)


def test_selecting_in_the_editor_or_the_ruler_selects_in_both(qtbot, open_pane):
    pane, _ = open_pane("é lowest")
    press(qtbot, pane.editor, Key.SelectNextChar)
    assert pane.ruler.selected == (0, 2)
    view = pane.ruler.viewport()
    qtbot.mousePress(view, LEFT, pos=in_ruler(pane, Lane.CHARACTERS, 2))
    qtbot.mouseMove(view, in_ruler(pane, Lane.CHARACTERS, 4))
    qtbot.mouseRelease(view, LEFT)
    assert (pane.editor.selected_span(), pane.ruler.selected) == ((2, 5), (3, 6))


def test_arrow_keys_visit_every_token_and_marker(qtbot, open_pane):
    pane, session = open_pane("est l", Scheme.END_OF_WORD)
    visited = []
    for keys in [["Right"], *[["Right", "Right"]] * 4, ["Left", "Left"], ["Home"]]:
        press(qtbot, pane.ruler, *keys)  # A boundary lies between each two.
        visited.append(session.trace.label(session.trained_text.piece))
    assert visited == ["est", "</w>", "l", "</w>", "</w>", "l", "est"]
    assert pane.ruler.accessibleDescription().startswith("Token 1 of 4: est")


def test_boundaries_are_picked_by_mouse_and_keys(qtbot, open_pane):
    pane, session = open_pane("lowest")
    text = session.trained_text
    pane.editor.viewport().repaint()
    for view, edge, after in (
        (pane.editor, pane.editor.boundary_edges(2)[0], 2),
        (pane.ruler, pane.ruler.boundary_edges(0)[0], 0),
    ):
        qtbot.mouseClick(view.viewport(), LEFT, pos=edge.center().toPoint())
        assert repr(text.picked) == repr(PickedBoundary(after))
    press(qtbot, pane.ruler, "Right", "Right")
    assert pane.ruler.accessibleDescription() == "The boundary between o and w"
    press(qtbot, pane.editor, Key.MoveToStartOfDocument, "Right", "Ctrl+Return")
    assert repr(text.picked) == repr(PickedBoundary(0))


def test_the_hint_names_unknown_characters_and_its_link_ends_them(qtbot, open_pane):
    pane, session = open_pane("lowest café")
    assert pane.hint.text() == "c, a, f and é never occur in this corpus."
    assert [tile.label for tile, _ in pane.hint.set_at(600).tiles] == list("café")
    qtbot.mouseClick(pane.bytes_link, LEFT)
    qtbot.waitUntil(lambda: not session.busy)
    assert session.document.settings.scheme is Scheme.BYTES
    assert pane.note() == "11 characters · 10 tokens"
    assert "12 bytes" in pane.note_label.toolTip()
    assert not pane.bytes_link.isVisible()


def test_ids_and_tokens_are_copied_as_json(qtbot, open_pane):
    pane, session = open_pane('est "é', Scheme.BYTES)
    qtbot.mouseClick(pane.copy.ids_button, LEFT)
    assert (
        session.trained_text.tokenizer.decode(json.loads(QApplication.clipboard().text()))
        == 'est "é'
    )
    qtbot.mouseClick(pane.copy.tokens_button, LEFT)
    assert json.loads(QApplication.clipboard().text()) == ["est", " ", '"', r"\xc3", r"\xa9"]


def test_the_ruler_follows_the_caret_to_the_end_of_a_large_paste(qtbot, open_pane):
    pane, session = open_pane()
    copy_text("lowest " * 20_000 + "widest")
    press(qtbot, pane.editor, Key.Paste)
    assert pane.note() == "140,006 characters · encoding…"
    assert not pane.copy.ids_button.isEnabled()
    qtbot.waitUntil(lambda: not session.busy)
    assert labels(pane, Lane.CHARACTERS)[-6:] == list("widest")
    assert len(labels(pane, Lane.BYTES)) < 100

    qtbot.keyClicks(pane.editor, "w")
    assert boxes(pane, 4 * 20_000 - 70), "rows above the edit keep their marks meanwhile"
    press(qtbot, pane.editor, Key.MoveToStartOfDocument)
    assert pane.ruler.visible_cells(Lane.BYTES)[0].span == (0, 1)


def test_a_refusal_reaches_the_window(qtbot, open_pane):
    pane, session = open_pane("low")
    copy_text("a" * MAX_CHARACTERS)
    with qtbot.waitSignal(session.problem):
        press(qtbot, pane.editor, Key.Paste)
    assert session.document.text == "low"


def test_a_tooltip_shows_markup_as_text(open_pane):
    pane, _ = open_pane("<", Scheme.BYTES)
    view = pane.ruler.viewport()
    for lane, words in [(Lane.BYTES, "U+003C LESS-THAN SIGN: 3C"), (Lane.IDS, "&lt;, id 27")]:
        point = in_ruler(pane, lane, 0)
        QApplication.sendEvent(
            view, QHelpEvent(QEvent.Type.ToolTip, point, view.mapToGlobal(point))
        )
        assert words in QToolTip.text()
    QToolTip.hideText()


def test_hovering_in_the_editor_brings_the_token_into_the_ruler_for_a_moment(qtbot, open_pane):
    pane, _ = open_pane("low low low low low low low low widest")
    pane.resize(700, 240)
    view = pane.editor.viewport()
    qtbot.mouseMove(view, boxes(pane, 27)[0].center().toPoint())
    assert "est" in labels(pane, Lane.TOKENS)
    QApplication.sendEvent(view, QEvent(QEvent.Type.Leave))
    assert "est" not in labels(pane, Lane.TOKENS)
