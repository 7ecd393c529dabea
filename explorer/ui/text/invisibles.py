"""Signs for the characters of an editor that draw nothing themselves."""

import re
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QPainter, QPen

from explorer.core.text.labels import invisible_name, visible
from explorer.ui.text.buffer import INVISIBLE
from explorer.ui.text.rows import Row
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.stamps import Stamper

# A lone space between two words needs no sign.
_WHITE_SPACE = re.compile(r"[\t\n]|(?<!\S) | (?=\s)")
# Beside a Latin letter or a space, a joiner or a variation selector has no effect to be seen.
_IDLE_JOINER = re.compile("(?<![^\x00-\u024f])[\u200c\u200d\ufe00-\ufe0f](?!\u20e3)")


def paint_invisibles(painter: QPainter, rows: list[Row], font: QFont, *, white_space: bool) -> None:
    colors = theme().colors
    stamper, size = Stamper(painter), QFontInfo(font).pixelSize()
    for row in rows:
        if white_space:
            for match in _WHITE_SPACE.finditer(row.text):
                box = row.character_box(match.start())
                stamper.stamp(_Sign(match[0], size), box)
        painter.setPen(QPen(QColor(colors.highlight_text), theme().px(2)))
        for match in INVISIBLE.finditer(row.text):
            name = invisible_name(match[0]) or f"{ord(match[0]):04X}"
            _paint_name(painter, row.character_box(match.start()), name.removeprefix("U+"))
        for match in _IDLE_JOINER.finditer(row.text):
            box = row.character_box(match.start())
            painter.drawLine(QLineF(box.topRight(), box.bottomRight()))


class _Sign(NamedTuple):
    white_space: str
    pixel_size: int

    def draw(self, painter: QPainter, box: QRectF) -> None:
        font, faint = theme().mono(), QColor(theme().colors.muted)
        font.setPixelSize(self.pixel_size)
        faint.setAlphaF(0.75)
        painter.setFont(font)
        painter.setPen(faint)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, visible(self.white_space))


def _paint_name(painter: QPainter, box: QRectF, name: str) -> None:
    """The name is squeezed sideways if the stand-in is too narrow for it."""
    font = theme().mono(11, bold=True)
    width = QFontMetricsF(font).horizontalAdvance(name)
    painter.save()
    painter.setFont(font)
    painter.translate(box.center())
    painter.scale(min(1.0, 0.86 * box.width() / width), 1)
    around = QRectF(-width, -box.height() / 2, 2 * width, box.height())
    painter.drawText(around, Qt.AlignmentFlag.AlignCenter, name)
    painter.restore()
