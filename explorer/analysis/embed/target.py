"""A map that keeps one thing: each piece's cosine with its centre.

No flat picture keeps the distances among a dozen long vectors, and one that tries will put the
nearest piece far away. So this one keeps a single distance for each, and keeps it exactly.
"""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

_RING_STEPS = 1, 2, 5, 10, 20, 50, 100
"""In hundredths."""
_MOST_RINGS, _LEAST_SPAN = 4, 0.02


class Spot(NamedTuple):
    label: str
    piece: int | None
    """None for a word of several tokens."""
    cosine: float
    typed: bool = False


class Target(NamedTuple):
    spots: Sequence[Spot]
    """The nearest first."""

    def reach(self, cosine: float) -> float:
        """From 0 for the nearest spot to 1 for the farthest, evenly.

        >>> Target([Spot("a", 0, 0.75), Spot("b", 1, 0.25)]).reach(0.5)
        0.5
        """
        low, high = self._range()
        return (high - cosine) / (high - low)

    @property
    def rings(self) -> list[float]:
        """Round cosines among those of the spots, from the inside out.

        >>> Target([Spot("a", 0, 0.65), Spot("b", 1, 0.32)]).rings
        [0.6, 0.5, 0.4]
        """
        low, high = (100 * end for end in self._range())
        choices = (
            [count * step / 100 for count in range(floor(high / step), ceil(low / step) - 1, -1)]
            for step in _RING_STEPS
        )
        return next(levels for levels in choices if len(levels) <= _MOST_RINGS)

    def _range(self) -> tuple[float, float]:
        cosines = [spot.cosine for spot in self.spots] or [1.0]
        return min(*cosines, max(cosines) - _LEAST_SPAN), max(cosines)
