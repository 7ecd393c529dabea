"""Compare's pictures as lists of marks, which are laid out once and scaled to fill a canvas.

Places and sizes are in units: pixels at zoom 1, before they are scaled.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial, reduce
from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from explorer.core.tokenizer import Tokenizer
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.canvas import Canvas
from explorer.ui.widgets.tiles.drawing import CENTRE, LEFT, RIGHT, Drawing
from explorer.ui.widgets.tiles.tile import Tile, TileStyle, shorten, tile_of, tile_width

TILE_SIZE = 18
TITLE_WIDTH = 170
WORD_GAP = 16
"""The room left between two tiles for a space that is in neither."""
_LEAST_SCALE, _MOST_SCALE = 0.85, 2.2
_LEAST_FONT = 8
_USUAL_WIDTH = 1100
_SIDES = {"left": LEFT, "center": CENTRE, "right": RIGHT}


class TileMark(NamedTuple):
    box: QRectF
    tile: Tile
    lit: bool = False
    labelled: bool = True

    @property
    def tip(self) -> str:
        return tile_tip(self.tile) if self.tile.piece >= 0 else ""

    def paint(self, painter: QPainter, size: float) -> None:
        """A label that is too long for its tile is set smaller before any of it is left out."""
        label, unknown = self.tile.label * self.labelled, self.tile.style is TileStyle.UNKNOWN
        label, font = _fitted(label, unknown, int(self.box.width()), size, theme().zoom)
        self.tile.paint(painter, self.box, font, lit=self.lit, label=label)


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


Mark = TileMark | Caption | Band


def tile_tip(tile: Tile) -> str:
    return f"{shorten(tile.label, 80)}\nid {tile.piece}"


def token_tile(box: QRectF, tokenizer: Tokenizer, piece: int, *, lit: bool = False) -> TileMark:
    return TileMark(box, tile_of(tokenizer, piece), lit)


def id_caption(tile: QRectF, piece: int) -> Caption:
    box = QRectF(tile.left() - 2, tile.bottom(), tile.width() + 4, 18)
    return Caption(box, str(piece), 12, "muted", "center", mono=True)


def token_width(label: str, piece: int) -> float:
    """Room for a token's tile, and for its id below."""
    look = theme()
    width = tile_width(label, look.mono(TILE_SIZE)) / look.zoom
    return max(width + 4, 8 * len(str(piece)))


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


def _draw(marks: Sequence[Mark], drawing: Drawing) -> None:
    look, scale = theme(), drawing.size / TILE_SIZE
    unit = scale * look.zoom
    for mark in marks:
        box = QRectF(mark.box.topLeft() * unit, mark.box.size() * unit)
        if isinstance(mark, TileMark):
            drawing.add(box, partial(mark._replace(box=box).paint, size=drawing.size))
            drawing.tips.append((box, mark.tip))
        elif isinstance(mark, Caption):
            font = (look.mono if mark.mono else look.font)(mark.size * scale, mark.bold)
            elide = QFontMetrics(font).elidedText
            text = elide(mark.text, Qt.TextElideMode.ElideRight, round(box.width()) + 2)
            drawing.text(box, text, font, getattr(look.colors, mark.color), _SIDES[mark.side])
        else:
            color = getattr(look.colors, mark.color)
            drawing.frame(box, color, color)


class MarkCanvas(Canvas):
    def __init__(self, name: str, *, fits_width: bool = True) -> None:
        """Unless it `fits_width`, it may be far wider than its room."""
        super().__init__(name)
        self.setAlignment(LEFT)
        self.marks: Sequence[Mark] = ()
        self._fits_width = fits_width

    def show_marks(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.show_drawing(partial(_draw, marks), self.accessibleDescription())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(300), theme().px(150))

    def _largest(self, compose: Callable[[Drawing], None], room: QSize) -> Drawing:
        """Marks keep their proportions, so the size that fits needs no search."""
        look = theme()
        extent = reduce(QRectF.united, (mark.box for mark in self.marks), QRectF(0, 0, 1, 1))
        # One that scrolls sideways is fitted as though it had a usual width.
        wide = extent.width() if self._fits_width else min(extent.width(), _USUAL_WIDTH)
        across, down = room.width() - look.px(16), room.height() - look.px(16)
        scale = min(across / wide, down / extent.height()) / look.zoom
        drawing = Drawing(TILE_SIZE * min(max(scale, _LEAST_SCALE), _MOST_SCALE), across)
        compose(drawing)
        return drawing
