"""The base of every pyqtgraph plot: themed, zoomed, and still under the mouse."""

import html
from contextlib import ExitStack

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView, QWidget

# isort: split
# pyqtgraph takes whichever Qt binding is already loaded, so it comes second.
import pyqtgraph as pg

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import Figure, paint_widget, posed

_PICTURED_WIDTH = 800


class ThemedPlot(pg.PlotWidget):  # type: ignore[misc]
    """Subclasses restyle their own items on ``theme().changed``."""

    text_size = 13
    """Of the axes' titles."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent, enableMenu=False)
        # pyqtgraph builds this menu regardless and gives it no parent, so it would outlive the
        # plot until the collector deleted it, perhaps while Qt was going through all widgets.
        self.destroyed.connect(self.getPlotItem().ctrlMenu.deleteLater)
        self._title = ""
        self._axis_labels: dict[str, str] = {}
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.setAntialiasing(True)
        self._restyle_plot()
        theme().changed.connect(self._restyle_plot)

    def set_title(self, text: str) -> None:
        self._title = text
        self._restyle_plot()

    def set_axis_label(self, side: str, text: str) -> None:
        self._axis_labels[side] = text
        self._restyle_plot()

    def figure(self, width: int) -> Figure:
        width = min(width, theme().px(_PICTURED_WIDTH))
        size = QSize(width, width * 9 // 16)

        def paint(painter: QPainter) -> None:
            with ExitStack() as afterwards:
                afterwards.callback(self.getPlotItem().layout.activate)
                afterwards.enter_context(posed(self, size))
                self.getPlotItem().layout.activate()
                self._draw_as_shapes(afterwards)
                paint_widget(self, painter)

        return Figure(size, paint)

    def _draw_as_shapes(self, afterwards: ExitStack) -> None:
        """The background, curves and dots are kept as images, unless they are told otherwise."""
        afterwards.callback(self.setCacheMode, self.cacheMode())
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        for item in self.scene().items():
            afterwards.callback(item.setCacheMode, item.cacheMode())
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
            if hasattr(item, "setExportMode"):
                afterwards.callback(item.setExportMode, False)
                item.setExportMode(True, {"antialias": True})

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _restyle_plot(self) -> None:
        look = theme()
        colors = look.colors
        self.setBackground(colors.card)
        plot = self.getPlotItem()
        for side in ("left", "bottom", "right", "top"):
            axis = plot.getAxis(side)
            axis.setPen(colors.control_border)
            axis.setTextPen(colors.muted)
            axis.setTickFont(look.font(self.text_size - 1))
        # pyqtgraph reads every title and label as HTML.
        for side, text in self._axis_labels.items():
            style = {"color": colors.muted, "font-size": f"{look.px(self.text_size)}px"}
            plot.setLabel(side, html.escape(text), **style)
        plot.setTitle(html.escape(self._title) or None, color=colors.text, size=f"{look.px(14)}px")
