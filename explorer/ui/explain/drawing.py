"""Diagrams of tiles, text and lines, shown as large as their room allows."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QScrollArea, QWidget

from explorer.core.text.labels import standalone
from explorer.core.tokenizer import Tokenizer
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import TileStyle, paint_tile, tile_style, tile_width

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SIZES = (11, 12, 13, 14, 15, 17, 19, 22, 26)
_SCROLLING_SIZE = 15


def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


class Drawing:
    """`size` is that of the tiles' type, before zoom; `room` is the width on offer."""

    def __init__(self, size: int, room: int) -> None:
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
        self._strokes: list[tuple[QRectF, Callable[[QPainter], None]]] = []

    def width_of(self, label: str) -> int:
        return tile_width(standalone(label), self.font)

    def tile(
        self,
        box: QRectF,
        label: str,
        style: TileStyle = TileStyle.BASE,
        piece: int | None = None,
        *,
        selected: bool = False,
    ) -> None:
        stroke = partial(paint_tile, rect=box, label=standalone(label), font=self.font)
        self._add(box, partial(stroke, style=style, piece_id=piece, selected=selected))

    def piece(
        self,
        box: QRectF,
        tokenizer: Tokenizer,
        piece: int,
        *,
        selected: bool = False,
        labelled: bool = True,
    ) -> None:
        added = piece in tokenizer.pipeline.added_by_id
        style = TileStyle.SPECIAL if added else tile_style(tokenizer.model, piece)
        self.tile(box, tokenizer.label(piece) if labelled else "", style, piece, selected=selected)

    def text(
        self, box: QRectF, text: str, font: QFont, color: str, align: Qt.AlignmentFlag = CENTRE
    ) -> None:
        def stroke(painter: QPainter) -> None:
            painter.setFont(font)
            painter.setPen(QColor(color))
            painter.drawText(box, align, text)

        self._add(box, stroke)

    def line(self, start: QPointF, end: QPointF, color: str, weight: float = 1) -> None:
        def stroke(painter: QPainter) -> None:
            painter.setPen(QPen(QColor(color), theme().px(weight)))
            painter.drawLine(start, end)

        self._add(QRectF(start, end).normalized().adjusted(-1, 0, 1, 0), stroke)

    def arch(self, start: float, end: float, apex: float, color: str, weight: float = 1) -> None:
        """From one point of the line y = 0 to another, reaching `apex` half way."""
        path, bend = QPainterPath(QPointF(start, 0)), (end - start) * 0.08
        path.cubicTo(start + bend, apex * 4 / 3, end - bend, apex * 4 / 3, end, 0)

        def stroke(painter: QPainter) -> None:
            painter.strokePath(path, QPen(QColor(color), weight * theme().zoom))

        self._add(path.boundingRect(), stroke)

    def frame(self, box: QRectF, outline: str, fill: str, weight: float = 1) -> None:
        def stroke(painter: QPainter) -> None:
            pen = QPen(QColor(outline), theme().px(weight))
            inset, radius = pen.widthF() / 2, theme().px(7)
            painter.setPen(pen)
            painter.setBrush(QColor(fill))
            painter.drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)

        self._add(box, stroke)

    def reserve(self, box: QRectF) -> None:
        self.bounds = self.bounds.united(box)

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        for box, stroke in self._strokes:
            if box.adjusted(-2, -2, 2, 2).intersects(visible):
                stroke(painter)

    def _add(self, box: QRectF, stroke: Callable[[QPainter], None]) -> None:
        self.reserve(box)
        self._strokes.append((box, stroke))


class _Sheet(QWidget):
    drawing: Drawing | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.drawing is not None:
            corner = self.drawing.bounds.topLeft().toPoint()
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(-corner)
                self.drawing.paint(painter, QRectF(event.rect().translated(corner)))


class Canvas(QScrollArea):
    """Shows a drawing in the largest type that fits, and scrolls if even the smallest does not."""

    def __init__(self, name: str, largest: int = _SIZES[-1]) -> None:
        super().__init__()
        self._sizes = [size for size in _SIZES if size <= largest]
        self._compose: Callable[[Drawing], None] | None = None
        self._sheet = _Sheet()
        self.setProperty("variant", "bare")
        self.setAccessibleName(name)
        self.setAlignment(CENTRE)
        self.setWidget(self._sheet)
        self._sheet.setAutoFillBackground(False)
        theme().changed.connect(self._fit)

    def show_drawing(self, compose: Callable[[Drawing], None] | None, description: str) -> None:
        """`description` says in words what the drawing shows."""
        self._compose = compose
        self.setAccessibleDescription(description)
        self._fit()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(120), theme().px(56))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _largest(self, compose: Callable[[Drawing], None], room: QSize) -> Drawing:
        @cache
        def drawn(size: int) -> Drawing:
            drawing = Drawing(size, room.width() - theme().px(16))
            compose(drawing)
            return drawing

        def overflows(size: int) -> bool:
            bounds = drawn(size).bounds
            return bounds.width() > room.width() or bounds.height() > room.height()

        if fitting := bisect_left(self._sizes, True, key=overflows):
            return drawn(self._sizes[fitting - 1])
        # It has to scroll sideways in any case, so it may as well be easy to read.
        easy = drawn(_SCROLLING_SIZE)
        return easy if easy.bounds.height() < room.height() * 0.85 else drawn(self._sizes[0])

    def _fit(self) -> None:
        room = self.maximumViewportSize()
        drawing = self._largest(self._compose, room) if self._compose and self.isVisible() else None
        self._sheet.drawing = drawing
        self._sheet.resize(drawing.bounds.size().toSize() if drawing else QSize(0, 0))
        self._sheet.update()
        if drawing is not None and drawing.focus is not None:
            centre = (drawing.focus.center() - drawing.bounds.topLeft()).toPoint()
            self.ensureVisible(centre.x(), centre.y(), room.width() // 3, drawing.row)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()
