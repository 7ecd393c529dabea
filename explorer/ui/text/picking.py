"""The editor and the ruler in which boundaries can be picked as well as tokens."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding
from explorer.state.selection import Picked, PickedBoundary, PickedToken
from explorer.state.session import Session
from explorer.ui.text.document_editor import DocumentEditor
from explorer.ui.text.marks import paint_boundary
from explorer.ui.text.rows import Row
from explorer.ui.text.ruler.columns import Lane
from explorer.ui.text.ruler.paint import PlacedLine
from explorer.ui.text.ruler.view import Ruler
from explorer.ui.text.wording import describe_boundary
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.figure import meanwhile
from explorer.ui.widgets.keys import key_name

_EDITOR_REACH, _RULER_REACH = 3, 6
"""How near to a boundary a click must be, which leaves the middle of a one-letter token free."""
_STRIDES = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class BoundaryMarks(QObject):
    """A viewport's hovered and selected boundaries, each given by the token before it."""

    picked = Signal(int)

    def __init__(self, viewport: QWidget) -> None:
        super().__init__(viewport)
        self._viewport, self._resting = viewport, viewport.cursor().shape()
        self.hovered: int | None = None
        self.selected: int | None = None
        viewport.installEventFilter(self)

    def hover(self, after: int | None) -> None:
        if after != self.hovered:
            self.hovered = after
            hand = Qt.CursorShape.PointingHandCursor
            self._viewport.setCursor(self._resting if after is None else hand)
            self._viewport.update()

    def follow(self, event: QMouseEvent, boundary_at: Callable[[QPointF], int | None]) -> bool:
        """Whether the pointer has moved onto a boundary. A drag passes over them."""
        self.hover(None if event.buttons() else boundary_at(event.position()))
        return self.hovered is not None

    def show_picked(self, picked: Picked | None) -> None:
        after = picked.after if isinstance(picked, PickedBoundary) else None
        if after != self.selected:
            self.selected = after
            self._viewport.update()

    def paint(self, edges_of: Callable[[int], Iterable[QRectF]], *, slim: bool = False) -> None:
        with QPainter(self._viewport) as painter:
            for after in (self.hovered, self.selected):
                for edge in () if after is None else edges_of(after):
                    paint_boundary(painter, edge, selected=after == self.selected, slim=slim)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.MouseButtonPress):
            self.hover(None)
        return False


