"""The card of tabs under the text."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from explorer.state.session import Session
from explorer.ui.explain.pipeline import PipelineView
from explorer.ui.explain.replay import ReplayView
from explorer.ui.widgets.card import Card
from explorer.ui.widgets.keys import key_name
from explorer.ui.widgets.tabs import make_tabs
from explorer.ui.widgets.text import make_button
from explorer.ui.workspaces.encode.decode_page import DecodePage
from explorer.ui.workspaces.encode.special_page import SpecialPage
from explorer.ui.workspaces.encode.token_table import TokenTable
from explorer.ui.workspaces.encode.vocabulary_page import VocabularyPage

Pages = dict[str, tuple[Callable[[Session], QWidget], str]]
"""For each tab, what builds its page, and its tooltip."""

_PAGES: Pages = {
    "Pipeline": (PipelineView, "From text to ids, stage by stage"),
    "Replay": (ReplayView, "How one word is cut"),
    "Tokens": (TokenTable, "Every token with its id, bytes and span"),
    "Decode": (DecodePage, "From ids back to text"),
    "Vocabulary": (VocabularyPage, "Search the pieces by text, id or bytes"),
    "Special": (SpecialPage, "Special tokens: what the switch does, and your own"),
}


class DetailsCard(Card):
    def __init__(self, session: Session, more: Pages) -> None:
        super().__init__()
        self.setAccessibleName("Details")
        self._session, self._kinds = session, _PAGES | more
        self.pages: dict[str, QWidget] = {}
        """Each is built when it is first shown."""
        self.tabs = make_tabs({title: tooltip for title, (_, tooltip) in self._kinds.items()})
        self.tabs.setAccessibleName("Details")
        self._stack = QStackedWidget()
        self.header.insertWidget(0, self.tabs)
        self.header.addStretch()
        key = QKeySequence("Ctrl+Shift+L")
        self.enlarge = make_button("Enlarge", "link", f"Give this card the room ({key_name(key)})")
        self.enlarge.setCheckable(True)
        QShortcut(key, self).activated.connect(self.enlarge.toggle)
        self.add_header_widget(self.enlarge)
        self.tabs.tabBarDoubleClicked.connect(self.enlarge.toggle)
        self.body.addWidget(self._stack)
        self.tabs.currentChanged.connect(self._show_page)
        self._show_page(0)

    def open(self, title: str) -> None:
        self.tabs.setCurrentIndex(list(self._kinds).index(title))

    def _show_page(self, index: int) -> None:
        title = list(self._kinds)[index]
        if title not in self.pages:
            self.pages[title] = self._kinds[title][0](self._session)
            self._stack.addWidget(self.pages[title])
        self._stack.setCurrentWidget(self.pages[title])
