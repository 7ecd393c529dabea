"""How tokens and spans are marked, alike in the editor and the ruler."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from explorer.core.text.offsets import Ints
from explorer.core.tokens import Encoding
from explorer.ui.theme.theme import theme

ByteSpan = tuple[int, int]


@dataclass(frozen=True, eq=False)
class FoundSpans:
    """What a search found: spans of bytes, in order, and which of them is the current one."""

    starts: Ints
    ends: Ints
    current: int | None = None

    def __getitem__(self, index: int) -> ByteSpan:
        return self.starts.item(index), self.ends.item(index)

    def between(self, start: int, end: int) -> range:
        """Those that overlap these bytes."""
        return range(self.ends.searchsorted(start, "right"), self.starts.searchsorted(end, "left"))

    def touches(self, span: ByteSpan) -> bool:
        return bool(self.between(*span))


def overlaps(span: ByteSpan, other: ByteSpan | None) -> bool:
    """A marker's empty span overlaps only itself, and spans that reach past it on both sides."""
    return other is not None and (span == other or (span[0] < other[1] and other[0] < span[1]))


def within(span: ByteSpan, other: ByteSpan | None) -> bool:
    return (
        other is not None and overlaps(span, other) and other[0] <= span[0] <= span[1] <= other[1]
    )


def shares_a_character(encoding: Encoding, index: int) -> bool:
    """Whether a neighbour came from the same bytes, as f and i do from a normalised ﬁ."""
    starts, ends = encoding.byte_starts, encoding.byte_ends
    seams = range(max(index, 1), min(index + 2, len(encoding)))
    return any(starts[seam] < ends[seam - 1] for seam in seams)


def paint_boundary(painter: QPainter, edge: QRectF, *, selected: bool, slim: bool = False) -> None:
    """A bar with a pointer at each end, which no caret or outline looks like.

    A slim one fits between two letters.
    """
    look = theme()
    x, half, wing = edge.center().x(), look.px(2 if slim else 3) / 2, look.px(4 if slim else 5)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(look.colors.accent if selected else look.colors.highlight))
    painter.drawRect(QRectF(x - half, edge.top(), 2 * half, edge.height()))
    for y, depth in ((edge.top(), wing + 1), (edge.bottom(), -wing - 1)):
        painter.drawPolygon([QPointF(x - wing, y), QPointF(x + wing, y), QPointF(x, y + depth)])
    painter.restore()
