"""One quantity against the size of the vocabulary, with a marker to drag."""

from collections.abc import Sequence
from math import log10

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent

# isort: split
import pyqtgraph as pg

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.plot import ThemedPlot
from explorer.ui.widgets.plots.ticks import compact, even_ticks


class SizePlot(ThemedPlot):
    dragged = Signal(float)
    """The logarithm of the size under the pointer."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(f"{name} by vocabulary size")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.set_axis_label("bottom", "pieces (log scale)")
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.getPlotItem().layout.setContentsMargins(0, 6, 14, 2)
        self.curve, self.marker = pg.PlotCurveItem(), pg.InfiniteLine()
        self.dot = pg.ScatterPlotItem()
        for item in (self.curve, self.marker, self.dot):
            self.addItem(item, ignoreBounds=True)

    def draw(self, sizes: Sequence[int], values: Sequence[float], best: int | None = None) -> None:
        """The point at place `best` gets a dot, and so does a point that is alone."""
        look, across = theme(), [log10(size) for size in sizes]
        pen = pg.mkPen(look.colors.accent, width=look.px(2))
        self.curve.setData(across, list(values), pen=pen, antialias=True)
        self.marker.setPen(pg.mkPen(look.colors.highlight, width=look.px(2)))
        dots = [0] if len(sizes) == 1 else [] if best is None else [best]
        self.dot.setData(
            [across[at] for at in dots],
            [values[at] for at in dots],
            size=look.px(11),
            pen=look.colors.card,
            brush=look.colors.text,
        )
        low, high, top = min(across), max(across), max(*values, 1) * 1.08
        self.setRange(xRange=(low - 0.06, high + 0.06), yRange=(0, top), padding=0)
        powers = [10**power for power in range(8) if low <= power <= high]
        marked = powers if len(powers) > 1 else {min(sizes), max(sizes)}
        self.getAxis("bottom").setTicks([[(log10(size), compact(size)) for size in marked]])
        self.getAxis("left").setTicks([even_ticks(top, look.px(150), upright=True)])
        self.getAxis("left").setWidth(look.px(46))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(130), theme().px(115))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit(self.getViewBox().mapSceneToView(event.position()).x())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """pyqtgraph never saw the press."""
