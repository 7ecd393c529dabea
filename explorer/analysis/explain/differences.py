"""The stretches in which a rewritten text differs from the text that it came from."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from explorer.core.progress import checkpoint
from explorer.core.text.alignment import Aligned, Change
from explorer.core.text.offsets import code_points

_SPACING = [point for point in range(0x3001) if chr(point).isspace() or chr(point) == "▁"]


def is_spacing(text: str) -> NDArray[np.bool_]:
    return np.isin(code_points(text), _SPACING)


def differences(source: str, result: Aligned) -> Iterator[Change]:
    """Changes that turn `source` into `result.text`, as short as its alignment allows.

    It follows the alignment and does not search, so it takes linear time. Both texts are cut into
    units, which came from one stretch of the source, and the gaps between, which hold the spacing
    and whatever was removed.

    >>> list(differences("A Cat", Aligned("a cat")))
    [(0, 1, 'a'), (2, 3, 'c')]
    """
    if source == result.text:
        return
    starts, ends = result.spans()
    places = np.flatnonzero((ends > starts) & ~is_spacing(result.text))
    reach = np.maximum.accumulate(np.append(0, ends[places]))
    firsts = np.flatnonzero(starts[places] >= reach[:-1])
    afters = np.append(firsts, len(places))[1:]
    old = np.column_stack([starts[places[firsts]], reach[afters]])
    new = np.column_stack([places[firsts], places[afters - 1] + 1])
    same = code_points(source)[old[:, 0]] == code_points(result.text)[new[:, 0]]
    # Stretch 2i is the gap before unit i.
    old_cuts = np.concatenate([[0], old.ravel(), [len(source)]])
    new_cuts = np.concatenate([[0], new.ravel(), [len(result.text)]])
    longest = np.maximum(np.diff(old_cuts), np.diff(new_cuts))
    longest[1::2] -= same
    for index in np.flatnonzero(longest).tolist():
        checkpoint()
        start, end = old_cuts[index : index + 2].tolist()
        before, after = source[start:end], result.text[new_cuts[index] : new_cuts[index + 1]]
        if before != after:
            yield (start, end, after) if index % 2 else _narrowed(start, before, after)


def _narrowed(start: int, before: str, after: str) -> Change:
    head = _shared(before, after)
    tail = _shared(before[head:][::-1], after[head:][::-1])
    return start + head, start + len(before) - tail, after[head : len(after) - tail]


def _shared(left: str, right: str) -> int:
    differing = (index for index, (a, b) in enumerate(zip(left, right, strict=False)) if a != b)
    return next(differing, min(len(left), len(right)))
