"""The presenter's kit in the menus. Each part is imported when it is first used."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QWidget

from explorer.ui.teaching.presenting.presenter import Presenter

if TYPE_CHECKING:
    from explorer.ui.shell.window import MainWindow


class Kit(QObject):
    """A lesson has a session of its own, so the window is asked for it at each use."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.presenter = Presenter(window)
        self._offer_pictures_in(window)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    def export_picture(self) -> None:
        from explorer.ui.widgets.pictures.export import show_picture_dialog

        show_picture_dialog(self._window, self._window.session)

    def export_animation(self) -> None:
        from explorer.ui.teaching.presenting.animation_dialog import show_animation_dialog

        show_animation_dialog(self._window, self._window.session)

    def export_worksheet(self) -> None:
        from explorer.ui.teaching.presenting.worksheet_pdf import export_worksheet

        export_worksheet(self._window, self._window.session)

    def _follow_focus(self) -> None:
        dialog = QApplication.activeWindow()
        if isinstance(dialog, QDialog) and dialog in self._window.findChildren(QDialog):
            self._offer_pictures_in(dialog)

    def _offer_pictures_in(self, top: QWidget) -> None:
        """A request for a context menu that no widget answers ends up at its window."""
        if top.contextMenuPolicy() is not Qt.ContextMenuPolicy.CustomContextMenu:
            top.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            top.customContextMenuRequested.connect(self._show_picture_menu)

    def _show_picture_menu(self, point: QPoint) -> None:
        from explorer.ui.widgets.pictures.export import show_picture_menu

        top = self.sender()
        assert isinstance(top, QWidget)
        show_picture_menu(top, point, self._window.session)


def kit_of(window: "MainWindow") -> Kit:
    return window.findChild(Kit) or Kit(window)


def add_presenting_actions(window: "MainWindow", file_menu: QMenu, view_menu: QMenu) -> None:
    kit = kit_of(window)
    for text, act, key in (
        ("Export p&icture…", kit.export_picture, "Ctrl+Shift+E"),
        ("Export a&nimation…", kit.export_animation, ""),
        ("Export worksheet…", kit.export_worksheet, ""),
    ):
        action = file_menu.addAction(text)
        action.setShortcut(QKeySequence(key))
        action.triggered.connect(act)
    view_menu.addAction(kit.presenter.action)
