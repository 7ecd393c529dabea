"""Keys are named as the system names them, and none is one that a Mac keeps for itself."""

import re

import pytest
from PySide6.QtCore import Qt, QTranslator
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QDialog, QLabel, QWidget

from explorer.ui.widgets.keys import shortcuts
from tests.support.cases import ROOT
from tests.support.window import open_dialog, settle

CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
# From Apple's Human Interface Guidelines. To Qt, Ctrl is ⌘ and Meta is the Control key.
MACS_OWN = """
    Ctrl+Space Ctrl+Alt+Space Ctrl+Meta+Space Ctrl+Tab Ctrl+Shift+Tab Ctrl+` Ctrl+Alt+Esc Ctrl+F5
    Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+Alt+M Ctrl+W Ctrl+, Ctrl+? Ctrl+Alt+D Ctrl+Meta+F Ctrl+Meta+Q
    Ctrl+Shift+Q Ctrl+Shift+3 Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+Alt+8 Ctrl+Alt+= Ctrl+Alt+-
    Meta+Left Meta+Right Meta+Up Meta+Down
"""


class MacNames(QTranslator):
    """Qt draws ⌘ only on a Mac, but asks a translator for the native name everywhere else."""

    def isEmpty(self):
        return False

    def translate(self, context, text, *_details):
        return "⌘" if (context, text) == ("QShortcut", "Ctrl") else text


@pytest.fixture
def mac_names(qapp):
    names = MacNames()
    qapp.installTranslator(names)
    yield
    qapp.removeTranslator(names)


def visit_every_workspace(qtbot, window):
    for button in window.rail.buttons.values():
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        settle(qtbot)


def test_hints_and_help_use_the_native_names(qtbot, mac_names, window):
    visit_every_workspace(qtbot, window)
    qtbot.keyClick(window, Qt.Key.Key_Slash, CONTROL)
    labels = open_dialog(qtbot, window, QDialog).findChildren(QLabel)
    keys = " ".join(label.text() for label in labels)
    window.files.typing.edit()
    said = [keys]
    for widget in window.findChildren(QWidget):
        said += [widget.toolTip(), widget.accessibleDescription()]
        if isinstance(widget, QLabel | QAbstractButton):
            said.append(QLabel.text(widget) if isinstance(widget, QLabel) else widget.text())
    assert [text for text in said if "Ctrl" in text] == []
    assert "Guided lessons (⌘+L)" in "".join(said)
    assert re.search(r"undo +⌘\+Z", keys)
    assert re.search(r"Next step, previous step +Shift\+Right, Shift\+Left", keys)


def test_no_lesson_names_a_key_that_differs_on_a_mac():
    lessons = list((ROOT / "resources" / "lessons").rglob("*.toml"))
    assert lessons
    for path in lessons:
        assert not re.search(r"\b(Ctrl|Alt|F\d\d?)\b", path.read_text(encoding="utf-8")), path


def test_every_shortcut_is_free_on_a_mac(qtbot, window):
    visit_every_workspace(qtbot, window)
    offered = [action.shortcuts() for action in window.findChildren(QAction)]
    offered += [shortcut.keys() for shortcut in window.findChildren(QShortcut)]
    names = [[key.toString() for key in keys] for keys in offered if keys]
    assert {"F11", "Ctrl+Shift+P"} in map(set, names)
    taken = {QKeySequence(key).toString() for key in MACS_OWN.split()}
    for keys in names:
        assert not taken & set(keys)
        shown = shortcuts(keys[0], platform="darwin")[0].toString()
        assert shown in keys
        assert not re.search(r"F\d", shown)


def test_presenter_mode_without_a_function_key(qtbot, window):
    qtbot.keyClick(window, Qt.Key.Key_P, CONTROL | SHIFT)
    assert window.presenter.active
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Qt.Key.Key_P, CONTROL | SHIFT)
    assert not window.presenter.active


def test_playing_without_a_function_key(qtbot, window):
    qtbot.keyClick(window, Qt.Key.Key_R, CONTROL)
    assert window.session.playhead.playing
