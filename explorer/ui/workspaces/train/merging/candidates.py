"""The pairs of the corpus before they are counted, as large tiles to wonder about."""

from collections.abc import Hashable, Sequence
from math import ceil

from PySide6.QtCore import QEvent, QRectF, QSize, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import Figure, posed_figure
from explorer.ui.widgets.tiles.tile import Tile

_SIZES = range(30, 9, -1)


class Candidates(QWidget):
    hovered = Signal(object)
    """The key of the pair under the mouse, or None."""

    def __init__(self) -> None:
        super().__init__()
        self.pairs: Sequence[tuple[Hashable, tuple[Tile, ...]]] = ()
        self._hover_key: Hashable = None
        self.setAccessibleName("Pairs of neighbours")
        self.setMouseTracking(True)

    def show_pairs(self, pairs: Sequence[tuple[Hashable, tuple[Tile, ...]]]) -> None:
        self.pairs = pairs
        names = (" + ".join(tile.label for tile in tiles) for _, tiles in pairs)
        self.setAccessibleDescription(", ".join(names))
        self.update()

    def cells(self) -> tuple[int, list[QRectF]]:
        """The largest type in which all pairs fit, and the room of each."""
        count, look = len(self.pairs), theme()
        for size in _SIZES:
            font = look.mono(size)
            widest = max((sum(t.width(font) for t in tiles) for _, tiles in self.pairs), default=0)
            columns = min(max(self.width() // (widest + look.px(size * 1.4)), 1), 4)
            rows = max(ceil(count / columns), 1)
            if rows * look.px(size * 2.5) <= self.height():
                break
        width, height = self.width() / columns, min(self.height() / rows, look.px(size * 4))
        top = (self.height() - rows * height) / 2
        places = (divmod(index, columns) for index in range(count))
        return size, [QRectF(x * width, top + y * height, width, height) for y, x in places]

    def figure(self, width: int) -> Figure | None:
        size = QSize(min(width, theme().px(640)), theme().px(76) * ceil(len(self.pairs) / 4))
        return posed_figure(self, size, _hover_key=None) if self.pairs else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cells = zip(self.pairs, self.cells()[1], strict=True)
        self._point_at(next((key for (key, _), at in cells if at.contains(event.position())), None))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def hideEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        size, cells = self.cells()
        font, gap, height = theme().mono(size), theme().px(2), theme().px(size * 1.75)
        with QPainter(self) as painter:
            for (key, tiles), cell in zip(self.pairs, cells, strict=True):
                left = round(cell.center().x() - sum(t.width(font) + gap for t in tiles) / 2)
                for tile in tiles:
                    box = QRectF(left, cell.center().y() - height / 2, tile.width(font), height)
                    tile.paint(painter, box, font, selected=key == self._hover_key)
                    left += tile.width(font) + gap

    def _point_at(self, key: Hashable) -> None:
        if key != self._hover_key:
            self._hover_key = key
            self.hovered.emit(key)
            self.update()
