"""A lattice: every piece that fits the word, over the symbols that it covers."""

from collections.abc import Collection, Iterator
from itertools import count, pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from explorer.analysis.explain.unigram.chances import probability
from explorer.core.tokenizer import Tokenizer
from explorer.core.unigram.lattice import Arc, Lattice
from explorer.ui.explain.columns import Need, column_edges
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.drawing import CENTRE, LEFT, Drawing, text_width
from explorer.ui.widgets.tiles.tile import Tile, shorten, tile_of

_UNLIT = 0.45


def _is_single(arc: Arc) -> bool:
    return arc.end == arc.start + 1


def _label(lattice: Lattice, arc: Arc) -> str:
    """A symbol with no piece is still shown as itself."""
    if _is_single(arc):
        return lattice.model.spelling.label(lattice.symbols[arc.start])
    return lattice.model.label(arc.piece)


def _chance(lattice: Lattice, arc: Arc) -> str:
    if arc.piece == lattice.model.spelling.unknown_id:
        return "bytes" if lattice.model.byte_fallback else "none"
    return probability(arc.score)


def describe_lattice(lattice: Lattice) -> str:
    return "; ".join(
        f"{_label(lattice, arc)} from {arc.start} to {arc.end}: {_chance(lattice, arc)}"
        for arc in lattice.arcs
    )


def draw_lattice(
    drawing: Drawing, tokenizer: Tokenizer, lattice: Lattice, lit: Collection[Arc]
) -> None:
    """Single symbols spell the word at the foot. The `lit` path is outlined and joined up."""
    gap = 2 * drawing.gap

    def need(arc: Arc) -> Need:
        label = drawing.width_of(_label(lattice, arc))
        chance = text_width(_chance(lattice, arc), drawing.strong) + 2
        return Need(
            *arc[:2], (max(label, chance) if _is_single(arc) else label + chance + gap) + gap
        )

    needs = {arc: need(arc) for arc in lattice.arcs}
    edges = column_edges(needs.values())
    # Spare width is shared out, up to what still reads as one word.
    spare = min(max(0, drawing.room - edges[-1]) // lattice.length, drawing.row)
    edges = [edge + index * spare for index, edge in enumerate(edges)]
    bands, top = list(_bands(lattice, edges, drawing.room)), 0.0
    drawing.wrapped |= len(bands) > 1
    for first, last, arcs in bands:
        left = (drawing.room - edges[-1]) // 2 if len(bands) == 1 else -edges[first]
        lanes, boxes = _lanes(arcs), {}
        for arc, lane in lanes.items():
            x, y = left + edges[arc.start], top + lane * (drawing.row + drawing.gap)
            width = max(edges[min(arc.end, last)] - edges[arc.start], needs[arc].width) - gap
            boxes[arc] = QRectF(min(x + gap / 2, drawing.room - width), y, width, drawing.row)
        # The joins run between columns, and under any tile that spans them.
        for one, other in pairwise(arc for arc in arcs if arc in lit):
            if one.end == other.start:
                _join(drawing, boxes[one], boxes[other])
        for arc, box in boxes.items():
            _draw_arc(drawing, tokenizer, lattice, arc, box, lit=arc in lit)
        top = drawing.bounds.bottom() + 2 * gap


def _bands(lattice: Lattice, edges: list[int], room: int) -> Iterator[tuple[int, int, list[Arc]]]:
    """Lines of the nodes first to last. They overlap, so that a piece is seen whole in one."""
    first, left = 0, [arc for arc in lattice.arcs if not _is_single(arc)]
    while True:
        fitting = (node for node, edge in enumerate(edges) if edge - edges[first] <= room)
        last = max(first + 1, *fitting)
        beyond = min((arc.start for arc in left if arc.end > last), default=last)
        following = max(beyond, (first + last + 1) // 2)
        drawn = [arc for arc in left if arc.end <= last or arc.start < following]
        singles = [arc for arc in lattice.arcs if _is_single(arc) and first <= arc.start < last]
        yield first, last, sorted(drawn + singles)
        if last == lattice.length:
            return
        first, left = following, [arc for arc in left if arc not in drawn]


def _lanes(arcs: list[Arc]) -> dict[Arc, int]:
    """From the top. Shorter pieces lie lower."""
    heights: dict[Arc, int] = {}
    for arc in sorted(arcs, key=lambda arc: arc.end - arc.start):
        taken = {up for one, up in heights.items() if one.start < arc.end and arc.start < one.end}
        heights[arc] = next(up for up in count(not _is_single(arc)) if up not in taken)
    most = max(heights.values())
    return {arc: most - up for arc, up in heights.items()}


def _join(drawing: Drawing, one: QRectF, other: QRectF) -> None:
    x, start, end = (one.right() + other.left()) / 2, one.center().y(), other.center().y()
    points = (one.right(), start), (x, start), (x, end), (other.left(), end)
    for a, b in pairwise(points):
        drawing.line(QPointF(*a), QPointF(*b), theme().colors.accent, 2)


def _draw_arc(
    drawing: Drawing, tokenizer: Tokenizer, lattice: Lattice, arc: Arc, box: QRectF, *, lit: bool
) -> None:
    colors, label, chance = theme().colors, _label(lattice, arc), _chance(lattice, arc)
    font, ink = (drawing.strong, colors.text) if lit else (drawing.small, colors.muted)
    tile = Tile(label, tile_of(tokenizer, arc.piece).style)

    def stroke(painter: QPainter) -> None:
        painter.save()
        painter.setOpacity(1 if lit else _UNLIT)
        tile.paint(painter, box, drawing.font, selected=lit, label="")
        painter.restore()

    drawing.frame(box.adjusted(1, 0, -1, 0), colors.card, colors.card)
    drawing.add(box, stroke)
    if _is_single(arc):
        drawing.text(box, shorten(label), drawing.font, colors.text)
        under = QRectF(box.left(), box.bottom() + 2, box.width(), drawing.line_height)
        drawing.text(under, chance, font, ink)
        return
    width, figure = drawing.width_of(label), text_width(chance, drawing.strong) + 2
    name = QRectF(
        box.center().x() - (width + figure + drawing.gap) / 2, box.top(), width, box.height()
    )
    drawing.text(name, shorten(label), drawing.font, colors.text, CENTRE)
    drawing.text(
        QRectF(name.right(), box.top(), figure, box.height()), chance, font, colors.text, LEFT
    )
