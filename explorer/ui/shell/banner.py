"""Messages that need no answer. They stay in view without blocking the window."""

from PySide6.QtCore import Qt, QTimer

from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.text import PlainLabel, make_button

_NOTE_MS = 10_000


class Banner(Card):
    """A problem stays until it is dismissed or replaced; a note leaves by itself."""

    def __init__(self) -> None:
        super().__init__()
        self.label = PlainLabel(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.dismiss_button = make_button("Dismiss", "link")
        self.dismiss_button.clicked.connect(self.dismiss)
        self.body.addLayout(row((self.label, 1), self.dismiss_button))
        self._timer = QTimer(self, singleShot=True, interval=_NOTE_MS)
        self._timer.timeout.connect(self.dismiss)
        self.hide()

    def text(self) -> str:
        return self.label.text()

    def show_problem(self, message: str) -> None:
        self._timer.stop()
        self.label.set_role("error")
        self.label.setText(message)
        self.show()

    def show_note(self, message: str) -> None:
        self._timer.start()
        self.label.set_role("body")
        self.label.setText(message)
        self.show()

    def dismiss(self) -> None:
        self.label.clear()
        self.hide()
