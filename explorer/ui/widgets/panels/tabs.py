"""A row of tabs that go by stable ids, and a card with one in its header."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar, QWidget

from explorer.ui.widgets.figure import Framing
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.text import button_text, plain_tooltip


class Tab(NamedTuple):
    title: str
    tooltip: str = ""


def tab_id(name: str) -> str:
    """Lesson files may write an id with capitals and spaces.

    >>> tab_id("Swap ids")
    'swap-ids'
    """
    return name.lower().replace(" ", "-")


class Tabs(QTabBar):
    def __init__(self, tabs: Mapping[str, Tab]) -> None:
        super().__init__()
        self.ids = list(tabs)
        self.setUsesScrollButtons(False)
        self.setExpanding(False)
        for title, tooltip in tabs.values():
            self.setTabToolTip(self.addTab(button_text(title)), plain_tooltip(tooltip))

    @property
    def current(self) -> str:
        return self.ids[self.currentIndex()]

    def choose(self, tab: str) -> None:
        self.setCurrentIndex(self.ids.index(tab))


class TabbedCard(Card):
    """Its tabs are views of its workspace."""

    def __init__(self, tabs: Mapping[str, Tab]) -> None:
        super().__init__()
        self.tabs = Tabs(tabs)
        self.header.insertWidget(0, self.tabs, 0, Qt.AlignmentFlag.AlignLeft)
        self.staged = False
        self.tabs.currentChanged.connect(self.title_from_tab)

    @property
    def view(self) -> str:
        return self.tabs.current

    def views(self) -> list[str]:
        return self.tabs.ids

    def show_view(self, view: str) -> None:
        self.tabs.choose(view)

    def set_staged(self, staged: bool) -> None:
        """The tab on show becomes the card's title."""
        self.staged = staged
        self.tabs.setHidden(staged)
        self.title_from_tab()

    def framing(self, subject: QWidget | None) -> Framing:
        title = self.tabs.tabText(self.tabs.currentIndex())
        return Framing(title, self.body, title, self.note())

    def title_from_tab(self) -> None:
        title = self.tabs.tabText(self.tabs.currentIndex())
        self.title_label.setText(title if self.staged else "")
        self._show_header()
