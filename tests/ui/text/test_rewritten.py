"""Text that normalising rewrites: several tokens then come from the same bytes."""

from dataclasses import replace
from itertools import pairwise

import pytest
from PySide6.QtCore import Qt

from explorer.core.pipeline.normalize import Normalization
from explorer.core.text.spelling import Scheme
from explorer.ui.text.ruler.columns import Lane

REWRITING = Normalization(lowercase=True, form="NFKC")


@pytest.fixture
def open_rewritten(qtbot, open_pane):
    def open_rewritten(text, scheme=Scheme.BYTES):
        pane, session = open_pane(text, scheme)
        session.set_settings(replace(session.document.settings, normalization=REWRITING))
        qtbot.waitUntil(lambda: not session.busy)
        assert session.trace.settings.normalization == REWRITING
        return pane, session.trained_text.encoding

    return open_rewritten


@pytest.mark.parametrize("scheme", Scheme)
def test_no_token_of_the_ruler_hides_another(open_rewritten, scheme):
    pane, encoding = open_rewritten("aﬁn ½ İx ﬁ ¨ ﷺ e\u0301 ＡB", scheme)
    columns = pane.ruler.columns
    for lane in Lane:
        cells = columns.cells(lane, 0, columns.count)
        assert all(cell.first < cell.after for cell in cells)
        assert all(left.after <= right.first for left, right in pairwise(cells))
    for index in range(len(encoding)):
        first, after = columns.of_token(index)
        for column in (first, after - 1):
            assert [cell.token for cell in columns.cells(Lane.TOKENS, column, column + 1)] == [
                index
            ]


def test_a_character_stands_over_all_its_tokens_and_the_editor_shares_it_out(open_rewritten):
    pane, encoding = open_rewritten("½")
    assert len(encoding) == 5
    (character,) = pane.ruler.visible_cells(Lane.CHARACTERS)
    assert (character.first, character.after) == (0, pane.ruler.columns.of_token(4)[1])
    assert len(pane.ruler.columns.words(0, character.after)) == 3
    pane.editor.viewport().repaint()
    boxes = [pane.editor.token_boxes(index)[0] for index in range(5)]
    assert all(left.right() == pytest.approx(right.left()) for left, right in pairwise(boxes))


def test_the_arrow_keys_pass_through_tokens_with_one_span(qtbot, open_rewritten):
    pane, _ = open_rewritten("ﬃx")
    qtbot.keyClick(pane.ruler, Qt.Key.Key_Home)
    for expected in ("2 of 4: f", "3 of 4: i", "4 of 4: x"):
        for _ in ("boundary", "token"):
            qtbot.keyClick(pane.ruler, Qt.Key.Key_Right)
        assert expected in pane.ruler.accessibleDescription()
