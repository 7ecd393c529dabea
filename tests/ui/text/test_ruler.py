"""The ruler's lines, the card on a stage, and what the editor's marks look like."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from explorer.core.text.spelling import Scheme
from explorer.state.selection import PickedBoundary, PickedToken
from explorer.ui.text.marks import FoundSpans
from explorer.ui.text.ruler.columns import Columns, Lane
from explorer.ui.text.ruler.lines import Blocks, RulerLines
from explorer.ui.text.ruler.looks import RulerStyle
from tests.looks.faults import out_of_view

LEFT = Qt.MouseButton.LeftButton
PARTS = "text", "tokens", "ids", "ruler"


def resize(pane, width, height):
    pane.resize(width, height)
    for _ in range(3):
        QApplication.processEvents()


def turn_wheel(view, notches):
    place, plain = QPointF(5, 5), Qt.KeyboardModifier.NoModifier
    turn, still = QPoint(0, -120 * notches), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(place, place, QPoint(), turn, Qt.MouseButton.NoButton, plain, still, False)
    QApplication.sendEvent(view.viewport(), event)


@pytest.mark.parametrize("style", [RulerStyle(), RulerStyle.of_parts(["tokens", "ids"])])
def test_lines_hold_every_column_once_and_break_between_tokens(open_pane, style):
    _, session = open_pane(scheme=Scheme.END_OF_WORD, step=8)
    tokenizer = session.trained_text.tokenizer
    for text in ("lowest newest é " * 150, "lowest" * 300, "low" + " " * 2_000 + "est", ""):
        columns = Columns(tokenizer.encode(text), tokenizer)
        laid_out = RulerLines(Blocks(columns), style.usual(), 500)
        lines = list(laid_out.starting_at(0))
        assert (lines[0].first, lines[-1].after) == (0, columns.count)
        assert all(above.after == below.first for above, below in pairwise(lines))
        assert all(laid_out.holding(line.first) == line for line in lines)
        assert max(line.xs[-1] for line in lines) <= 500
        tokens = columns.cells(Lane.TOKENS, 0, columns.count)
        inside = {column for cell in tokens for column in range(cell.first + 1, cell.after)}
        assert inside.isdisjoint(line.first for line in lines)


def test_the_ruler_wraps_and_scrolls_down_by_lines(qtbot, open_pane):
    pane, session = open_pane("lowest " * 30)
    ruler = pane.ruler
    resize(pane, 600, 480)
    first, second, *_ = ruler.placed_lines()
    assert ruler.horizontalScrollBar().maximum() == 0
    assert ruler.height_for(4000) < ruler.height_for(600)

    after = ruler.columns.cells(Lane.TOKENS, 0, first.line.after)[-1].token
    edges = ruler.boundary_edges(after)
    assert len(edges) == 2, "at the end of one line and the start of the next"
    for edge in edges:
        session.trained_text.select(None)
        qtbot.mouseClick(ruler.viewport(), LEFT, pos=edge.center().toPoint())
        assert repr(session.trained_text.picked) == repr(PickedBoundary(after))

    turn_wheel(ruler, 1)
    assert ruler.placed_lines()[0].line == second.line
    qtbot.keyClick(ruler, Qt.Key.Key_Up)
    assert ruler.placed_lines()[0].line == first.line
    qtbot.keyClick(ruler, Qt.Key.Key_End)
    assert ruler.placed_lines()[-1].line.after == ruler.columns.count


def test_any_parts_are_wholly_in_view_on_a_stage_and_in_a_strip(qtbot, open_pane):
    pane, session = open_pane("lowest newest widest", step=8)
    before = pane.editor.geometry(), pane.ruler.geometry(), pane.note()
    for parts in (chosen for count in (1, 2, 3) for chosen in combinations(PARTS, count)):
        pane.show_only(parts)
        subjects = {widget for part in parts for widget in pane.parts()[part]}
        for height in (190, 660):
            resize(pane, 835, height)
            assert not out_of_view(subjects), (parts, height)
        assert {view for view in (pane.editor, pane.ruler) if view.isVisible()} == subjects
        assert not any(w.isVisible() for w in (pane.title_label, pane.note_label, pane.copy))

    pane.show_only(PARTS[:3])
    resize(pane, 835, 660)
    assert pane.editor.font().pixelSize() >= 30
    for lane, index in (Lane.TOKENS, 1), (Lane.IDS, 2):
        box = pane.ruler.cell_box(lane, pane.ruler.visible_cells(lane)[index])
        assert box.height() >= 50
        qtbot.mouseClick(pane.ruler.viewport(), LEFT, pos=box.center().toPoint())
        assert repr(session.trained_text.picked) == repr(PickedToken(index))

    pane.show_only(None)
    resize(pane, 1160, 260)
    assert (pane.editor.geometry(), pane.ruler.geometry(), pane.note()) == before


def test_the_current_find_is_marked_and_brought_into_view(open_pane):
    pane, _ = open_pane("low\n" * 200 + "widest")
    starts, ends = np.array([0, 800]), np.array([3, 806])
    pictures = []
    for found in (FoundSpans(starts, ends, 1), FoundSpans(starts, ends), None):
        pane.show_found(found)
        pictures.append(pane.editor.grab().toImage())
    assert all(one != other for one, other in combinations(pictures, 2))
    assert 800 in [cell.span[0] for cell in pane.ruler.visible_cells(Lane.BYTES)]


def test_an_editor_that_fits_its_text_grows_up_to_its_limit(open_pane):
    pane, _ = open_pane()
    editor, heights = pane.editor, []
    editor.fit_to_text(3)
    for lines in range(1, 5):
        editor.set_text("\n".join(["low"] * lines))
        heights.append(editor.sizeHint().height())
    assert heights[0] < heights[1] < heights[2] == heights[3]
