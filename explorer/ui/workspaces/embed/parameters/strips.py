"""One model drawn to scale twice: with its two tables tied, and apart."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.analysis.embed.parameters import ModelSize, memory, written_bytes, written_count
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.grouped_bars import draw_legend

_LINE, _THINNEST, _THICKEST = 22, 18, 110


class TyingStrips(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The model with and without weight tying")
        self.model: ModelSize | None = None
        self._precision = ""
        self._scale()
        theme().changed.connect(self._scale)

    def show_model(self, model: ModelSize | None, precision: str) -> None:
        self.model, self._precision = model, precision
        self.setAccessibleDescription(f"{self.caption(tied=True)}. {self.caption(tied=False)}.")
        self.update()

    def caption(self, *, tied: bool) -> str:
        if self.model is None:
            return ""
        total = self.model.total_if(tied=tied)
        built = ", presumably as built" if self.model.tying_presumed else ", as built"
        return (
            f"{'Tied' if tied else 'Untied'}{built * (tied == self.model.tied)}: "
            f"{written_count(total)} parameters, {written_bytes(memory(total, self._precision))}"
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if (model := self.model) is None:
            return
        look, table = theme(), written_count(model.table)
        line, gap = look.px(_LINE), look.px(6)
        thickness = (self.height() - 3 * line - 2 * gap) / 2
        scale = self.width() / model.total_if(tied=False)
        # The first two are the colours and patterns that `draw_legend` gives its series.
        hatch = QBrush(QColor(look.colors.card), Qt.BrushStyle.BDiagPattern)
        with QPainter(self) as painter:
            for place, tied in enumerate((True, False)):
                top = place * (line + thickness + gap)
                painter.setFont(look.font(13, bold=tied == model.tied))
                painter.setPen(QColor(look.colors.text))
                words = QRectF(0, top, self.width(), line)
                painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, self.caption(tied=tied))
                first = QRectF(0, top + line, max(model.table * scale, 1), thickness)
                rest = QRectF(first.right(), first.top(), model.rest * scale, thickness)
                painter.fillRect(first, look.piece_colors(0)[1])
                painter.fillRect(rest, look.piece_colors(None)[0])
                painter.setPen(look.piece_colors(None)[1])
                painter.drawRect(rest.adjusted(0, 0, -1, -1))
                if not tied:
                    second = first.translated(self.width() - first.width(), 0)
                    painter.fillRect(second, look.piece_colors(6)[1])
                    painter.fillRect(second, hatch)
                text = f"Everything else: {written_count(model.rest)}"
                if look.text_width(text, 13) < rest.width():
                    painter.setFont(look.font(13))
                    painter.setPen(QColor(look.colors.text))
                    painter.drawText(rest, Qt.AlignmentFlag.AlignCenter, text)
            names = [f"Token table: {table}", f"Output table, which tying saves: {table}"]
            draw_legend(painter, QRectF(0, self.height() - line, self.width(), line), names)

    def _scale(self) -> None:
        self.setMinimumHeight(theme().px(3 * _LINE + 2 * _THINNEST + 12))
        self.setMaximumHeight(theme().px(3 * _LINE + 2 * _THICKEST + 12))
        self.update()
