"""Bar charts side by side that share their rows, their legend and their selection."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import column, holder, row, scrolled
from explorer.ui.widgets.plots.grouped_bars import GroupedBars, draw_legend


class _Legend(QWidget):
    names: Sequence[str] = ()
    marked = 0

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_legend(painter, QRectF(self.rect()), self.names, self.marked)


class ChartRow(QWidget):
    """Each chart comes with its share of the width. The rows scroll if there are many."""

    picked = Signal(int, int)

    def __init__(self, *charts: tuple[GroupedBars, int]) -> None:
        super().__init__()
        self._charts = [chart for chart, _ in charts]
        self._legend, self._scroll = _Legend(), scrolled(holder(row(*charts, gap=0)))
        self.setLayout(column(self._legend, (self._scroll, 1), gap=2))
        for chart in self._charts:
            chart.picked.connect(self._pass_on)
        self._scale()
        theme().changed.connect(self._scale)

    def show_selection(self, names: Sequence[str], category: int, series: int) -> None:
        """`names` are those of the series. A chart that has others marks only the row."""
        self._legend.names, self._legend.marked = names, series
        self._legend.update()
        for chart in self._charts:
            if chart.series:
                chart.room_for = len(names)
                chart.spotlight = series if self._has_all_series(chart) else None
                chart.select(category, chart.spotlight)
        middle = self._charts[0].bar_box(category, series).center()
        self._scroll.ensureVisible(0, round(middle.y()), 0, theme().px(20))

    def sizeHint(self) -> QSize:
        """The rows scroll here, so that the whole window need not."""
        return self.minimumSizeHint()

    def clear(self) -> None:
        self._legend.names = ()
        self._legend.update()
        for chart in self._charts:
            chart.show_bars((), ())

    def _has_all_series(self, chart: object) -> bool:
        return isinstance(chart, GroupedBars) and len(chart.series) == len(self._legend.names)

    def _pass_on(self, category: int, series: int) -> None:
        self.picked.emit(
            category, series if self._has_all_series(self.sender()) else self._legend.marked
        )

    def _scale(self) -> None:
        px = theme().px
        self._legend.setFixedHeight(px(20))
        self._scroll.setMinimumSize(px(80 + 130 * len(self._charts)), px(200))
