"""A numbered line of a list, such as a merge rule: tiles, the signs between them, and a note."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.row import fitted_widths, fitting_size
from explorer.ui.widgets.tiles.tile import Tile

_TYPE_SHARE, _LEAST_SIZE, _SMALLEST_TILES = 0.46, 13, 8
_RULE_EMS = 16.5
"""The width of a rule with its note, in sizes of its type."""


class _Lettering(NamedTuple):
    """A jump of the playhead paints every line anew, so what they share is worked out once."""

    font: QFont
    metrics: QFontMetricsF
    drop: float

    def write(self, painter: QPainter, text: str, right: float, middle: float) -> None:
        if text:
            left = right - self.metrics.horizontalAdvance(text)
            painter.drawText(QPointF(left, middle + self.drop), text)


@lru_cache(maxsize=32)
def _lettering(size: int, _zoom: float) -> _Lettering:
    font = theme().font(size)
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    metrics = QFontMetricsF(font)
    return _Lettering(font, metrics, metrics.ascent() - metrics.height() / 2)


class Entry(NamedTuple):
    """Its type grows with its line."""

    number: str
    digits: int
    """The room for the number, alike in all lines."""
    tiles: Sequence[Tile]
    signs: Sequence[str]
    notes: Sequence[str]
    """The first that fits is shown."""
    spoken: str
    selected: bool
    """Whether its last tile is."""
    figure: str = ""
    """It ends the line, and is always shown."""

    def paint(self, painter: QPainter, cell: QRectF) -> None:
        look, tiles, height = theme(), self.tiles, cell.height()
        px, zoom = look.px, look.zoom
        ems = _RULE_EMS + 1.2 * self.digits
        size = max(round(min(height * _TYPE_SHARE, cell.width() / ems) / zoom), _LEAST_SIZE)
        small = _lettering(max(round(size * 0.8), _LEAST_SIZE), zoom)
        width_of, middle = small.metrics.horizontalAdvance, cell.top() + height / 2
        left, right = cell.left() + px(6) + width_of("0") * self.digits, cell.right() - px(8)
        if self.figure:
            large = _lettering(size, zoom)
            painter.setFont(large.font)
            painter.setPen(look.colors.text)
            large.write(painter, self.figure, right, middle)
            right -= max(map(large.metrics.horizontalAdvance, (self.figure, "0.000"))) + px(size)
        painter.setFont(small.font)
        painter.setPen(look.colors.muted)
        small.write(painter, self.number, left, middle)
        left, sign_width = left + px(10 * bool(self.digits)), px(size * 1.3)
        room = right - left - sign_width * len(self.signs)
        # The tiles matter more than the note, which gives way first.
        font = look.mono(fitting_size(tiles, size, room, _SMALLEST_TILES))
        widths = fitted_widths(tiles, font, room)
        spare = room - sum(widths) - px(6)
        note = next((note for note in self.notes if width_of(note) <= spare), "")
        small.write(painter, note, right, middle)
        tall = min(round(height * 0.84), px(size * 2))
        for tile, width, sign in zip(tiles, widths, (*self.signs, ""), strict=True):
            place = QRectF(left, round(middle - tall / 2), width, tall)
            tile.paint(painter, place, font, selected=self.selected and not sign)
            left += width + sign_width
            if sign:
                small.write(painter, sign, left - (sign_width - width_of(sign)) / 2, middle)
