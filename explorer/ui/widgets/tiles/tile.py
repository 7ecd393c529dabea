"""The one way a token is drawn: a rounded tile with its label."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QStaticText

from explorer.core.model import Model
from explorer.core.text.labels import standalone
from explorer.core.tokenizer import Tokenizer
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.stamps import Stamper

MAX_LABEL = 24
"""A longer label loses its middle."""


class TileStyle(IntEnum):
    BASE = auto()
    LEARNED = auto()
    UNKNOWN = auto()
    SPECIAL = auto()


def tile_style(model: Model, piece: int) -> TileStyle:
    if piece == model.spelling.unknown_id:
        return TileStyle.UNKNOWN
    return TileStyle.LEARNED if model.is_learned(piece) else TileStyle.BASE


def token_style(tokenizer: Tokenizer, piece: int) -> TileStyle:
    """As `tile_style`, for added tokens too, whose ids the model does not know."""
    if piece in tokenizer.pipeline.added_by_id:
        return TileStyle.SPECIAL
    return tile_style(tokenizer.model, piece)


def shorten(label: str, limit: int = MAX_LABEL) -> str:
    """The label as a tile shows it."""
    label = standalone(label)
    if len(label) <= limit:
        return label
    tail = (limit - 1) // 2
    return f"{label[: limit - 1 - tail]}…{label[len(label) - tail :]}"


class _Label(NamedTuple):
    text: QStaticText
    width: float
    height: float
    tile_width: int


_fonts: dict[str, QFont] = {}


def _key(font: QFont) -> str:
    """A string is much quicker to hash and compare than a font."""
    key = font.key()
    if key not in _fonts:
        _fonts[key] = QFont(font)
    return key


@lru_cache(maxsize=4096)
def _shaped(text: str, font_key: str) -> _Label:
    metrics = QFontMetricsF(_fonts[font_key])
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    width, height = metrics.horizontalAdvance(text), metrics.height()
    tile = round(max(width, metrics.horizontalAdvance("0")) + height * 0.55)
    return _Label(shaped, width, height, tile)


def tile_width(label: str, font: QFont) -> int:
    return _shaped(shorten(label), _key(font)).tile_width


def tile_height(font: QFont) -> int:
    return round(QFontMetricsF(font).height() * 1.35)


def tile_colors(style: TileStyle, piece_id: int | None = None) -> tuple[QColor, QColor, QColor]:
    """Fill, outline and text colour."""
    colors = theme().colors
    if style is TileStyle.UNKNOWN:
        return QColor(colors.danger_soft), QColor(colors.danger), QColor(colors.danger)
    if style is TileStyle.SPECIAL:
        return QColor(colors.accent_soft), QColor(colors.accent), QColor(colors.text)
    fill, outline = theme().piece_colors(piece_id if style is TileStyle.LEARNED else None)
    return fill, outline, QColor(colors.text)


def paint_tile(
    painter: QPainter,
    rect: QRect | QRectF,
    label: str,
    font: QFont,
    style: TileStyle = TileStyle.BASE,
    piece_id: int | None = None,
    *,
    selected: bool = False,
    lit: bool = False,
) -> None:
    """Draw a tile inside ``rect``. ``selected`` and ``lit`` give it a heavy outline."""
    box, look = QRectF(rect), theme()
    hue = look.hue_of(piece_id) if style is TileStyle.LEARNED and piece_id is not None else None
    Stamper(painter).stamp(_Frame(style, hue, selected, lit), box)
    if not label:
        return
    text, key, room = shorten(label), _key(font), box.width() - look.px(1)
    shaped = _shaped(text, key)
    if shaped.width > room:
        shaped = _shaped(
            QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, room), key
        )
    painter.save()
    painter.setFont(font)
    painter.setPen(look.colors.danger if style is TileStyle.UNKNOWN else look.colors.text)
    if text.replace("␣", "").isascii():
        corner = box.center() - QPointF(shaped.width / 2, shaped.height / 2)
        painter.drawStaticText(corner, shaped.text)
    else:
        # A letter from a fallback font changes the height of its line.
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, shaped.text.text())
    painter.restore()


class _Frame(NamedTuple):
    style: TileStyle
    hue: int | None
    selected: bool
    lit: bool

    def draw(self, painter: QPainter, box: QRectF) -> None:
        look = theme()
        fill, outline, _ = tile_colors(self.style, self.hue)
        pen = QPen(outline, look.px(1))
        if self.selected or self.lit:
            color = look.colors.accent if self.selected else look.colors.highlight
            pen = QPen(QColor(color), look.px(2))
        if self.lit and self.style is TileStyle.BASE:
            fill = QColor(look.colors.highlight_soft)
        if self.style is TileStyle.UNKNOWN and not self.selected:
            pen.setStyle(Qt.PenStyle.DashLine)
        inset = pen.widthF() / 2
        box = box.adjusted(inset, inset, -inset, -inset)
        radius = min(look.px(7), box.height() * 0.22)
        painter.setPen(pen)
        painter.setBrush(fill)
        painter.drawRoundedRect(box, radius, radius)
