"""A numbered line of a list, such as a merge rule: tiles, the signs between them, and a note."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.row import fitted_widths
from explorer.ui.widgets.tiles.tile import Tile

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_TYPE_SHARE, _LEAST_SIZE, _SMALLEST_TILES = 0.46, 13, 9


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
        look, tiles = theme(), self.tiles
        size = max(round(cell.height() / look.zoom * _TYPE_SHARE), _LEAST_SIZE)
        small, inset = max(round(size * 0.8), _LEAST_SIZE), round(cell.height() * 0.08)
        box = cell.adjusted(look.px(6), inset, -look.px(8), -inset)
        if self.figure:
            painter.setFont(look.font(size))
            painter.setPen(QColor(look.colors.text))
            painter.drawText(box, _RIGHT, self.figure)
            widest = max(look.text_width(text, size) for text in (self.figure, "0.000"))
            box.setRight(box.right() - widest - look.px(size * 0.8))
        number = QRectF(box)
        number.setWidth(look.text_width("0" * self.digits, small))
        left, sign_width = number.right() + look.px(10 * bool(self.digits)), look.px(size * 1.3)
        room = box.right() - left - sign_width * len(self.signs)
        # The tiles matter more than the note, which gives way first.
        for smaller in range(size, _SMALLEST_TILES - 1, -1):
            font = look.mono(smaller)
            if (spare := room - sum(tile.width(font) for tile in tiles)) >= 0:
                break
        spare -= look.px(6)
        note = next((note for note in self.notes if look.text_width(note, small) <= spare), "")
        painter.setFont(look.font(small))
        painter.setPen(QColor(look.colors.muted))
        painter.drawText(number, _RIGHT, self.number)
        painter.drawText(box, _RIGHT, note)
        widths = fitted_widths(tiles, font, room)
        for tile, width, sign in zip(tiles, widths, (*self.signs, ""), strict=True):
            place = QRectF(left, box.top(), width, box.height())
            tile.paint(painter, place, font, selected=self.selected and not sign)
            gap = QRectF(place.right(), box.top(), sign_width, box.height())
            painter.drawText(gap, Qt.AlignmentFlag.AlignCenter, sign)
            left = gap.right()
