import gc
import weakref

import pytest
from PySide6.QtCore import Qt

from explorer.storage.lessons.reader import load_lesson
from explorer.storage.project.loading import load_project
from explorer.ui.shell.workspace_stack import WorkspaceStack
from tests.support.doomed import CONTROL, LESSON
from tests.support.hands import drop
from tests.support.window import (
    LEFT,
    activate,
    answer,
    answer_file_dialog,
    dialogs,
    import_files,
    settle,
    type_corpus,
)

MINE = "bun bun sun"
WAYS_ON = {
    "next": lambda qtbot, window: qtbot.mouseClick(window.lessons.sheet.next_button, LEFT),
    "back": lambda qtbot, window: qtbot.mouseClick(window.lessons.sheet.back_button, LEFT),
    "show me": lambda _, window: window.lessons.sheet.show_requested.emit(),
    "leave": lambda qtbot, window: qtbot.mouseClick(window.lessons.leave_button, LEFT),
    "rail": lambda qtbot, window: qtbot.mouseClick(window.rail.lessons_button, LEFT),
    "another lesson": lambda _, window: drop(window, LESSON),
    "quit": lambda qtbot, window: qtbot.keyClick(window, Qt.Key.Key_Q, CONTROL),
}


def arrive(qtbot, window):
    qtbot.waitUntil(lambda: not window.lessons.busy)
    settle(qtbot)


@pytest.fixture(autouse=True)
def in_a_lesson(qtbot, window):
    window.lessons.start(load_lesson(LESSON), 1)
    arrive(qtbot, window)


@pytest.mark.parametrize("way", WAYS_ON)
def test_a_typed_corpus_goes_only_with_consent(qtbot, window, way):
    type_corpus(qtbot, window, MINE)
    for reply in ("Cancel", "Discard"):
        assert (window.session.document.corpus.text, window.lessons.course.index) == (MINE, 1)
        assert window.rail.lessons_button.isChecked()
        activate(qtbot, window)
        WAYS_ON[way](qtbot, window)
        answer(qtbot, window, reply)
        arrive(qtbot, window)
    assert window.session.document.corpus.text != MINE
    assert (dialogs(window), window.isVisible()) == ([], way != "quit")


def test_an_opened_corpus_is_saved_on_the_way_to_the_next_step(qtbot, window, tmp_path):
    (tmp_path / "mine.txt").write_text(MINE)
    import_files(qtbot, window, tmp_path / "mine.txt")
    WAYS_ON["next"](qtbot, window)
    answer(qtbot, window, "Save")
    answer_file_dialog(qtbot, window, tmp_path / "kept.json")
    assert load_project(tmp_path / "kept.json").corpus.text == MINE
    assert window.lessons.course.index == 2


def test_opening_another_corpus_asks_too(qtbot, window, tmp_path):
    type_corpus(qtbot, window, MINE)
    (tmp_path / "other.txt").write_text("other words")
    import_files(qtbot, window, tmp_path / "other.txt")
    answer(qtbot, window, "Cancel")
    assert window.session.document.corpus.text == MINE


def test_a_lesson_that_is_left_keeps_no_views_and_no_tokenizers(qtbot, window):
    for name in ("encode", "compare", "embed"):
        window.show_workspace(name)
    settle(qtbot)
    model = weakref.ref(window.session.run.model)
    qtbot.mouseClick(window.lessons.leave_button, LEFT)
    qtbot.waitUntil(lambda: window.findChildren(WorkspaceStack) == [window.own_stack])
    qtbot.waitUntil(lambda: gc.collect() >= 0 and model() is None)
    window.lessons.start(load_lesson(LESSON), 1)
    arrive(qtbot, window)
    assert window.lessons.sheet.problem.isHidden()


def test_the_presenter_outlasts_the_views_of_a_lesson(qtbot, window):
    qtbot.keyClick(window, Qt.Key.Key_F11)
    activate(qtbot, window)
    qtbot.keyClick(window, Qt.Key.Key_L, CONTROL)
    qtbot.waitUntil(lambda: window.findChildren(WorkspaceStack) == [window.own_stack])
    assert window.presenter.active
    qtbot.keyClick(window, Qt.Key.Key_F11)
    assert window.rail.isVisible()
