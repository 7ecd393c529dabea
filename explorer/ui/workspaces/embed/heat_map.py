"""A matrix as coloured cells, with its shape, its key, and its values by mouse or keyboard."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QLinearGradient,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.plots.plot import ThemedPlot
from explorer.ui.widgets.plots.ticks import even_ticks
from explorer.ui.widgets.text import ElidedLabel, PlainLabel, plain_tooltip

# isort: split
import pyqtgraph as pg

Matrix = NDArray[np.floating[Any]]
Cell = tuple[int, int]

_FAR = 1 << 30
_MOVES = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_PageUp: (-10, 0),
    Qt.Key.Key_PageDown: (10, 0),
    Qt.Key.Key_Home: (0, -_FAR),
    Qt.Key.Key_End: (0, _FAR),
}
_LEAST_RULED_ROW = 12


def signed(value: float, digits: int = 3) -> str:
    """With a true minus sign, which a value that rounds to zero does not get."""
    return f"{value:z.{digits}f}".replace("-", "−")


def scale_colors() -> list[QColor]:
    """Blue below zero and orange above, which colour-blind people tell apart."""
    colors = theme().colors
    return [QColor(colors.accent), QColor(colors.subtle), QColor(colors.highlight)]


def scale_limit(*matrices: Matrix) -> float:
    """The end of a scale that a few outliers do not wash out."""
    sizes = np.concatenate([np.abs(one).ravel()[:: one.size // 50_000 * 2 + 1] for one in matrices])
    sizes = sizes[np.isfinite(sizes)]
    return (float(f"{np.quantile(sizes, 0.98):.2g}") if sizes.size else 0.0) or 1.0


class ColorKey(QWidget):
    """The scale from −limit to +limit; values beyond it take the colour of its ends."""

    def __init__(self) -> None:
        super().__init__()
        self.limit = 1.0
        self.setAccessibleName("Colour scale")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        theme().changed.connect(self.updateGeometry)

    def set_limit(self, limit: float) -> None:
        self.limit = limit
        self.setAccessibleDescription(f"Blue is −{limit:.3g} or less, orange {limit:.3g} or more")
        self.setToolTip(plain_tooltip(self.accessibleDescription()))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme().px(176), theme().px(18))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, whole = theme(), QRectF(self.rect())
        bar = whole.adjusted(look.px(50), look.px(4), -look.px(50), -look.px(4))
        gradient = QLinearGradient(bar.topLeft(), bar.topRight())
        for place, color in enumerate(scale_colors()):
            gradient.setColorAt(place / 2, color)
        gap, align = bar.right() + look.px(4), Qt.AlignmentFlag
        with QPainter(self) as painter:
            painter.fillRect(bar, gradient)
            painter.setFont(look.font(12))
            painter.setPen(QColor(look.colors.muted))
            left, right = whole.adjusted(0, 0, -gap, 0), whole.adjusted(gap, 0, 0, 0)
            painter.drawText(left, align.AlignRight | align.AlignVCenter, f"−{self.limit:.3g}")
            painter.drawText(right, align.AlignLeft | align.AlignVCenter, f"+{self.limit:.3g}")


class HeatPlot(ThemedPlot):
    """The cells alone. Cell (r, c) covers x from c to c + 1 and y from r to r + 1, downwards."""

    pointed = Signal(object)
    """The cell under the mouse or reached by the arrow keys, or None."""
    picked = Signal(int, int)
    """A cell was clicked, or reached by the arrow keys."""
    overran = Signal(int)
    """A key asked for this row, which lies above or below those on show."""

    def __init__(self, name: str, *, axes: bool = True) -> None:
        self.values: Matrix = np.zeros((0, 0))
        self.cell: Cell | None = None
        self.lit_row: int | None = None
        self._axes = axes
        super().__init__()
        self.describe: Callable[[int, int], str] = lambda r, c: f"Row {r:,}, column {c:,}"
        self._image = pg.ImageItem(axisOrder="row-major")
        self.addItem(self._image)
        self.getViewBox().invertY(True)
        self.getPlotItem().showAxes((axes, False, False, axes))
        self.getPlotItem().layout.setContentsMargins(0, 0, 0, 0)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.getViewBox().sigResized.connect(self._set_ticks)
        self._recolor()
        theme().changed.connect(self._recolor)

    def show_values(self, values: Matrix, limit: float) -> None:
        self.values = values
        if self.cell and not (self.cell[0] < values.shape[0] and self.cell[1] < values.shape[1]):
            self.cell = None
        if values.size:
            self._image.setImage(values, levels=(-limit, limit))
            self.setRange(xRange=(0, values.shape[1]), yRange=(0, values.shape[0]), padding=0)
        else:
            self._image.clear()
        self._set_ticks()

    def light_row(self, lit: int | None) -> None:
        self.lit_row = lit
        self.viewport().update()

    def mark_cell(self, cell: Cell | None) -> None:
        self.cell = cell
        self.viewport().update()

    def reading(self, cell: Cell) -> str:
        return f"{self.describe(*cell)}: {signed(float(self.values[cell]), 4)}"

    def cell_box(self, cell: Cell) -> QRectF:
        """Where a cell is in the viewport."""
        box: QRectF = self.getViewBox().mapViewToScene(QRectF(*cell[::-1], 1, 1)).boundingRect()
        return box

    def sizeHint(self) -> QSize:
        return QSize(theme().px(160), theme().px(100))

    def minimumSizeHint(self) -> QSize:
        return QSize(40, 40)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if not self.values.size:
            return
        look, (rows, columns) = theme(), self.values.shape
        band = self.cell_box((0, 0)).united(self.cell_box((0, columns - 1)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if band.height() >= _LEAST_RULED_ROW:
            painter.setPen(QPen(QColor(look.colors.card), 2))
            for line in (band.translated(0, r * band.height()) for r in range(1, rows)):
                painter.drawLine(line.topLeft(), line.topRight())
        if self.lit_row is not None and 0 <= self.lit_row < rows:
            inset = look.px(2) / 2
            lit = band.translated(0, self.lit_row * band.height())
            painter.setPen(QPen(QColor(look.colors.text), 2 * inset))
            painter.drawRect(lit.adjusted(inset, inset, -inset, -inset))
        if self.cell is not None:
            painter.setPen(QPen(QColor(look.colors.text), look.px(1.5)))
            painter.drawRect(self.cell_box(self.cell).adjusted(-1, -1, 1, 1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(cell := self._cell_at(event.position()))
        text = plain_tooltip(self.reading(cell)) if cell else ""
        QToolTip.showText(event.globalPosition().toPoint(), text, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if cell := self._cell_at(event.position()):
            self._point(cell)
            self.picked.emit(*cell)

    def leaveEvent(self, event: QEvent) -> None:
        if not self.hasFocus():
            self._point(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.cell is None and self.values.size:
            self._point((min(max(self.lit_row or 0, 0), len(self.values) - 1), 0))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = _MOVES.get(Qt.Key(event.key()))
        if move is None or not self.values.size:
            event.ignore()
            return
        wanted = np.add(self.cell or (0, 0), move)
        r, c = np.clip(wanted, 0, np.subtract(self.values.shape, 1)).tolist()
        self._point((r, c))
        self.picked.emit(r, c)
        if wanted[0] != r:
            self.overran.emit(int(wanted[0]))

    def _cell_at(self, point: QPointF) -> Cell | None:
        place = self.getViewBox().mapSceneToView(point)
        rows, columns = self.values.shape
        inside = 0 <= place.y() < rows and 0 <= place.x() < columns
        return (int(place.y()), int(place.x())) if inside else None

    def _point(self, cell: Cell | None) -> None:
        self.mark_cell(cell)
        self.setAccessibleDescription(self.reading(cell) if cell else "")
        self.pointed.emit(cell)

    def _set_ticks(self) -> None:
        if not self._axes:
            return
        (rows, columns), box = self.values.shape, self.getViewBox()
        for side, count, pixels in (("left", rows, box.height()), ("bottom", columns, box.width())):
            ticks = even_ticks(count - 1, pixels, upright=side == "left") if count else []
            self.getAxis(side).setTicks([[(value + 0.5, text) for value, text in ticks]])

    def _recolor(self) -> None:
        self._image.setLookupTable(pg.ColorMap(None, scale_colors()).getLookupTable(nPts=255))


class HeatMap(QWidget):
    """A `HeatPlot` with its title and shape above, and the value pointed at and the key below.

    `rows` and `columns` say what one of each is, as in "position" and "dimension".
    """

    def __init__(self, title: str, rows: str = "row", columns: str = "dimension") -> None:
        super().__init__()
        self.plot, self.key = HeatPlot(title), ColorKey()
        self.title, self.shape = ElidedLabel(title, "heading"), PlainLabel("", "muted")
        self.readout = ElidedLabel("", "muted")
        self.set_axes(rows, columns)
        header, footer = row(self.title, None, self.shape), row((self.readout, 1), self.key)
        self.setLayout(column(header, (self.plot, 1), footer, gap=3))
        self.plot.pointed.connect(self._read)

    def set_axes(self, rows: str, columns: str) -> None:
        self.plot.set_axis_label("left", rows)
        self.plot.set_axis_label("bottom", columns)
        self.plot.describe = lambda r, c: f"{rows.capitalize()} {r:,}, {columns} {c:,}"

    def show_values(self, values: Matrix, limit: float | None = None) -> None:
        """The scale runs from −limit to +limit; without one, it is fitted to the values."""
        limit = limit or scale_limit(values)
        self.plot.show_values(values, limit)
        self.key.set_limit(limit)
        self.shape.setText("{:,} × {:,}".format(*values.shape) if values.size else "")
        self._read(self.plot.cell)

    def _read(self, cell: Cell | None) -> None:
        self.readout.setText(self.plot.reading(cell) if cell else "")
