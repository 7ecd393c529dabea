"""Shows a drawing as large as its room allows."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import Figure
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.widgets.tiles.drawing import CENTRE, Drawing

_PICTURED_DEPTH = 520
_SIZES = (11, 12, 13, 14, 15, 17, 19, 22, 26, 30, 36)
_EASY, _LARGEST_WRAPPED, _SCROLLING = 15, 22, 13
"""Type smaller than `_EASY` is worse than a broken line."""


def drawn_figure(drawing: Drawing) -> Figure:
    bounds = drawing.bounds.adjusted(-2, -2, 2, 2)

    def paint(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-bounds.topLeft().toPoint())
        drawing.paint(painter, bounds)

    return Figure(bounds.size().toSize(), paint)


class DrawnSheet(QWidget):
    """Exactly as large as its drawing."""

    drawing: Drawing | None = None

    def show_drawing(self, drawing: Drawing | None) -> None:
        self.drawing = drawing
        self.setFixedSize(drawing.bounds.size().toSize() if drawing else QSize(0, 0))
        self.update()

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and self.drawing and self.drawing.tips):
            return super().event(event)
        point = QPointF(event.pos()) + self.drawing.bounds.topLeft()
        tip = next((tip for box, tip in self.drawing.tips if box.contains(point)), "")
        QToolTip.showText(event.globalPos(), plain_tooltip(tip), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.drawing is not None:
            corner = self.drawing.bounds.topLeft().toPoint()
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(-corner)
                self.drawing.paint(painter, QRectF(event.rect().translated(corner)))


class Canvas(QScrollArea):
    """Shows a drawing in the largest type that fits, and scrolls down if none does."""

    def __init__(self, name: str, largest: int = 26) -> None:
        super().__init__()
        self._sizes = [size for size in _SIZES if size <= largest]
        self._compose: Callable[[Drawing], None] | None = None
        self._sheet = DrawnSheet()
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

    @property
    def drawing(self) -> Drawing | None:
        return self._sheet.drawing

    def figure(self, width: int) -> Figure | None:
        if self._compose is None:
            return None
        drawing = self._largest(self._compose, QSize(width, theme().px(_PICTURED_DEPTH)))
        return drawn_figure(drawing) if drawing.bounds.height() > 1 else None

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
            drawing = Drawing(size, room.width() - theme().px(18), room.height() - 2)
            compose(drawing)
            return drawing

        def overflows(size: int) -> bool:
            bounds = drawn(size).bounds
            return bounds.width() > room.width() or bounds.height() > room.height()

        sizes = self._sizes
        whole = bisect_left(sizes, True, key=lambda size: overflows(size) or drawn(size).wrapped)
        if whole and sizes[whole - 1] >= min(_EASY, sizes[-1]):
            return drawn(sizes[whole - 1])
        small = [size for size in sizes if size <= _LARGEST_WRAPPED]
        fitting = max(whole, bisect_left(small, True, key=overflows))
        return drawn(sizes[fitting - 1] if fitting else _SCROLLING)

    def _fit(self) -> None:
        room = self.maximumViewportSize()
        drawing = self._largest(self._compose, room) if self._compose and self.isVisible() else None
        self._sheet.show_drawing(drawing)
        if drawing is not None and drawing.focus is not None:
            centre = (drawing.focus.center() - drawing.bounds.topLeft()).toPoint()
            self.ensureVisible(centre.x(), centre.y(), room.width() // 3, drawing.row)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._fit()
