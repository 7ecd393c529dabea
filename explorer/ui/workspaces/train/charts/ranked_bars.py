"""Ranked horizontal bars with tiles for labels. It knows nothing of what they measure."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import isclose

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import Figure, posed_figure
from explorer.ui.widgets.tiles.row import fitted_widths, fitting_size
from explorer.ui.widgets.tiles.tile import Tile

MIN_ROW, MAX_ROW = 22, 60
_SMALLEST_TYPE, _LABEL_SHARE = 10, 0.55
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


class RankedBars(QWidget):
    hovered = Signal(object)
    """The key of the bar under the mouse or the keyboard, or None."""
    resized = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.placed: list[PlacedBar] = []
        self.least_rows = 10
        """Bars are no taller than if there were so many, and keep their size as they run out."""
        self._bars: Sequence[RankedBar] = ()
        self._growth = 1.0
        self._verdict = 0.0
        self._empty_text = ""
        self._format: Callable[[float], str] = str
        self._hover_rank: int | None = None
        self._hover_key: Hashable = None
        self._label_width = 0.0
        self._fullness, self._wordy = 0, True
        self._size = self._tile_size = 14
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # Or the card is painted too.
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

    def in_sight(self) -> int:
        return min(len(self._bars), self._capacity())

    def figure(self, width: int) -> Figure | None:
        if not self._bars:
            return None
        px, rows = theme().px, max(len(self._bars), self.least_rows)
        size = QSize(min(width, px(640)), rows * px(36))
        return posed_figure(self, size, _hover_rank=None, _hover_key=None)

    def sizeHint(self) -> QSize:
        return QSize(theme().px(320), theme().px(230))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(120), theme().px(MIN_ROW))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
        self.resized.emit()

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
            self.update()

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
        rows = min(self._capacity(), max(len(self._bars), self.least_rows))
        return float(max(1, min(self.height() // rows, theme().px(MAX_ROW))))

    def _fit_type(self, bars: Sequence[RankedBar]) -> None:
        """As large as the rows allow. Long pieces are set smaller before they are cut."""
        look, room = theme(), self.width() * _LABEL_SHARE
        working = any(len(bar.captions) > 1 for bar in bars)  # Sums need room beside the bars.
        wish = min(self._row_height() * 0.52, self.width() / (26 if working else 17)) / look.zoom
        self._size = max(round(wish), 13)
        gaps, usual = look.px(2) * 2, look.mono(self._size)
        rows = (bar.tiles for bar in bars)
        longest = max(rows, key=lambda tiles: sum(tile.width(usual) for tile in tiles), default=())
        self._tile_size = size = fitting_size(longest, self._size, room - gaps, _SMALLEST_TYPE)
        font = look.mono(size)
        widest = gaps + max((sum(t.width(font) for t in bar.tiles) for bar in bars), default=0)
        self._label_width = min(max(widest, look.px(size * 4)), room)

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
        tags = [bar.verdict * self._wordy, bar.mark] if verdict else []
        return "  ".join(filter(None, [figure, *tags]))

    def _fit_captions(self, bars: Sequence[RankedBar], top: float) -> float:
        """Choose the fullest captions that leave the bars some room, and give that room."""
        look = theme()

        def width_of(text: str) -> float:
            return look.text_width(text, self._size, bold=True)

        free = self.width() - self._bar_left() - look.px(12)
        room, self._wordy = free, True
        for fullness in range(max(len(bars[0].captions), 1) if bars else 0):
            self._fullness = fullness
            room = min(
                (free - width_of(self._caption(bar, bar.value, True)))
                * top
                / max(bar.value, top / 1e6)
                for bar in bars
            )
            if room >= look.px(40):
                break
        self._wordy = room >= look.px(12)
        if not self._wordy:  # The bars' colours still tell the verdicts.
            room = free - max((width_of(self._caption(b, b.value, True)) for b in bars), default=0)
        return max(min(room, free), 1)

    def _place(self) -> None:
        height = self._row_height()
        ranked = self._ranked()
        bars = ranked[: self._capacity()]
        # One movement at a time. Empty bars grow and are then sorted; full ones first make room.
        early, late = min(1.0, self._growth * 2), max(0.0, self._growth * 2 - 1)
        sorting, growth = (early, late) if any(b.start_value for b in bars) else (late, early)
        self._fit_type(bars)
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
        self._report_hover()
        self.update()

    def _bar_left(self) -> float:
        return self._label_width + theme().px(8)

    def _paint_bar(self, painter: QPainter, placed: PlacedBar, verdict: str) -> None:
        colors = theme().colors
        outline, fill = {
            WINNER: (colors.highlight, colors.highlight),
            TIED: (colors.highlight, colors.highlight_soft),
        }.get(verdict, (colors.bar, colors.bar))
        if placed.bar.mark:
            outline = colors.accent
        edge, inside = (_blend(colors.bar, color, self._verdict) for color in (outline, fill))
        row, px = placed.row, theme().px
        height = round(row.height() * 0.6)
        box = QRectF(round(self._bar_left()), row.top(), round(placed.length), height)
        painter.setPen(QPen(QColor(edge), px(2)))
        painter.setBrush(QColor(inside))
        painter.drawRoundedRect(box.translated(0, (row.height() - height) // 2), px(3), px(3))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().colors.card))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_rows(painter)

    def _paint_rows(self, painter: QPainter) -> None:
        look = theme()
        if not self.placed:
            painter.setFont(look.font())
            painter.setPen(QColor(look.colors.muted))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(QRectF(self.rect()), flags, self._empty_text)
        for placed in self.placed:
            painter.setOpacity(placed.opacity)
            self._paint_row(painter, placed)

    def _paint_row(self, painter: QPainter, placed: PlacedBar, lit: str | None = None) -> None:
        look, row, bar = theme(), placed.row, placed.bar
        size, font, gap = self._size, look.mono(self._tile_size), look.px(2)
        height = min(row.height() - gap, look.px(size * 1.7))
        left, top = 0.0, round(row.center().y() - height / 2)
        widths = fitted_widths(bar.tiles, font, self._label_width - gap * len(bar.tiles))
        hovered = bar.key == self._hover_key
        for tile, width in zip(bar.tiles, widths, strict=True):
            tile.paint(painter, QRectF(left, top, width, height), font, selected=hovered)
            left += width + gap
        self._paint_bar(painter, placed, bar.verdict if lit is None else lit)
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
def _blend(start: str, end: str, share: float) -> str:
    first, last = QColor(start), QColor(end)
    return QColor.fromRgbF(
        _between(first.redF(), last.redF(), share),
        _between(first.greenF(), last.greenF(), share),
        _between(first.blueF(), last.blueF(), share),
    ).name()
