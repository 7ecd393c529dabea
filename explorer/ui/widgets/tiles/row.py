"""Tiles side by side. A row ends in a count of those that do not fit."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import Figure
from explorer.ui.widgets.tiles.tile import Tile, tile_of

_FONT_SIZE = 13
_LARGE_SIZES = range(19, 11, -1)
_NOT_YET_OPACITY = 0.45
_MOST_DESCRIBED = 80


def fitted_widths(tiles: Sequence[Tile], font: QFont, room: float) -> list[float]:
    """The tiles' widths, with the widest cut down until together they fit ``room``."""
    widths = [float(tile.width(font)) for tile in tiles]
    if sum(widths) <= room:
        return widths
    for done, index in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[index] = min(widths[index], max(room, 0) / (len(widths) - done))
        room -= widths[index]
    return widths


def fitting_size(tiles: Sequence[Tile], size: int, room: float, least: int) -> int:
    """`size`, or a smaller one in which the tiles fit. Even ones only: each costs a font."""
    while size > least:
        font = theme().mono(size)
        if (width := sum(tile.width(font) for tile in tiles)) <= room:
            break
        size = max(min(size - 1, int(size * room / width)) // 2 * 2, least)
    return size


@dataclass(frozen=True)
class PieceRow:
    tokenizer: Tokenizer
    pieces: Sequence[int]
    follows_gap: Callable[[int], bool] | None = None
    """Whether a space that is in no token comes before the piece at this place."""

    def boxes(self, area: QRectF, size: int = _FONT_SIZE) -> Iterator[tuple[Tile, QRectF]]:
        """The tiles that fit. The first always does."""
        look, left, count = theme(), area.left(), len(self.pieces)
        font, count_width = look.mono(size), look.text_width(f"+{count:,}", 12) + look.px(6)
        for place, piece in enumerate(self.pieces):
            if self.follows_gap and self.follows_gap(place):
                left += font.pixelSize()
            tile = tile_of(self.tokenizer, piece)
            room = area.right() - left - (count_width if place + 1 < count else 0)
            if tile.width(font) > room and place:
                return
            yield tile, QRectF(left, area.top(), min(tile.width(font), room), area.height())
            left += tile.width(font) + look.px(3)

    def paint(self, painter: QPainter, area: QRectF, sizes: Sequence[int] = (_FONT_SIZE,)) -> None:
        """In the first size that fits, or the last. What the vocabulary lacks so far is faded."""
        look = theme()
        for size in sizes:
            boxes = list(self.boxes(area, size))
            if not (more := len(self.pieces) - len(boxes)):
                break
        for tile, box in boxes:
            painter.setOpacity(1 if self.tokenizer.has(tile.piece) else _NOT_YET_OPACITY)
            tile.paint(painter, box, look.mono(size))
        painter.setOpacity(1)
        if more:
            painter.setFont(look.font(12))
            painter.setPen(QColor(look.colors.muted))
            rest = area.adjusted(boxes[-1][1].right() - area.left() + look.px(4), 0, 0, 0)
            painter.drawText(rest, Qt.AlignmentFlag.AlignVCenter, f"+{more:,}")


class TileStrip(QWidget):
    """The tokens of a text on one line. A `large` one is for a room to read, and shrinks to fit."""

    def __init__(self, tokenizer: Tokenizer, *, large: bool = False) -> None:
        super().__init__()
        self.row = PieceRow(tokenizer, ())
        self._sizes: Sequence[int] = _LARGE_SIZES if large else (_FONT_SIZE,)
        self._height = 32 if large else 24
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        theme().changed.connect(self.updateGeometry)

    def show_tokens(self, tokenizer: Tokenizer, encoding: Encoding | None) -> None:
        if encoding is None:
            self.row = PieceRow(tokenizer, ())
        else:
            self.row = PieceRow(tokenizer, encoding.ids, encoding.follows_gap)
        described = self.row.pieces[:_MOST_DESCRIBED]
        self.setAccessibleDescription(" ".join(map(tokenizer.label, described)))
        self.update()

    def legend_figure(self, width: int) -> Figure:
        area = QRectF(0, 0, width, theme().px(self._height))
        return Figure(
            area.size().toSize(), lambda painter: self.row.paint(painter, area, self._sizes)
        )

    def sizeHint(self) -> QSize:
        return QSize(theme().px(200), theme().px(self._height))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.row.paint(painter, QRectF(self.rect()), self._sizes)
