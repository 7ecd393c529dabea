"""Characters, bytes, tokens and ids of a text, lined up, for the pointer and the keys to pick."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.ui.text.marks import ByteSpan, FoundSpans
from explorer.ui.text.ruler.columns import Columns, Lane, RulerCell
from explorer.ui.text.ruler.paint import PlacedLine, RulerPainter
from explorer.ui.text.ruler.scrolling import WrappedLines
from explorer.ui.text.ruler.whole import ruler_figure
from explorer.ui.text.wording import describe_characters, describe_token, describe_tokens
from explorer.ui.widgets.figure import Figure
from explorer.ui.widgets.keys import is_plain
from explorer.ui.widgets.text import plain_tooltip

_Key = Qt.Key
_KEYS = {_Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End}


class Ruler(WrappedLines):
    """`hovered` carries a span of bytes or None, `span_picked` a span, `token_picked` an index."""

    hovered = Signal(object)
    span_picked = Signal(object)
    token_picked = Signal(int)
    follows_text = True
    """Whether the editor stands above it."""

    def __init__(self, encoding: Encoding, tokenizer: Tokenizer) -> None:
        super().__init__(Columns(encoding, tokenizer))
        self.lit: ByteSpan | None = None
        self.selected: ByteSpan | None = None
        self._found: FoundSpans | None = None
        self._caret: int | None = None
        self._pressed: ByteSpan | None = None
        self._before_peek: int | None = None
        self._picked_token = 0
        self.setAccessibleName("Characters, bytes, tokens and ids")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)
        self._describe()

    def show_tokens(self, encoding: Encoding, tokenizer: Tokenizer) -> None:
        if encoding.text != self.columns.encoding.text:
            self._pressed = None  # A drag began on bytes that may be gone.
        self.show_columns(Columns(encoding, tokenizer))
        self._describe()

    def show_found(self, found: FoundSpans | None) -> None:
        self._found = found
        self.viewport().update()

    def show_spans(self, lit: ByteSpan | None, selected: ByteSpan | None) -> None:
        if (lit, selected) == (self.lit, self.selected):
            return
        newly_selected = selected != self.selected
        self.lit, self.selected = lit, selected
        if newly_selected:
            self._describe()
        self.viewport().update()

    def follow_caret(self, byte: int, *, scroll: bool = True) -> None:
        self._caret, self._before_peek = byte, None
        if scroll:
            column = self.columns.of_byte(byte)
            self.reveal(column, column + 1)
        self.viewport().update()

    def peek(self, span: ByteSpan | None) -> None:
        """Bring a span into view for the moment; None goes back."""
        bar = self.verticalScrollBar()
        if span is not None:
            if self._before_peek is None:
                self._before_peek = bar.value()
            self.reveal(*self.columns.of_span(span))
        elif self._before_peek is not None:
            bar.setValue(self._before_peek)
            self._before_peek = None

    def visible_cells(self, lane: Lane) -> list[RulerCell]:
        lines = self.placed_lines()
        return self.columns.cells(lane, lines[0].line.first, lines[-1].line.after)

    def cell_box(self, lane: Lane, cell: RulerCell) -> QRectF:
        """On the first line in view that holds some of it."""
        lines = self.placed_lines()
        placed = next((one for one in lines if one.line.after > cell.first), lines[-1])
        return placed.box(lane, cell.first, cell.after)

    def line_at(self, point: QPointF) -> PlacedLine | None:
        lines, pitch = self.placed_lines(), self.look.pitch
        return next((one for one in lines if 0 <= point.y() - one.top < pitch), None)

    def figure(self, width: int) -> Figure | None:
        if not self.columns.count:
            return None
        return ruler_figure(self.columns, self.ruler_style, width, self._top().first)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.columns.count:
            return
        caret = None if self._caret is None or self.selected else self.columns.of_byte(self._caret)
        marks = self.lit, self.selected, self._found, caret
        with QPainter(self.viewport()) as painter:
            RulerPainter(painter, self.columns, *marks, self.follows_text).paint(
                self.placed_lines()
            )

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event)
        self._hover(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit = self._hit(event.position())
        if event.button() != Qt.MouseButton.LeftButton or hit is None:
            return
        _, cell = hit
        self._pressed = cell.span
        if cell.token is None:
            self.span_picked.emit(cell.span)
        else:
            self._pick_token(cell.token)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        span = self._hover(event.position())
        if self._pressed is not None and span is not None:
            dragged = min(span[0], self._pressed[0]), max(span[1], self._pressed[1])
            if dragged != self.selected:
                self.span_picked.emit(dragged)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._pressed = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        encoding = self.columns.encoding
        if event.key() not in _KEYS or not len(encoding):
            super().keyPressEvent(event)
            return
        before, after = self._neighbours()
        targets = {_Key.Key_Left: before, _Key.Key_Right: after, _Key.Key_End: len(encoding)}
        index = min(max(targets.get(_Key(event.key()), 0), 0), len(encoding) - 1)
        self.reveal(*self.columns.of_token(index))
        self._pick_token(index)

    def event(self, event: QEvent) -> bool:
        # The window steps through merges with the same keys.
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() in _KEYS:
            event.setAccepted(is_plain(event))
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.hovered.emit(None)
        elif isinstance(event, QHelpEvent):
            QToolTip.showText(
                event.globalPos(), plain_tooltip(self.tip(event.pos().toPointF())), self
            )
            return True
        return super().viewportEvent(event)

    def _pick_token(self, index: int) -> None:
        self._picked_token = index
        self.token_picked.emit(index)
        self._describe()

    def tip(self, point: QPointF) -> str:
        hit = self._hit(point)
        if hit is None:
            return ""
        _, cell = hit
        if cell.token is not None:
            return describe_token(self.columns.encoding, cell.token)
        return describe_characters(self.columns.encoding, cell.span)

    def _selected_token(self) -> int | None:
        if self.selected is None:
            return None
        encoding, (start, end) = self.columns.encoding, self.selected
        first = int(encoding.byte_starts.searchsorted(start))
        # Several tokens can have one span, and a marker starts where the token after it does.
        for index in (self._picked_token, first, first + 1):
            if index < len(encoding) and self.columns.token_span(index) == (start, end):
                return index
        return None

    def _neighbours(self) -> tuple[int, int]:
        """The tokens before and after the selected one, or else around the caret."""
        if (index := self._selected_token()) is not None:
            return index - 1, index + 1
        byte = self.selected[0] if self.selected else self._caret or 0
        after = int(self.columns.encoding.byte_starts.searchsorted(byte))
        return after - 1, after

    def _describe(self) -> None:
        encoding, index = self.columns.encoding, self._selected_token()
        self.setAccessibleDescription(
            describe_tokens(encoding) if index is None else describe_token(encoding, index)
        )

    def _hover(self, point: QPointF) -> ByteSpan | None:
        hit = self._hit(point)
        span = None if hit is None else hit[1].span
        self.hovered.emit(span)
        return span

    def _hit(self, point: QPointF) -> tuple[Lane, RulerCell] | None:
        placed = self.line_at(point)
        if placed is None:
            return None
        column = placed.line.column_at(point.x() - placed.box(None, 0, 0).left())
        for lane, (top, height) in self.look.rows.items():
            if column is not None and 0 <= point.y() - placed.top - top < height:
                cells = self.columns.cells(lane, column, column + 1)
                return (lane, cells[0]) if cells else None
        return None
