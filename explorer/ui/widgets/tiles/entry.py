"""A numbered line of a list, such as a merge rule: tiles, the signs between them, and a note."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.row import fitted_widths
from explorer.ui.widgets.tiles.tile import Tile

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Entry(NamedTuple):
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

    def paint(self, painter: QPainter, cell: QRectF) -> None:
        look, tiles = theme(), self.tiles
        box, font = cell.adjusted(look.px(6), look.px(3), -look.px(8), -look.px(3)), look.mono(14)
        number = QRectF(box.left(), box.top(), look.text_width("0" * self.digits, 13), box.height())
        left, sign_width = number.right() + look.px(10), look.px(20)
        room = box.right() - left - sign_width * len(self.signs) - look.px(6)
        # The tiles matter more than the note, which gives way first.
        spare = room - sum(tile.width(font) for tile in tiles)
        note = next((note for note in self.notes if look.text_width(note, 13) <= spare), "")
        widths = fitted_widths(tiles, font, room - look.text_width(note, 13))
        painter.setFont(look.font(13))
        painter.setPen(QColor(look.colors.muted))
        painter.drawText(number, _RIGHT, self.number)
        painter.drawText(box, _RIGHT, note)
        for tile, width, sign in zip(tiles, widths, (*self.signs, ""), strict=True):
            place = QRectF(left, box.top(), width, box.height())
            tile.paint(painter, place, font, selected=self.selected and not sign)
            gap = QRectF(place.right(), box.top(), sign_width, box.height())
            painter.drawText(gap, Qt.AlignmentFlag.AlignCenter, sign)
            left = gap.right()
