"""Text that wraps, with the pieces that it names drawn as tiles. See `core/text/sentences.py`."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QWidget

from explorer.core.text.sentences import Mention, plain, stretches
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.text import PlainLabel, Role, in_reading_order
from explorer.ui.widgets.tiles.tile import Tile, named_tile

_STAND_IN = "x"
"""It is never seen. As a letter, it keeps a tile on one line with the comma after it."""
_MONO_SHARE = 0.93
_LEADING, _LEADING_WITH_TILES, _PARAGRAPH_GAP = 1.08, 1.34, 0.55
_WIDEST_WISH = 640
_KEPT_WIDTHS = 6


class _Paragraph(NamedTuple):
    layout: QTextLayout
    tiles: list[tuple[Tile, QRectF]]
    bottom: float


class SetSentence:
    """A sentence broken into lines of one width. A line break in it starts a paragraph."""

    def __init__(self, sentence: str, font: QFont, width: float) -> None:
        self._font, self._room = font, width
        self._mono = theme().mono()
        self._mono.setPixelSize(max(1, round(font.pixelSize() * _MONO_SHARE)))
        self._line = QFontMetricsF(font).height()
        self._paragraphs: list[_Paragraph] = []
        self.width = top = self.height = 0.0
        for text in filter(str.strip, sentence.split("\n")):
            self._paragraphs.append(self._set(text, top))
            self.height = self._paragraphs[-1].bottom
            top = self.height + self._line * _PARAGRAPH_GAP

    @property
    def tiles(self) -> list[tuple[Tile, QRectF]]:
        return [placed for paragraph in self._paragraphs for placed in paragraph.tiles]

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        """In the painter's pen."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for paragraph in self._paragraphs:
            paragraph.layout.draw(painter, corner)
        for tile, box in self.tiles:
            tile.paint(painter, box.translated(corner), self._mono)
        painter.restore()

    def _set(self, sentence: str, top: float) -> _Paragraph:
        text, formats, places = "", [], []
        for words, mention in stretches(sentence):
            start = len(text.encode("utf-16-le", "replace")) // 2
            if mention is None:
                text += in_reading_order(words)
            elif mention is Mention.LITERAL:
                text += (words := in_reading_order(words))
                length = len(words.encode("utf-16-le", "replace")) // 2
                formats.append(_range(start, length, self._quoted()))
            else:
                text += _STAND_IN
                tile = named_tile(words, mention)
                width = min(tile.width(self._mono), max(self._room - self._line, self._line))
                places.append((start, tile, width))
                formats.append(_range(start, 1, self._gap(width + 2)))
        layout = QTextLayout(text, self._font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        layout.setTextOption(option)
        layout.setFormats(formats)
        pitch = ceil(self._line * (_LEADING_WITH_TILES if places else _LEADING))
        baseline = (pitch - self._line) / 2 + QFontMetricsF(self._font).ascent()
        layout.beginLayout()
        y = top
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._room)
            line.setPosition(QPointF(0, round(y + baseline) - line.ascent()))
            self.width = max(self.width, line.naturalTextWidth())
            y += pitch
        layout.endLayout()
        tiles = []
        for start, tile, width in places:
            line = layout.lineForTextPosition(start)
            left: float = line.cursorToX(start)[0]  # type: ignore[index]
            box = QRectF(round(left + 1), top + line.lineNumber() * pitch + 1, width, pitch - 2)
            tiles.append((tile, box))
        return _Paragraph(layout, tiles, y)

    def _gap(self, width: float) -> QTextCharFormat:
        look = QTextCharFormat()
        look.setForeground(Qt.GlobalColor.transparent)
        look.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
        look.setFontLetterSpacing(width - QFontMetricsF(self._font).horizontalAdvance(_STAND_IN))
        return look

    def _quoted(self) -> QTextCharFormat:
        look = QTextCharFormat()
        look.setFont(self._mono)
        look.setBackground(QColor(theme().colors.subtle))
        return look


def _range(start: int, length: int, look: QTextCharFormat) -> QTextLayout.FormatRange:
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = start, length, look
    return span


@lru_cache(maxsize=2048)
def _extent(sentence: str, font: QFont, width: int) -> tuple[int, int]:
    """Layouts ask at a dozen widths, and ask again at every change of theme."""
    lines = SetSentence(sentence, font, width)
    return ceil(lines.width), ceil(lines.height)


class SentenceLabel(PlainLabel):
    """`text()` is the sentence without its marks, as a screen reader gets it."""

    def __init__(self, sentence: str = "", role: Role = "body", parent: QWidget | None = None):
        self.sentence = ""
        self._set: dict[int, SetSentence] = {}
        super().__init__(sentence, role, parent, wrap=True)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        theme().changed.connect(self._forget)

    def setText(self, sentence: str) -> None:
        if sentence != self.sentence:
            self.sentence = sentence
            super().setText(plain(sentence))
            self._forget()

    def clear(self) -> None:
        self.setText("")

    def set_at(self, width: int) -> SetSentence:
        if width not in self._set:
            self.ensurePolished()
            if len(self._set) >= _KEPT_WIDTHS:
                self._set.clear()
            self._set[width] = SetSentence(self.sentence, self.font(), width)
        return self._set[width]

    def heightForWidth(self, width: int) -> int:
        margins = self.contentsMargins()
        _, height = self._extent_at(width - margins.left() - margins.right())
        return height + margins.top() + margins.bottom()

    def sizeHint(self) -> QSize:
        width, height = self._extent_at(theme().px(_WIDEST_WISH))
        return QSize(width + 2, height).grownBy(self.contentsMargins())

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(40), self.fontMetrics().height() if self.sentence else 0)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._forget()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        lines = self.set_at(room.width())
        centred = self.alignment() & Qt.AlignmentFlag.AlignVCenter
        top = room.top() + (max(0, room.height() - lines.height) // 2 if centred else 0)
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            lines.paint(painter, QPointF(room.left(), top))

    def _extent_at(self, width: int) -> tuple[int, int]:
        self.ensurePolished()
        return _extent(self.sentence, QFont(self.font()), width)

    def _forget(self) -> None:
        self._set.clear()
        self.updateGeometry()
        self.update()
