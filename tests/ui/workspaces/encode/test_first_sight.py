import pytest
from PySide6.QtCore import Qt

from explorer.state.shelf import ENGLISH, TRAINED
from explorer.state.tokens.first_sight import SENTENCE
from explorer.storage.catalog.entries import user_folder
from explorer.storage.corpus.presets import load_preset
from explorer.storage.user.drafts import SessionDraft
from tests.support import hands
from tests.support.window import choose, dispose, open_window, settle


@pytest.fixture
def window(qtbot):
    window = open_window(qtbot, new_user=True)
    yield window
    dispose(window)


def visit(qtbot, window, name):
    hands.click(window.rail.buttons[name])
    settle(qtbot)
    return window.workspace


def test_gpt_4_and_a_sentence_are_lent_and_leave_no_trace(qtbot, window, shared_data):
    name, folder = "cl100k_base.tiktoken", user_folder("cl100k_base")
    folder.mkdir(parents=True)
    (folder / name).write_bytes((shared_data / "vocabularies" / name).read_bytes())
    text, document = window.session.chosen_text, window.session.document
    sample, encode = document.text, window.show_workspace("encode")
    assert (encode.loading.isVisible(), encode.text.isVisible()) == (True, False)
    settle(qtbot)
    assert (text.key, len(text.encoding), encode.text.isVisible()) == ("cl100k_base", 26, True)
    assert text.encoding.labels[text.picked.after :][:2] == ["␣unh", "appiness"]
    assert (window.stack.draft(), window.files.work.snapshot().text) == (SessionDraft(), sample)
    for workspace, shown in (("train", sample), ("encode", SENTENCE)):
        editor = visit(qtbot, window, workspace).text.editor
        editor.undo()
        assert editor.text() == shown
    choose(qtbot, encode.bar.picker, window.session.shelf.title(TRAINED))
    assert editor.text() == sample
    visit(qtbot, window, "train")
    visit(qtbot, window, "encode")
    assert text.key == TRAINED


def test_a_damaged_file_is_passed_over_and_own_work_comes_first(qtbot, window):
    user_folder("cl100k_base").mkdir(parents=True)
    (user_folder("cl100k_base") / "cl100k_base.tiktoken").write_text("damaged")
    text, editor = window.session.chosen_text, visit(qtbot, window, "encode").text.editor
    assert (text.key, editor.text()) == (ENGLISH, SENTENCE)
    qtbot.keyClick(editor, Qt.Key.Key_X)
    mine = editor.text()
    assert visit(qtbot, window, "train").text.editor.text() == mine != SENTENCE
    assert window.stack.draft().run.project.text == mine
    preset = load_preset("classic-wordpiece")
    window.files.open_preset(preset)
    settle(qtbot)
    visit(qtbot, window, "encode")
    assert (text.key, editor.text()) == (TRAINED, preset.opening)
