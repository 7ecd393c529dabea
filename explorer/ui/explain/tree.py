"""Merge trees in tiles: each piece lies over the two that it was made from."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF

from explorer.analysis.explain.findings import Tree
from explorer.core.text.labels import standalone
from explorer.core.tokenizer import Tokenizer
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


def draw_trees(drawing: Drawing, tokenizer: Tokenizer, trees: Sequence[Tree]) -> None:
    """The tokens on top, the base symbols at the foot, and each merge's rank in its tile."""
    colors, gap, first = theme().colors, drawing.gap, trees[0].start
    nodes = [node for tree in trees for node in tree.nodes()]
    heights: dict[tuple[int, int], int] = {}
    for node in reversed(nodes):
        heights[node[1:3]] = 1 + max((heights[part[1:3]] for part in node.parts), default=-1)
    top = max(heights.values())
    heights |= {tree[1:3]: top for tree in trees if tree.parts}

    def needed(node: Tree) -> float:
        return drawing.width_of(tokenizer.label(node.piece)) + rank_width(node) + gap

    def rank_width(node: Tree) -> float:
        return text_width(f"{node.rank:,}", drawing.small) + 2 * gap if node.rank else 0

    least = max(needed(node) for node in nodes if not node.parts)
    roomy = 1.4 * max(needed(node) / (node.end - node.start) for node in nodes)
    pitch = int(max(least, min(roomy, drawing.room / (trees[-1].end - first))))

    def box_of(node: Tree) -> QRectF:
        y = (top - heights[node[1:3]]) * (drawing.row + gap)
        width = (node.end - node.start) * pitch - gap
        return QRectF((node.start - first) * pitch, y, width, drawing.row)

    for node in nodes:
        box = box_of(node)
        for below in map(box_of, node.parts):
            x = below.center().x()
            drawing.line(QPointF(x, box.bottom()), QPointF(x, below.top()), colors.disabled)
        label = tokenizer.label(node.piece)
        if not node.rank or needed(node) > box.width() + gap + 1:
            drawing.piece(box, tokenizer, node.piece)
            continue
        drawing.piece(box, tokenizer, node.piece, labelled=False)
        # The label keeps to the middle of its tile unless the rank needs that room.
        spare = box.width() - drawing.width_of(label)
        shift = max(0.0, rank_width(node) - spare / 2)
        drawing.text(
            box.adjusted(0, 0, -2 * shift, 0), shorten(standalone(label)), drawing.font, colors.text
        )
        inner = box.adjusted(0, 0, -gap - theme().px(2), 0)
        drawing.text(inner, f"{node.rank:,}", drawing.small, colors.muted, RIGHT)
