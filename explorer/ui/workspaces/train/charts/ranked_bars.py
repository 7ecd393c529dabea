"""Ranked horizontal bars with tiles for labels. It knows nothing of what they measure."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import isclose

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFocusEvent,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

# isort: split
import pyqtgraph as pg

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.plots.plot import ThemedPlot
from explorer.ui.widgets.tiles.row import fitted_widths
from explorer.ui.widgets.tiles.tile import Tile

MIN_ROW, MAX_ROW = 23, 48
WINNER, TIED = "winner", "tied"


@dataclass(frozen=True)
class RankedBar:
    key: Hashable
    tiles: tuple[Tile, ...]
    value: float
    verdict: str = ""
    """``WINNER``, ``TIED`` or nothing."""
    start_value: float = 0
    start_rank: int | None = None
    """Where the bar moves from; None for one that fades in at its own place."""
    captions: tuple[str, ...] = ()
    """Ways to write the value at rest, the fullest first. Every bar has equally many."""
    mark: str = ""
    """A tag that appears with the verdicts. A bar that has one is always in sight."""


@dataclass(frozen=True)
class PlacedBar:
    """A bar as it stands in this frame, in pixels."""

    bar: RankedBar
    row: QRectF
    length: float
    value: float
    opacity: float


class _Labels(pg.GraphicsObject):  # type: ignore[misc]
    def __init__(self, draw: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._draw = draw

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 20_000, 20_000)

    def paint(self, painter: QPainter, *_: object) -> None:
        # The plot's transform is a hair off the identity, which would make text and images slow.
        painter.resetTransform()
        self._draw(painter)


class RankedBars(ThemedPlot):
    """One plot unit is one pixel, so that tiles and bars share their geometry."""

    hovered = Signal(object)
    """The key of the bar under the mouse or the keyboard, or None."""

    def __init__(self, parent: QWidget | None = None) -> None:
        self.placed: list[PlacedBar] = []
        self._bars: Sequence[RankedBar] = ()
        self._growth = 1.0
        self._verdict = 0.0
        self._empty_text = ""
        self._format: Callable[[float], str] = str
        self._hover_rank: int | None = None
        self._hover_key: Hashable = None
        self._label_width = 0.0
        self._fullness = 0
        self._ready = False
        super().__init__(parent)
        self.hideAxis("left")
        self.hideAxis("bottom")
        self.getPlotItem().layout.setContentsMargins(0, 0, 0, 0)
        self.getViewBox().invertY(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._item = pg.BarGraphItem(x0=[0], width=[0], y=[0], height=[0])
        labels = _Labels(self._paint_labels)
        self.addItem(self._item, ignoreBounds=True)
        self.addItem(labels, ignoreBounds=True)
        self._ready = True
        theme().changed.connect(self._place)

    def set_bars(
        self, bars: Sequence[RankedBar], format_value: Callable[[float], str], empty_text: str = ""
    ) -> None:
        """Takes effect at the next ``set_pose``."""
        self._bars, self._format, self._empty_text = bars, format_value, empty_text

    def set_pose(self, growth: float, verdict: float) -> None:
        """How far, from 0 to 1, the bars have moved and their verdicts have appeared."""
        self._growth, self._verdict = growth, verdict
        self._place()

    def sizeHint(self) -> QSize:
        return QSize(theme().px(320), theme().px(230))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(120), theme().px(MIN_ROW))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._ready:
            self.setRange(xRange=(0, self.width()), yRange=(0, self.height()), padding=0)
            self._place()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(int(event.position().y() // self._row_height()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point_at(0)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        move = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(event.key())
        if move and self.placed:
            self._point_at(((self._hover_rank or 0) + move) % len(self.placed))
        else:
            event.ignore()

    def _point_at(self, rank: int | None) -> None:
        if rank != self._hover_rank:
            self._hover_rank = rank
            self._report_hover()
            self.viewport().update()

    def _report_hover(self) -> None:
        rank = self._hover_rank
        on_bar = rank is not None and 0 <= rank < min(len(self.placed), self._capacity())
        key = self.placed[rank or 0].bar.key if on_bar else None
        if key != self._hover_key:
            self._hover_key = key
            self.hovered.emit(key)

    def _capacity(self) -> int:
        return max(1, int(self.height()) // theme().px(MIN_ROW))

    def _row_height(self) -> float:
        # At least ten rows' worth, so that bars keep their size as pairs run out.
        rows = min(self._capacity(), max(len(self._bars), 10))
        return float(max(1, min(self.height() // rows, theme().px(MAX_ROW))))

    def _text_size(self) -> int:
        return 18 if self._row_height() >= theme().px(38) else 14

    def _ranked(self) -> list[RankedBar]:
        """A marked bar that would be out of sight takes the last row."""
        bars, last = list(self._bars), self._capacity() - 1
        hidden = next((rank for rank, bar in enumerate(bars) if bar.mark and rank > last), None)
        if hidden is not None and last:
            bars.insert(last, bars.pop(hidden))
        return bars

    def _caption(self, bar: RankedBar, value: float, verdict: bool) -> str:
        at_rest = bar.captions and isclose(value, bar.value)
        figure = bar.captions[self._fullness] if at_rest else self._format(value)
        return "  ".join(filter(None, [figure, *([bar.verdict, bar.mark] if verdict else [])]))

    def _fit_captions(self, bars: Sequence[RankedBar], top: float) -> float:
        """Choose the fullest captions that leave the bars some room, and give that room."""
        look = theme()
        width_of = QFontMetricsF(look.font(self._text_size(), True)).horizontalAdvance
        free = self.width() - self._bar_left() - look.px(12)
        room = free - width_of(f"{self._format(top)}  {WINNER}")
        for fullness in range(len(bars[0].captions) if bars else 0):
            self._fullness = fullness
            room = min(
                (free - width_of(self._caption(bar, bar.value, True))) * top / bar.value
                for bar in bars
            )
            if room >= look.px(40):
                break
        return max(room, 1)

    def _place(self) -> None:
        look, height = theme(), self._row_height()
        ranked = self._ranked()
        bars = ranked[: self._capacity()]
        # One movement at a time. Empty bars grow and are then sorted; full ones first make room.
        early, late = min(1.0, self._growth * 2), max(0.0, self._growth * 2 - 1)
        sorting, growth = (early, late) if any(b.start_value for b in bars) else (late, early)
        font = look.mono(self._text_size())
        widest = max((sum(t.width(font) + look.px(2) for t in b.tiles) for b in bars), default=0)
        self._label_width = min(max(widest, look.px(84)), self.width() * 0.42)
        top = max((bar.value for bar in bars), default=0) or 1
        start_top = max((bar.start_value for bar in bars), default=0)
        scale = _between(max(top, start_top), top, growth)
        room = self._fit_captions(bars, top)
        self.placed = []
        below = self._capacity()
        for rank, bar in enumerate(ranked):
            start = rank if bar.start_rank is None else bar.start_rank
            opacity = _between(start < below, rank < below, sorting)
            if rank < below or opacity > 0:
                place = _between(min(start, below), min(rank, below), sorting)
                row = QRectF(0, place * height, self.width(), height)
                value = _between(bar.start_value, bar.value, growth)
                opacity *= growth if bar.start_rank is None else 1
                self.placed.append(PlacedBar(bar, row, room * value / scale, value, opacity))
        self._update_item()
        self._report_hover()
        self.viewport().update()

    def _bar_left(self) -> float:
        return self._label_width + theme().px(8)

    def _update_item(self) -> None:
        self._item.setVisible(bool(self.placed))
        if self.placed:
            pens, brushes = zip(*map(self._pen_and_fill, self.placed), strict=True)
            self._item.setOpts(
                x0=[self._bar_left()] * len(self.placed),
                width=[placed.length for placed in self.placed],
                y=[placed.row.center().y() for placed in self.placed],
                height=[placed.row.height() * 0.62 for placed in self.placed],
                pens=list(pens),
                brushes=list(brushes),
            )

    def _pen_and_fill(self, placed: PlacedBar) -> tuple[QPen, QBrush]:
        colors = theme().colors
        outline, fill = {
            WINNER: (colors.highlight, colors.highlight),
            TIED: (colors.highlight, colors.highlight_soft),
        }.get(placed.bar.verdict, (colors.bar, colors.bar))
        if placed.bar.mark:
            outline = colors.accent
        edge, inside = (
            _blend(colors.card, _blend(colors.bar, color, self._verdict), placed.opacity)
            for color in (outline, fill)
        )
        return _outline(edge, theme().px(2)), QBrush(QColor(inside))

    def _paint_labels(self, painter: QPainter) -> None:
        look = theme()
        if not self.placed:
            painter.setFont(look.font())
            painter.setPen(QColor(look.colors.muted))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(QRectF(self.rect()), flags, self._empty_text)
        size = self._text_size()
        for placed in self.placed:
            painter.setOpacity(placed.opacity)
            self._paint_row(painter, placed, size)

    def _paint_row(self, painter: QPainter, placed: PlacedBar, size: int) -> None:
        look, row, bar = theme(), placed.row, placed.bar
        font, gap = look.mono(size), look.px(2)
        height = min(row.height() - gap, font.pixelSize() * 2 - 1)
        left, top = 0.0, round(row.center().y() - height / 2)
        widths = fitted_widths(bar.tiles, font, self._label_width - gap * len(bar.tiles))
        hovered = bar.key == self._hover_key
        for tile, width in zip(bar.tiles, widths, strict=True):
            tile.paint(painter, QRectF(left, top, width, height), font, selected=hovered)
            left += width + gap
        if not bar.value:
            track = QRectF(self._bar_left(), top, row.width() - self._bar_left(), height)
            painter.fillRect(track.adjusted(0, gap, 0, -gap), QColor(look.colors.subtle))
        verdict = bar.verdict if self._verdict > 0.3 else ""
        marked = bool(bar.mark) and self._verdict > 0.3
        painter.setFont(look.font(size, bold=verdict == WINNER or marked))
        painter.setPen(QColor(look.colors.accent if hovered or marked else look.colors.text))
        area = row.adjusted(self._bar_left() + placed.length + look.px(8), 0, 0, 0)
        caption = self._caption(bar, placed.value, self._verdict > 0.3)
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, caption)


def _between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


@lru_cache(maxsize=64)
def _outline(color: str, width: int) -> QPen:
    return QPen(QColor(color), width, j=Qt.PenJoinStyle.RoundJoin)


@lru_cache(maxsize=64)
def _blend(start: str, end: str, share: float) -> str:
    first, last = QColor(start), QColor(end)
    return QColor.fromRgbF(
        _between(first.redF(), last.redF(), share),
        _between(first.greenF(), last.greenF(), share),
        _between(first.blueF(), last.blueF(), share),
    ).name()
