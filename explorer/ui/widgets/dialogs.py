"""File dialogs and questions. None of them blocks: each calls back with its answer."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

PROJECT_FILES = "Token Explorer projects (*.json)"

Button = QMessageBox.StandardButton


def file_dialog(
    window: QWidget, title: str, kinds: str, folder: Path | None, act: Callable[[list[Path]], None]
) -> QFileDialog:
    dialog = QFileDialog(window, title, str(folder or ""), kinds)
    dialog.resize((window.size() * 0.7).expandedTo(dialog.sizeHint()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: act([Path(name) for name in dialog.selectedFiles()]))
    return dialog


def ask(parent: QWidget, question: str, answers: Mapping[Button, Callable[[], object]]) -> None:
    """Offer `answers` and Cancel. Enter saves if that is on offer, and otherwise cancels."""
    box = QMessageBox(parent)
    box.setWindowTitle("Token Explorer")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    for button in (*answers, Button.Cancel):
        box.addButton(button)
    if Button.Discard in answers:
        box.button(Button.Discard).setText("Discard")
    default = Button.Save if Button.Save in answers else Button.Cancel
    box.setDefaultButton(default)
    box.button(default).setProperty("variant", "primary")
    box.style().polish(box.button(default))
    box.setEscapeButton(Button.Cancel)

    def answer() -> None:
        if act := answers.get(box.standardButton(box.clickedButton())):
            act()

    box.finished.connect(answer)
    box.open()
