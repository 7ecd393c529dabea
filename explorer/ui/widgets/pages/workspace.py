"""A workspace that is a row of pages."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from explorer.core.errors import ExplorerError
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.pages.page import Page
from explorer.ui.widgets.tabs import make_tabs


class View(NamedTuple):
    title: str
    tooltip: str
    build: Callable[..., Page]


class PagedWorkspace(QWidget):
    """Every page is built from `shared`. `corner` holds the controls that they have in common,
    and `offer` is a line at the foot."""

    def __init__(
        self,
        name: str,
        views: Mapping[str, View],
        shared: tuple[object, ...],
        corner: QWidget,
        offer: QWidget,
    ) -> None:
        super().__init__()
        self._shared, self._views = shared, views
        self.pages: dict[str, Page] = {}
        """Each is built when it is first shown."""
        self.tabs = make_tabs({view.title: view.tooltip for view in views.values()})
        self.tabs.setAccessibleName("Views")
        # Not a stack, which would be as tall as its tallest page.
        self._place = column()
        self.setLayout(column(row(self.tabs, None, corner), (self._place, 1), offer))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName(name)
        self.tabs.currentChanged.connect(self._show_current)
        self._show_current()

    @property
    def view(self) -> str:
        return list(self._views)[self.tabs.currentIndex()]

    def show_view(self, name: str) -> Page:
        if name not in self._views:
            raise ExplorerError(f"There is no view named {name}: use {', '.join(self._views)}.")
        self.tabs.setCurrentIndex(list(self._views).index(name))
        return self.pages[name]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Only keys that the focused widget has no use for arrive here."""
        move = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if move and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            self.tabs.setCurrentIndex((self.tabs.currentIndex() + move) % self.tabs.count())
        elif event.key() == Qt.Key.Key_Escape:
            self.setFocus()
        else:
            super().keyPressEvent(event)

    def _show_current(self) -> None:
        if self.view not in self.pages:
            self.pages[self.view] = self._views[self.view].build(*self._shared)
            self._place.addWidget(self.pages[self.view])
        for name, page in self.pages.items():
            if name != self.view:
                page.hide()
        self.pages[self.view].show()
