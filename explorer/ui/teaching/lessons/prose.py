"""A lesson's text: paragraphs, and pieces between backticks. All else stays as it is typed."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from explorer.ui.theme.theme import MONO_FAMILY, theme
from explorer.ui.widgets.layouts import column
from explorer.ui.widgets.text import PlainLabel, Role, in_reading_order

_PIECE = re.compile(r"`([^`\n]+)`")
_LONG_RUN = re.compile(r"[^\s\u0300-\U0010ffff]{22}(?=[!-~])")


def _markup(text: str) -> str:
    style = (
        f"font-family: '{MONO_FAMILY}'; white-space: pre-wrap; "
        f"background-color: {theme().colors.accent_soft}"
    )

    def paragraph(words: str) -> str:
        # A word wider than the panel would be cut off, so it is given places to break.
        parts = [html.escape(_LONG_RUN.sub("\\g<0>\u200b", part)) for part in _PIECE.split(words)]
        parts[1::2] = [f'<span style="{style}">{piece}</span>' for piece in parts[1::2]]
        return "".join(parts)

    paragraphs = map(paragraph, re.split(r"\n\s*\n", in_reading_order(text.strip())))
    return "".join(
        f'<p style="margin: {theme().px(9) if index else 0}px 0 0 0; line-height: 112%">{one}</p>'
        for index, one in enumerate(paragraphs)
    )


class Prose(PlainLabel):
    def __init__(self, words: str = "", role: Role = "body") -> None:
        super().__init__("", role, wrap=True)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setMinimumWidth(1)
        self.say(words)
        theme().changed.connect(self._draw)

    def say(self, words: str) -> None:
        self.words = words
        self.setAccessibleName(_PIECE.sub(r"\1", words))
        self._draw()

    def _draw(self) -> None:
        self.setText(_markup(self.words) if self.words else "")


class ProseButton(QPushButton):
    """A button whose lines wrap."""

    def __init__(self, *lines: Prose) -> None:
        super().__init__()
        self.setAccessibleName(". ".join(line.accessibleName() for line in lines))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        self.setLayout(column(*lines, gap=0, margin=7))
        for line in lines:
            line.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
