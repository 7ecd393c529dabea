"""The ways people lay out a word and its count on a line.

A layout turns a line into its (word, count) cells, still as text, or into none if it does not fit.
"""

import csv
import re
from collections.abc import Callable
from functools import partial

Entry = tuple[str, str]
Layout = Callable[[str], list[Entry]]

GROUPED_DIGITS = r"[0-9]{1,3}(?:[, \u00a0\u202f\u2009'][0-9]{3})+"
PANDAS_HEADINGS = (",0", ",0,1")
"""Of a series and of a frame whose columns were given no names."""
_DELIMITERS = "\t;,|"
_RULING = re.compile(r"[ |:+]*+---[ |:+-]*+|\([0-9]+ rows?\)")
_COUNT_HEADING = re.compile(
    r"(?:\w+[ _])?(?:counts?|cnt|freq\w*|fr[ée][cq]uen\w+|occurr?ences?|anzahl|häufigkeit)"
    r"(?:[ _]\w+)?|n|#|times|total|number",
    re.IGNORECASE,
)
_WORD_HEADING = re.compile(r"words?|tokens?|terms?|lemmas?|wort|mot|palabra", re.IGNORECASE)


def is_count_heading(cell: str) -> bool:
    return _COUNT_HEADING.fullmatch(cell) is not None


def is_fence(line: str) -> bool:
    return line.startswith("```") and (len(line) == 3 or line[3:].isalpha())


def is_ruling(line: str) -> bool:
    """What Markdown and SQL shells draw around a table's rows."""
    return _RULING.fullmatch(line) is not None


def is_word_heading(cell: str) -> bool:
    return _WORD_HEADING.fullmatch(cell) is not None


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == "|" and line.startswith("|") and line.rstrip().endswith("|"):
        line = line.rstrip()[1:-1]
    cells = line.split(delimiter)
    # Only a closed quotation is CSV quoting: a lone " is a word like any other.
    if line.count('"') > 1:
        try:
            cells = next(
                csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            cells = line.split(delimiter)
    return [cell.strip() for cell in cells]


def _delimited(delimiter: str, line: str) -> list[Entry]:
    word, *rest = _cells(line, delimiter)
    # The rest is joined again because an unquoted 1,200 falls into two cells.
    return [(word, delimiter.join(rest).rstrip(delimiter))] if rest else []


def _columns(delimiter: str, word: int, count: int, width: int, line: str) -> list[Entry]:
    cells = _cells(line, delimiter)
    return [(cells[word], cells[count])] if len(cells) == width else []


def _signed(sign: str) -> Layout:
    """One or many entries to a line, as in ``low ×5  lower ×2``."""
    entry = re.compile(rf"(\S+?)\s*+{sign}\s*+({GROUPED_DIGITS}(?![0-9.])|[^\s,;]+)[\s,;]*")

    def layout(line: str) -> list[Entry]:
        line, position, entries = line.strip(), 0, []
        while found := entry.match(line, position):
            entries.append((found[1], found[2]))
            position = found.end()
        return entries if position == len(line) else []

    return layout


def _word_then_count(line: str) -> list[Entry]:
    cells = line.strip().split(maxsplit=1)
    return [(cells[0], cells[1])] if len(cells) == 2 else []


def _count_then_word(line: str) -> list[Entry]:
    cells = line.strip().rsplit(maxsplit=1)
    if len(cells) == 2:
        return [(cells[1], cells[0])]
    # `uniq -c` counts blank lines too.
    return [(" ", "0")] if line.strip().isdigit() and line.endswith(" ") else []


def layouts(first_lines: list[str]) -> list[Layout]:
    """The layouts worth trying on a table that starts so, the more specific first."""
    named: list[Layout] = []
    for line in first_lines:
        for delimiter in _DELIMITERS:
            cells = _cells(line, delimiter)
            word = next((i for i, cell in enumerate(cells) if is_word_heading(cell)), None)
            count = next((i for i, cell in enumerate(cells) if is_count_heading(cell)), None)
            if word is not None and count is not None and len(cells) > 2:
                named.append(partial(_columns, delimiter, word, count, len(cells)))
            elif line == PANDAS_HEADINGS[1] or (len(cells), cells[0], count) == (3, "", 2):
                # R and pandas put row numbers first, in a column with no name.
                named.append(partial(_columns, delimiter, 1, 2, 3))
    return [
        *named,
        *(partial(_delimited, delimiter) for delimiter in _DELIMITERS),
        *(partial(_columns, delimiter, 1, 0, 2) for delimiter in _DELIMITERS),
        _signed(r"(?:×|(?<=\s)x)"),
        _signed(":"),
        _word_then_count,
        _count_then_word,
    ]
