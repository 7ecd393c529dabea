from PySide6.QtCore import Qt

from explorer.state.selection import PickedPiece
from tests.support import hands
from tests.support.window import settle


def test_the_why_card_explains_what_is_on_show(qtbot, catalog, window, tmp_path):
    session, encode = window.session, window.show_workspace("encode")
    editor, why = encode.text.editor, encode.why
    session.chosen_text.choose("cl100k_base")
    session.document.set_text("A brotherhood.\n" + "and so on\n" * 60 + "A defenestration.")
    settle(qtbot)
    assert "brother and hood" in why.explanation.text()

    session.chosen_text.select(PickedPiece(300))
    (file := tmp_path / "hindi.txt").write_text("सभी", "utf-8")
    encode.opener.open(file)
    settle(qtbot)
    assert why.explanation.text().startswith(
        "No merge joins स and E0 A4. E0 A4 holds part of भ, whose bytes are E0 A4 AD."
    )

    hands.press(window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    settle(qtbot)
    assert editor.span_on_show()[0] > 0
    assert "def and en" in why.explanation.text()

    session.document.set_text("low\nيولد جميع\nlow")
    settle(qtbot)
    editor.grab()
    *_, letter, newline, _ = (
        editor.token_boxes(index)[0] for index in range(len(session.chosen_text.encoding))
    )
    assert editor.width() / 2 < newline.left() < letter.left()
