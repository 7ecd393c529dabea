"""Where the characters of an editor's visible rows are, after Qt has shaped and ordered them."""

import unicodedata
from bisect import bisect_right
from functools import cached_property
from math import ceil
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QPainter,
    QTextBlock,
    QTextLayout,
    QTextLine,
    QTextOption,
)
from PySide6.QtWidgets import QPlainTextEdit

from explorer.core.text.offsets import Offsets
from explorer.ui.text.buffer import TextBuffer

_RIGHT_TO_LEFT = {"R", "AL"}
_TOUCHING = 1.5
_HAIR = 1e-6


class _Cluster(NamedTuple):
    """A grapheme: its bytes, and the x at which it begins and ends in reading order."""

    start: int
    end: int
    begin_x: float
    end_x: float

    def x_at(self, byte: float) -> float:
        share = (min(max(byte, self.start), self.end) - self.start) / (self.end - self.start)
        return self.begin_x + share * (self.end_x - self.begin_x)


class Row:
    """One row on screen: `text`, from character `start` of the true text, with its newline.

    The newline's width is negative if the paragraph runs leftwards.
    A row is good until the document next changes.
    """

    def __init__(
        self, start: int, text: str, line: QTextLine, origin: QPointF, newline_width: float
    ) -> None:
        self.start, self.end = start, start + len(text)
        self.text = text
        self.offsets = Offsets(text)
        self.top = origin.y() + line.y()
        self.height = line.height()
        self._line = line
        self._first_unit, self._units = line.textStart(), line.textLength()
        self._xs: dict[int, float] = {}
        self._origin, self._left = origin, origin.x()
        self._newline_width = newline_width

    def boxes(self, start: float, end: float) -> list[QRectF]:
        """What the row's bytes start:end cover: several boxes where the direction changes.

        Part of a grapheme gets a share of its width. An empty span gets a box with no width.
        """
        if self.text.isascii():
            return [self._box(self._x(int(start)), self._x(int(end)))]
        clusters = self._clusters
        first = max(0, bisect_right(clusters, start, key=lambda cluster: cluster.start) - 1)
        stretches = []
        for cluster in clusters[first:]:
            stretches.append(sorted((cluster.x_at(start), cluster.x_at(end))))
            if cluster.end >= end:
                break
        joined: list[list[float]] = []
        for left, right in sorted(stretches):
            if joined and left <= joined[-1][1] + _TOUCHING:
                joined[-1][1] = max(right, joined[-1][1])
            else:
                joined.append([left, right])
        return [self._box(left, right) for left, right in joined]

    def edge(self, byte: int, *, trailing: bool) -> QRectF:
        """Where this byte starts, or the one before it ends: two places at a turn of direction."""
        place = byte - _HAIR if trailing and not self.text.isascii() else byte
        return self.boxes(place, place)[0]

    def cuts_cluster(self, box: QRectF) -> bool:
        """Whether a side of the box passes through what reads as one letter."""
        if self.text.isascii():
            return False
        sides = box.left() - self._left, box.right() - self._left
        spans = (sorted((cluster.begin_x, cluster.end_x)) for cluster in self._clusters)
        return any(left + 1 < x < right - 1 for left, right in spans for x in sides)

    def draw_text(self, painter: QPainter) -> None:
        """Once more, in the painter's pen."""
        self._line.draw(painter, self._origin)

    def character_box(self, index: int) -> QRectF:
        if self.text.isascii():
            return self._box(self._x(index), self._x(index + 1))
        return self.boxes(self.offsets.char_to_byte(index), self.offsets.char_to_byte(index + 1))[0]

    def _box(self, left: float, right: float) -> QRectF:
        return QRectF(self._left + left, self.top, right - left, self.height)

    def _x(self, unit: int) -> float:
        """The caret's place before a UTF-16 unit of the row. Qt gives a newline no width."""
        if unit not in self._xs:
            inside = min(unit, self._units)
            x, _ = cast("tuple[float, int]", self._line.cursorToX(self._first_unit + inside))
            self._xs[unit] = x + (unit - inside) * abs(self._newline_width)
        return self._xs[unit]

    @cached_property
    def has_right_to_left(self) -> bool:
        letters = () if self.text.isascii() else set(self.text)
        return any(unicodedata.bidirectional(char) in _RIGHT_TO_LEFT for char in letters)

    @cached_property
    def _clusters(self) -> list[_Cluster]:
        text, offsets, mixed = self.text, self.offsets, self.has_right_to_left
        clusters = []
        # CR LF is one grapheme, but two cells here.
        for first, after in Offsets(text.replace("\r", "\0")).graphemes():
            units = offsets.char_to_utf16(first), offsets.char_to_utf16(after)
            xs = self._glyph_edges(*units) if mixed else (self._x(units[0]), self._x(units[1]))
            clusters.append(_Cluster(offsets.char_to_byte(first), offsets.char_to_byte(after), *xs))
        return clusters

    def _glyph_edges(self, first: int, after: int) -> tuple[float, float]:
        """Where the direction changes the caret has two places, so ask for the glyphs instead."""
        line = self._line
        if first >= self._units:
            box = line.naturalTextRect()
            end = box.right() if self._newline_width > 0 else box.left()
            return end, end + self._newline_width
        runs = line.glyphRuns(self._first_unit + first, after - first)
        if not runs:
            return self._x(first), self._x(after)
        left = min(run.boundingRect().left() for run in runs)
        right = max(run.boundingRect().right() for run in runs)
        return (right, left) if runs[0].isRightToLeft() else (left, right)


