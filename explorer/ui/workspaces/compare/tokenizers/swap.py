"""The picture and the finding of one tokenizer's ids, read by the others."""

from PySide6.QtCore import QRectF

from explorer.analysis.compare.swapped_ids import Swap
from explorer.core.text.labels import plural, shortened, visible
from explorer.ui.widgets.text import in_reading_order
from explorer.ui.workspaces.compare.marks import TITLE_WIDTH, Caption, Mark, token_tile, token_width

_PITCH, _HEIGHT = 44, 34
_MISSING_WIDTH = 62


def swap_marks(swap: Swap) -> list[Mark]:
    readers = [swap.source, *swap.others]
    tops = [0, *(_PITCH * row for row in range(2, len(readers) + 1))]
    marks: list[Mark] = [
        Caption(QRectF(0, top, TITLE_WIDTH - 10, _HEIGHT), reader.contender.title, bold=True)
        for reader, top in zip(readers, tops, strict=True)
    ]
    between = QRectF(0, _PITCH, TITLE_WIDTH - 10, _HEIGHT)
    marks.append(Caption(between, "its ids, read by ↓", color="accent"))
    left: float = TITLE_WIDTH
    for place, piece in enumerate(swap.ids):
        labels = (reader.labels[place] for reader in readers)
        width = max(token_width(label, piece) if label else _MISSING_WIDTH for label in labels)
        box = QRectF(left - 2, _PITCH, width + 4, _HEIGHT)
        marks.append(Caption(box, str(piece), 14, "accent", "center", mono=True, bold=True))
        for reader, top in zip(readers, tops, strict=True):
            box = QRectF(left, top, width, _HEIGHT)
            if reader.labels[place] is None:
                marks.append(Caption(box, "no such id", 11, "muted", "center"))
            else:
                marks.append(token_tile(box, reader.contender.tokenizer, piece))
        left += width + 5
    return marks


def swap_finding(swap: Swap) -> tuple[str, str]:
    source = swap.source.contender.title
    if not swap.others:
        return "There is no other tokenizer to read these ids.", "Choose one at the top right."
    ids = plural(len(swap.ids), "id")
    ids = ids if len(swap.ids) == swap.total else f"first {ids}"
    # The best example is the first reader that makes something else of them.
    reader = min(swap.others, key=lambda other: other.text == swap.source.text)
    title, missing = reader.contender.title, reader.labels.count(None)
    same = sum(a == b for a, b in zip(reader.labels, swap.source.labels, strict=True))
    detail = f"An id is an address in one vocabulary. Of the {ids}, {same:,} "
    detail += f"{'names' if same == 1 else 'name'} the same piece in both"
    detail += f", and {title} lacks {missing:,}." if missing else "."
    text = visible(shortened(reader.text.strip(), 48)).replace("␣", " ")
    return in_reading_order(f"{title} reads the ids of {source} as “{text}”"), detail
