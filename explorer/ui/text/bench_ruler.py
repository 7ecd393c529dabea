"""The ruler under the chosen tokenizer, where tokens and boundaries can be picked."""

from math import ceil, floor

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.core.text.spelling import Scheme
from explorer.state.bench import PickedBoundary, PickedToken
from explorer.state.session import Session
from explorer.ui.text.columns import Lane
from explorer.ui.text.marks import ByteSpan, paint_boundary
from explorer.ui.text.ruler import Ruler
from explorer.ui.text.wording import describe_boundary
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.while_shown import WhileShown

_REACH = 6
_STRIDES = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class BenchRuler(Ruler):
    """Left and Right walk over tokens and the boundaries between them, in turn."""

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        bench = session.bench
        super().__init__(bench.encoder.encoding, bench.encoder.tokenizer, parent)
        self._bench, self._document = bench, session.document
        self.hovered_boundary: int | None = None
        self.selected_boundary: int | None = None
        WhileShown(self, self._refresh, bench.encoder.changed, self._document.hovered_span_changed)
        WhileShown(self, self._follow_selection, bench.selection_changed)
        self.hovered.connect(self._document.set_hovered_span)
        self.token_picked.connect(self._select_token)
        self.span_picked.connect(self._select_first_token)

    def boundary_edge(self, after: int) -> QRectF:
        return self.grid().edge(self.columns.of_boundary(after))

    def boundary_at(self, point: QPointF) -> int | None:
        grid, reach = self.grid(), theme().px(_REACH)
        column = grid.column_at(point.x())
        near = self.columns.cells(Lane.TOKENS, max(0, column - 2), column + 3)
        for token in (cell.token for cell in near if cell.token is not None):
            for after in range(max(token - 1, 0), min(token + 1, len(self.columns.encoding) - 1)):
                left = grid.edge(self.columns.of_token(after)[1])
                right = grid.edge(self.columns.of_token(after + 1)[0])
                zone = QRectF(left.topLeft(), right.bottomRight()).adjusted(-reach, 0, reach, 0)
                if point.x() >= grid.left and zone.contains(point):
                    return after
        return None

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            for after in (self.hovered_boundary, self.selected_boundary):
                edge = None if after is None else self.boundary_edge(after)
                if edge is not None and self.grid().left <= edge.x() <= self.width():
                    paint_boundary(painter, edge, selected=after == self.selected_boundary)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover_boundary(None if event.buttons() else self.boundary_at(event.position()))
        if self.hovered_boundary is None:
            super().mouseMoveEvent(event)
        else:
            self.hovered.emit(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        after = self.boundary_at(event.position())
        if after is None or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        else:
            self._bench.select(PickedBoundary(after))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        picked, stride = self._bench.selection, _STRIDES.get(Qt.Key(event.key()))
        if stride is None or not isinstance(picked, PickedToken | PickedBoundary):
            super().keyPressEvent(event)
            return
        stop = 2 * picked[0] + isinstance(picked, PickedBoundary) + stride
        index, between = divmod(min(max(stop, 0), 2 * len(self.columns.encoding) - 2), 2)
        self._bench.select(PickedBoundary(index) if between else PickedToken(index))

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover_boundary(None)
        return super().viewportEvent(event)

    def tip(self, point: QPointF) -> str:
        if (after := self.boundary_at(point)) is None:
            return super().tip(point)
        return f"{describe_boundary(self.columns.encoding, after)}. Click to see why it is here."

    def _hover_boundary(self, after: int | None) -> None:
        if after != self.hovered_boundary:
            self.hovered_boundary = after
            shapes = Qt.CursorShape
            self.viewport().setCursor(
                shapes.ArrowCursor if after is None else shapes.PointingHandCursor
            )
            self.viewport().update()

    def _select_token(self, index: int) -> None:
        self._bench.select(PickedToken(index))

    def _select_first_token(self, span: ByteSpan) -> None:
        if (index := self.columns.encoding.token_at_byte(span[0])) is not None:
            self._select_token(index)

    def _refresh(self) -> None:
        encoder, picked = self._bench.encoder, self._bench.selection
        self.narrow = encoder.tokenizer.model.spelling.scheme is Scheme.BYTES
        if encoder.encoding is not self.columns.given:
            self._hover_boundary(None)
            self.show_tokens(encoder.encoding, encoder.tokenizer)
        span = None
        if isinstance(picked, PickedToken):
            self._picked_token, span = picked.position, self.columns.token_span(picked.position)
        self.show_spans(self._document.hovered_span, span)
        boundary = picked.after if isinstance(picked, PickedBoundary) else None
        if boundary != self.selected_boundary:
            self.selected_boundary = boundary
            self.viewport().update()
        if boundary is None:
            self._describe()
        else:
            self.setAccessibleDescription(describe_boundary(encoder.encoding, boundary))

    def _follow_selection(self) -> None:
        self._refresh()
        picked = self._bench.selection
        if isinstance(picked, PickedToken):
            self.reveal(*self.columns.of_token(picked.position))
        elif isinstance(picked, PickedBoundary):
            column = self.columns.of_boundary(picked.after)
            self.reveal(floor(column) - 1, ceil(column) + 1)
