"""Two sentences as rows of vectors, with a line between each two that are equal."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from explorer.analysis.embed.word_order import Bag, same_sum, twins
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import Tile, TileStyle
from explorer.ui.workspaces.embed.heat_map import scale_colors, scale_limit

DIMENSIONS_DRAWN = 12
_LINE, _TILE, _WIDEST = 20, 34, 260
_CENTRED = Qt.AlignmentFlag.AlignCenter


def _tile(bag: Bag, place: int) -> Tile:
    """A base symbol is coloured too, so that the line to its twin can be followed."""
    return Tile(bag.labels[place], TileStyle.LEARNED, bag.ids[place])


class Bags(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bags: tuple[Bag, ...] = ()
        self.twins: dict[int, int] = {}
        self._placed, self._limit = False, 1.0
        self.setAccessibleName("The two sentences as vectors")
        self._scale()
        theme().changed.connect(self._scale)

    def show_bags(self, first: Bag, second: Bag, *, placed: bool) -> None:
        self.bags, self.twins, self._placed = (first, second), twins(first, second), placed
        self._limit = scale_limit(*(bag.vectors[:, :DIMENSIONS_DRAWN] for bag in self.bags))
        self.update()

    def clear(self) -> None:
        self.bags, self.twins = (), {}
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bags:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._draw_links(painter)
            for side, twinned in enumerate((set(self.twins), set(self.twins.values()))):
                for place in range(len(self.bags[side].ids)):
                    self._draw_token(painter, side, place, place in twinned)
            self._draw_sums(painter)

    def _columns(self) -> int:
        return max(len(bag.ids) for bag in self.bags)

    def _strip(self, side: int, place: float) -> QRectF:
        """Where a vector is drawn. The sums stand a little apart, after the last token."""
        look, count = theme(), self._columns() + 1.4
        pitch = min(self.width() / count, look.px(_WIDEST))
        labels = look.px(_LINE + _TILE + 6)
        room = min(self.height() - 2 * labels, look.px(480))
        thickness, gap = min(room / 4, look.px(90)), min(pitch * 0.08, look.px(8))
        top = (self.height() - room) / 2 + side * (room - thickness)
        left = (self.width() - pitch * count) / 2 + place * pitch
        return QRectF(left + gap, top, pitch - 2 * gap, thickness)

    def _beside(self, strip: QRectF, side: int, distance: float, height: float) -> QRectF:
        """Above the first sentence, below the second."""
        distance, height = theme().px(distance), theme().px(height)
        top = strip.bottom() + distance if side else strip.top() - distance - height
        return QRectF(strip.left(), top, strip.width(), height)

    def _draw_token(self, painter: QPainter, side: int, place: int, twinned: bool) -> None:
        look, bag, strip = theme(), self.bags[side], self._strip(side, place)
        tile = self._beside(strip, side, 5, _TILE)
        font = look.mono(min(max(strip.width() / look.px(6), 11), 20))
        _tile(bag, place).paint(painter, tile, font)
        self._draw_vector(painter, strip, bag.vectors[place], self._limit)
        if self._placed:
            words = self._beside(strip, side, _TILE + 6, _LINE)
            self._write(painter, words, look.colors.muted, f"+ position {place}", f"+{place}")
        if not twinned:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(look.colors.text), look.px(2), Qt.PenStyle.DashLine))
            painter.drawRect(strip)
            words = self._beside(strip, 1 - side, 2, _LINE)
            self._write(painter, words, look.colors.text, "no twin", "≠")

    def _draw_links(self, painter: QPainter) -> None:
        look = theme()
        for here, there in self.twins.items():
            upper, lower = self._strip(0, here), self._strip(1, there)
            start = QPointF(upper.center().x(), upper.bottom())
            end = QPointF(lower.center().x(), lower.top())
            bend = QPointF(0, (end.y() - start.y()) / 2)
            path = QPainterPath(start)
            path.cubicTo(start + bend, end - bend, end)
            painter.strokePath(path, QPen(_tile(self.bags[0], here).tint.colors()[1], look.px(2)))

    def _draw_sums(self, painter: QPainter) -> None:
        look = theme()
        strips = [self._strip(side, self._columns() + 0.4) for side in (0, 1)]
        limit = scale_limit(*(bag.sum[:DIMENSIONS_DRAWN] for bag in self.bags))
        for side, (bag, strip) in enumerate(zip(self.bags, strips, strict=True)):
            self._draw_vector(painter, strip, bag.sum, limit)
            words = self._beside(strip, side, 5, _TILE)
            self._write(painter, words, look.colors.text, "Sum", "Σ")
        painter.setFont(look.font(26))
        between = QRectF(strips[0].bottomLeft(), strips[1].topRight())
        painter.drawText(between, _CENTRED, "=" if same_sum(*self.bags) else "≠")

    def _draw_vector(
        self, painter: QPainter, strip: QRectF, vector: NDArray[np.float64], limit: float
    ) -> None:
        values = vector[:DIMENSIONS_DRAWN] / limit
        ends = np.array([(c.red(), c.green(), c.blue()) for c in scale_colors()])
        channels = [np.interp(values, (-1, 0, 1), ends[:, channel]) for channel in range(3)]
        pixels = np.column_stack(channels).round().astype(np.uint8).tobytes()
        cells = QImage(pixels, len(values), 1, len(pixels), QImage.Format.Format_RGB888)
        painter.drawImage(strip, cells)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QColor(theme().colors.control_border))
        painter.drawRect(strip)

    def _write(self, painter: QPainter, box: QRectF, color: str, text: str, short: str) -> None:
        painter.setFont(theme().font(13))
        painter.setPen(QColor(color))
        painter.drawText(
            box, _CENTRED, text if theme().text_width(text, 13) < box.width() else short
        )

    def _scale(self) -> None:
        self.setMinimumHeight(theme().px(2 * (_LINE + _TILE + 6) + 90))
        self.update()
