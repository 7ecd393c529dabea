"""The way into the workshop editor."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from explorer.ui.widgets.actions import when_used

if TYPE_CHECKING:
    from explorer.ui.shell.window import MainWindow
    from explorer.ui.teaching.workshop.editor import WorkshopEditor


def add_workshop_actions(window: "MainWindow", file_menu: QMenu) -> None:
    action = file_menu.addAction("Make a &workshop…")
    action.setShortcut("Ctrl+Shift+W")
    when_used(action, lambda: show_editor(window))


def show_editor(window: "MainWindow") -> "WorkshopEditor":
    from explorer.ui.teaching.workshop.editor import WorkshopEditor

    editor = window.workshop = window.workshop or WorkshopEditor(window)
    editor.show()
    editor.activateWindow()
    return editor
