"""The Why card in Train, where it is on show only while something is selected."""

from collections.abc import Callable

from explorer.core.run import Run
from explorer.state.session import Session
from explorer.ui.explain.why import WhyCard
from explorer.ui.widgets.text import make_button


class Inspector(WhyCard):
    def __init__(self, session: Session, invitation: Callable[[Run], str]) -> None:
        super().__init__(session, session.trained_text, invitation)
        self.close_link = make_button("Close", "link", "Select nothing")
        self.add_header_widget(self.close_link)
        self.close_link.clicked.connect(self._select_nothing)

    def set_staged(self, staged: bool) -> None:
        super().set_staged(staged)
        self.close_link.setHidden(staged)

    def _select_nothing(self) -> None:
        self._session.document.select(None)
