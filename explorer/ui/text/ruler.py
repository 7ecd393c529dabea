"""Characters, bytes, words, tokens and ids of a text, lined up in lanes that scroll sideways."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.ui.text.columns import Columns, Lane, RulerCell
from explorer.ui.text.marks import ByteSpan
from explorer.ui.text.ruler_paint import NATURAL_HEIGHT, SMALLEST_SCALE, Grid, RulerPainter
from explorer.ui.text.wording import describe_characters, describe_token, describe_tokens
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.keys import is_plain
from explorer.ui.widgets.text import plain_tooltip

# Pixels would overflow a scroll bar's range on the longest texts.
_STEPS_A_COLUMN = 16
_WHEEL_UNITS_A_COLUMN = 40
_Key = Qt.Key
_KEYS = {_Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End}


class Ruler(QAbstractScrollArea):
    """`hovered` carries a span of bytes or None, `span_picked` a span, `token_picked` an index."""

    hovered = Signal(object)
    span_picked = Signal(object)
    token_picked = Signal(int)

    def __init__(self, encoding: Encoding, tokenizer: Tokenizer) -> None:
        super().__init__()
        self.columns = Columns(encoding, tokenizer)
        self.lit: ByteSpan | None = None
        self.selected: ByteSpan | None = None
        self._caret: int | None = None
        self._pressed: ByteSpan | None = None
        self._before_peek: int | None = None
        self._picked_token, self._narrow = 0, False
        self.setProperty("variant", "bare")
        self.setAccessibleName("Characters, bytes, words, tokens and ids")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalScrollBar().setSingleStep(_STEPS_A_COLUMN)
        self.viewport().setMouseTracking(True)
        self._describe()
        theme().changed.connect(self._rescale)

    def show_tokens(self, encoding: Encoding, tokenizer: Tokenizer) -> None:
        before, self.columns = self.columns, Columns(encoding, tokenizer)
        if encoding.text != before.encoding.text:
            self._pressed = None  # A drag began on bytes that may be gone.
        if self.columns.differs_in_tokens_only(before):
            top = int(self.grid().lanes()[Lane.TOKENS].top())
            self.viewport().update(self.viewport().rect().adjusted(0, top, 0, 0))
        else:
            self._fit_scroll_bar()
        self._describe()

    def set_narrow(self, narrow: bool) -> None:
        """Fit more bytes in, for tokenizers whose tokens are long."""
        if narrow != self._narrow:
            self._narrow = narrow
            self._fit_scroll_bar()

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
            self.reveal(column - 1, column + 1)
        self.viewport().update()

    def peek(self, span: ByteSpan | None) -> None:
        """Bring a span into view for the moment; None goes back."""
        bar = self.horizontalScrollBar()
        if span is not None:
            if self._before_peek is None:
                self._before_peek = bar.value()
            self.reveal(*self.columns.of_span(span))
        elif self._before_peek is not None:
            bar.setValue(self._before_peek)
            self._before_peek = None

    def visible_cells(self, lane: Lane) -> list[RulerCell]:
        grid = self.grid()
        return self.columns.cells(lane, int(grid.scrolled), grid.column_at(grid.width) + 1)

    def cell_box(self, lane: Lane, cell: RulerCell) -> QRectF:
        grid = self.grid()
        return grid.box(grid.lanes()[lane], cell.first, cell.after)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().px(200), theme().px(NATURAL_HEIGHT * SMALLEST_SCALE) + self._chrome())

    def sizeHint(self) -> QSize:
        return QSize(theme().px(600), theme().px(NATURAL_HEIGHT) + self._chrome())

    def paintEvent(self, event: QPaintEvent) -> None:
        caret = None if self._caret is None or self.selected else self.columns.of_byte(self._caret)
        with QPainter(self.viewport()) as painter:
            lanes = RulerPainter(painter, self.grid(), self.columns, self.lit, self.selected)
            lanes.paint(caret, QRectF(event.rect()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = max(event.angleDelta().x(), event.angleDelta().y(), key=abs)
        bar = self.horizontalScrollBar()
        bar.setValue(bar.value() - round(turn * _STEPS_A_COLUMN / _WHEEL_UNITS_A_COLUMN))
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
        lane, cell = hit
        if cell.token is not None:
            return describe_token(self.columns.encoding, cell.token)
        return "" if lane is Lane.WORDS else describe_characters(self.columns.encoding, cell.span)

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
        grid = self.grid()
        column = grid.column_at(point.x())
        for lane, area in grid.lanes().items():
            if area.contains(point) and (cells := self.columns.cells(lane, column, column + 1)):
                return lane, cells[0]
        return None

    def _chrome(self) -> int:
        """Room for the scroll bar is always kept, so that the lanes hold still when it appears."""
        return self.horizontalScrollBar().sizeHint().height() + 2 * self.frameWidth()

    def grid(self) -> Grid:
        scrolled = self.horizontalScrollBar().value() / _STEPS_A_COLUMN
        return Grid(self.viewport().width(), self.height() - self._chrome(), scrolled, self._narrow)

    def reveal(self, first: int, after: int) -> None:
        bar = self.horizontalScrollBar()
        lowest = after * _STEPS_A_COLUMN - bar.pageStep()
        bar.setValue(min(max(bar.value(), lowest), first * _STEPS_A_COLUMN))

    def _fit_scroll_bar(self) -> None:
        bar = self.horizontalScrollBar()
        page = math.floor(self.grid().columns_in_view * _STEPS_A_COLUMN)
        bar.setPageStep(page)
        bar.setRange(0, max(0, self.columns.count * _STEPS_A_COLUMN + 1 - page))
        self.viewport().update()

    def _rescale(self) -> None:
        self.updateGeometry()
        self._fit_scroll_bar()
