"""How often each segmentation was drawn, against its exact probability."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent

# isort: split
import pyqtgraph as pg

from explorer.analysis.explain.unigram.sampling import PathTally, Sampler
from explorer.core.text.labels import plural
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.plot import ThemedPlot
from explorer.ui.widgets.text import in_reading_order

MOST_BARS = 10
_ROW, _AXIS = 21, 24
_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)


class Histogram(ThemedPlot):
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Samples and exact probabilities")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.bars: list[PathTally] = []
        self.drawn = pg.BarGraphItem(x0=[0], y=[0], width=[0], height=0.62)
        self.exact = pg.PlotCurveItem(connect="pairs")
        plot = self.getPlotItem()
        plot.addItem(self.drawn)
        plot.addItem(self.exact)
        plot.invertY(True)
        plot.showAxis("right")

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(240), theme().px(2 * _ROW + _AXIS))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        # pyqtgraph also calls this itself, with None, while it is being built.
        if event is not None:
            self.resized.emit()

    def show_samples(self, sampler: Sampler) -> None:
        look, plot = theme(), self.getPlotItem()
        room = (self.height() - look.px(_AXIS)) // look.px(_ROW)
        self.bars = bars = sampler.bars(max(2, min(room, MOST_BARS)))
        shares = [bar.times / max(sampler.drawn, 1) for bar in bars]
        rows = list(range(len(bars)))
        # For a long word the other paths hold nearly everything, and would flatten the rest.
        top = min(1.0, max(1.25 * bars[0].exact, *shares[: len(bars) - (bars[-1].path is None)]))
        beyond = bars[-1].exact > 2 * top
        top = top if beyond else min(1.0, max(top, shares[-1], 1.1 * bars[-1].exact))
        widths = [*shares[:-1], 0 if beyond else shares[-1]]
        self.drawn.setOpts(x0=[0] * len(bars), y=rows, width=widths, pen=pg.mkPen(None))
        self.drawn.setOpts(brush=look.colors.accent)
        self.exact.setData(
            x=[bar.exact for bar in bars for _ in range(2)],
            y=[row + end for row in rows for end in (-0.44, 0.44)],
            pen=pg.mkPen(look.colors.highlight, width=look.px(3)),
            connect="pairs",
        )
        names = [_name(sampler, bar, len(bars)) for bar in bars]
        names[-1] += " (off the scale)" * beyond
        figures = [
            f"{share:.1%} drawn · {_exact(sampler, bar)} exact"
            for share, bar in zip(shares, bars, strict=True)
        ]
        size = 15 if self.height() > look.px(32 * len(bars) + _AXIS) else 12
        self._label("left", names, size)
        self._label("right", figures, size)
        top = max(top, _STEPS[0])
        step = next(step for step in _STEPS if top <= 5 * step)
        plot.getAxis("bottom").setTicks([[(i * step, f"{100 * i * step:g}%") for i in range(6)]])
        plot.setXRange(-0.03 * top, 1.02 * top, padding=0)
        plot.setYRange(-0.5, len(bars) - 0.5, padding=0)
        self.setAccessibleDescription("; ".join(map(": ".join, zip(names, figures, strict=True))))

    def _label(self, side: str, texts: list[str], size: int) -> None:
        look, axis = theme(), self.getPlotItem().getAxis(side)
        font = look.mono(size) if side == "left" else look.font(size)
        metrics, most = QFontMetrics(font), self.width() * 2 // 5
        texts = [metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, most) for text in texts]
        # A fixed width on the right keeps the bars still while the figures change.
        sized = texts if side == "left" else ["100.0% drawn · >99.9% exact"]
        axis.setStyle(tickFont=font, tickLength=0, hideOverlappingLabels=False)
        axis.setTextPen(look.colors.text)
        axis.setWidth(min(most, max(map(metrics.horizontalAdvance, sized))) + look.px(12))
        axis.setTicks([list(enumerate(map(in_reading_order, texts)))])


def _name(sampler: Sampler, bar: PathTally, bars: int) -> str:
    if bar.path is None:
        return plural(sampler.paths.lattice.path_count - bars + 1, "other path")
    return sampler.paths.spelled(bar.path, "|")


def _exact(sampler: Sampler, bar: PathTally) -> str:
    if bar.path is None:
        return f"{bar.exact:.1%}" if bar.exact >= 0.001 else "<0.1%"
    return sampler.paths.share_of(bar.path, sampler.alpha)
