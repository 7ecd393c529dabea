"""A diagram of tiles, text and lines, for a canvas to show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from explorer.core.tokenizer import Tokenizer
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import Tile, tile_of, tile_width

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


class Drawing:
    """`size` is that of the tiles' type, before zoom; `room` is the width on offer."""

    def __init__(self, size: float, room: int) -> None:
        look = theme()
        self.size, self.room = size, room
        self.font = look.mono(size)
        self.small = look.font(max(11, size * 0.7))
        self.strong = look.font(max(11, size * 0.7), bold=True)
        self.row = look.px(size * 1.75 - 2)
        """The height of a tile."""
        self.gap = look.px(max(2, size * 0.2))
        self.bounds = QRectF(0, 0, 1, 1)
        self.focus: QRectF | None = None
        """What to scroll to, if not all of it fits."""
        self.tips: list[tuple[QRectF, str]] = []
        self._strokes: list[tuple[QRectF, Callable[[QPainter], None]]] = []

    def width_of(self, label: str) -> int:
        return tile_width(label, self.font)

    def tile(self, box: QRectF, label: str, *, selected: bool = False) -> None:
        """Text that is no piece."""
        self.add(box, partial(Tile(label).paint, box=box, font=self.font, selected=selected))

    def piece(
        self,
        box: QRectF,
        tokenizer: Tokenizer,
        piece: int,
        *,
        selected: bool = False,
        labelled: bool = True,
    ) -> None:
        stroke = partial(tile_of(tokenizer, piece).paint, box=box, font=self.font)
        self.add(box, partial(stroke, selected=selected, label=None if labelled else ""))

    def text(
        self, box: QRectF, text: str, font: QFont, color: str, align: Qt.AlignmentFlag = CENTRE
    ) -> None:
        def stroke(painter: QPainter) -> None:
            painter.setFont(font)
            painter.setPen(QColor(color))
            painter.drawText(box, align, text)

        self.add(box, stroke)

    def line(self, start: QPointF, end: QPointF, color: str, weight: float = 1) -> None:
        def stroke(painter: QPainter) -> None:
            painter.setPen(QPen(QColor(color), theme().px(weight)))
            painter.drawLine(start, end)

        self.add(QRectF(start, end).normalized().adjusted(-1, 0, 1, 0), stroke)

    def arch(self, start: float, end: float, apex: float, color: str, weight: float = 1) -> None:
        """From one point of the line y = 0 to another, reaching `apex` half way."""
        path, bend = QPainterPath(QPointF(start, 0)), (end - start) * 0.08
        path.cubicTo(start + bend, apex * 4 / 3, end - bend, apex * 4 / 3, end, 0)

        def stroke(painter: QPainter) -> None:
            painter.strokePath(path, QPen(QColor(color), weight * theme().zoom))

        self.add(path.boundingRect(), stroke)

    def frame(self, box: QRectF, outline: str, fill: str, weight: float = 1) -> None:
        def stroke(painter: QPainter) -> None:
            pen = QPen(QColor(outline), theme().px(weight))
            inset, radius = pen.widthF() / 2, theme().px(7)
            painter.setPen(pen)
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)

        self.add(box, stroke)

    def reserve(self, box: QRectF) -> None:
        self.bounds = self.bounds.united(box)

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        for box, stroke in self._strokes:
            if box.adjusted(-2, -2, 2, 2).intersects(visible):
                stroke(painter)

    def add(self, box: QRectF, stroke: Callable[[QPainter], None]) -> None:
        """`stroke` is called whenever `box` is in view."""
        self.reserve(box)
        self._strokes.append((box, stroke))
