"""A diagram of tiles, text and lines, for a canvas to show."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from explorer.core.tokenizer import Tokenizer
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.sentence import SetSentence
from explorer.ui.widgets.tiles.tile import Tile, tile_of, tile_width

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


class Drawing:
    """`size` is that of the tiles' type, before zoom; `room` and `depth` are the width and
    the height on offer."""

    def __init__(self, size: float, room: int, depth: int = 0) -> None:
        look = theme()
        self.size, self.room, self.depth = size, room, depth
        self.font = look.mono(size)
        self.small = look.font(max(min(size, 13), size * 0.62))
        self.strong = look.font(max(min(size, 13), size * 0.62), bold=True)
        self.line_height = round(QFontMetricsF(self.small).height())
        """That of a line in `small`."""
        self.row = look.px(size * 1.75)
        """The height of a tile."""
        self.gap = look.px(max(3, size * 0.2))
        self.bounds = QRectF(0, 0, 1, 1)
        self.focus: QRectF | None = None
        """What to scroll to, if not all of it fits."""
        self.wrapped = False
        """Whether something that reads best in one line had to be broken."""
        self.tips: list[tuple[QRectF, str]] = []
        self.rows: list[QRectF] = []
        """What can be pointed at and chosen."""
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

    def sentence(self, corner: QPointF, room: float, text: str, font: QFont, color: str) -> QRectF:
        """Text with marked pieces, which wraps. Gives the box that it takes."""
        lines = SetSentence(text, font, room)

        def stroke(painter: QPainter) -> None:
            painter.setPen(QColor(color))
            lines.paint(painter, corner)

        self.add(
            box := QRectF(corner.x(), corner.y(), min(lines.width, room), lines.height), stroke
        )
        return box

    def flow(
        self, corner: QPointF, room: float, widths: Iterable[float], below: float = 0
    ) -> list[QRectF]:
        """Boxes for tiles, in lines that wrap. `below` is kept free under each line."""
        boxes: list[QRectF] = []
        x, y = corner.x(), corner.y()
        for width in widths:
            if boxes and x + width > corner.x() + room:
                x, y, self.wrapped = corner.x(), y + self.row + self.gap + below, True
            boxes.append(QRectF(x, y, width, self.row))
            x += width + self.gap
        return boxes

    def frame(self, box: QRectF, outline: str, fill: str, weight: float = 1) -> None:
        def stroke(painter: QPainter) -> None:
            pen = QPen(QColor(outline), theme().px(weight))
            inset, radius = pen.widthF() / 2, theme().px(7)
            painter.setPen(pen)
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)

        self.add(box, stroke)

    def fill(self, box: QRectF, color: str) -> None:
        self.add(box, lambda painter: painter.fillRect(box, QColor(color)))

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
