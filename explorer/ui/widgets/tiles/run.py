"""Tiles as data, and drawing a few of them side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from explorer.ui.widgets.tiles.tile import TileStyle, paint_tile, tile_width


@dataclass(frozen=True)
class Tile:
    """Always set in the theme's mono font, at one size or another."""

    piece: int
    label: str
    style: TileStyle
    _widths: dict[int, int] = field(default_factory=dict, compare=False, repr=False)

    def width(self, font: QFont) -> int:
        size = font.pixelSize()
        if size not in self._widths:
            self._widths[size] = tile_width(self.label, font)
        return self._widths[size]

    def paint(self, painter: QPainter, rect: QRectF, font: QFont, selected: bool = False) -> None:
        paint_tile(painter, rect, self.label, font, self.style, self.piece, selected=selected)


def fitted_widths(tiles: Sequence[Tile], font: QFont, room: float) -> list[float]:
    """The tiles' widths, with the widest cut down until together they fit ``room``."""
    widths = [float(tile.width(font)) for tile in tiles]
    for done, index in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[index] = min(widths[index], max(room, 0) / (len(widths) - done))
        room -= widths[index]
    return widths
