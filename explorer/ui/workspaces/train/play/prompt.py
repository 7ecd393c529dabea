"""A headline and a line of detail, where the narration usually stands."""

from PySide6.QtGui import QResizeEvent

from explorer.ui.theme.stylesheet import LEAD_SIZE, TITLE_SIZE
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.text import ElidedLabel


class PromptCard(Card):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.headline, self.detail = ElidedLabel("", "title"), ElidedLabel("", "subtitle")
        self.body.addLayout(column(self.headline, self.detail, gap=2))

    def say(self, headline: str, detail: str) -> None:
        self.headline.setText(headline)
        self.detail.setText(detail)
        self.setAccessibleDescription(f"{headline} {detail}")
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        text, room = self.headline.text(), self.headline.width()
        if theme().text_width(text, TITLE_SIZE, True) < room:
            self.headline.set_role("title")
        else:
            fits = theme().text_width(text, LEAD_SIZE, True) < room
            self.headline.set_role("lead" if fits else "heading")
