"""One quantity against the size of the vocabulary, with a marker to drag."""

from collections.abc import Sequence
from math import log10

from PySide6.QtCore import QSize, Qt

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.marked import MarkedPlot
from explorer.ui.widgets.plots.ticks import even_ticks, in_full, size_ticks

_EDGE = 0.03


class SizePlot(MarkedPlot):
    """`dragged` carries the logarithm of the size under the pointer."""

    text_size = 14

    def __init__(self) -> None:
        super().__init__()
        self._span, self._top = (1, 1), 1.0
        self.set_axis_label("bottom", "Pieces in the vocabulary, on a logarithmic scale")
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.getAxis("left").enableAutoSIPrefix(False)
        self.getAxis("bottom").setStyle(hideOverlappingLabels=False)
        self.showGrid(y=True, alpha=0.25)
        self.getViewBox().sigResized.connect(self._label)

    def draw(self, name: str, sizes: Sequence[int], values: Sequence[float]) -> None:
        look = theme()
        self.setAccessibleName(f"{name}, by vocabulary size")
        self.set_axis_label("left", name)
        self.draw_curve([log10(size) for size in sizes], values, marker_width=2)
        self._span, self._top = (min(sizes), max(sizes)), max(*values, 1) * 1.08
        low, high = map(log10, self._span)
        edge = _EDGE * ((high - low) or 1)
        self.setRange(
            xRange=(low - edge, high + edge), yRange=(-_EDGE * self._top, self._top), padding=0
        )
        # The last label reaches past the end of the axis.
        self.getPlotItem().layout.setContentsMargins(0, look.px(8), look.px(26), 2)
        self.getAxis("left").setWidth(look.px(76))
        self._label()

    def mark(self, size: int, dot: tuple[int, float]) -> None:
        self.marker.setValue(log10(size))
        self.draw_dots([log10(dot[0])], [dot[1]], theme().colors.text)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(300), theme().px(240))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _label(self) -> None:
        view = self.getViewBox()
        self.getAxis("bottom").setTicks([size_ticks(*self._span, view.width())])
        self.getAxis("left").setTicks(
            [in_full(even_ticks(self._top, view.height() * 0.7, upright=True))]
        )
