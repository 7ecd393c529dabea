"""Columns of base symbols, each as wide as the tiles over it need."""

from collections.abc import Iterable
from itertools import accumulate
from math import ceil
from typing import NamedTuple


class Need(NamedTuple):
    """The columns start:end must together be this wide."""

    start: int
    end: int
    width: float


def column_edges(needs: Iterable[Need]) -> list[int]:
    """
    >>> column_edges([Need(0, 1, 10), Need(1, 2, 20), Need(2, 3, 5), Need(0, 2, 40)])
    [0, 15, 40, 45]
    """
    ordered = sorted(needs, key=lambda need: need.end - need.start)
    widths = [0] * max((need.end for need in ordered), default=0)
    for start, end, width in ordered:
        if (lack := width - sum(widths[start:end])) > 0:
            widths[start:end] = [one + ceil(lack / (end - start)) for one in widths[start:end]]
    return [0, *accumulate(widths)]
