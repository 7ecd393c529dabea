"""What a page needs of an editor, which lives in a layer above."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit


class TextBox(QPlainTextEdit):
    text_changed = Signal()

    def text(self) -> str:
        raise NotImplementedError

    def set_text(self, text: str) -> None:
        raise NotImplementedError
