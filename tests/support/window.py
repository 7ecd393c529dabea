"""Using the main window as a person does."""

from dataclasses import replace

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QMessageBox

from explorer.state.jobs import all_delivered
from explorer.storage.corpus.presets import load_preset
from explorer.ui.files.corpus_editor import CorpusEditor
from explorer.ui.files.importing.dialog import ImportDialog
from explorer.ui.shell.app import application
from explorer.ui.shell.window import MainWindow
from tests.support.hands import LEFT, drop, turn


def open_window(qtbot, *, new_user=False):
    """Unless for a `new_user`: with no welcome, and on the classic sample, which has unknowns."""
    application()
    window = MainWindow()
    if not new_user:
        classic = load_preset("classic")
        window.session.first_sight.decline()
        window.welcome.set_wanted(False)
        window.files.open_preset(replace(classic, opening=classic.sample))
    window.resize(1280, 720)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    settle(qtbot)
    return window


def dispose(window):
    for dialog in window.findChildren(QDialog):
        dialog.done(0)
    window.close_without_asking()
    window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def settle(qtbot, timeout=30_000):
    """Wait until all background work has been delivered."""
    quiet = 0
    while quiet < 2:  # A result may start more work from a timer.
        qtbot.waitUntil(all_delivered, timeout=timeout)
        qtbot.wait(5)
        turn()
        quiet = quiet + 1 if all_delivered() else 0
    for _ in range(3):  # One slow turn can use up a wait, and layouts settle a level at a time.
        turn()


def dialogs(window, kind=QDialog):
    return [dialog for dialog in window.findChildren(kind) if dialog.isVisible()]


def open_dialog(qtbot, window, kind):
    qtbot.waitUntil(lambda: bool(dialogs(window, kind)))
    return dialogs(window, kind)[0]


def answer(qtbot, window, title):
    """Press a button of the question on show."""
    buttons = open_dialog(qtbot, window, QMessageBox).buttons()
    qtbot.mouseClick(next(b for b in buttons if b.text().replace("&", "") == title), LEFT)
    settle(qtbot)


def activate(qtbot, window):
    """Give the window the keyboard again, as a window manager does after a dialog."""
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)


def import_files(qtbot, window, *paths):
    """Drop files, and press Enter in the import dialog."""
    drop(window, *paths)
    accept_import(qtbot, window)


def accept_import(qtbot, window):
    qtbot.keyClick(open_dialog(qtbot, window, ImportDialog), Qt.Key.Key_Return)
    settle(qtbot)


def answer_file_dialog(qtbot, window, path):
    dialog = open_dialog(qtbot, window, QFileDialog)
    name = dialog.findChild(QLineEdit, "fileNameEdit")
    # Without the focus, a file selected in the list wins over the name.
    activate(qtbot, dialog)
    name.setFocus()
    name.setText(str(path))
    qtbot.keyClick(name, Qt.Key.Key_Return)
    settle(qtbot)


def choose(qtbot, choice, title):
    """Pick an entry of a drop-down from its open list."""
    wanted = choice.findText(title)
    assert wanted >= 0, f"{title} is not on offer"
    choice.showPopup()
    choice.view().setCurrentIndex(choice.model().index(wanted, 0))
    qtbot.keyClick(choice.view(), Qt.Key.Key_Return)


def type_corpus(qtbot, window, text):
    qtbot.mouseClick(window.workspaces["train"].settings_bar.edit_button, LEFT)
    dialog = open_dialog(qtbot, window, CorpusEditor)
    dialog.editor.selectAll()
    qtbot.keyClicks(dialog.editor, text)
    qtbot.mouseClick(dialog.train_button, LEFT)
    settle(qtbot)
