"""Pieces as a row of tiles that ends in a count of those that do not fit."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.core.text.labels import standalone
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.tile import paint_tile, tile_width, token_style

_FONT_SIZE = 13
_COUNT_WIDTH = 30
_NOT_YET_OPACITY = 0.45


def _never(_place: int) -> bool:
    return False


def piece_boxes(
    tokenizer: Tokenizer,
    pieces: Sequence[int],
    area: QRectF,
    follows_gap: Callable[[int], bool] = _never,
) -> Iterator[tuple[int, QRectF]]:
    look, left = theme(), area.left()
    for number, piece in enumerate(pieces, 1):
        left += look.px(_FONT_SIZE) * follows_gap(number - 1)
        room = area.right() - left - (look.px(_COUNT_WIDTH) if number < len(pieces) else 0)
        width = tile_width(standalone(tokenizer.label(piece)), look.mono(_FONT_SIZE))
        if width > room and number > 1:
            return
        yield piece, QRectF(left, area.top(), min(width, room), area.height())
        left += width + look.px(3)


def paint_pieces(
    painter: QPainter,
    tokenizer: Tokenizer,
    pieces: Sequence[int],
    area: QRectF,
    follows_gap: Callable[[int], bool] = _never,
) -> None:
    """Pieces that the vocabulary lacks at the playhead are faded."""
    look, boxes = theme(), list(piece_boxes(tokenizer, pieces, area, follows_gap))
    for piece, box in boxes:
        painter.setOpacity(1 if tokenizer.has(piece) else _NOT_YET_OPACITY)
        label, style = standalone(tokenizer.label(piece)), token_style(tokenizer, piece)
        paint_tile(painter, box, label, look.mono(_FONT_SIZE), style, piece)
    painter.setOpacity(1)
    if more := len(pieces) - len(boxes):
        painter.setFont(look.font(12))
        painter.setPen(QColor(look.colors.muted))
        rest = area.adjusted(boxes[-1][1].right() - area.left() + look.px(4), 0, 0, 0)
        painter.drawText(rest, Qt.AlignmentFlag.AlignVCenter, f"+{more}")


class TileStrip(QWidget):
    """The tokens of a text, with room left where a space was dropped."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        super().__init__()
        self._tokenizer = tokenizer
        self.pieces: Sequence[int] = ()
        self._follows_gap: Callable[[int], bool] = _never
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        theme().changed.connect(self.updateGeometry)

    def show_tokens(self, tokenizer: Tokenizer, encoding: Encoding | None) -> None:
        self._tokenizer, self.pieces = tokenizer, [] if encoding is None else encoding.ids
        self._follows_gap = _never if encoding is None else encoding.follows_gap
        self.setAccessibleDescription(" ".join(map(tokenizer.label, self.pieces)))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme().px(200), theme().px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            area = QRectF(self.rect())
            paint_pieces(painter, self._tokenizer, self.pieces, area, self._follows_gap)
