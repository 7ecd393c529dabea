"""The window trains, steps, encodes and draws."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from explorer.storage.corpus.presets import list_presets, load_preset
from explorer.ui.headless.scripted import ScriptedWindow
from explorer.ui.headless.self_test.check import Check, expect
from explorer.ui.shell.help_dialogs import show_algorithm
from explorer.ui.shell.workspaces import WORKSPACES
from explorer.ui.theme.theme import THEME_NAMES, theme

_FEWEST_COLOURS = 20


def _presets_train(scripted: ScriptedWindow) -> None:
    for preset in list_presets():
        scripted.window.files.open_preset(preset)
        scripted.settle()
        run = scripted.window.session.run
        expect((run.name, len(run) > 0), (preset.corpus.name, True))


def _steps_and_encodes(scripted: ScriptedWindow) -> None:
    window, session = scripted.window, scripted.window.session
    window.files.open_preset(load_preset("classic"))
    window.show_workspace("train")
    scripted.settle()
    session.document.set_text("lowest")
    right = QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key.Key_Right, Qt.KeyboardModifier.NoModifier)
    for _ in range(4 * 3):
        QApplication.sendEvent(window.workspace.widget, right)
        window.repaint()
    scripted.settle()
    expect(session.trained_text.encoding.labels, ["low", "est"])


def _workspaces_draw(scripted: ScriptedWindow) -> None:
    for theme_name in reversed(THEME_NAMES):
        theme().set_name(theme_name)
        for name in WORKSPACES:
            scripted.window.show_workspace(name)
            scripted.settle()
            image = scripted.window.workspace.widget.grab().toImage()
            colours = {image.pixel(x, y) for x in range(image.width()) for y in range(0, 300, 15)}
            expect((name, len(colours) >= _FEWEST_COLOURS), (name, True))


def _shows_the_algorithm(scripted: ScriptedWindow) -> None:
    box = show_algorithm(scripted.window, scripted.window.session)
    box.window().close()
    expect((box.accessibleName(), "\ndef " in box.toPlainText()), ("The algorithm", True))


CHECKS = (
    Check("every preset trains", _presets_train),
    Check("steps and encodes", _steps_and_encodes),
    Check("every workspace draws in every theme", _workspaces_draw),
    Check("shows the algorithm's source", _shows_the_algorithm),
)
