"""An account on the page: its subject in large tiles, then its sentences under small headings."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize

from explorer.analysis.explain.account import Account
from explorer.analysis.explain.findings import Passage
from explorer.core.tokenizer import Tokenizer
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.tiles.drawing import LEFT, Drawing, text_width
from explorer.ui.widgets.tiles.tile import tile_height, tile_of

_SUBJECT_SHARE, _SMALLEST = 1.65, 11
_LARGE_SIZES, _USUAL_SIZE = (22, 20, 18, 16), 15
_WIDTH_A_SIZE, _ON_A_STAGE = 29, 17
"""Type is only so large that a line still holds a short sentence."""
_LOW = 200


class Telling(IntEnum):
    """How much of an account is in view. The rest is folded away."""

    LEAD = 0
    MAIN = 1
    WHOLE = 2


class TypeSetting(NamedTuple):
    """A `tight` account has a small subject, and runs its sentences on."""

    size: int
    telling: Telling = Telling.MAIN
    tight: bool = False

    def parted(self, account: Account) -> tuple[tuple[Passage, ...], tuple[Passage, ...]]:
        """What is in view, and what is folded away."""
        main = len(account.passages)
        count = (1, main, main + len(account.around))[self.telling]
        return account.everything[:count], account.everything[count:]


def settings_for(account: Account, room: QSize, *, staged: bool) -> Iterator[TypeSetting]:
    """The best first. The last is also for when none fits."""
    px, tellings = theme().px, [Telling.WHOLE] + [Telling.MAIN] * bool(account.around)
    if not account.pieces:
        yield TypeSetting(14, tight=True)
        return
    if room.height() >= px(_LOW):
        share = _ON_A_STAGE if staged else _WIDTH_A_SIZE
        large = (size for size in _LARGE_SIZES if px(size * share) <= room.width())
        yield from (TypeSetting(size, Telling.WHOLE) for size in large)
        yield from (TypeSetting(_USUAL_SIZE, telling) for telling in tellings)
        yield TypeSetting(14)
    yield from (TypeSetting(14, telling, tight=True) for telling in tellings)
    yield TypeSetting(13, tight=True)
    yield TypeSetting(14, Telling.LEAD, tight=True)


def draw_subject(
    drawing: Drawing, tokenizer: Tokenizer, pieces: Sequence[int], *, tight: bool
) -> QPointF:
    """A piece with its id, or two with the cut between them. Gives where the sentences start."""
    look, tiles = theme(), [tile_of(tokenizer, piece) for piece in pieces]
    if not tiles:
        return QPointF()
    note = "" if len(tiles) > 1 else f"id {pieces[0]}"
    note_width = text_width(note, drawing.small) + 2 if note else 0
    size = drawing.size + 2 if tight else round(drawing.size * _SUBJECT_SHARE)
    gap, pad = look.px(size * 0.7), look.px(0 if tight else size * 0.4)

    def widths_at(size: float) -> list[int]:
        return [tile.width(look.mono(size)) + pad for tile in tiles]

    while size > _SMALLEST and sum(widths_at(size)) + gap + note_width > drawing.room:
        size -= 1
    font, widths = look.mono(size), widths_at(size)
    height, reach = tile_height(font) + pad // 2, look.px(2 if tight else 6) * (not note)
    whole = sum(widths) + gap * (len(tiles) - 1)
    x = (
        0
        if tight
        else max(
            0,
            min((drawing.room - whole) // 2, drawing.room - whole - note_width - gap * bool(note)),
        )
    )
    boxes = [QRectF(x, reach, widths[0], height)]
    if not note:
        cut, weight = boxes[0].right() + gap / 2, look.px(3 if tight else 4)
        bar = QRectF(cut - weight / 2, 0, weight, height + 2 * reach)
        drawing.fill(bar, look.colors.accent)
        boxes.append(boxes[0].translated(widths[0] + gap, 0))
        boxes[1].setWidth(widths[1])
        if boxes[1].right() > drawing.room + 1:
            boxes[1].moveTopLeft(QPointF(0, bar.bottom() + reach))
    for tile, box in zip(tiles, boxes, strict=True):
        drawing.add(box, partial(tile.paint, box=box, font=font))
    beside = tight and max(whole, note_width) < drawing.room / 3
    if note:
        box = QRectF(boxes[0].right() + gap * 0.7, 0, note_width, height)
        if beside:
            box = QRectF(0, height + 2, note_width, drawing.line_height)
        drawing.text(box, note, drawing.small, look.colors.muted, LEFT)
    if beside:
        return QPointF(round(max(whole, note_width)) + look.px(12), 0)
    return QPointF(0, boxes[-1].bottom() + reach + look.px(5 if tight else drawing.size))


def draw_passages(
    drawing: Drawing, passages: Sequence[Passage], corner: QPointF, *, tight: bool, ink: str
) -> float:
    """Gives the height at which they end."""
    look, size, (x, y) = theme(), drawing.size, (corner.x(), corner.y())
    body, small = look.font(size), look.font(max(12, size * 0.86), bold=True)
    room, between = drawing.room - x, look.px(2 if tight else size * 0.3)
    for index, (heading, sentences) in enumerate(passages):
        if heading:
            y += look.px(3 if tight else size * 0.8) * bool(index)
            box = drawing.sentence(QPointF(x, y), room, heading, small, look.colors.muted)
            y = box.bottom() + between
        for sentence in [" ".join(sentences)] if tight else sentences:
            y = drawing.sentence(QPointF(x, y), room, sentence, body, ink).bottom() + between
    return y