class PickingEditor(DocumentEditor):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.boundaries = BoundaryMarks(self.viewport())
        self._edges: list[tuple[int, QRectF]] = []
        self._encoding: Encoding | None = None
        self.setAccessibleDescription(
            f"{key_name('Ctrl+Return')} selects the boundary or token at the caret."
        )

    def show_tokens(self, encoding: Encoding, tokenizer: Tokenizer) -> None:
        self._encoding, self._edges = encoding, []
        self.boundaries.hover(None)
        super().show_tokens(encoding, tokenizer)

    def boundary_edges(self, after: int) -> list[QRectF]:
        """Where a boundary was last drawn: twice, if a gap or a line's end lies in it."""
        return [edge for boundary, edge in self._edges if boundary == after]

    def boundary_at(self, point: QPointF) -> int | None:
        reach = theme().px(_EDITOR_REACH)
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

    def paint_pictured(self, painter: QPainter, rows: list[Row], font: QFont) -> None:
        with meanwhile(self, _edges=[]):
            super().paint_pictured(painter, rows, font)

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
        self.boundaries.paint(self.boundary_edges, slim=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.boundaries.follow(event, self.boundary_at):
            self.hovered.emit(None)
        else:
            super().mouseMoveEvent(event)

    def click(self, point: QPointF) -> None:
        if (after := self.boundary_at(point)) is None:
            super().click(point)
        else:
            self.boundaries.picked.emit(after)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entering and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._pick_at_caret()
        else:
            super().keyPressEvent(event)

    def _pick_at_caret(self) -> None:
        encoding = self._encoding
        if encoding is None or not len(encoding) or encoding.text != self.text():
            return
        byte = encoding.offsets.char_to_byte(self.caret())
        index = min(int(encoding.byte_ends.searchsorted(byte, "right")), len(encoding) - 1)
        if index and byte <= encoding.byte_starts[index]:
            self.boundaries.picked.emit(index - 1)
        else:
            self.token_picked.emit(index)


class PickingRuler(Ruler):
    """Left and Right walk over tokens and the boundaries between them, in turn."""

    boundary_offer = "Click to see why it is here."
    _picked: Picked | None = None

    def __init__(self, encoding: Encoding, tokenizer: Tokenizer) -> None:
        super().__init__(encoding, tokenizer)
        self.boundaries = BoundaryMarks(self.viewport())

    def show_tokens(self, encoding: Encoding, tokenizer: Tokenizer) -> None:
        self._picked = None
        self.boundaries.hover(None)
        self.boundaries.show_picked(None)
        super().show_tokens(encoding, tokenizer)

    def show_picked(self, picked: Picked | None) -> None:
        self._picked = picked
        self.boundaries.show_picked(picked)
        if isinstance(picked, PickedToken):
            self._picked_token = picked.position
        self._describe()

    def reveal_picked(self) -> None:
        if isinstance(self._picked, PickedToken):
            self.reveal(*self.columns.of_token(self._picked.position))
        elif isinstance(self._picked, PickedBoundary):
            end, start = self._sides(self._picked.after)
            self.reveal(end - 1, start + 1)

    def boundary_edges(self, after: int) -> list[QRectF]:
        """Midway between a token and the next, or beside each if they are on two lines."""
        edges, reach = [], theme().px(_RULER_REACH)
        for placed in self.placed_lines():
            if (zone := self._zone(placed, after)) is not None:
                # The bar keeps clear of the viewport's edge.
                x = max(zone.center().x(), reach / 3)
                beyond = 0 if placed.look.tiled else reach  # A caption stands just above tiles.
                edges.append(QRectF(x, zone.top() - beyond, 0, zone.height() + 2 * beyond))
        return edges

    def boundary_at(self, point: QPointF) -> int | None:
        placed, reach = self.line_at(point), theme().px(_RULER_REACH)
        if placed is None:
            return None
        line, x = placed.line, point.x() - placed.box(None, 0, 0).left()
        column = line.column_at(min(max(x, 0), line.xs[-1] - 1)) or 0
        near = self.columns.cells(Lane.TOKENS, max(0, column - 2), column + 3)
        for token in (cell.token for cell in near if cell.token is not None):
            for after in range(max(token - 1, 0), min(token + 1, len(self.columns.encoding) - 1)):
                zone = self._zone(placed, after)
                if zone is not None and zone.adjusted(-reach, 0, reach, 0).contains(point):
                    return after
        return None

    def _sides(self, after: int) -> tuple[int, int]:
        """Dropped white space may lie between the end of a token and the start of the next."""
        return self.columns.of_token(after)[1], self.columns.of_token(after + 1)[0]

    def _zone(self, placed: PlacedLine, after: int) -> QRectF | None:
        (end, start), line = self._sides(after), placed.line
        if not (line.first < end <= line.after or line.first <= start < line.after):
            return None
        return QRectF(placed.edge(end).topLeft(), placed.edge(start).bottomRight())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.boundaries.paint(self.boundary_edges)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.boundaries.follow(event, self.boundary_at):
            self.hovered.emit(None)
        else:
            super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        after = self.boundary_at(event.position())
        if after is None or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)
        else:
            self.boundaries.picked.emit(after)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        picked, stride = self._picked, _STRIDES.get(Qt.Key(event.key()))
        if stride is None or not isinstance(picked, PickedToken | PickedBoundary):
            super().keyPressEvent(event)
            return
        stop = 2 * picked[0] + isinstance(picked, PickedBoundary) + stride
        index, between = divmod(min(max(stop, 0), 2 * len(self.columns.encoding) - 2), 2)
        (self.boundaries.picked if between else self.token_picked).emit(index)

    def tip(self, point: QPointF) -> str:
        if (after := self.boundary_at(point)) is None:
            return super().tip(point)
        return f"{describe_boundary(self.columns.encoding, after)}. {self.boundary_offer}"

    def _describe(self) -> None:
        if isinstance(self._picked, PickedBoundary):
            said = describe_boundary(self.columns.encoding, self._picked.after)
            self.setAccessibleDescription(said)
        else:
            super()._describe()
