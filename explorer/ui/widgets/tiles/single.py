"""One piece as a widget, to stand beside a sentence."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import Tile, shorten, tile_height, tile_width

_LONGEST_TILE = 7


class SingleTile(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown = "", Tile("")
        theme().changed.connect(self._resize)

    def show_piece(self, tile: Tile) -> None:
        self._shown = shorten(tile.label, _LONGEST_TILE), tile
        self.setAccessibleName(tile.label)
        self._resize()

    def paintEvent(self, event: QPaintEvent) -> None:
        label, tile = self._shown
        with QPainter(self) as painter:
            tile.paint(painter, QRectF(self.rect()), theme().mono(16), label=label)

    def _resize(self) -> None:
        font = theme().mono(16)
        self.setFixedSize(
            max(tile_width(self._shown[0], font), tile_height(font)), tile_height(font)
        )
        self.update()
