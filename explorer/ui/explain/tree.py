"""Merge trees in tiles: each piece lies over the two that it was made from."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from explorer.analysis.explain.findings import Tree
from explorer.analysis.explain.wording import piece_named
from explorer.core.tokenizer import Tokenizer
from explorer.ui.explain.columns import Need, column_edges
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.drawing import RIGHT, Drawing, text_width
from explorer.ui.widgets.tiles.tile import shorten


def describe_trees(tokenizer: Tokenizer, trees: Sequence[Tree]) -> str:
    label = tokenizer.label
    made = [
        f"{label(node.piece)} is {' + '.join(label(part.piece) for part in node.parts)}"
        + (f", rank {node.rank:,}." if node.rank else ", taken whole.")
        for tree in trees
        for node in tree.nodes()
        if node.parts
    ]
    return " ".join(made) or " | ".join(label(tree.piece) for tree in trees)


def draw_trees(
    drawing: Drawing, tokenizer: Tokenizer, trees: Sequence[Tree], top: float = 0
) -> None:
    """Side by side, in lines that wrap. A tree wider than a line is told merge by merge."""
    x, foot, gap = 0.0, top, 3 * drawing.gap
    for tree in trees:
        edges = _edges(drawing, tokenizer, tree)
        if x and x + edges[-1] > drawing.room:
            x, top, drawing.wrapped = 0, foot + gap, True
        if edges[-1] > drawing.room and tree.parts:
            x, foot = drawing.room, _tell(drawing, tokenizer, tree, top)
        else:
            foot = max(foot, _draw_tree(drawing, tokenizer, tree, [x + at for at in edges], top))
            x += edges[-1] + gap


def _rank_width(drawing: Drawing, node: Tree) -> float:
    return text_width(f"{node.rank:,}", drawing.small) + 2 * drawing.gap if node.rank else 0


def _edges(drawing: Drawing, tokenizer: Tokenizer, tree: Tree) -> list[int]:
    def need(node: Tree) -> Need:
        width = drawing.width_of(tokenizer.label(node.piece)) + _rank_width(drawing, node)
        return Need(node.start - tree.start, node.end - tree.start, width + drawing.gap)

    return column_edges(map(need, tree.nodes()))


def _tell(drawing: Drawing, tokenizer: Tokenizer, tree: Tree, top: float) -> float:
    look, drawing.wrapped = theme(), True
    for node in reversed([node for node in tree.nodes() if node.parts]):
        parts = " + ".join(piece_named(tokenizer, part.piece) for part in node.parts)
        when = f"Merge {node.rank:,}" if node.rank else "Taken whole"
        said = f"{when}: {parts} → {piece_named(tokenizer, node.piece)}"
        font, ink = look.font(drawing.size), look.colors.text
        top = drawing.sentence(QPointF(0, top), drawing.room, said, font, ink).bottom() + 2
    return top


def _draw_tree(
    drawing: Drawing, tokenizer: Tokenizer, tree: Tree, edges: list[float], top: float
) -> float:
    """The token on top, the base symbols at the foot, and each merge's rank in its tile."""
    colors, gap, nodes = theme().colors, drawing.gap, tree.nodes()
    heights: dict[tuple[int, int], int] = {}
    for node in reversed(nodes):
        heights[node[1:3]] = 1 + max((heights[part[1:3]] for part in node.parts), default=-1)

    def box_of(node: Tree) -> QRectF:
        y = top + (heights[tree[1:3]] - heights[node[1:3]]) * (drawing.row + gap)
        left, right = edges[node.start - tree.start], edges[node.end - tree.start]
        return QRectF(left, y, right - left - gap, drawing.row)

    for node in nodes:
        box = box_of(node)
        for below in map(box_of, node.parts):
            x = below.center().x()
            drawing.line(QPointF(x, box.bottom()), QPointF(x, below.top()), colors.disabled)
        drawing.piece(box, tokenizer, node.piece, labelled=not node.rank)
        if node.rank:
            # The label keeps to the middle of its tile unless the rank needs that room.
            label = tokenizer.label(node.piece)
            spare = box.width() - drawing.width_of(label)
            shift = max(0.0, _rank_width(drawing, node) - spare / 2)
            drawing.text(
                box.adjusted(0, 0, -2 * shift, 0), shorten(label), drawing.font, colors.text
            )
            inner = box.adjusted(0, 0, -gap - theme().px(2), 0)
            drawing.text(inner, f"{node.rank:,}", drawing.small, colors.muted, RIGHT)
    return box_of(nodes[-1]).bottom()
