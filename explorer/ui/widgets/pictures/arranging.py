"""Figures cut to their ink, and put above or beside each other."""

import re
from collections.abc import Iterable
from math import ceil

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QSize
from PySide6.QtGui import QColor, QImage, QPainter

from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import Figure
from explorer.ui.widgets.tiles.sentence import SetSentence

_GAP, _COLUMN_GAP, _BLEED = 10, 32, 2
_INVITATION = re.compile(r"(?:^|(?<=\. ))(?:Click|Drag|Point at) [A-Za-z ,]*\.$")


def without_invitation(sentence: str) -> str:
    """A last sentence that asks for the mouse is of no use in a picture.

    >>> without_invitation("3 of 9 pairs. Point at one to find it.")
    '3 of 9 pairs.'
    """
    return _INVITATION.sub("", sentence).rstrip()


def words(
    sentence: str, width: int, size: int = 15, color: str = "text", *, bold: bool = False
) -> Figure | None:
    """`color` names one of the theme's."""
    lines = SetSentence(without_invitation(sentence), theme().font(size, bold), width)

    def paint(painter: QPainter) -> None:
        painter.setPen(QColor(getattr(theme().colors, color)))
        lines.paint(painter, QPointF())

    return Figure(QSize(ceil(lines.width), ceil(lines.height)), paint) if lines.height else None


def pixels_of(figure: Figure, scale: int) -> QImage:
    image = QImage(figure.size * scale, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(scale)
    image.fill(theme().colors.card)
    with QPainter(image) as painter:
        figure.paint(painter)
    image.setDevicePixelRatio(1)
    return image


def trimmed(figure: Figure | None) -> Figure | None:
    if figure is None or figure.size.isEmpty():
        return None
    image = pixels_of(figure, 1)
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    ink = pixels != QColor(theme().colors.card).rgb()
    across, down = (np.flatnonzero(ink.any(axis)).tolist() for axis in (0, 1))
    if not across:
        return None
    box = QRect(QPoint(across[0], down[0]), QPoint(across[-1], down[-1]))
    box.adjust(-_BLEED, -_BLEED, _BLEED, _BLEED)

    def paint(painter: QPainter) -> None:
        painter.setClipRect(QRect(QPoint(), box.size()))
        painter.translate(-box.topLeft())
        figure.paint(painter)

    return Figure(box.size(), paint, figure.left_out)


def placed(size: QSize, parts: list[tuple[QPoint, Figure]]) -> Figure:
    def paint(painter: QPainter) -> None:
        for corner, part in parts:
            painter.save()
            painter.translate(corner)
            part.paint(painter)
            painter.restore()

    return Figure(size, paint)


def stacked(figures: Iterable[Figure | None], gap: int = _GAP) -> Figure | None:
    parts, top = [], 0
    for figure in filter(None, figures):
        parts.append((QPoint(0, top), figure))
        top += figure.size.height() + theme().px(gap)
    width = max((figure.size.width() for _, figure in parts), default=0)
    return placed(QSize(width, top - theme().px(gap)), parts) if parts else None


def abreast(figures: Iterable[Figure | None]) -> Figure | None:
    parts, left, gap = [], 0, theme().px(_COLUMN_GAP)
    for figure in filter(None, figures):
        parts.append((QPoint(left, 0), figure))
        left += figure.size.width() + gap
    height = max((figure.size.height() for _, figure in parts), default=0)
    return placed(QSize(left - gap, height), parts) if parts else None