def _way(block: QTextBlock) -> int:
    return -1 if block.textDirection() == Qt.LayoutDirection.RightToLeft else 1


def visible_rows(editor: QPlainTextEdit, buffer: TextBuffer) -> list[Row]:
    rows = []
    bottom = editor.viewport().height()
    newline_width = editor.fontMetrics().horizontalAdvance("0")
    block = editor.firstVisibleBlock()
    origin = editor.blockBoundingGeometry(block).topLeft() + editor.contentOffset()
    while block.isValid() and origin.y() < bottom:
        height = editor.blockBoundingRect(block).height()
        layout, number = block.layout(), block.blockNumber()
        offsets = Offsets(buffer.line(number))
        # What an input method is composing is in the layout, but not yet in the text.
        for index in range(0 if layout.preeditAreaText() else layout.lineCount()):
            line = layout.lineAt(index)
            top = origin.y() + line.y()
            if top >= bottom:
                break
            if top + line.height() <= 0:
                continue
            start = offsets.utf16_to_char(line.textStart())
            end = offsets.utf16_to_char(line.textStart() + line.textLength())
            if text := offsets.text[start : end if index + 1 < layout.lineCount() else None]:
                start += buffer.line_start(number)
                rows.append(Row(start, text, line, origin, newline_width * _way(block)))
        origin = origin + QPointF(0, height)
        block = block.next()
    return rows


def pictured_rows(
    editor: QPlainTextEdit, buffer: TextBuffer, font: QFont, room: QSize, first: int
) -> tuple[list[Row], list[QTextLayout]]:
    """As many whole rows as fit, laid out anew, from the one with the character `first`.

    They are good while their layouts are kept.
    """
    rows: list[Row] = []
    layouts: list[QTextLayout] = []
    letter, top = QFontMetricsF(font).horizontalAdvance("0"), 0
    option = QTextOption(editor.document().defaultTextOption())
    option.setTabStopDistance(4 * letter)
    block = editor.document().findBlockByNumber(buffer.line_at(first))
    while block.isValid() and top < room.height():
        layouts.append(layout := QTextLayout(block.text(), font))
        layout.setTextOption(option)
        layout.setFormats(block.textFormats())
        offsets, lines = Offsets(buffer.line(block.blockNumber())), []
        above = offsets.char_to_utf16(max(first - buffer.line_start(block.blockNumber()), 0))
        layout.beginLayout()
        while top < room.height() and (line := layout.createLine()).isValid():
            line.setLineWidth(room.width())
            if above and line.textStart() + line.textLength() <= above:
                continue
            line.setPosition(QPointF(0, top))
            top += ceil(line.height() * 1.1)
            lines.append(line)
        layout.endLayout()
        for line in lines:
            after = line.textStart() + line.textLength()
            start, end = offsets.utf16_to_char(line.textStart()), offsets.utf16_to_char(after)
            if text := offsets.text[start : end if after < block.length() - 1 else None]:
                start += buffer.line_start(block.blockNumber())
                rows.append(Row(start, text, line, QPointF(), letter * _way(block)))
        block = block.next()
    return rows, layouts
