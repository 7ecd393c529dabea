"""One quantity against the size of the vocabulary, with a marker to drag."""

from collections.abc import Sequence
from math import log10

from PySide6.QtCore import QSize, Qt

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.marked import MarkedPlot
from explorer.ui.widgets.plots.ticks import compact, even_ticks


class SizePlot(MarkedPlot):
    """`dragged` carries the logarithm of the size under the pointer."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(f"{name} by vocabulary size")
        self.set_axis_label("bottom", "pieces (log scale)")
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.getPlotItem().layout.setContentsMargins(0, 6, 14, 2)

    def draw(self, sizes: Sequence[int], values: Sequence[float], best: int | None = None) -> None:
        """The point at place `best` gets a dot, and so does a point that is alone."""
        look, across = theme(), [log10(size) for size in sizes]
        self.draw_curve(across, values, marker_width=2)
        dots = [0] if len(sizes) == 1 else [] if best is None else [best]
        self.draw_dots([across[at] for at in dots], [values[at] for at in dots], look.colors.text)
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
