"""A word's letters, above the tokens that hold them and the ids that a model gets."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF

from explorer.analysis.compare.blind_spots import Letter, bare_letters, counts_by_token, letters_of
from explorer.analysis.compare.contender import not_known
from explorer.analysis.compare.cuts import AlignedCuts, Reading
from explorer.analysis.table import Table
from explorer.core.text.labels import plural, visible
from explorer.core.text.sentences import literal
from explorer.ui.widgets.tiles.tile import Tile
from explorer.ui.workspaces.compare.blind_spots.picture import BlindSpot
from explorer.ui.workspaces.compare.columns import ByteColumns
from explorer.ui.workspaces.compare.marks import (
    TILE_SIZE,
    Band,
    Mark,
    MarkCaption,
    TileMark,
    caption_at,
    token_tile,
)

_HEIGHT, _ID_HEIGHT, _TITLE, _COUNT = 36, 28, 22, 18
_LETTERS = _TITLE + _COUNT - 4
_TOKENS = _LETTERS + _HEIGHT + 10 + _TITLE
_IDS = _TOKENS + _HEIGHT + _COUNT + _TITLE
_BAND = _IDS + _ID_HEIGHT + 22
_ID_SIZE, _TITLE_SIZE = 14, 11


def letters_picture(readings: list[Reading], alone: AlignedCuts, wanted: str) -> BlindSpot:
    """`alone` has the one reading that is drawn. The table has all."""
    (chosen,) = alone.readings
    word = chosen.encoding.text
    if not word:
        return BlindSpot("There is no word to spell.", "Type one, and a letter to count in it.")
    letters = letters_of(word, wanted)
    rows = [
        (reading.contender.title, token.label, token.id, count)
        for reading in readings
        for token, count in zip(
            reading.encoding.tokens, counts_by_token(letters, reading.encoding), strict=True
        )
    ]
    table = Table(("Tokenizer", "Token", "Id", f"Count of “{wanted}”"), rows)
    columns = ByteColumns(alone, digit=0.62 * _ID_SIZE / TILE_SIZE, character=1.9)
    headline, detail = _finding(letters, chosen, wanted)
    layout = partial(_marks, letters, chosen, columns, wanted)
    return BlindSpot(headline, not_known(*chosen, "this word") or detail, layout, table)


def _finding(letters: list[Letter], chosen: Reading, wanted: str) -> tuple[str, str]:
    word, count = literal(visible(chosen.encoding.text)), sum(one.counted for one in letters)
    gets = f"{chosen.contender.subject} gives the model {plural(len(chosen.encoding), 'id')}."
    if len(letters_of(wanted, "")) != 1:
        return f"{word} has {plural(len(letters), 'letter')}. {gets}", "Type one letter to count."
    headline = f"You see {literal(visible(wanted))} {plural(count, 'time')} in {word}. {gets}"
    hidden = count - bare_letters(letters, chosen.encoding)
    if not count:
        return headline, "An id does not say which letters its token lacks, either."
    if not hidden:
        return headline, "Here each is a token of its own, so counting ids counts the letter."
    letter = literal(visible(wanted))
    lack = f"In {hidden} of the {count} places, {letter} is hidden inside a token"
    if hidden == count:
        lack = f"{'The' if count == 1 else 'Each'} {letter} is hidden inside a token"
    return headline, f"{lack}. To count, the model must have learned how each token is spelled."


def _marks(
    letters: list[Letter], reading: Reading, columns: ByteColumns, wanted: str, room: float
) -> Iterator[Mark]:
    contender, encoding = reading
    counts, seen = counts_by_token(letters, encoding), 0
    titles = (
        (0, "You see letters"),
        (_TOKENS - _TITLE, f"{contender.subject} cuts them into tokens"),
        (_IDS - _TITLE, "The model reads their ids"),
    )
    yield from (caption_at(0, top, title, _TITLE_SIZE, "muted") for top, title in titles)
    for line, (first, after) in enumerate(pairwise(columns.lines(room / TILE_SIZE))):
        top, zero = line * _BAND, columns.edges[first]
        for letter in letters:
            if first <= letter.byte_start < after:
                left, right = columns.edges[[letter.byte_start, min(letter.byte_end, after)]] - zero
                box = _box(left, right, top + _LETTERS)
                yield TileMark(box, Tile(visible(letter.text)), lit=letter.counted)
                seen += letter.counted
                if letter.counted:
                    above = QRectF(box.left(), box.top() - _COUNT, box.width(), _COUNT)
                    yield MarkCaption(above, str(seen), 12, "highlight_text", "center", bold=True)
        for index, left, right in columns.places(encoding, first, after):
            piece, box = encoding.id_array.item(index), _box(left, right, top + _TOKENS)
            tile = token_tile(box, contender.tokenizer, piece)
            if left == right:
                stub = QRectF(left * TILE_SIZE - 3, box.center().y(), 6, _HEIGHT / 2)
                yield tile._replace(box=stub, labelled=False)
                continue
            yield tile
            if counts[index]:
                below = QRectF(box.left() - 4, box.bottom(), box.width() + 8, _COUNT)
                held = f"{counts[index]} × {visible(wanted)}"
                yield MarkCaption(below, held, 11, "highlight_text", "center")
            place = QRectF(box.left(), top + _IDS, box.width(), _ID_HEIGHT)
            yield Band(place, "subtle")
            yield MarkCaption(place, str(piece), _ID_SIZE, side="center", mono=True)


def _box(left: float, right: float, top: float) -> QRectF:
    return QRectF(left * TILE_SIZE + 1.5, top, (right - left) * TILE_SIZE - 3, _HEIGHT)
