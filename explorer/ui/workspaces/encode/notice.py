"""A line under the editor that is there only while it has something to say."""

from PySide6.QtWidgets import QWidget

from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import PlainLabel, make_button


class Notice(QWidget):
    def __init__(self, link: str, tooltip: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.label = PlainLabel("", "muted", wrap=True)
        self.link = make_button(link, "link", tooltip)
        self.setLayout(row((self.label, 1), self.link))
        self.hide()

    def say(self, sentence: str) -> None:
        self.label.setText(sentence)
        self.setVisible(bool(sentence))
