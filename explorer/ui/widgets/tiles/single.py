"""One piece as a widget, to stand beside a sentence."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import TileStyle, paint_tile, shorten, tile_height, tile_width

_LONGEST_TILE = 7


class SingleTile(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown = "", TileStyle.BASE, 0
        theme().changed.connect(self._resize)

    def show_piece(self, label: str, style: TileStyle, piece: int) -> None:
        self._shown = shorten(label, _LONGEST_TILE), style, piece
        self.setAccessibleName(label)
        self._resize()

    def paintEvent(self, event: QPaintEvent) -> None:
        label, style, piece = self._shown
        with QPainter(self) as painter:
            paint_tile(painter, QRectF(self.rect()), label, theme().mono(16), style, piece)

    def _resize(self) -> None:
        font = theme().mono(16)
        self.setFixedSize(
            max(tile_width(self._shown[0], font), tile_height(font)), tile_height(font)
        )
        self.update()
