"""What a page needs of an editor, which lives in a layer above."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit

from explorer.ui.theme.theme import theme


class TextBox(QPlainTextEdit):
    text_changed = Signal()

    def text(self) -> str:
        raise NotImplementedError

    def set_text(self, text: str) -> None:
        raise NotImplementedError


def set_mono(box: QPlainTextEdit, size: int) -> None:
    """The sheet keeps the size when the app's font changes."""
    box.setFont(theme().mono(size))
    box.setStyleSheet(f"QPlainTextEdit {{ font-size: {theme().px(size)}px; }}")
