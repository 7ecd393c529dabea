"""The picture and the finding of one tokenizer's ids, read by the others."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from explorer.analysis.compare.swapped_ids import Swap
from explorer.core.text.labels import plural, shortened, visible
from explorer.core.text.sentences import literal
from explorer.ui.workspaces.compare.marks import (
    Mark,
    MarkCaption,
    caption_width,
    token_tile,
    token_width,
)

_PITCH, _HEIGHT = 44, 34
_MISSING_WIDTH = 66
_BETWEEN = "Its ids, read by"


def swap_marks(swap: Swap, room: float) -> Iterator[Mark]:
    readers = [swap.source, *swap.others]
    tops = [0, *(_PITCH * row for row in range(2, len(readers) + 1))]
    titles = [_BETWEEN, *(reader.contender.title for reader in readers)]
    start = left = max(caption_width(title, bold=True) for title in titles) + 8
    band = 0.0
    for place, piece in enumerate(swap.ids):
        labels = (reader.labels[place] for reader in readers)
        widths = (token_width(label, piece) if label else _MISSING_WIDTH for label in labels)
        width = max(*widths, 9.4 * len(str(piece)))
        if left > start and left + width > room:
            left, band = start, band + _PITCH * (len(readers) + 1.5)
        if left == start:
            yield MarkCaption(QRectF(0, band + _PITCH, start, _HEIGHT), _BETWEEN, color="accent")
            for title, top in zip(titles[1:], tops, strict=True):
                yield MarkCaption(QRectF(0, band + top, start, _HEIGHT), title, bold=True)
        box = QRectF(left - 2, band + _PITCH, width + 4, _HEIGHT)
        yield MarkCaption(box, str(piece), 14, "accent", "center", mono=True, bold=True)
        for reader, top in zip(readers, tops, strict=True):
            box = QRectF(left, band + top, width, _HEIGHT)
            if reader.labels[place] is None:
                yield MarkCaption(box, "no such id", 11, "muted", "center")
            else:
                yield token_tile(box, reader.contender.tokenizer, piece)
        left += width + 5


def swap_finding(swap: Swap) -> tuple[str, str]:
    if not swap.others:
        return "There is no other tokenizer to read these ids.", "Choose one at the top right."
    ids = plural(len(swap.ids), "id")
    ids = ids if len(swap.ids) == swap.total else f"first {ids}"
    # The best example is the first reader that makes something else of them.
    reader = min(swap.others, key=lambda other: other.text == swap.source.text)
    other, missing = reader.contender, reader.labels.count(None)
    same = sum(a == b for a, b in zip(reader.labels, swap.source.labels, strict=True))
    agree = f"{same:,} name" if same > 1 else "one names" if same else "none names"
    detail = f"An id is an address in one vocabulary. Of the {ids}, {agree} the same piece in both."
    detail += f" {other.subject} lacks {missing:,} of them." if missing else ""
    text = literal(visible(shortened(reader.text.strip(), 48)).replace("␣", " "))
    return f"{other.subject} reads the ids of {swap.source.contender.name} as {text}", detail
