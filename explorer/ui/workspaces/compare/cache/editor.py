"""A prompt, with the part that a cache could reuse marked behind it."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPainter

from explorer.analysis.compare.shared_prefix import SharedPrefix
from explorer.ui.text.editor import TrueTextEditor
from explorer.ui.text.marks import paint_boundary
from explorer.ui.text.rows import Row
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.controls.text_box import set_mono

_TEXT_SIZE = 17


class PromptEditor(TrueTextEditor):
    def __init__(self, name: str, prompt: int, text: str) -> None:
        super().__init__()
        self._prompt = prompt
        self._marked = ""
        self.cached = self.same = 0
        """Characters in shared tokens, and characters before the edit."""
        self._edited = False
        self.setAccessibleName(name)
        self.setPlaceholderText("Type or paste a prompt")
        self.set_text(text)
        self.clear_history()
        self._scale()
        theme().changed.connect(self._scale)

    def show_prefix(self, prefix: SharedPrefix | None) -> None:
        self._marked, self.cached, self.same, self._edited = "", 0, 0, False
        if prefix is not None:
            self._marked = prefix.encodings[self._prompt].text
            self.cached, self.same = prefix.break_in(self._prompt), prefix.characters
            self._edited = prefix.encodings[0].text != prefix.encodings[1].text
        self.viewport().update()

    def sizeHint(self) -> QSize:
        return QSize(theme().px(300), self.minimumHeight())

    def paint_behind(self, painter: QPainter, rows: list[Row]) -> None:
        colors = theme().colors
        for row in rows:
            if not self._marked.startswith(row.text, row.start):
                continue
            cached, same = (
                row.offsets.char_to_byte(min(max(char - row.start, 0), len(row.text)))
                for char in (self.cached, self.same)
            )
            for start, end, color in ((0, cached, colors.accent), (cached, same, colors.highlight)):
                wash = QColor(color)
                wash.setAlphaF(0.2 if color == colors.accent else 0.4)
                for box in row.boxes(start, end) if start < end else ():
                    painter.fillRect(box.adjusted(0, 1, 0, -1), wash)
            after = row.start + len(row.text)
            at_end = self.same == after == len(self._marked) and not row.text.endswith("\n")
            if self._edited and row.text and (row.start <= self.same < after or at_end):
                paint_boundary(painter, row.edge(same, trailing=at_end), selected=False)

    def _scale(self) -> None:
        set_mono(self, _TEXT_SIZE)
        self.setMinimumHeight(theme().px(88))
