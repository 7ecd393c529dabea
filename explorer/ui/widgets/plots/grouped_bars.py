"""Labelled horizontal bars: a row for each category, and in it a bar for each series."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPen

# isort: split
import pyqtgraph as pg

from explorer.analysis.table import shown
from explorer.core.text.labels import shortened
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.plot import ThemedPlot
from explorer.ui.widgets.text import in_reading_order

_Style = Qt.BrushStyle
_PATTERNS = (_Style.NoBrush, _Style.BDiagPattern, _Style.Dense6Pattern, _Style.VerPattern)
_HUES = (0, 6, 1, 2, 4, 3, 5)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_TEXT_SIZE, _LINE, _THINNEST, _THICKEST = 13, 17, 5, 34
_FILLED = 0.8
_LONGEST_LABEL = 26


class Series(NamedTuple):
    """A value of None has no bar. Values are not negative."""

    name: str
    values: Sequence[float | None]


class GroupedBars(ThemedPlot):
    """Call `show_bars`. A click or an arrow key selects a bar and emits `picked`.

    Charts side by side keep their rows level if they agree in `title` (some or none) and `legend`;
    only the first needs `labels`. `plain` draws in a neutral colour.
    """

    picked = Signal(int, int)
    """The places of the category and of the series."""

    def __init__(
        self,
        name: str,
        title: str = "",
        *,
        labels: bool = True,
        legend: bool = True,
        plain: bool = False,
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # The selection is drawn in the background, which pyqtgraph would keep.
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.spotlight: int | None = None
        """Where bars are thinner than text, only this series has figures; None lists all."""
        self.room_for = 1
        """Rows may grow as if for this many series, to stay level with a neighbour's."""
        self.categories: Sequence[str] = ()
        self.series: Sequence[Series] = ()
        self.selected: tuple[int, int] | None = None
        self.heading = title
        self._labels, self._legend, self._plain = labels, legend, plain
        self._written: Callable[[float], str] = shown
        self._reference: float | None = None
        self._bars = pg.BarGraphItem(x0=[0], width=[0], y=[0], height=[0])
        self.addItem(self._bars)
        plot = self.getPlotItem()
        plot.invertY()
        # An axis drops the labels that it finds crowded; every bar here keeps its own.
        plot.hideAxis("left")
        plot.hideAxis("bottom")
        plot.vb.sigResized.connect(self._fit)
        self._arrange()
        theme().changed.connect(self._arrange)

    def show_bars(
        self,
        categories: Sequence[str],
        series: Sequence[Series],
        written: Callable[[float], str] = shown,
        reference: float | None = None,
    ) -> None:
        """`written` spells a value. A dashed line marks `reference`. The selection is cleared."""
        self.categories, self.series = categories, series
        self._written, self._reference = written, reference
        self.selected = self.spotlight = None
        self._arrange()

    def set_title(self, text: str) -> None:
        self.heading = text
        self._arrange()

    def select(self, category: int, series: int | None = 0) -> None:
        """Emits nothing. With no series, the row alone is marked."""
        self.selected = category, -1 if series is None else series
        figures = (f"{one.name} {self._text(one.values[category])}" for one in self.series)
        self.setAccessibleDescription(f"{self.categories[category]}: {', '.join(figures)}")
        self._fit()

    def bar_box(self, category: int, series: int = 0) -> QRectF:
        """Where a bar is in the viewport."""
        top, thickness = self._top(category, series), _FILLED / len(self.series)
        value = self.series[series].values[category] or 0
        return QRectF(self._point(0, top), self._point(value, top + thickness))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.getPlotItem().vb.mapSceneToView(event.position()).y()
        if self.series and 0 <= place < len(self.categories):
            within = (place % 1 - (1 - _FILLED) / 2) / _FILLED
            self._pick(
                int(place), min(max(int(within * len(self.series)), 0), len(self.series) - 1)
            )

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go from bar to bar; Page Up and Page Down from row to row."""
        width, key = len(self.series), Qt.Key
        count = width * len(self.categories)
        moves = {key.Key_Up: -1, key.Key_Down: 1, key.Key_Home: -count, key.Key_End: count}
        move = (moves | {key.Key_PageUp: -width, key.Key_PageDown: width}).get(key(event.key()))
        if not (move and count):
            event.ignore()
            return
        now = self.selected[0] * width + max(self.selected[1], 0) if self.selected else -1
        self._pick(*divmod(min(max(now + move, 0), count - 1), width))

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawBackground(painter, rect)
        if self.selected:
            band, colors = self._row_box(self.selected[0]), theme().colors
            painter.fillRect(band, QColor(colors.accent_soft))
            if self.hasFocus():
                painter.setPen(QColor(colors.accent))
                painter.drawRect(band.adjusted(0.5, 0, -0.5, 0))

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        look = theme()
        if not self.series or not self.categories:
            return
        self._draw_head(painter)
        if self._reference is not None:
            painter.setPen(QPen(QColor(look.colors.muted), 1, Qt.PenStyle.DashLine))
            ends = (self._point(self._reference, y) for y in (0, len(self.categories)))
            painter.drawLine(*ends)
        for category in range(len(self.categories)):
            if self._row_box(category).intersects(rect):
                self._draw_row(painter, category)

    def _draw_head(self, painter: QPainter) -> None:
        look = theme()
        line = QRectF(0, 0, self.viewport().width(), look.px(_LINE + 3))
        if self.heading:
            indent = self._label_width() if self._labels else 0
            self._write(painter, line.adjusted(indent, 0, 0, 0), self.heading, bold=True)
            line.translate(0, line.height())
        if self._has_legend():
            draw_legend(painter, line, [one.name for one in self.series])

    def _draw_row(self, painter: QPainter, category: int) -> None:
        look, band = theme(), self._row_box(category)
        bold = self.selected is not None and self.selected[0] == category
        if self._labels:
            room = QRectF(0, band.top(), self._label_width() - look.px(8), band.height())
            label = shortened(self.categories[category], _LONGEST_LABEL)
            self._write(painter, room, label, _RIGHT, bold=bold)
        boxes = [self.bar_box(category, place) for place in range(len(self.series))]
        for place, box in enumerate(boxes):
            chosen = self.selected == (category, place)
            painter.setPen(
                QPen(QColor(look.colors.text), look.px(2)) if chosen else Qt.PenStyle.NoPen
            )
            painter.setBrush(_pattern(place))
            painter.drawRect(box)
        texts = self._figures(category)
        if len(texts) < len(boxes):
            boxes = [QRectF(0, band.top(), max(box.right() for box in boxes), band.height())]
        for box, text in zip(boxes, texts, strict=True):
            left = max(box.right(), self._point(self._reference or 0, 0).x()) + look.px(5)
            room = QRectF(left, box.center().y() - band.height(), 0, 2 * band.height())
            room.setRight(band.right())
            self._write(painter, room, text, bold=bold)

    def _write(
        self,
        painter: QPainter,
        room: QRectF,
        text: str,
        side: Qt.AlignmentFlag = _LEFT,
        *,
        bold: bool = False,
    ) -> None:
        font = theme().font(_TEXT_SIZE, bold)
        painter.setFont(font)
        painter.setPen(QColor(theme().colors.text))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, room.width() + 1)
        painter.drawText(room, side | Qt.TextFlag.TextDontClip, in_reading_order(text))

    def _figures(self, category: int) -> list[str]:
        """One for each bar, or, where bars are thinner than text, one line for the row."""
        texts = [self._text(one.values[category]) for one in self.series]
        thickness = self._row_box(category).height() * _FILLED / len(texts)
        if thickness >= theme().px(_TEXT_SIZE):
            return texts
        return [" · ".join(texts) if self.spotlight is None else texts[self.spotlight]]

    def _text(self, value: float | None) -> str:
        return shown(None) if value is None else self._written(value)

    def _pick(self, category: int, series: int) -> None:
        self.select(category, series)
        self.picked.emit(category, series)

    def _has_legend(self) -> bool:
        return self._legend and len(self.series) > 1

    def _top(self, category: int, series: int) -> float:
        return category + (1 - _FILLED) / 2 + _FILLED * series / len(self.series)

    def _point(self, value: float, place: float) -> QPointF:
        return QPointF(self.getPlotItem().vb.mapViewToScene(QPointF(value, place)))

    def _row_box(self, category: int) -> QRectF:
        top, bottom = (self._point(0, place).y() for place in (category, category + 1))
        return QRectF(0, top, self.viewport().width(), bottom - top)

    def _label_width(self) -> int:
        labels = (shortened(label, _LONGEST_LABEL) for label in self.categories)
        widest = max((theme().text_width(text, _TEXT_SIZE, True) for text in labels), default=0)
        return round(widest) + theme().px(14)

    def _arrange(self) -> None:
        look = theme()
        head = look.px(_LINE + 3) * (bool(self.heading) + self._has_legend()) + look.px(2)
        left = self._label_width() if self._labels else look.px(2)
        self.getPlotItem().layout.setContentsMargins(left, head, 0, 0)
        row = look.px(max(_LINE, _THINNEST * len(self.series) / _FILLED))
        self.setMinimumSize(left + look.px(90), head + row * len(self.categories))
        bars = [
            (place, self._top(category, place), value)
            for place, one in enumerate(self.series)
            for category, value in enumerate(one.values)
            if value
        ]
        self._bars.setVisible(bool(bars))
        if bars:
            places, tops, values = zip(*bars, strict=True)
            fills = [QColor(look.colors.bar) if self._plain else _fill(place) for place in places]
            self._bars.setOpts(
                x0=0,
                width=values,
                y=None,
                y0=tops,
                height=_FILLED / len(self.series),
                brushes=fills,
                pen=pg.mkPen(look.colors.card),
            )
        self._fit()

    def _fit(self) -> None:
        """Leave room for the figure after each bar, and keep a few bars from growing fat."""
        look, view = theme(), self.getPlotItem().vb
        fattest = look.px(_THICKEST) * max(len(self.series), self.room_for) / _FILLED
        view.setYRange(0, max(len(self.categories), view.height() / fattest, 1), padding=0)
        end, width = 0.0, max(view.width(), 1)
        for category in range(len(self.categories) if self.series else 0):
            longest = max(self._reference or 0, *(one.values[category] or 0 for one in self.series))
            room = max(look.text_width(text, _TEXT_SIZE, True) for text in self._figures(category))
            end = max(end, longest / max(0.15, 1 - (room + look.px(8)) / width))
        view.setXRange(0, end or 1, padding=0)
        self.viewport().update()


def draw_legend(
    painter: QPainter, line: QRectF, names: Sequence[str], marked: int | None = None
) -> None:
    """The swatch and name of each series, in the order of the bars."""
    look = theme()
    swatch, left = look.px(20), line.left()
    for place, name in enumerate(names):
        painter.setFont(look.font(_TEXT_SIZE, bold=place == marked))
        metrics = QFontMetricsF(painter.font())
        box = QRectF(left, line.center().y() - look.px(6), swatch, look.px(12))
        painter.fillRect(box, _fill(place))
        painter.fillRect(box, _pattern(place))
        room = (line.right() - left) / (len(names) - place) - swatch - look.px(8)
        text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
        painter.setPen(QColor(look.colors.text))
        left += swatch + look.px(5)
        words = QRectF(left, line.top(), line.width(), line.height())
        painter.drawText(words, _LEFT, in_reading_order(text))
        left += metrics.horizontalAdvance(text) + look.px(14)


def _fill(place: int) -> QColor:
    return theme().piece_colors(_HUES[place % len(_HUES)])[1]


def _pattern(place: int) -> QBrush:
    return QBrush(QColor(theme().colors.card), _PATTERNS[place % len(_PATTERNS)])
