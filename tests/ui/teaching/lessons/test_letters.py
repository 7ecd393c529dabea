import pytest
from PySide6.QtCore import QPoint

from explorer.ui.teaching.lessons.letters import Letters
from explorer.ui.theme.theme import theme
from tests.support.window import LEFT

WORD = "defenestration"


@pytest.mark.parametrize("width", [120, 203, 260, 600])
def test_a_click_on_either_side_of_any_letter_cuts_there(qapp, qtbot, width):
    theme().apply(qapp)
    letters = Letters(tuple(WORD))
    qtbot.addWidget(letters)
    letters.resize(width, letters.heightForWidth(width))
    letters.show()
    for index, box in enumerate(letters._boxes(width)):
        for cut, x in ((index, box.left() - 3), (index + 1, box.right() + 3)):
            point = QPoint(round(x), round(box.center().y()))
            letters.cuts.clear()
            qtbot.mouseClick(letters, LEFT, pos=point)
            assert letters.cuts == {cut} - {0, len(WORD)}
            if letters.cuts:
                bar = QPoint(round(x + (-1.5 if cut == index else 1.5)), point.y())
                assert letters.grab().toImage().pixelColor(bar).name() == theme().colors.accent
