"""Whether texts can be translations of each other, judged by their shape and not their meaning."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import regex

from explorer.core.pipeline.split import blocks
from explorer.core.text.labels import plural

_EXTRA_LETTERS = {
    regex.compile(r"\p{Han}+"): 2,
    regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Hangul}\p{Ethiopic}]+"): 1,
}
_MOST_STRETCH = 2.5
"""Among 17 translations of the Declaration of Human Rights, the longest is 2.1 of the shortest."""
_SHORTEST_JUDGED = 40
_FEWEST_LINES, _LEAST_SPREAD, _LEAST_CORRELATION = 10, 0.3, 0.5


class Shape(NamedTuple):
    lines: list[int]
    """The length of each line that is not blank."""
    letters: int
    """The length of the text, with a character that writes a syllable counted as several."""


def shape_of(text: str) -> Shape:
    letters = len(text) + sum(
        extra * len("".join(script.findall(block)))
        for block in blocks(text)
        if not block.isascii()
        for script, extra in _EXTRA_LETTERS.items()
    )
    return Shape([len(line) for line in text.split("\n") if line.strip()], letters)


def difference(shapes: Mapping[str, Shape]) -> str:
    """Why these are not translations, as a clause; empty if they may be."""
    if len(shapes) < 2:
        return ""
    return _unequal_lines(shapes) or _unequal_lengths(shapes) or _unlike_lines(shapes)


def _unequal_lines(shapes: Mapping[str, Shape]) -> str:
    lines = {name: len(shape.lines) for name, shape in shapes.items()}
    usual = Counter(lines.values()).most_common(1)[0][0]
    odd = [name for name, count in lines.items() if count != usual]
    if not odd:
        return ""
    model = next(name for name, count in lines.items() if count == usual)
    more = f", and {len(odd) - 1:,} more differ" if odd[1:] else ""
    return f"{odd[0]} has {plural(lines[odd[0]], 'line')} where {model} has {usual:,}{more}"


def _unequal_lengths(shapes: Mapping[str, Shape]) -> str:
    letters = {name: shape.letters for name, shape in shapes.items()}
    short, long = (pick(letters, key=letters.__getitem__) for pick in (min, max))
    if letters[long] <= max(_MOST_STRETCH * letters[short], _SHORTEST_JUDGED):
        return ""
    return f"{long} is far longer than {short}"


def _unlike_lines(shapes: Mapping[str, Shape]) -> str:
    """A long line has a long translation. Lines that are all alike tell nothing."""
    varied = [
        (name, shape.lines)
        for name, shape in shapes.items()
        if len(shape.lines) >= _FEWEST_LINES
        and np.std(shape.lines) >= _LEAST_SPREAD * np.mean(shape.lines)
    ]
    for name, lines in varied[1:]:
        if np.corrcoef(varied[0][1], lines)[0, 1] < _LEAST_CORRELATION:
            return f"the long lines of {name} are not those of {varied[0][0]}"
    return ""
