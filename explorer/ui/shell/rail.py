"""The strip of workspaces at the window's left edge."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QPushButton

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.keys import key_name
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.text import make_button


class Rail(QFrame):
    chosen = Signal(str)

    def __init__(self, titles: dict[str, str]) -> None:
        super().__init__()
        self.setObjectName("rail")
        self.buttons: dict[str, QPushButton] = {}
        for number, (name, title) in enumerate(titles.items(), 1):
            key = key_name(f"Ctrl+{number}")
            button = self.buttons[name] = make_button(title, tooltip=f"{title} ({key})")
            button.setCheckable(True)
            button.setAutoExclusive(True)
            button.clicked.connect(self._announce)
        self.lessons_button = make_button(
            "Lessons", tooltip=f"Guided lessons ({key_name('Ctrl+L')})"
        )
        self.lessons_button.setCheckable(True)
        self.setLayout(column(*self.buttons.values(), None, self.lessons_button, gap=6, margin=7))
        self._scale()
        theme().changed.connect(self._scale)

    def _announce(self) -> None:
        self.chosen.emit(next(name for name, button in self.buttons.items() if button.isChecked()))

    def _scale(self) -> None:
        self.setFixedWidth(theme().px(96))
