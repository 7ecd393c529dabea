"""Numbers in columns by place value, with their tokens: as written, and with spaces."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF

from explorer.analysis.compare.blind_spots import Number, digit_groups, misaligned, places_of
from explorer.analysis.compare.contender import Contender
from explorer.analysis.naming import named
from explorer.analysis.table import Table
from explorer.core.text.labels import plural, visible
from explorer.core.tokens import Encoding
from explorer.ui.workspaces.compare.blind_spots.picture import BlindSpot
from explorer.ui.workspaces.compare.marks import (
    TILE_SIZE,
    Band,
    Mark,
    MarkCaption,
    caption_at,
    in_blocks,
    token_tile,
)

_DIGIT, _GAP, _HEIGHT, _PITCH, _TOP = 32, 16, 36, 46, 56
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def numbers_picture(contender: Contender, numbers: list[Number]) -> BlindSpot:
    if not numbers:
        return BlindSpot("There are no numbers to line up.", "Type some, with spaces between them.")
    blocks = (
        list(_block(contender, "As written", [number.written for number in numbers])),
        list(_block(contender, "With spaces between the digits", [one.spaced for one in numbers])),
    )
    table = Table(
        ("Number", "Groups", "Tokens", "Groups with spaces", "Tokens with spaces"),
        [(one.text, _cut(one), len(one), _cut(two), len(two)) for one, two in numbers],
    )
    return BlindSpot(*_finding(contender, numbers), partial(in_blocks, blocks, gap=22), table)


def _cut(encoding: Encoding) -> str:
    return " | ".join(encoding.labels)


def _finding(contender: Contender, numbers: list[Number]) -> tuple[str, str]:
    title = contender.subject
    written, spaced = zip(*numbers, strict=True)

    def apart(encodings: tuple[Encoding, ...]) -> bool:
        return all(len(group) == 1 for one in encodings for group in digit_groups(one))

    if unknown := sum(len(one.unknown_tokens) for one in written):
        lost = f"It gives {plural(unknown, 'unknown token')}, which throw the digits away."
        return f"{title} does not know these numbers.", lost
    if pair := misaligned(numbers):
        one, other = (
            " ".join(named(contender.tokenizer, piece) for piece in number.ids) for number in pair
        )
        headline = f"{title} cuts {one} but {other}, so the places do not line up."
    elif apart(written):
        headline = f"{title} gives each digit a token, so the places line up."
    else:
        headline = f"{title} groups digits, here at the same places in every number."
    effect = "no two digits share a token" if apart(spaced) else "some digits still share a token"
    cost = f"{plural(sum(map(len, spaced)), 'token')} in place of {sum(map(len, written)):,}"
    detail = f"With spaces, {effect}. That takes {cost}."
    if apart(written):
        detail += " Many published tokenizers group digits: try one."
    return headline, detail


def _block(contender: Contender, title: str, encodings: list[Encoding]) -> Iterator[Mark]:
    """Each place has a column for its digit, and before it one for a separator if any has one."""
    rows = [list(zip(one.text, places_of(one.text), strict=True)) for one in encodings]
    cells = {(place, char.isdigit()) for row in rows for char, place in row}
    columns: dict[tuple[int, bool], QRectF] = {}
    x = 0.0
    for place, digit in sorted(cells, key=lambda cell: (-cell[0], cell[1])):
        columns[place, digit] = QRectF(x, 0, _DIGIT if digit else _GAP, _HEIGHT)
        if digit:
            if place % 2 == 0:
                yield Band(QRectF(x, 28, _DIGIT, _TOP - 28 + _PITCH * len(rows)), "subtle")
            name = str(10**place) if 0 <= place < 3 else "10" + str(place).translate(_SUPERSCRIPTS)
            yield MarkCaption(QRectF(x, 30, _DIGIT, 24), name, 12, "muted", "center")
        x = columns[place, digit].right()
    yield caption_at(0, 0, title, bold=True)
    for number, (encoding, row) in enumerate(zip(encodings, rows, strict=True)):
        top = _TOP + number * _PITCH
        boxes = [columns[place, char.isdigit()].translated(0, top) for char, place in row]
        for token in encoding.tokens:
            if token.char_start < token.char_end:
                box = boxes[token.char_start].united(boxes[token.char_end - 1])
                tile = token_tile(box.adjusted(1.5, 0, -1.5, 0), contender.tokenizer, token.id)
                yield tile._replace(labelled=False)
        for box, (char, _) in zip(boxes, row, strict=True):
            color = "muted" if char == " " else "text"
            yield MarkCaption(box, visible(char), TILE_SIZE, color, "center", mono=True)
        yield caption_at(x + 8, top + 8, plural(len(encoding), "token"), 13, "muted")
