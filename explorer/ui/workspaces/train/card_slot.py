"""A place in the workspace whose card is built when it is first wanted."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from explorer.state.session import Session
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.panels.card import Card


class CardSlot(QWidget):
    """It keeps its size when its card is exchanged."""

    filled = Signal()

    def __init__(self, session: Session, make: Callable[[Session], Card]) -> None:
        super().__init__()
        self._session, self._make = session, make
        self.built: Card | None = None
        self._staged = False
        self._column = column()
        self.setLayout(self._column)

    def fill(self) -> Card:
        if self.built is None:
            self.built = self._make(self._session)
            self.built.set_staged(self._staged)
            self._column.addWidget(self.built)
            self.built.show()
            self.filled.emit()
        return self.built

    def set_staged(self, staged: bool) -> None:
        if staged != self._staged:
            self._staged = staged
            if self.built is not None:
                self.built.set_staged(staged)

    def clear(self) -> None:
        """At once: a card that waited to be deleted would still hear of the next run."""
        card, self.built = self.built, None
        if card is not None:
            card.hide()
            delete(card)
