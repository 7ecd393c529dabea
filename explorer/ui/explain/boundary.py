"""A boundary in tiles: the two tokens, and the pieces that its reason names."""

from PySide6.QtCore import QPointF, QRectF

from explorer.analysis.explain.findings import Boundary, Join
from explorer.core.tokenizer import Tokenizer
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.drawing import RIGHT, Drawing, text_width

_CUT = "|"
_Row = tuple[str, list[int | str]]


def _joining(join: Join) -> list[int | str]:
    return [join.left, "+", join.right, "→", join.piece]


def _rows(boundary: Boundary) -> list[_Row]:
    rows: list[_Row] = [("stay apart", [boundary.left, _CUT, boundary.right])]
    if boundary.later is not None:
        rows.append((f"merge {boundary.later.rank:,}, later", _joining(boundary.later)))
    if boundary.wanted is not None:
        gone = boundary.pruned_at and f"pruned in round {boundary.pruned_at:,}"
        caption = "spans it" if boundary.routes else gone or "would span it"
        rows.append((caption, [boundary.wanted]))
    rows += ((route.caption, [*route.ids]) for route in boundary.routes)
    if boundary.taker is not None:
        rows.append((f"merge {boundary.taker.rank:,}, first", _joining(boundary.taker)))
    return rows


def describe_boundary(tokenizer: Tokenizer, boundary: Boundary) -> str:
    return "; ".join(
        f"{caption}: "
        + " ".join(item if isinstance(item, str) else tokenizer.label(item) for item in items)
        for caption, items in _rows(boundary)
    )


def draw_boundary(drawing: Drawing, tokenizer: Tokenizer, boundary: Boundary) -> None:
    colors, rows, gap = theme().colors, _rows(boundary), drawing.gap
    captions = max(text_width(caption, drawing.small) for caption, _ in rows) + 1
    for index, (caption, items) in enumerate(rows):
        x, y = 0.0, index * (drawing.row + 2 * gap)
        if len(rows) > 1:
            box = QRectF(0, y, captions, drawing.row)
            drawing.text(box, caption, drawing.small, colors.muted, RIGHT)
            x = round(captions + 4 * gap)
        for item in items:
            if isinstance(item, int):
                box = QRectF(x, y, drawing.width_of(tokenizer.label(item)), drawing.row)
                drawing.piece(box, tokenizer, item)
            else:
                box = QRectF(x, y, drawing.width_of(item) - gap, drawing.row)
                if item == _CUT:
                    middle = box.center().x()
                    drawing.line(
                        QPointF(middle, y), QPointF(middle, box.bottom()), colors.accent, 3
                    )
                else:
                    drawing.text(box, item, drawing.font, colors.muted)
            x = box.right()
