"""A right click on any picture, in the window or one of its dialogs, offers to export it."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from explorer.state.session import Session
from explorer.ui.widgets.focus import focus_changed


class PictureMenus(QObject):
    def __init__(self, window: QWidget, session: Callable[[], Session]) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._offer_in(window)
        focus_changed().connect(self._follow_focus)

    def _follow_focus(self) -> None:
        dialog = QApplication.activeWindow()
        if isinstance(dialog, QDialog) and dialog in self._window.findChildren(QDialog):
            self._offer_in(dialog)

    def _offer_in(self, top: QWidget) -> None:
        """A request for a context menu that no widget answers ends up at its window."""
        if top.contextMenuPolicy() is not Qt.ContextMenuPolicy.CustomContextMenu:
            top.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            top.customContextMenuRequested.connect(self._show_menu)

    def _show_menu(self, point: QPoint) -> None:
        from explorer.ui.widgets.pictures.export import show_picture_menu

        top = self.sender()
        assert isinstance(top, QWidget)
        show_picture_menu(top, point, self._session())
