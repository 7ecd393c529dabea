"""One word in each case, with and without a space before it, under each tokenizer."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRectF

from explorer.analysis.compare.contender import not_known
from explorer.analysis.compare.cuts import Reading
from explorer.analysis.table import Table
from explorer.core.text.labels import plural, visible
from explorer.core.text.sentences import literal
from explorer.ui.workspaces.compare.blind_spots.picture import BlindSpot
from explorer.ui.workspaces.compare.marks import (
    WORD_GAP,
    Band,
    Mark,
    MarkCaption,
    caption_at,
    extent_of,
    id_caption,
    in_blocks,
    token_tile,
    token_width,
)

_HEIGHT, _PITCH, _TOP, _LETTER = 32, 56, 30, 11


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
    word = literal(visible(column[0].encoding.text))
    headline = (
        f"To {column[0].contender.name}, these {len(column)} ways to write {word} are "
        f"{plural(len(distinct), 'list')} of ids."
    )
    detail = f"They take {f'{least} to ' * (least < most)}{plural(most, 'token')}. "
    if len(distinct) < len(column):
        detail += "Those with the same ids look alike to the model."
    else:
        detail += "That they are one word is something the model has to learn."
    detail = next(filter(None, (not_known(*one, "them all") for one in column)), detail)
    table = Table(("Variant", "Tokenizer", "Tokens", "Ids"), rows)
    return BlindSpot(headline, detail, partial(_marks, variants), table)


def _marks(variants: list[list[Reading]], room: float) -> list[Mark]:
    """A column for each tokenizer. If they do not fit, each gets the spellings beside it."""
    names = [visible(readings[0].encoding.text) for readings in variants]
    width = max(max(token_width(name, 0), _LETTER * len(name)) for name in names) + 6
    spellings = [
        MarkCaption(QRectF(10, _TOP + row * _PITCH, width, _HEIGHT), name, 17, mono=True)
        for row, name in enumerate(names)
    ]
    columns = [list(_column(column)) for column in zip(*variants, strict=True)]

    def striped(group: Sequence[Sequence[Mark]]) -> list[Mark]:
        marks = in_blocks([spellings, *group], float("inf"), 26)
        right = extent_of(marks).right() + 10
        tops = (_TOP + row * _PITCH - 5 for row in range(0, len(names), 2))
        return [*(Band(QRectF(0, top, right, _PITCH), "subtle") for top in tops), *marks]

    if extent_of(together := striped(columns)).width() <= room:
        return together
    return in_blocks((striped([column]) for column in columns), room, 20)


def _column(readings: Sequence[Reading]) -> Iterator[Mark]:
    yield caption_at(0, 0, readings[0].contender.title, bold=True)
    for row, (contender, encoding) in enumerate(readings):
        x = 0.0
        for index, token in enumerate(encoding.tokens):
            x += WORD_GAP * encoding.follows_gap(index)
            box = QRectF(x, _TOP + row * _PITCH, token_width(token.label, token.id), _HEIGHT)
            yield from (token_tile(box, contender.tokenizer, token.id), id_caption(box, token.id))
            x = box.right() + 4
