"""Where tokens stand in a row, the spaces of the text can be seen."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint, Qt

from explorer.state.selection import PickedBoundary, PickedToken
from explorer.ui.text.ruler.columns import Lane
from tests.support.runs import corpus_of, settings_of
from tests.support.window import LEFT, settle


def open_text(qtbot, window, text, scheme, step=0):
    window.session.open(corpus_of({"ab": 2}), settings_of(scheme=scheme), text=text, step=step)
    settle(qtbot)


def test_the_presenters_strip_keeps_words_apart(qtbot, window):
    open_text(qtbot, window, "ab ba", "chars")
    qtbot.keyClick(window, Qt.Key.Key_F11)
    settle(qtbot)
    ruler = window.workspaces["train"].text.ruler
    assert ruler.isVisible()
    boxes = [ruler.cell_box(Lane.TOKENS, cell) for cell in ruler.visible_cells(Lane.TOKENS)]
    within, between, _ = (right.left() - left.right() for left, right in pairwise(boxes))
    qtbot.keyClick(window, Qt.Key.Key_Escape)
    assert between > within + 5


@pytest.mark.parametrize("step", [0, 2])
def test_a_trained_mark_stands_under_its_space(qtbot, window, step):
    open_text(qtbot, window, "ab  ab", "sentencepiece", step)
    window.show_workspace("encode")
    settle(qtbot)
    card, chosen_text = window.workspaces["encode"].text, window.session.chosen_text
    ruler, second = card.ruler, PickedToken(len(chosen_text.encoding) // 2)
    space = ruler.visible_cells(Lane.CHARACTERS)[3]
    assert ruler.columns.count == 7  # Six bytes, and the mark in front.
    qtbot.mouseClick(
        ruler.viewport(), LEFT, pos=ruler.cell_box(Lane.TOKENS, space).center().toPoint()
    )
    assert (type(chosen_text.picked), chosen_text.picked) == (PickedToken, second)
    assert ruler.selected[0] == 3
    assert card.editor.token_span(second.position) == ruler.selected


@pytest.mark.parametrize("name", ["t5-small", "xlm-roberta-base", "gpt2"])
def test_published_tokens_fill_every_column(qtbot, catalog, window, name):
    window.show_workspace("encode")
    window.session.document.set_text("a low é\u00a0x b")
    window.session.chosen_text.choose(name)
    settle(qtbot)
    columns = window.workspaces["encode"].text.ruler.columns
    cells = columns.cells(Lane.TOKENS, 0, columns.count)
    assert [cell.token for cell in cells] == list(range(len(columns.encoding)))
    covered = [column for cell in cells for column in range(cell.first, cell.after)]
    assert covered == list(range(columns.count))


def test_a_boundary_at_a_wrap_of_the_editor_is_picked_on_both_lines(qtbot, window):
    window.show_workspace("encode")
    open_text(qtbot, window, "ab" * 70, "chars")
    editor, chosen_text = window.workspaces["encode"].text.editor, window.session.chosen_text
    editor.viewport().repaint()
    after = next(n for n in range(139) if len({edge.y() for edge in editor.boundary_edges(n)}) > 1)
    for edge in editor.boundary_edges(after):
        chosen_text.select(None)
        point = QPoint(round(edge.x()), round(edge.center().y()))
        qtbot.mouseClick(editor.viewport(), LEFT, pos=point)
        assert (type(chosen_text.picked), chosen_text.picked) == (PickedBoundary, (after,))
