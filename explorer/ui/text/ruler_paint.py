"""Draws the lanes of the ruler that are in view."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from explorer.ui.text.columns import Columns, Lane, RulerCell
from explorer.ui.text.marks import ByteSpan, overlaps, paint_hatching, within
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.drawing import text_width
from explorer.ui.widgets.tiles.stamps import Stamper
from explorer.ui.widgets.tiles.tile import TileFrame, TileStyle, Tint, tile_of

# Heights and font sizes at scale 1.
_LANES = {
    Lane.CHARACTERS: (29, 17),
    Lane.BYTES: (22, 12),
    Lane.WORDS: (25, 14),
    Lane.TOKENS: (34, 18),
    Lane.IDS: (20, 13),
}
NATURAL_HEIGHT = sum(height for height, _ in _LANES.values())
SMALLEST_SCALE, LARGEST_SCALE = 0.8, 1.6
_COLUMN_WIDTH, _NARROW_COLUMN_WIDTH = 44, 27
_NAMES_WIDTH = 76
_SMALLEST_FONT = 10


@dataclass(frozen=True)
class Grid:
    """Where columns and lanes are in a view of this size, scrolled to column `scrolled`."""

    width: int
    height: int
    scrolled: float
    narrow: bool = False

    @cached_property
    def scale(self) -> float:
        """The lanes grow with the room that they are given."""
        return min(max(self.height / theme().px(NATURAL_HEIGHT), SMALLEST_SCALE), LARGEST_SCALE)

    @cached_property
    def left(self) -> int:
        return theme().px(_NAMES_WIDTH)

    @cached_property
    def column_width(self) -> int:
        width = _NARROW_COLUMN_WIDTH if self.narrow else _COLUMN_WIDTH
        return theme().px(width * max(self.scale, 1))

    @cached_property
    def columns_in_view(self) -> float:
        return max(1.0, (self.width - self.left) / self.column_width)

    def column_at(self, x: float) -> int:
        return max(0, int(self.scrolled + (x - self.left) / self.column_width))

    def lanes(self) -> dict[Lane, QRectF]:
        lanes, top = {}, 0.0
        for lane, (height, _) in _LANES.items():
            bottom = top + height * self.scale * theme().zoom
            lanes[lane] = QRectF(
                self.left, int(top), self.width - self.left, int(bottom) - int(top)
            )
            top = bottom
        return lanes

    def edge(self, column: float) -> QRectF:
        """The line before a column, through the lanes of tokens and ids."""
        lanes = self.lanes()
        x = self.left + column * self.column_width - round(self.scrolled * self.column_width)
        top = lanes[Lane.TOKENS].top()
        return QRectF(x, top, 0, lanes[Lane.IDS].bottom() - top)

    def box(self, lane: QRectF, first: int, after: int) -> QRectF:
        """Cut off a little outside the view, since a word can be a million columns wide."""
        step = self.column_width
        origin = self.left - round(self.scrolled * step)
        left = min(max(origin + first * step, 0), self.width + step)
        right = min(max(origin + after * step, 0), self.width + step)
        return QRectF(left, lane.top(), right - left, lane.height())


@dataclass(frozen=True)
class RulerPainter:
    painter: QPainter
    grid: Grid
    columns: Columns
    lit: ByteSpan | None
    selected: ByteSpan | None

    def paint(self, caret: int | None, stale: QRectF) -> None:
        """`caret` is a column. Lanes outside `stale` are on screen already."""
        painter, grid, look = self.painter, self.grid, theme()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        lanes = grid.lanes()
        wanted = {lane: area for lane, area in lanes.items() if area.bottom() > stale.top()}
        painter.setPen(QColor(look.colors.muted))
        painter.setFont(look.font(13))
        for lane, area in wanted.items():
            name = QRectF(0, area.top(), grid.left - look.px(8), area.height())
            align = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(name, align, lane.value)

        whole = lanes[Lane.CHARACTERS].united(lanes[Lane.IDS])
        painter.setClipRect(whole)
        if not self.columns.count:
            painter.drawText(whole, Qt.AlignmentFlag.AlignCenter, "Type some text to see it here.")
            return
        bands = (self.selected, look.colors.accent_soft), (self.lit, look.colors.highlight_soft)
        for span, color in bands:
            if span is not None:
                painter.fillRect(grid.box(whole, *self.columns.of_span(span)), QColor(color))
        stamper = Stamper(painter)
        first, after = int(grid.scrolled), grid.column_at(grid.width) + 1
        for lane, area in wanted.items():
            for cell in self.columns.cells(lane, first, after):
                box = grid.box(area, cell.first, cell.after)
                stamper.stamp(self._face(lane, cell, box), box)
        if caret is not None:
            line = grid.box(lanes[Lane.CHARACTERS], caret, caret).adjusted(-1, 1, 1, -1)
            painter.fillRect(line, QColor(look.colors.accent))

    def _face(self, lane: Lane, cell: RulerCell, box: QRectF) -> "_CellFace":
        grid, encoding = self.grid, self.columns.encoding
        hidden = max(0.0, grid.left - box.left()), max(0.0, box.right() - grid.width)
        half = (cell.after - cell.first) * grid.column_width / 2
        legible = box.width() - sum(hidden) >= min(half, grid.column_width)
        piece = None if cell.token is None else int(encoding.id_array[cell.token])
        return _CellFace(
            lane,
            cell.label if legible else "",
            cell.detail if legible else "",
            hidden,
            grid.scale,
            tint=None if piece is None else tile_of(self.columns.tokenizer, piece).tint,
            partial=cell.token is not None and encoding.holds_partial_character(cell.token),
            lit=(within if lane is Lane.WORDS else overlaps)(cell.span, self.lit),
            selected=within(cell.span, self.selected),
        )


class _CellFace(NamedTuple):
    lane: Lane
    label: str
    detail: str
    hidden: tuple[float, float]
    """How much is out of view at each end. The label is centred in the rest."""
    scale: float
    tint: Tint | None
    partial: bool
    lit: bool
    selected: bool

    def draw(self, painter: QPainter, box: QRectF) -> None:
        gap = theme().px(3) / 2
        frame = box.adjusted(gap, gap, -gap, -gap)
        if self.tint is None:
            painter.setPen(self._draw_cell(painter, frame))
        else:
            painter.setPen(self._draw_token(painter, frame, self.tint))
        self._draw_label(painter, frame.adjusted(self.hidden[0], 0, -self.hidden[1], 0))

    def _draw_token(self, painter: QPainter, box: QRectF, tint: Tint) -> QColor:
        """Returns the colour of the label."""
        if self.lane is Lane.TOKENS:
            Stamper(painter).stamp(TileFrame(tint, self.selected, self.lit), box)
            if self.partial:
                paint_hatching(painter, box, tint)
        elif not (self.selected or self.lit or tint.style is TileStyle.UNKNOWN):
            return QColor(theme().colors.muted)
        return tint.colors()[2]

    def _draw_cell(self, painter: QPainter, box: QRectF) -> QColor:
        """Returns the colour of the label."""
        colors = theme().colors
        outline = colors.highlight if self.lit else colors.control_border
        painter.setPen(QPen(QColor(colors.accent if self.selected else outline), 1))
        quiet = self.lane is Lane.BYTES and not (self.selected or self.lit)
        painter.setBrush(QColor(colors.subtle) if quiet else Qt.BrushStyle.NoBrush)
        radius = box.height() / 2 if self.lane is Lane.WORDS else theme().px(4)
        painter.drawRoundedRect(box, radius, radius)
        return QColor(colors.muted if quiet else colors.text)

    def _draw_label(self, painter: QPainter, box: QRectF) -> None:
        if not self.label:
            return
        look = theme()
        room = box.width() - look.px(5)
        font = look.mono(max(_LANES[self.lane][1] * self.scale, _SMALLEST_FONT))
        label = self.detail if self.detail and text_width(self.detail, font) <= room else self.label
        if (width := text_width(label, font)) > room:
            font.setPixelSize(max(int(font.pixelSize() * room / width), look.px(_SMALLEST_FONT)))
            label = QFontMetricsF(font).elidedText(label, Qt.TextElideMode.ElideRight, box.width())
        painter.setFont(font)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, label)
