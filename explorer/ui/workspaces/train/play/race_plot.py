"""The length of the corpus under the learner's merges and under the algorithm's."""

from math import ceil, floor

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent

# isort: split
import pyqtgraph as pg

from explorer.learning.games.race import Race
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.plot import ThemedPlot
from explorer.ui.widgets.plots.ticks import even_ticks

_LEAST_STEPS = 5
_DOTS_UP_TO = 40


class RacePlot(ThemedPlot):
    def __init__(self) -> None:
        self._race: Race | None = None
        super().__init__()
        self.setAccessibleName("Plot of corpus length by merges")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.set_axis_label("bottom", "merges")
        self.set_axis_label("left", "tokens")
        self.getPlotItem().layout.setContentsMargins(0, 4, 8, 2)
        for side in ("left", "bottom"):
            self.getAxis(side).enableAutoSIPrefix(False)
            self.getAxis(side).setStyle(tickLength=4, hideOverlappingLabels=False)
        self.mine, self.greedy = self.plot(), self.plot()
        self._names = pg.TextItem(anchor=(1, 0)), pg.TextItem(anchor=(1, -0.9))
        for name in self._names:
            self.addItem(name, ignoreBounds=True)
        theme().changed.connect(self._draw)

    def show_race(self, race: Race) -> None:
        self._race = race
        self.setAccessibleDescription(race.standing())
        self._draw()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(140), theme().px(60))

    def sizeHint(self) -> QSize:
        return QSize(theme().px(320), theme().px(200))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._draw()

    def _draw(self) -> None:
        if self._race is None:
            return
        look, (mine, theirs) = theme(), self._race.lengths()
        colors, last, top = look.colors, max(len(mine) - 1, _LEAST_STEPS), mine[0]
        lowest = min(mine[-1], theirs[-1]) if len(mine) > 1 else top // 2
        span = max(top - lowest, 2)
        low, high = max(0, lowest - span * 0.1), top + span * 0.25
        # The algorithm's line is thinner and dashed, so that both show where they are level.
        for curve, lengths, color, width, style in (
            (self.mine, mine, colors.accent, 4, Qt.PenStyle.SolidLine),
            (self.greedy, theirs, colors.highlight, 2, Qt.PenStyle.DashLine),
        ):
            curve.setData(
                [float(length) for length in lengths],
                pen=pg.mkPen(color, width=look.px(width), style=style),
                symbol="o" if len(lengths) <= _DOTS_UP_TO else None,
                symbolSize=look.px(2 * width + 3),
                symbolBrush=color,
                symbolPen=None,
            )
        captions = f"━ You {mine[-1]:,}", f"╍ {self._race.rival} {theirs[-1]:,}"
        for name, caption, color in zip(
            self._names, captions, (colors.accent, colors.highlight_text), strict=True
        ):
            name.setFont(look.font(13, bold=True))
            name.setText(caption, color=color)
            name.setPos(last * 1.04, high)
        self.setRange(xRange=(-last * 0.04, last * 1.04), yRange=(low, high), padding=0)
        self.getAxis("bottom").setTicks([even_ticks(last, self.width() * 0.7, upright=False)])
        spaced = even_ticks(high - low, self.height() * 0.7, upright=True)
        gap = int(spaced[1][0]) if len(spaced) > 1 else 1
        values = range(ceil(low / gap) * gap, floor(high) + 1, gap)
        self.getAxis("left").setTicks([[(value, f"{value:,}") for value in values]])
        self.getAxis("left").setWidth(look.text_width(f"{floor(high):,}", 12) + look.px(32))
