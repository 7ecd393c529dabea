"""A place in the workspace whose card depends on the kind of run."""

from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.panels.card import Card


class CardSlot(QWidget):
    """It keeps its size when its card is exchanged."""

    def __init__(self) -> None:
        super().__init__()
        self.card: Card | None = None
        self._column = column()
        self.setLayout(self._column)

    def fill(self, card: Card) -> None:
        self.card = card
        self._column.addWidget(card)
        card.show()

    def clear(self) -> None:
        """At once: a card that waited to be deleted would still hear of the next run."""
        card, self.card = self.card, None
        if card is not None:
            card.hide()
            delete(card)
