"""A plot of one curve, with an upright marker that follows the mouse while it is pressed."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsItem

# isort: split
import pyqtgraph as pg

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.plot import ThemedPlot


class MarkedPlot(ThemedPlot):
    """Its owner hears `dragged`, and moves the `marker`. That is unseen until there is a curve."""

    dragged = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.curve, self.dot = pg.PlotCurveItem(), pg.ScatterPlotItem()
        self.marker = pg.InfiniteLine(pen=pg.mkPen(None))
        # A wide smooth line is slow to draw, and does not change as the marker moves.
        self.curve.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        for item in (self.curve, self.marker, self.dot):
            self.addItem(item, ignoreBounds=True)

    def draw_curve(self, across: Sequence[float], up: Sequence[float], marker_width: int) -> None:
        look = theme()
        pen = pg.mkPen(look.colors.accent, width=look.px(2))
        self.curve.setData(np.array(across, float), np.array(up, float), pen=pen, antialias=True)
        self.marker.setPen(pg.mkPen(look.colors.highlight, width=look.px(marker_width)))

    def draw_dots(self, across: Sequence[float], up: Sequence[float], color: str) -> None:
        self.dot.setData(across, up, size=theme().px(10), pen=theme().colors.card, brush=color)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            point = self.mapToScene(event.position().toPoint())
            self.dragged.emit(self.getViewBox().mapSceneToView(point).x())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """pyqtgraph never saw the press."""
