import random

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QInputMethodEvent,
    QKeySequence,
)
from PySide6.QtWidgets import QApplication, QMenu

from explorer.ui.text.buffer import LONGEST_LINE, MAX_CHARACTERS, MAX_LINES, likeness
from explorer.ui.text.clipboard import copy_text, to_mime
from explorer.ui.text.editor import TrueTextEditor
from tests.support.cases import AWKWARD_TEXTS

Key = QKeySequence.StandardKey
FRAGILE = "\ufeffa\r\nb\rc\u00a0d\u2028e\u2029f\x00g\U0001f999\ufdd0"
NO_BUTTON_OR_KEY = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def editor(qtbot):
    editor = TrueTextEditor()
    qtbot.addWidget(editor)
    editor.show()
    return editor


@pytest.fixture
def press(qtbot, editor):
    def press(*keys):
        for key in keys:
            chord = QKeySequence(key)[0]
            qtbot.keyClick(editor, chord.key(), chord.keyboardModifiers())

    return press


def shown(editor):
    return editor.document().toRawText().split("\u2029")


@pytest.mark.parametrize("text", [*AWKWARD_TEXTS, FRAGILE, "\ufffeab"])
def test_text_survives_paste_cut_undo_and_redo(editor, press, text):
    copy_text(text)
    press(Key.Paste)
    assert editor.text() == text
    QApplication.clipboard().clear()
    press(Key.SelectAll, Key.Cut)
    assert (editor.text(), QApplication.clipboard().text()) == ("", text)
    press(Key.Undo)
    assert editor.text() == text
    press(Key.Undo, Key.Redo)
    assert editor.text() == text


def test_typing_beside_fragile_characters_keeps_them(qtbot, editor, press):
    editor.set_text(FRAGILE)
    press(Key.MoveToEndOfDocument, Key.MoveToPreviousChar)
    qtbot.keyClicks(editor, "xy")
    press("Backspace", "Shift+Return")
    assert editor.text() == FRAGILE[:-1] + "x\n" + FRAGILE[-1]


def test_typing_is_undone_a_word_at_a_time(qtbot, editor, press):
    qtbot.keyClicks(editor, "low lower")
    press(Key.Undo)
    assert editor.text() == "low "
    press(Key.Undo, Key.Undo)
    assert editor.text() == ""


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        ("a\ud83eb", "a\ufffdb"),
        ("a\ud83e", "a\ufffd"),
        ("\U0001f999\udd99\U0001f999\U0001f999", "\U0001f999\ufffd\U0001f999\U0001f999"),
    ],
    ids=["inside", "last", "among pairs"],
)
def test_a_lone_surrogate_becomes_a_visible_replacement(editor, press, pasted, kept):
    QApplication.clipboard().setText(pasted)
    press(Key.Paste)
    assert [editor.text()] == shown(editor) == [kept]


def test_a_drop_keeps_its_text_and_a_file_is_left_to_the_window(editor):
    def enter(mime):
        event = QDragEnterEvent(editor.pos(), Qt.DropAction.CopyAction, mime, *NO_BUTTON_OR_KEY)
        QApplication.sendEvent(editor.viewport(), event)
        return event.isAccepted()

    mime = to_mime(FRAGILE)
    assert enter(mime)
    drop = QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, mime, *NO_BUTTON_OR_KEY)
    QApplication.sendEvent(editor.viewport(), drop)
    assert editor.text() == FRAGILE

    file = QMimeData()
    file.setUrls([QUrl.fromLocalFile("/corpus.txt")])
    assert not enter(file)


def test_an_input_method_commits_into_the_true_text(editor, press):
    editor.set_text("\U0001f999\r\x00\u00a0")
    editor.select_span(1, 2)
    QApplication.sendEvent(editor, QInputMethodEvent("jin", []))
    commit = QInputMethodEvent()
    commit.setCommitString("今")
    QApplication.sendEvent(editor, commit)
    assert (editor.text(), editor.caret()) == ("\U0001f999今\x00\u00a0", 2)
    press(Key.Undo, Key.Undo)
    assert editor.text() == "\U0001f999\r\x00\u00a0"


def test_the_context_menu_copies_the_true_text(qtbot, editor, press):
    editor.set_text(FRAGILE)
    press(Key.SelectAll)
    point = editor.rect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, editor.mapToGlobal(point))
    QApplication.sendEvent(editor.viewport(), event)
    qtbot.keyClick(editor.findChild(QMenu), Qt.Key.Key_C)
    assert QApplication.clipboard().text() == FRAGILE


@pytest.mark.parametrize("unit", ["a", "some words ", "e\u0301\U0001f999"], ids=ascii)
def test_a_long_line_is_broken_for_display_only(editor, press, unit):
    text = unit * (1_000_000 // len(unit))
    copy_text(text)
    press(Key.Paste, Key.SelectAll, Key.Copy)
    assert max(map(len, shown(editor))) <= LONGEST_LINE
    assert not any(line.startswith("\u0301") for line in shown(editor))
    assert editor.text() == QApplication.clipboard().text() == text


def test_deleting_at_a_display_break_takes_a_character(editor, press):
    text = "0123456789" * 1000
    editor.set_text(text)
    cut = len(shown(editor)[0])
    editor.select_span(cut, cut)
    press(Key.MoveToPreviousChar, Key.Delete, "Backspace")
    assert editor.text() == text[: cut - 1] + text[cut + 1 :]


@pytest.mark.parametrize(
    ("unit", "limit"), [("a", MAX_CHARACTERS), ("\n", MAX_LINES)], ids=["characters", "lines"]
)
def test_too_much_text_is_refused_and_nothing_is_lost(qtbot, editor, press, unit, limit):
    editor.set_text("kept")
    copy_text(unit * limit)
    with qtbot.waitSignal(editor.refused) as refusal:
        press(Key.Paste)
    assert f"{limit:,}" in refusal.args[0]
    assert editor.text() == "kept"


def test_random_edits_match_a_plain_string_and_undo_in_order(editor):
    chance = random.Random(2)
    parts = ["", "", "\n", "\r\n", "\U0001f999", "\x00", "x" * 4000, "y z" * 1200 + "\n"]
    versions = [""]
    for _ in range(300):
        text = versions[-1]
        start = chance.randint(0, len(text))
        end = min(len(text), start + chance.choice([0, 1, 2000, 5000]))
        part = chance.choice(parts)
        if editor.replace(start, end, part):
            versions.append(text[:start] + part + text[end:])
            assert (editor.text(), editor.caret()) == (versions[-1], start + len(part))
            assert "".join(shown(editor)) == likeness(versions[-1]).replace("\n", "")
    for text in reversed(versions[:-1]):
        editor.undo()
        assert editor.text() == text
    assert shown(editor) == [""]
