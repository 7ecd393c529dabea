"""One word in each case, with and without a space before it, under each tokenizer."""

from PySide6.QtCore import QRectF

from explorer.analysis.compare.cuts import Reading
from explorer.analysis.table import Table
from explorer.core.text.labels import plural, shortened, visible
from explorer.ui.workspaces.compare.blind_spots.picture import BlindSpot
from explorer.ui.workspaces.compare.marks import (
    WORD_GAP,
    Band,
    Caption,
    Mark,
    id_caption,
    token_tile,
    token_width,
)

_HEIGHT, _PITCH, _TOP = 32, 58, 34


def variants_picture(variants: list[list[Reading]], chosen: int) -> BlindSpot:
    """A row of readings for each variant. The finding is that of column `chosen`."""
    if not variants:
        return BlindSpot("There is no word to vary.", "Type one.")
    rows = [
        (visible(encoding.text), one.title, len(encoding), " ".join(map(str, encoding.ids)))
        for readings in variants
        for one, encoding in readings
    ]
    column = [readings[chosen] for readings in variants]
    distinct = {tuple(reading.encoding.ids) for reading in column}
    least, most = min(map(len, distinct)), max(map(len, distinct))
    word = visible(shortened(column[0].encoding.text))
    headline = (
        f"{len(column)} ways to write “{word}” are {plural(len(distinct), 'sequence')} of ids "
        f"to {column[0].contender.title}."
    )
    detail = f"They take {f'{least} to ' * (least < most)}{plural(most, 'token')}. "
    if len(distinct) < len(column):
        detail += "Those with the same ids look alike to the model."
    else:
        detail += "That they are one word is something the model has to learn."
    table = Table(("Variant", "Tokenizer", "Tokens", "Ids"), rows)
    return BlindSpot(headline, detail, _marks(variants), table)


def _marks(variants: list[list[Reading]]) -> list[Mark]:
    names = [visible(readings[0].encoding.text) for readings in variants]
    left = max(token_width(name, 0) for name in names) + 30
    marks: list[Mark] = [
        Caption(QRectF(8, _TOP + row * _PITCH, left - 16, _HEIGHT), name, 17, mono=True)
        for row, name in enumerate(names)
    ]
    for column in zip(*variants, strict=True):
        right = left + 170
        marks.append(Caption(QRectF(left, 0, 170, 24), column[0].contender.title, bold=True))
        for row, (contender, encoding) in enumerate(column):
            x = left
            for index, token in enumerate(encoding.tokens):
                x += WORD_GAP * encoding.follows_gap(index)
                box = QRectF(x, _TOP + row * _PITCH, token_width(token.label, token.id), _HEIGHT)
                marks += token_tile(box, contender.tokenizer, token.id), id_caption(box, token.id)
                x = box.right() + 4
            right = max(right, x)
        left = right + 30
    stripes = [
        Band(QRectF(0, _TOP + row * _PITCH - 6, left - 24, _PITCH - 2), "subtle")
        for row in range(0, len(variants), 2)
    ]
    return [*stripes, *marks]
