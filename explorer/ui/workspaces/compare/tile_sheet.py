"""A drawing of tiles and captions that grows to fill its room, and scrolls if it has too little.

Places and sizes are in units: pixels at zoom 1, before the sheet is fitted.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from explorer.core.text.labels import standalone
from explorer.core.tokenizer import Tokenizer
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.widgets.tiles.tile import TileStyle, paint_tile, shorten, tile_width, token_style

TILE_SIZE = 18
TITLE_WIDTH = 170
WORD_GAP = 16
"""The room left between two tiles for a space that is in neither."""
_LEAST_SCALE, _MOST_SCALE = 0.85, 2.2
_LEAST_FONT = 8
_USUAL_WIDTH = 1100
_SIDES = {
    "left": Qt.AlignmentFlag.AlignLeft,
    "center": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight,
}


class Tile(NamedTuple):
    box: QRectF
    label: str
    style: TileStyle = TileStyle.BASE
    piece: int | None = None
    lit: bool = False
    tip: str = ""


class Caption(NamedTuple):
    """`color` names one of the theme's."""

    box: QRectF
    text: str
    size: float = 14
    color: str = "text"
    side: Literal["left", "center", "right"] = "left"
    mono: bool = False
    bold: bool = False


class Band(NamedTuple):
    box: QRectF
    color: str


Mark = Tile | Caption | Band


def token_tip(tokenizer: Tokenizer, piece: int) -> str:
    return f"{shorten(tokenizer.label(piece), 80)}\nid {piece}"


def token_tile(box: QRectF, tokenizer: Tokenizer, piece: int, *, lit: bool = False) -> Tile:
    label, style = standalone(tokenizer.label(piece)), token_style(tokenizer, piece)
    return Tile(box, label, style, piece, lit, token_tip(tokenizer, piece))


def id_caption(tile: QRectF, piece: int) -> Caption:
    box = QRectF(tile.left() - 2, tile.bottom(), tile.width() + 4, 18)
    return Caption(box, str(piece), 12, "muted", "center", mono=True)


def token_width(label: str, piece: int) -> float:
    """Room for a token's tile, and for its id below."""
    look = theme()
    width = tile_width(standalone(label), look.mono(TILE_SIZE)) / look.zoom
    return max(width + 4, 8 * len(str(piece)))


def paint_fitted(painter: QPainter, tile: Tile, size: float) -> None:
    """A label that is too long for its tile is set smaller before any of it is left out."""
    unknown = tile.style is TileStyle.UNKNOWN
    label, font = _fitted(tile.label, unknown, int(tile.box.width()), size, theme().zoom)
    paint_tile(painter, tile.box, label, font, tile.style, tile.piece, lit=tile.lit)


@lru_cache(maxsize=4096)
def _fitted(label: str, unknown: bool, width: int, size: float, _zoom: float) -> tuple[str, QFont]:
    def fits(size: float) -> bool:
        font = theme().mono(size)
        return tile_width(label, font) - 0.6 * font.pixelSize() <= width - 2

    if label and unknown and not fits(0.65 * size):
        label = "?"
    while size > _LEAST_FONT and not fits(size):
        size -= 1
    return label, theme().mono(size)


class TileSheet(QAbstractScrollArea):
    def __init__(self, name: str, *, fits_width: bool = True) -> None:
        """Unless it `fits_width`, it may be far wider than its room."""
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("variant", "bare")
        self.marks: Sequence[Mark] = ()
        self._fits_width = fits_width
        self._extent = QRectF(0, 0, 1, 1)
        self._scale = 1.0
        theme().changed.connect(self._fit)

    def show_marks(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self._extent = QRectF(0, 0, 1, 1)
        for mark in marks:
            self._extent = self._extent.united(mark.box)
        self._fit()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(300), theme().px(150))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        tiles = (mark for mark in self.marks if isinstance(mark, Tile))
        tip = next((t.tip for t in tiles if self._placed(t.box).contains(event.pos())), "")
        QToolTip.showText(event.globalPos(), plain_tooltip(tip), self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        look, seen = theme(), QRectF(event.rect())
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for mark in self.marks:
                box = self._placed(mark.box)
                if not box.intersects(seen):
                    continue
                if isinstance(mark, Tile):
                    paint_fitted(painter, mark._replace(box=box), TILE_SIZE * self._scale)
                elif isinstance(mark, Caption):
                    self._paint_caption(painter, mark, box)
                else:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor(getattr(look.colors, mark.color)))
                    painter.drawRoundedRect(box, look.px(6), look.px(6))

    def _paint_caption(self, painter: QPainter, caption: Caption, box: QRectF) -> None:
        look = theme()
        font = look.mono if caption.mono else look.font
        painter.setFont(font(caption.size * self._scale, caption.bold))
        painter.setPen(QColor(getattr(look.colors, caption.color)))
        elide = painter.fontMetrics().elidedText
        text = elide(caption.text, Qt.TextElideMode.ElideRight, round(box.width()) + 2)
        painter.drawText(box, _SIDES[caption.side] | Qt.AlignmentFlag.AlignVCenter, text)

    def _placed(self, box: QRectF) -> QRectF:
        unit = self._scale * theme().zoom
        spare = max(0, self.viewport().height() - self._extent.height() * unit)
        shift = QPointF(
            -self.horizontalScrollBar().value(), spare / 3 - self.verticalScrollBar().value()
        )
        return QRectF(box.topLeft() * unit + shift, box.size() * unit)

    def _fit(self) -> None:
        # The whole widget is measured, so that a scroll bar that appears changes nothing.
        look, extent = theme(), self._extent
        room = (self.height() - look.px(16)) / extent.height()
        # One that scrolls sideways is fitted as though it had a usual width.
        wide = extent.width() if self._fits_width else min(extent.width(), _USUAL_WIDTH)
        room = min(room, (self.width() - look.px(16)) / wide)
        self._scale = min(max(room / look.zoom, _LEAST_SCALE), _MOST_SCALE)
        for bar, needed, shown in (
            (self.horizontalScrollBar(), extent.width(), self.viewport().width()),
            (self.verticalScrollBar(), extent.height(), self.viewport().height()),
        ):
            bar.setRange(0, max(0, round(needed * self._scale * look.zoom) - shown))
            bar.setPageStep(shown)
            bar.setSingleStep(look.px(30))
        self.viewport().update()
