"""A lesson's text, and a button that holds some."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QPushButton, QSizePolicy, QWidget

from explorer.ui.widgets.text import Variant


def paragraphs(text: str) -> list[str]:
    """In a lesson file a blank line parts them, and any other line break is a space."""
    return [one.replace("\n", " ") for one in re.split(r"\n\s*\n", text.strip()) if one]


class ProseButton(QPushButton):
    """A button whose lines wrap."""

    def __init__(self, name: str, face: QLayout, variant: Variant = "plain") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("variant", variant)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        self.setLayout(face)
        for line in self.findChildren(QWidget):
            line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
