"""The rounded panel that every pane sits in."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from explorer.ui.theme.theme import PADDING, theme
from explorer.ui.widgets.figure import Framing
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.text import ElidedLabel


class Card(QFrame):
    """A title, a muted note at the right, and ``body`` below. An empty header takes no room."""

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.setObjectName("card")
        self.title_label = ElidedLabel("", "heading", self)
        self.note_label = ElidedLabel("", "muted", self)
        self.note_label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.header = row(self.title_label, (self.note_label, 1), gap=10)
        self.body = column(gap=6)
        self._outer = QVBoxLayout(self)
        self._outer.addLayout(self.header)
        self._outer.addLayout(self.body, 1)
        self.set_title(title)
        self._scale_card()
        theme().changed.connect(self._scale_card)

    def title(self) -> str:
        return self.title_label.text()

    def note(self) -> str:
        return self.note_label.text()

    def set_title(self, title: str) -> None:
        self.title_label.setText(title)
        self.setAccessibleName(title)
        self._show_header()

    def set_note(self, note: str) -> None:
        self.note_label.setText(note)
        self._show_header()

    def set_fitting_note(self, notes: Iterable[str], beside: QWidget) -> None:
        """The first of these that the header has room for."""
        look = theme()
        room = self.width() - beside.sizeHint().width() - look.px(2 * PADDING + 16)
        note = next((note for note in notes if look.text_width(note) <= room), "")
        if note != self.note():
            self.set_note(note)

    def set_staged(self, staged: bool) -> None:
        """On a stage a card shows its subject, and puts away the controls round it."""

    def framing(self, subject: QWidget | None) -> Framing:
        title = self.title() or self.accessibleName()
        return Framing(title, self.body, title, self.note())

    def add_header_widget(self, widget: QWidget) -> None:
        """Put ``widget`` at the right end of the header."""
        self.header.addWidget(widget)

    def _show_header(self) -> None:
        self.title_label.setVisible(bool(self.title()))
        self.note_label.setVisible(bool(self.title() or self.note()))

    def _scale_card(self) -> None:
        px = theme().px
        self._outer.setContentsMargins(px(PADDING), px(9), px(PADDING), px(9))
        self._outer.setSpacing(px(6))
