"""The painted columns of the lookup: tokens with their ids, and lines to and from the table."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from explorer.analysis.embed.lookup import Lookup
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import tile_height, tile_of, tile_width

_MIDDLE = Qt.AlignmentFlag.AlignVCenter


class _Column(QWidget):
    """A line for each position in `shown`, level with the rows of the heat maps."""

    def __init__(self) -> None:
        super().__init__()
        self.lookup: Lookup | None = None
        self.shown, self.selected, self.pitch = range(0), 0, 1.0

    def show_rows(self, lookup: Lookup | None, shown: range, selected: int, pitch: float) -> None:
        self.lookup, self.shown, self.selected, self.pitch = lookup, shown, selected, pitch
        self.update()

    def line_of(self, position: int) -> QRectF:
        return QRectF(0, (position - self.shown.start) * self.pitch, self.width(), self.pitch)


class TokenColumn(_Column):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Positions, tokens and ids")

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(150), theme().px(120))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = self.shown.start + int(event.position().y() // self.pitch)
        if position in self.shown:
            self.picked.emit(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.lookup is None:
            return
        look, tokenizer = theme(), self.lookup.table.tokenizer
        font, right = look.mono(14), Qt.AlignmentFlag.AlignRight | _MIDDLE
        left = look.text_width(str(self.shown.stop * 10), 12) + look.px(2)
        room = self.width() - left - look.text_width(f"{self.lookup.table.size:,}0", 14, True)
        height = min(tile_height(font), self.pitch - 2)
        with QPainter(self) as painter:
            for position in self.shown:
                token, line = self.lookup.encoding[position], self.line_of(position)
                selected = position == self.selected
                if selected:
                    painter.fillRect(line, QColor(look.colors.accent_soft))
                width = min(tile_width(token.label, font), room)
                box = QRectF(left, line.center().y() - height / 2, width, height)
                tile_of(tokenizer, token.id).paint(painter, box, font, selected=selected)
                painter.setPen(QColor(look.colors.muted))
                painter.setFont(look.font(12))
                painter.drawText(line.adjusted(look.px(3), 0, 0, 0), _MIDDLE, str(position))
                painter.setPen(QColor(look.colors.text))
                painter.setFont(look.font(14, selected))
                painter.drawText(line.adjusted(0, 0, -look.px(4), 0), right, f"{token.id:,}")


class Threads(_Column):
    """Joins each token's line to the height of its id in the table."""

    def __init__(self, *, table_on_right: bool) -> None:
        super().__init__()
        self._table_on_right = table_on_right

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(16), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.lookup is None:
            return
        look, width = theme(), self.width()
        near, far = (0, width) if self._table_on_right else (width, 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for position in sorted(self.shown, key=lambda one: one == self.selected):
                share = (self.lookup.encoding[position].id + 0.5) / self.lookup.table.size
                start, end = self.line_of(position).center().y(), 1 + share * (self.height() - 2)
                path = QPainterPath(QPointF(near, start))
                path.cubicTo(width / 2, start, width / 2, end, far, end)
                selected = position == self.selected
                color = look.colors.text if selected else look.colors.bar
                painter.setPen(QPen(QColor(color), look.px(2 if selected else 1)))
                painter.drawPath(path)
