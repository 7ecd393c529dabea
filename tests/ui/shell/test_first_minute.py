"""What a new user meets: the first screen, and the rail."""

import shutil

import pytest
from PySide6.QtCore import Qt

from explorer.storage.lessons.reader import built_in_lessons
from explorer.storage.user.preferences import Preferences, preferences_path
from explorer.ui.files.corpus_editor import CorpusEditor
from explorer.ui.theme.theme import theme
from tests.support.cases import SAMPLES
from tests.support.lessons import arrive
from tests.support.window import LEFT, answer, dispose, open_window, settle

CONTROL = Qt.KeyboardModifier.ControlModifier


def lit(window):
    items = window.rail.lessons_button, *window.rail.buttons.values()
    return [button.text() for button in items if button.isChecked()]


@pytest.mark.parametrize("way", ["start_button", "dismiss_button"])
def test_the_welcome_goes_for_good(qtbot, way):
    preferences_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(SAMPLES / "preferences-v1.json", preferences_path())
    recent = Preferences(preferences_path()).recent_files()
    Preferences(preferences_path()).update(theme="system", zoom=1.0, reduced_motion=False)
    window = open_window(qtbot, new_user=True)
    welcome, session = window.welcome, window.session
    assert session.document.text == "lowest newer wide"
    assert "“lowest” as low and est" in welcome.label.text()
    tokenizer = session.run.tokenizer()
    assert list(map(tokenizer.label, tokenizer.encode("lowest").id_array)) == ["low", "est"]
    for cover in (window.lessons.toggle, lambda: window.set_bare(not window.rail.isHidden())):
        cover()
        assert not welcome.isVisible()
        cover()
        assert welcome.isVisible()

    qtbot.mouseClick(getattr(welcome, way), LEFT)
    settle(qtbot)
    first = next(iter(built_in_lessons().values()))
    assert (window.lessons.course.lesson is first) == (way == "start_button")
    qtbot.mouseClick(window.rail.buttons["train"], LEFT)
    assert not welcome.isVisible()
    dispose(window)
    later = open_window(qtbot, new_user=True)
    assert (later.welcome.isVisible(), later.preferences.recent_files()) == (False, recent)
    dispose(later)


def test_one_item_is_lit_and_the_lesson_keeps_its_place(qtbot, window):
    rail, lessons, own = window.rail, window.lessons, window.session
    assert lit(window) == ["Train"]
    qtbot.mouseClick(rail.lessons_button, LEFT)
    assert lit(window) == ["Lessons"]
    qtbot.mouseClick(rail.buttons["train"], LEFT)
    assert (lit(window), lessons.isVisible()) == (["Train"], False)

    lesson = next(iter(built_in_lessons().values()))
    lessons.start(lesson, 2)
    arrive(qtbot, window)
    qtbot.keyClick(window, Qt.Key.Key_1, CONTROL)
    assert (lit(window), lessons.active, window.workspace_id) == (["Lessons"], True, "train")
    qtbot.mouseClick(rail.buttons["encode"], LEFT)
    assert (lit(window), window.session, lessons.isVisible()) == (["Encode"], own, False)
    qtbot.mouseClick(rail.lessons_button, LEFT)
    arrive(qtbot, window)
    assert (lit(window), lessons.course.lesson, lessons.course.index) == (["Lessons"], lesson, 2)

    window.files.typing.show_editor("my own words")
    qtbot.mouseClick(window.findChild(CorpusEditor).train_button, LEFT)
    settle(qtbot)
    qtbot.mouseClick(rail.buttons["train"], LEFT)
    assert lit(window) == ["Lessons"]
    answer(qtbot, window, "Cancel")
    assert (lit(window), window.session.document.corpus.text) == (["Lessons"], "my own words")


def test_the_rail_fits_a_projector_at_the_largest_zoom(qtbot, window):
    assert window.rail.width() == 84
    theme().set_zoom(2)
    settle(qtbot)
    last = window.rail.buttons["embed"]
    assert window.height() == 720
    assert window.rail.rect().contains(last.geometry())
    assert last.height() >= last.minimumSizeHint().height()
