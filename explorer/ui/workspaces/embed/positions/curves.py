"""A few lines over whole-numbered positions, with a mark on one of them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QSizePolicy

# isort: split
import pyqtgraph as pg

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.plot import ThemedPlot
from explorer.ui.widgets.plots.ticks import even_ticks
from explorer.ui.workspaces.embed.heat_map import signed

Stroke = Literal["main", "other", "faint"]
_HEAD = 22


class Curve(NamedTuple):
    """`values` are evenly spaced from x = 0. One with a name is in the legend."""

    values: NDArray[np.floating]
    name: str = ""
    stroke: Stroke = "main"
    spacing: float = 1


def stroke_pen(stroke: Stroke) -> QPen:
    look = theme()
    colors = {"main": look.colors.accent, "other": look.colors.highlight, "faint": look.colors.bar}
    pen = QPen(QColor(colors[stroke]), look.px(1 if stroke == "faint" else 2))
    pen.setStyle(Qt.PenStyle.DashLine if stroke == "other" else Qt.PenStyle.SolidLine)
    pen.setCosmetic(True)
    return pen


class CurvePlot(ThemedPlot):
    picked = Signal(int)
    """The x that was clicked or dragged to."""

    def __init__(self, name: str, across: str) -> None:
        self.curves: Sequence[Curve] = ()
        self.heading = name
        self.mark: int | None = None
        self._last, self._void = 1, ""
        self._levels = (0.0, 1.0)
        super().__init__()
        self._lines: list[pg.PlotCurveItem] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.set_axis_label("bottom", across)
        self.getViewBox().sigResized.connect(self._set_ticks)
        self._draw()
        theme().changed.connect(self._draw)

    def show_curves(
        self,
        heading: str,
        curves: Sequence[Curve],
        last: int,
        mark: int | None = None,
        *,
        levels: tuple[float, float] | None = None,
        void: str = "",
    ) -> None:
        """x runs to `last`. `void` names the stretch beyond the first curve's end."""
        self.heading, self.curves, self.mark = heading, curves, mark
        self._last, self._void = last, void
        every = np.concatenate([[0.0], *(curve.values for curve in curves)])
        self._levels = levels or (float(every.min()), float(every.max()))
        self.setAccessibleDescription(heading)
        self._draw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.getViewBox().mapSceneToView(event.position()).x()
        self.picked.emit(min(max(round(place), 0), self._last))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        look, area = theme(), self.getViewBox().sceneBoundingRect()
        self._draw_head(painter)
        if self._void and self.curves:
            beyond = QRectF(area)
            beyond.setLeft(self._point(len(self.curves[0].values), 0).x())
            hatch = QBrush(QColor(look.colors.border), Qt.BrushStyle.BDiagPattern)
            painter.fillRect(beyond, hatch)
            painter.setFont(look.font(12))
            painter.setPen(QColor(look.colors.text))
            painter.drawText(beyond, Qt.AlignmentFlag.AlignCenter, self._void)
        if self.mark is None:
            return
        x = self._point(self.mark, 0).x()
        painter.setPen(QPen(QColor(look.colors.muted), 1, Qt.PenStyle.DotLine))
        painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        painter.setPen(QColor(look.colors.card))
        for curve in self.curves:
            place = round(self.mark / curve.spacing)
            if curve.stroke != "faint" and place < len(curve.values):
                painter.setBrush(stroke_pen(curve.stroke).color())
                spot = self._point(self.mark, float(curve.values[place]))
                painter.drawEllipse(spot, look.px(5), look.px(5))

    def _draw_head(self, painter: QPainter) -> None:
        look, middle = theme(), Qt.AlignmentFlag.AlignVCenter
        line = QRectF(0, 0, self.viewport().width(), look.px(_HEAD))
        painter.setFont(look.font(13))
        for curve in reversed([curve for curve in self.curves if curve.name]):
            painter.setPen(QColor(look.colors.text))
            painter.drawText(line, middle | Qt.AlignmentFlag.AlignRight, curve.name)
            end = line.right() - look.text_width(curve.name, 13) - look.px(5)
            painter.setPen(stroke_pen(curve.stroke))
            y = line.center().y()
            painter.drawLine(QPointF(end - look.px(20), y), QPointF(end, y))
            line.setRight(end - look.px(32))
        painter.setFont(look.font(13, bold=True))
        painter.setPen(QColor(look.colors.text))
        metrics, cut = painter.fontMetrics(), Qt.TextElideMode.ElideRight
        painter.drawText(line, middle, metrics.elidedText(self.heading, cut, int(line.width())))

    def _point(self, x: float, y: float) -> QPointF:
        return QPointF(self.getViewBox().mapViewToScene(QPointF(x, y)))

    def _draw(self) -> None:
        look = theme()
        self.setMinimumSize(look.px(200), look.px(125))
        self.getPlotItem().layout.setContentsMargins(0, look.px(_HEAD + 4), look.px(12), 0)
        self.getAxis("left").setWidth(look.px(42))
        while len(self._lines) < len(self.curves):
            self._lines.append(pg.PlotCurveItem(antialias=True))
            self.addItem(self._lines[-1])
        for place, line in enumerate(self._lines):
            line.setVisible(place < len(self.curves))
        for line, curve in zip(self._lines, self.curves, strict=False):
            across = np.arange(len(curve.values)) * curve.spacing
            line.setData(across, curve.values, pen=stroke_pen(curve.stroke), antialias=True)
        self.setXRange(0, self._last, padding=0.03)
        self.setYRange(*self._levels, padding=0.1)
        self._set_ticks()
        self.viewport().update()

    def _set_ticks(self) -> None:
        ticks = even_ticks(self._last, self.getViewBox().width(), upright=False)
        self.getAxis("bottom").setTicks([ticks])
        low, high = self._levels
        digits = 0 if low % 1 == high % 1 == 0 else 2 if high - low < 1 else 1
        # Zero is left out where it would touch an end.
        levels = [low, high, 0] if min(-low, high) > (high - low) / 4 else [low, high]
        self.getAxis("left").setTicks([[(level, signed(level, digits)) for level in levels]])
