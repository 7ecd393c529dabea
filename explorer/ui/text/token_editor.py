"""The true-text editor, with the tokens of an encoding marked behind its text."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen

from explorer.analysis.encode.marked_spaces import with_marked_spaces
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.ui.text.editor import TrueTextEditor
from explorer.ui.text.marks import ByteSpan, overlaps, paint_hatching, shares_a_character, within
from explorer.ui.text.rows import Row
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.stamps import Stamper
from explorer.ui.widgets.tiles.tile import TileStyle, Tint, tile_of

_TEXT_SIZE = 21
_STRIP_SHARE = 0.3
_START, _END = range(2)


class TokenEditor(TrueTextEditor):
    """`hovered` carries a token's bytes, or None; `token_picked` its index in the encoding."""

    hovered = Signal(object)
    token_picked = Signal(int)
    draws_white_space = True

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Encoding, Tokenizer] | None = None
        self._lit: ByteSpan | None = None
        self._selected: ByteSpan | None = None
        self._boxes: list[tuple[int, QRectF]] = []
        self._piece: int | None = None
        self._restyle()
        self.viewport().setMouseTracking(True)
        theme().changed.connect(self._restyle)

    def show_tokens(self, encoding: Encoding, tokenizer: Tokenizer) -> None:
        """The encoding may lag behind the text: rows that have changed since stay unmarked."""
        self._shown = with_marked_spaces(encoding, tokenizer), tokenizer
        self._boxes = []
        self.viewport().update()

    def show_spans(self, lit: ByteSpan | None, selected: ByteSpan | None) -> None:
        if (lit, selected) != (self._lit, self._selected):
            self._lit, self._selected = lit, selected
            self.viewport().update()

    def show_piece(self, piece: int | None) -> None:
        """Mark every token with this id as selected."""
        if piece != self._piece:
            self._piece = piece
            self.viewport().update()

    def token_boxes(self, index: int) -> list[QRectF]:
        """Where a token was last drawn in the viewport."""
        return [box for token, box in self._boxes if token == index]

    def token_span(self, index: int) -> ByteSpan:
        """The bytes over which a token on show is drawn."""
        assert self._shown is not None
        token = self._shown[0][index]
        return token.byte_start, token.byte_end

    def token_at(self, point: QPointF) -> int | None:
        return next((token for token, box in reversed(self._boxes) if box.contains(point)), None)

    def paint_behind(self, painter: QPainter, rows: list[Row]) -> None:
        self._boxes = []
        if self._shown is None:
            return
        encoding, tokenizer = self._shown
        stamper = Stamper(painter)
        for row in rows:
            start = self._place_in(encoding, row)
            if start is None:
                continue
            boxes = list(_token_boxes(encoding, row, start))
            # Markers are drawn last, over the edges of their neighbours.
            boxes.sort(key=lambda entry: entry[1].height() < row.height)
            first_byte = encoding.offsets.char_to_byte(start)
            for index, box in boxes:
                stamper.stamp(self._face(encoding, tokenizer, index, row, first_byte), box)
            self._boxes += boxes
            self._paint_lit_span(painter, row, first_byte)
            self.row_marked(encoding, row, start)

    def row_marked(self, encoding: Encoding, row: Row, start: int) -> None:
        """For subclasses: this row, from character `start` of the encoding, has been marked."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        index = None if event.buttons() else self.token_at(event.position())
        self.hovered.emit(None if index is None else self.token_span(index))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self.click(event.position())

    def click(self, point: QPointF) -> None:
        if (index := self.token_at(point)) is not None:
            self.token_picked.emit(index)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.hovered.emit(None)
        return super().viewportEvent(event)

    def _place_in(self, encoding: Encoding, row: Row) -> int | None:
        """Where the row starts in the encoded text: before an edit, or after it."""
        for start in (row.start, row.start + len(encoding.text) - len(self.text())):
            if start >= 0 and encoding.text.startswith(row.text, start):
                return start
        return None

    def _face(
        self, encoding: Encoding, tokenizer: Tokenizer, index: int, row: Row, first_byte: int
    ) -> "_MarkFace":
        piece = encoding.id_array.item(index)
        span = encoding.byte_starts.item(index), encoding.byte_ends.item(index)
        cuts = not row.text.isascii() and (
            any(row.cuts_cluster(edge - first_byte) for edge in span)
            or shares_a_character(encoding, index)
        )
        return _MarkFace(
            tile_of(tokenizer, piece).tint,
            marker=span[0] == span[1],
            cuts_cluster=cuts,
            partial=cuts and encoding.holds_partial_character(index),
            lit=overlaps(span, self._lit),
            selected=piece == self._piece or within(span, self._selected),
        )

    def _paint_lit_span(self, painter: QPainter, row: Row, first_byte: int) -> None:
        if self._lit is None:
            return
        start = max(self._lit[0] - first_byte, 0)
        end = min(self._lit[1] - first_byte, row.offsets.byte_count)
        wash = QColor(theme().colors.highlight)
        wash.setAlphaF(0.25)
        for box in row.boxes(start, end) if start < end else ():
            painter.fillRect(box.adjusted(0, 1, 0, -1), wash)

    def _restyle(self) -> None:
        look = theme()
        self.setFont(look.mono(_TEXT_SIZE))
        # The marks show through the selection. The sheet keeps the font when the app's changes.
        wash = QColor(look.colors.accent)
        wash.setAlphaF(0.3)
        self.setStyleSheet(
            f"QPlainTextEdit {{ selection-background-color: {wash.name(QColor.NameFormat.HexArgb)};"
            f" selection-color: {look.colors.text}; font-size: {look.px(_TEXT_SIZE)}px;"
            f" padding: {look.px(2)}px {look.px(4)}px; }}"
        )
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance("0"))


class _MarkFace(NamedTuple):
    tint: Tint
    marker: bool
    cuts_cluster: bool
    partial: bool
    lit: bool
    selected: bool

    def draw(self, painter: QPainter, box: QRectF) -> None:
        look = theme()
        fill, outline, _ = self.tint.colors()
        if self.cuts_cluster:
            # Outlines through the middle of a letter would make it hard to read.
            painter.fillRect(box.adjusted(0, 1, 0, -1), fill)
            box = box.adjusted(0, box.height() * (1 - _STRIP_SHARE), 0, 1)
        pen = QPen(outline, 1)
        if self.selected or self.lit:
            color = look.colors.accent if self.selected else look.colors.highlight
            pen = QPen(QColor(color), look.px(2))
        elif self.tint.style is TileStyle.UNKNOWN:
            pen.setStyle(Qt.PenStyle.DashLine)
        painter.setPen(pen)
        painter.setBrush(QColor(look.colors.muted) if self.marker else fill)
        inset, radius = min(pen.widthF(), box.width()) / 2, look.px(3)
        painter.drawRoundedRect(box.adjusted(inset, inset + 1, -inset, -inset - 1), radius, radius)
        if self.partial:
            paint_hatching(painter, box, self.tint)


def _token_boxes(encoding: Encoding, row: Row, start: int) -> Iterator[tuple[int, QRectF]]:
    first_byte, size = encoding.offsets.char_to_byte(start), row.offsets.byte_count
    tokens = encoding.tokens_between(start, start + len(row.text))
    starts = (encoding.byte_starts[tokens.start : tokens.stop] - first_byte).tolist()
    ends = (encoding.byte_ends[tokens.start : tokens.stop] - first_byte).tolist()
    shares = {} if row.text.isascii() else _shared_seams(starts, ends)
    half = theme().px(2)
    for index, begin, end in zip(tokens, starts, ends, strict=True):
        if begin == end:
            # At the edge of two rows, a marker stays with its word.
            word_start, word_end = encoding.word_span(encoding.word_of(index))
            if word_start == word_end or (word_start < start + len(row.text) and word_end > start):
                box = row.boxes(begin, end)[0]
                yield index, box.adjusted(-half, box.height() / 2, half, 0)
        elif end > 0 and begin < size:
            place = index - tokens.start
            left, right = shares.get((place, _START), begin), shares.get((place, _END), end)
            for box in row.boxes(max(left, 0), min(right, size)):
                yield index, box


def _shared_seams(starts: list[int], ends: list[int]) -> dict[tuple[int, int], float]:
    """New edges, by token and side, that share out a character among the tokens made of it."""
    spanning = [place for place, start in enumerate(starts) if start < ends[place]]
    seams: dict[ByteSpan, list[tuple[int, int]]] = {}
    for before, after in pairwise(spanning):
        if starts[after] < ends[before]:
            seams.setdefault((starts[after], ends[before]), []).append((before, after))
    edges = {}
    for (start, end), pairs in seams.items():
        for number, (before, after) in enumerate(pairs, 1):
            edge = start + (end - start) * number / (len(pairs) + 1)
            edges[before, _END] = edges[after, _START] = edge
    return edges
