"""A lattice: the word along a line, longer pieces arching over it, single symbols dipping under."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF

from explorer.analysis.explain.unigram.chances import probability
from explorer.analysis.explain.unigram.paths import WordPaths
from explorer.core.text.labels import standalone
from explorer.core.unigram.lattice import Arc, Lattice
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.drawing import LEFT, RIGHT, Drawing, text_width


def _label(lattice: Lattice, arc: Arc) -> str:
    return standalone(lattice.model.label(arc.piece))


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
    drawing: Drawing, paths: WordPaths, lit: Collection[Arc], focus: Arc | None = None
) -> None:
    """The taken path is in the accent colour, and `lit` in the highlight."""
    look, lattice = theme(), paths.lattice
    colors, gap = look.colors, drawing.gap
    symbols = [standalone(lattice.model.spelling.label(symbol)) for symbol in lattice.symbols]
    singles = [arc for arc in lattice.arcs if arc.end == arc.start + 1]
    least = max(
        *(text_width(_chance(lattice, arc), drawing.small) + look.px(3) for arc in singles),
        *(drawing.width_of(symbol) + look.px(10) for symbol in symbols),
    )
    pitch = max(least, min(drawing.room / lattice.length, 3.2 * drawing.row))
    boxes = _placed(drawing, lattice, pitch)
    for arc in singles:
        width = drawing.width_of(symbols[arc.start])
        left = (arc.start + 0.5) * pitch - width / 2
        boxes[arc] = QRectF(left, -drawing.row / 2, width, drawing.row)

    def style(arc: Arc) -> tuple[int, str, str]:
        if arc in lit:
            return 2, colors.highlight, colors.highlight_soft
        if arc in paths.taken.arcs:
            return 1, colors.accent, colors.accent_soft
        return 0, colors.control_border, colors.card

    in_order = sorted(lattice.arcs, key=style)
    dip = drawing.row / 2 + 3 * gap
    for arc in in_order:
        level, outline, _ = style(arc)
        apex = dip if arc.end == arc.start + 1 else boxes[arc].center().y()
        drawing.arch(arc.start * pitch, arc.end * pitch, apex, outline, (1, 2.5, 3.5)[level])
    for arc in in_order:
        (level, outline, fill), box = style(arc), boxes[arc]
        font, ink = (drawing.strong, colors.text) if level else (drawing.small, colors.muted)
        drawing.frame(box, outline, fill, 2 if level else 1)
        if arc.end == arc.start + 1:
            unknown = arc.piece == lattice.model.spelling.unknown_id
            drawing.text(box, symbols[arc.start], drawing.font, colors.text)
            under = QRectF((arc.start - 0.1) * pitch, dip + 1, 1.2 * pitch, drawing.row * 0.8)
            drawing.text(under, _chance(lattice, arc), font, colors.danger if unknown else ink)
        else:
            inner = box.adjusted(look.px(5), 0, -look.px(5), 0)
            drawing.text(inner, _label(lattice, arc), drawing.font, colors.text, LEFT)
            drawing.text(inner, _chance(lattice, arc), font, ink, RIGHT)
    for node in range(lattice.length + 1):
        dot = QRectF(0, 0, look.px(7), look.px(7))
        dot.moveCenter(QPointF(node * pitch, 0))
        drawing.frame(dot, colors.muted, colors.muted)
    if focus is not None:
        drawing.focus = QRectF(boxes[focus].left(), dip, boxes[focus].width(), 1)


def _placed(drawing: Drawing, lattice: Lattice, pitch: float) -> dict[Arc, QRectF]:
    """An arc passes over all that it contains, and rises further until its label is clear."""
    look = theme()
    lanes: dict[Arc, int] = {}
    boxes: dict[Arc, QRectF] = {}
    longer = (arc for arc in lattice.arcs if arc.end > arc.start + 1)
    for arc in sorted(longer, key=lambda arc: arc.end - arc.start):
        width = text_width(_label(lattice, arc), drawing.font) + look.px(15)
        width += text_width(_chance(lattice, arc), drawing.strong)
        left = (arc.start + arc.end) * pitch / 2 - width / 2
        inside = (lane for a, lane in lanes.items() if arc.start <= a.start and a.end <= arc.end)
        crowded = {
            lanes[other]
            for other, box in boxes.items()
            if box.left() < left + width + drawing.gap and left < box.right() + drawing.gap
        }
        lane = max(inside, default=0) + 1
        while lane in crowded:
            lane += 1
        top = -drawing.row / 2 - 2 * drawing.gap - lane * (drawing.row + drawing.gap)
        lanes[arc], boxes[arc] = lane, QRectF(left, top, width, drawing.row)
    return boxes
