"""A bar of tokens for each language, against the edge of the context window."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.row_chart import LINE, SMALL, RowChart
from explorer.ui.widgets.plots.ticks import even_ticks, in_full
from explorer.ui.widgets.tiles.drawing import LEFT

_FILLED, _THICKEST = 0.64, 26
_FAR = 2
"""A window so many times as long as every bar would only squeeze them."""
_UNKNOWN = "unknown to this tokenizer"


class WindowBars(RowChart):
    def __init__(self) -> None:
        super().__init__("Tokens and cost in each language")
        self.tokens: Sequence[int | None] = ()
        self.figures: Sequence[str] = ()
        self.limit: int | None = None
        self._top = 1

    def set_bars(
        self, tokens: Sequence[int | None], figures: Sequence[str], window: int | None
    ) -> None:
        """Before `show_rows`. None is a text that the tokenizer does not know."""
        self.tokens, self.figures = tokens, figures
        longest = max(filter(None, tokens), default=1)
        self.limit = window if window and window <= _FAR * longest else None
        self._top = max(longest, self.limit or 0)

    def x_of(self, tokens: float) -> float:
        return self.area.left() + self.area.width() * tokens / self._top

    def describe(self, row: int) -> str:
        tokens = self.tokens[row]
        found = _UNKNOWN if tokens is None else f"{tokens:,} tokens, {self.figures[row]}"
        return f"{self.names[row]}: {found}."

    def head_height(self) -> int:
        return theme().px(LINE + 2)

    def gutter(self) -> float:
        widths = (theme().text_width(figure, 15) for figure in self.figures)
        return max(widths, default=0) + theme().px(14)

    def ticks(self) -> list[tuple[float, str]]:
        ticks = even_ticks(self._top, self.area.width() * 0.7, upright=False)
        return [(self.x_of(value), label) for value, label in in_full(ticks)]

    def paint_head(self, painter: QPainter) -> None:
        if self.limit is None:
            return
        look, x = theme(), round(self.x_of(self.limit))
        label = f"The window ends at {self.limit:,}"
        width = look.text_width(label, SMALL, True) + 2
        left = min(max(x - width / 2, 0), self.viewport().width() - width)
        painter.setFont(look.font(SMALL, bold=True))
        painter.setPen(QColor(look.colors.highlight_text))
        painter.drawText(QRectF(left, 0, width, look.px(LINE - 2)), LEFT, label)
        top = look.px(LINE - 2)
        line = QRectF(x - look.px(1), top, look.px(2), self.area.bottom() - top)
        painter.fillRect(line, QColor(look.colors.highlight))

    def paint_row(self, painter: QPainter, row: int, box: QRectF) -> None:
        look, tokens, left = theme(), self.tokens[row], self.area.left()
        if tokens is None:
            self.write(painter, left + look.px(4), row, _UNKNOWN, "muted")
            return
        height = round(min(box.height() * _FILLED, look.px(_THICKEST)))
        top, end = round(box.center().y() - height / 2), self.x_of(tokens)
        edge = self.x_of(self.limit) if self.limit else end
        painter.fillRect(
            QRectF(left, top, min(end, edge) - left, height), QColor(look.colors.accent)
        )
        if end > edge:
            painter.fillRect(QRectF(edge, top, end - edge, height), QColor(look.colors.highlight))
        elif self.limit and edge < end + look.text_width(self.figures[row], 15) + look.px(12):
            end = edge
        self.write(painter, end + look.px(7), row, self.figures[row])
