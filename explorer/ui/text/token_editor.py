"""The true-text editor, with the tokens of an encoding marked behind its text."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter

from explorer.analysis.encode.marked_spaces import with_marked_spaces
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.ui.text.fitting import FittingEditor
from explorer.ui.text.marks import ByteSpan, FoundSpans, overlaps, within
from explorer.ui.text.rows import Row
from explorer.ui.text.token_marks import TokenMark, paint_found, paint_lit, paint_picked
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import meanwhile
from explorer.ui.widgets.tiles.stamps import Stamper
from explorer.ui.widgets.tiles.tile import Tint, tile_of

_START, _END = range(2)


class TokenEditor(FittingEditor):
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
        self._picked: list[tuple[Row, QRectF, Tint]] = []
        self._found: FoundSpans | None = None
        self._marked = True
        self.viewport().setMouseTracking(True)

    def set_marked(self, marked: bool) -> None:
        """Unmarked, it shows the text as any editor would."""
        self._marked = self.draws_white_space = marked
        self.viewport().update()

    def show_found(self, found: FoundSpans | None) -> None:
        self._found = found
        self.viewport().update()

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
        self._boxes, self._picked = [], []
        if self._shown is None or not self._marked:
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
            # Arabic has dots below its letters, which the line under a token must clear.
            drop = theme().px(3) * row.has_right_to_left
            for index, box in boxes:
                mark = self._mark(encoding, tokenizer, index)
                stamper.stamp(mark, box.adjusted(0, 0, 0, drop))
                if mark.selected and not mark.marker:
                    self._picked.append((row, box, mark.tint))
            self._boxes += boxes
            self._paint_spans(painter, row, encoding.offsets.char_to_byte(start))
            self.row_marked(encoding, row, start)

    def paint_pictured(self, painter: QPainter, rows: list[Row], font: QFont) -> None:
        unmarked = dict.fromkeys(("_lit", "_selected", "_piece", "_found"))
        with meanwhile(self, _boxes=[], _picked=[], **unmarked):
            super().paint_pictured(painter, rows, font)

    def paint_over(self, painter: QPainter) -> None:
        for row, box, tint in self._picked:
            paint_picked(painter, row, box, tint)
        self._picked = []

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

    def _mark(self, encoding: Encoding, tokenizer: Tokenizer, index: int) -> TokenMark:
        piece = encoding.id_array.item(index)
        span = encoding.byte_starts.item(index), encoding.byte_ends.item(index)
        return TokenMark(
            tile_of(tokenizer, piece).tint,
            marker=span[0] == span[1],
            lit=overlaps(span, self._lit),
            selected=piece == self._piece or within(span, self._selected),
        )

    def _paint_spans(self, painter: QPainter, row: Row, first_byte: int) -> None:
        size, found = row.offsets.byte_count, self._found

        def boxes(span: ByteSpan) -> list[QRectF]:
            start, end = max(span[0] - first_byte, 0), min(span[1] - first_byte, size)
            return row.boxes(start, end) if start < end else []

        for box in boxes(self._lit) if self._lit else ():
            paint_lit(painter, box)
        if found is not None:
            for index in found.between(first_byte, first_byte + size):
                for box in boxes(found[index]):
                    paint_found(painter, box, current=index == found.current)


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
