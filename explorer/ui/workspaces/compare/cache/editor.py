"""A prompt, with the part that a cache could reuse marked behind it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from explorer.analysis.compare.shared_prefix import SharedPrefix
from explorer.ui.text.fitting import FittingEditor
from explorer.ui.text.rows import Row
from explorer.ui.theme.theme import theme

_TEXT_SIZE, _MOST_LINES = 17, 4


class PromptEditor(FittingEditor):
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
        self.set_type_size(_TEXT_SIZE)
        self.fit_to_text(_MOST_LINES)

    def show_prefix(self, prefix: SharedPrefix | None) -> None:
        self._marked, self.cached, self.same, self._edited = "", 0, 0, False
        if prefix is not None:
            self._marked = prefix.encodings[self._prompt].text
            self.cached, self.same = prefix.break_in(self._prompt), prefix.characters
            self._edited = prefix.encodings[0].text != prefix.encodings[1].text
        self.viewport().update()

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
                _paint_pin(painter, row.edge(same, trailing=at_end))


def _paint_pin(painter: QPainter, edge: QRectF) -> None:
    """Under the line, clear of the letters."""
    wing, foot = theme().px(4.5), edge.bottomLeft() + QPointF(0, theme().px(2))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme().colors.text))
    painter.drawPolygon(
        [foot + QPointF(x, y) for x, y in ((-wing, 0), (wing, 0), (0, -1.3 * wing))]
    )
    painter.restore()
