"""The card of tabs under the text."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from explorer.state.session import Session
from explorer.ui.explain.pipeline import PipelineView
from explorer.ui.explain.replay import ReplayView
from explorer.ui.widgets.keys import key_name
from explorer.ui.widgets.panels.lazy_stack import LazyStack
from explorer.ui.widgets.panels.tabs import Tab, TabbedCard
from explorer.ui.widgets.text import make_button
from explorer.ui.workspaces.encode.decode_page import DecodePage
from explorer.ui.workspaces.encode.special_page import SpecialPage
from explorer.ui.workspaces.encode.token_table import TokenTable
from explorer.ui.workspaces.encode.vocabulary_page import VocabularyPage

_TABS = {
    "pipeline": Tab("Pipeline", "From text to ids, stage by stage"),
    "replay": Tab("Replay", "How one word is cut"),
    "tokens": Tab("Tokens", "Every token with its id, bytes and span"),
    "decode": Tab("Decode", "From ids back to text"),
    "vocabulary": Tab("Vocabulary", "Search the pieces by text, id or bytes"),
    "special": Tab("Special", "Special tokens: what the switch does, and your own"),
    "lost": Tab("Lost", "What decoding does not give back, and why"),
}
_Build = Callable[[Session], QWidget]
_PAGES: dict[str, _Build] = {
    "pipeline": PipelineView,
    "replay": ReplayView,
    "tokens": TokenTable,
    "decode": DecodePage,
    "vocabulary": VocabularyPage,
    "special": SpecialPage,
}


class DetailsCard(TabbedCard):
    def __init__(self, session: Session, lost: _Build) -> None:
        super().__init__(_TABS)
        self.setAccessibleName("Details")
        self.tabs.setAccessibleName("Details")
        self.pages = LazyStack(session, _PAGES | {"lost": lost})
        self.header.addStretch()
        key = QKeySequence("Ctrl+Shift+L")
        self.enlarge = make_button("Enlarge", "link", f"Give this card the room ({key_name(key)})")
        self.enlarge.setCheckable(True)
        QShortcut(key, self).activated.connect(self.enlarge.toggle)
        self.add_header_widget(self.enlarge)
        self.tabs.tabBarDoubleClicked.connect(self.enlarge.toggle)
        self.body.addWidget(self.pages)
        self.tabs.currentChanged.connect(self._show_page)
        self._show_page()

    def _show_page(self) -> None:
        self.pages.turn_to(self.view)
