"""The shared text under the chosen tokenizer, where tokens and boundaries can be picked."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from explorer.core.tokens import Encoding
from explorer.state.bench import PickedBoundary, PickedPiece, PickedToken
from explorer.state.session import Session
from explorer.ui.text.document_editor import DocumentEditor
from explorer.ui.text.marks import paint_boundary
from explorer.ui.text.rows import Row
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.keys import key_name
from explorer.ui.widgets.while_shown import WhileShown

_REACH = 3
"""How near to a boundary a click must be, which leaves the middle of a one-letter token free."""


class BenchEditor(DocumentEditor):
    """Bound to `session.document` and `session.bench`, which encodes while this is shown."""

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(session, parent)
        self._bench = bench = session.bench
        self._encoding: Encoding | None = None
        self._edges: list[tuple[int, QRectF]] = []
        self.hovered_boundary: int | None = None
        self.selected_boundary: int | None = None
        self.setAccessibleDescription(
            f"{key_name('Ctrl+Return')} selects the boundary or token at the caret."
        )
        WhileShown(self, self._refresh, bench.encoder.changed, self._document.hovered_span_changed)
        bench.selection_changed.connect(self._follow_selection)
        self.token_picked.connect(self._pick_token)

    @property
    def up_to_date(self) -> bool:
        return self._bench.encoder.encoding.text == self.text()

    def boundary_edges(self, after: int) -> list[QRectF]:
        """Where a boundary was last drawn: twice, if a gap or a line's end lies in it."""
        return [edge for boundary, edge in self._edges if boundary == after]

    def boundary_at(self, point: QPointF) -> int | None:
        reach = theme().px(_REACH)
        near = [
            (abs(edge.x() - point.x()), boundary)
            for boundary, edge in self._edges
            if edge.adjusted(-reach, 0, reach, 0).contains(point)
        ]
        # A marker such as </w> sits on a boundary, and is all within its reach.
        index = self.token_at(point)
        if index is not None:
            start, end = self.token_span(index)
            if start == end:
                return None
        return min(near)[1] if near else None

    def paint_behind(self, painter: QPainter, rows: list[Row]) -> None:
        self._edges = []
        super().paint_behind(painter, rows)

    def row_marked(self, encoding: Encoding, row: Row, start: int) -> None:
        first_byte, size = encoding.offsets.char_to_byte(start), row.offsets.byte_count
        for index in encoding.tokens_between(start, start + len(row.text)):
            begin = encoding.byte_starts.item(index) - first_byte
            end = encoding.byte_ends.item(index) - first_byte
            if index and 0 <= begin < size:
                self._edges.append((index - 1, row.edge(begin, trailing=False)))
            if index + 1 < len(encoding) and 0 < end <= size:
                self._edges.append((index, row.edge(end, trailing=True)))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for boundary, edge in self._edges:
                if boundary in (self.hovered_boundary, self.selected_boundary):
                    paint_boundary(painter, edge, selected=boundary == self.selected_boundary)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover_boundary(None if event.buttons() else self.boundary_at(event.position()))
        if self.hovered_boundary is None:
            super().mouseMoveEvent(event)
        else:
            self.hovered.emit(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._hover_boundary(None)
        super().mousePressEvent(event)

    def click(self, point: QPointF) -> None:
        if (after := self.boundary_at(point)) is None:
            super().click(point)
        elif self.up_to_date:
            self._bench.select(PickedBoundary(after))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entering and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._pick_at_caret()
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover_boundary(None)
        return super().viewportEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._bench.set_watched(self, True)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._bench.set_watched(self, False)

    def _hover_boundary(self, after: int | None) -> None:
        if after != self.hovered_boundary:
            self.hovered_boundary = after
            shapes = Qt.CursorShape
            self.viewport().setCursor(
                shapes.IBeamCursor if after is None else shapes.PointingHandCursor
            )
            self.viewport().update()

    def _pick_token(self, index: int) -> None:
        if self.up_to_date:
            self._bench.select(PickedToken(index))

    def _pick_at_caret(self) -> None:
        encoding = self._bench.encoder.encoding
        if not self.up_to_date or not len(encoding):
            return
        byte = encoding.offsets.char_to_byte(self.caret())
        index = min(int(encoding.byte_ends.searchsorted(byte, "right")), len(encoding) - 1)
        between = index and byte <= encoding.byte_starts[index]
        self._bench.select(PickedBoundary(index - 1) if between else PickedToken(index))

    def _refresh(self) -> None:
        encoder, picked = self._bench.encoder, self._bench.selection
        if encoder.encoding is not self._encoding:
            self._encoding, self._edges = encoder.encoding, []
            self._hover_boundary(None)
            self.show_tokens(encoder.encoding, encoder.tokenizer)
        span = self.token_span(picked.position) if isinstance(picked, PickedToken) else None
        self.show_spans(self._document.hovered_span, span)
        self.show_piece(picked.piece if isinstance(picked, PickedPiece) else None)
        boundary = picked.after if isinstance(picked, PickedBoundary) else None
        if boundary != self.selected_boundary:
            self.selected_boundary = boundary
            self.viewport().update()

    def _follow_selection(self) -> None:
        """Scroll to what was picked in another view, but not to a pick that a scrub carries."""
        if not self.isVisible():
            return
        encoding, picked = self._bench.encoder.encoding, self._bench.selection
        in_text = isinstance(picked, PickedToken | PickedBoundary) and encoding is self._encoding
        if picked and in_text and self.up_to_date and not self.token_boxes(picked[0]):
            end = encoding[picked[0]].char_end
            self.select_span(end, end)
        self._refresh()
