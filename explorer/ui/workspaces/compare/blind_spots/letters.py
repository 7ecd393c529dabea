"""A word's letters, above the tokens that hold them and beside the ids that a model gets."""

from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np
from PySide6.QtCore import QRectF

from explorer.analysis.compare.blind_spots import Letter, bare_letters, counts_by_token, letters_of
from explorer.analysis.compare.cuts import Reading
from explorer.analysis.table import Table
from explorer.core.text.labels import plural, shortened, visible
from explorer.ui.widgets.tiles.tile import Tile
from explorer.ui.workspaces.compare.blind_spots.picture import BlindSpot
from explorer.ui.workspaces.compare.marks import (
    TITLE_WIDTH,
    Band,
    Caption,
    Mark,
    TileMark,
    token_tile,
)

_CELL, _BYTE, _HEIGHT, _PITCH, _TOP = 36, 24, 38, 64, 24


def letters_picture(readings: list[Reading], chosen: Reading, wanted: str) -> BlindSpot:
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
    return BlindSpot(*_finding(letters, chosen, wanted), _marks(letters, readings, wanted), table)


def _finding(letters: list[Letter], chosen: Reading, wanted: str) -> tuple[str, str]:
    word, count = visible(shortened(chosen.encoding.text)), sum(one.counted for one in letters)
    gets = f"{chosen.contender.title} gives the model {plural(len(chosen.encoding), 'id')}"
    if len(letters_of(wanted, "")) != 1:
        return (
            f"“{word}” has {plural(len(letters), 'letter')}; {gets}.",
            "Type one letter to count.",
        )
    headline = f"You see “{visible(wanted)}” {plural(count, 'time')} in “{word}”; {gets}."
    hidden = count - bare_letters(letters, chosen.encoding)
    if not count:
        return headline, "An id does not say which letters its token lacks, either."
    if not hidden:
        return headline, "Here each is a token of its own, so counting ids counts the letter."
    return headline, (
        f"{hidden} of the {count} {'has' if hidden == 1 else 'have'} no id of "
        f"{'its' if hidden == 1 else 'their'} own. "
        "To count, the model must have learned how each token is spelled."
    )


def _marks(letters: list[Letter], readings: list[Reading], wanted: str) -> list[Mark]:
    edges = [0, *(letter.byte_end for letter in letters)]
    xs = TITLE_WIDTH + np.cumsum([0, *(max(_CELL, _BYTE * size) for size in np.diff(edges))])

    def box(start: float, end: float, top: float) -> QRectF:
        left, right = np.interp([start, end], edges, xs).tolist()
        if start == end:
            return QRectF(left - 3, top + _HEIGHT / 2, 6, _HEIGHT / 2)
        return QRectF(left + 2, top, right - left - 4, _HEIGHT)

    ids = ["  ".join(map(str, reading.encoding.ids)) for reading in readings]
    left, width = float(xs[-1]) + 30, max(170, 10 * max(map(len, ids)) + 28)
    bottom = _TOP + _PITCH * (len(readings) + 1) - 14
    marks: list[Mark] = [
        Caption(QRectF(0, _TOP, TITLE_WIDTH, _HEIGHT), "What you see", bold=True),
        Band(QRectF(left, _TOP - 4, width, bottom - _TOP + 4), "subtle"),
        Caption(QRectF(left + 14, _TOP, width - 14, _HEIGHT), "What the model sees", bold=True),
    ]
    count = 0
    for letter in letters:
        place = box(letter.byte_start, letter.byte_end, _TOP)
        marks.append(TileMark(place, Tile(visible(letter.text)), lit=letter.counted))
        if letter.counted:
            count += 1
            above = QRectF(place.left(), 0, place.width(), _TOP)
            marks.append(Caption(above, str(count), 14, "highlight_text", "center", bold=True))
    for row, reading in enumerate(readings):
        top = _TOP + _PITCH * (row + 1)
        marks.append(Caption(QRectF(0, top, TITLE_WIDTH - 10, _HEIGHT), reading.contender.title))
        marks += _tokens(letters, reading, wanted, box, top)
        marks.append(Caption(QRectF(left + 14, top, width - 14, _HEIGHT), ids[row], 16, mono=True))
    return marks


def _tokens(
    letters: list[Letter],
    reading: Reading,
    wanted: str,
    box: Callable[[float, float, float], QRectF],
    top: float,
) -> Iterator[Mark]:
    counted = zip(reading.encoding.tokens, counts_by_token(letters, reading.encoding), strict=True)
    for (start, end), group in groupby(counted, lambda one: (one[0].byte_start, one[0].byte_end)):
        twins = list(group)
        share = (end - start) / len(twins)
        for number, (token, count) in enumerate(twins):
            place = box(start + number * share, start + (number + 1) * share, top)
            tile = token_tile(place, reading.contender.tokenizer, token.id)
            yield tile if share else tile._replace(labelled=False)
            if count:
                below = QRectF(place.left() - 4, place.bottom(), place.width() + 8, 18)
                yield Caption(below, f"{count} × {visible(wanted)}", 12, "highlight_text", "center")
