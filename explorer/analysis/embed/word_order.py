"""Two sentences as bags of vectors: which vectors of one are also in the other."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explorer.analysis.embed.positions import sinusoidal
from explorer.analysis.table import Table
from explorer.core.text.labels import listed, plural
from explorer.core.text.sentences import piece

_MOST_NAMED = 4
# Sums are taken in float64 from weights of 32 bits at most, so only rounding lies below this.
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Bag:
    ids: Sequence[int]
    labels: Sequence[str]
    vectors: NDArray[np.float64]

    @property
    def sum(self) -> NDArray[np.float64]:
        return np.asarray(self.vectors.sum(axis=0))

    def placed(self, positions: NDArray[np.floating]) -> "Bag":
        return Bag(self.ids, self.labels, self.vectors + positions[: len(self.ids)])


def twins(first: Bag, second: Bag) -> dict[int, int]:
    """For each vector of `first` that `second` has too, its place there. None is used twice."""
    waiting: dict[bytes, deque[int]] = defaultdict(deque)
    for place, vector in enumerate(second.vectors):
        waiting[vector.tobytes()].append(place)
    return {
        place: places.popleft()
        for place, vector in enumerate(first.vectors)
        if (places := waiting[vector.tobytes()])
    }


def waves_to_match(bag: Bag, length: int) -> NDArray[np.float64]:
    """Sinusoidal positions of the size of the bag's vectors, which full-size waves would drown."""
    waves = sinusoidal(length, bag.vectors.shape[1]).astype(np.float64)
    return np.asarray(waves * np.sqrt(np.mean(bag.vectors**2) / np.mean(waves**2)))


def same_sum(first: Bag, second: Bag) -> bool:
    return bool(np.allclose(first.sum, second.sum, rtol=0, atol=_ROUNDING))


def order_finding(first: Bag, second: Bag, *, placed: bool) -> tuple[str, str]:
    found, count = twins(first, second), len(first.ids)
    if list(first.ids) == list(second.ids):
        return "Both sentences are the same tokens in the same order.", "Reorder one of them."
    if sorted(first.ids) != sorted(second.ids):
        spare = _spare(first, second, "first") + _spare(second, first, "second")
        return (
            "These sentences are not made of the same tokens.",
            f"{spare}A capital or a leading space can make a different token.",
        )
    if not placed:
        return (
            f"Without positions, both sentences are the same bag of {plural(count, 'vector')}.",
            "Only their order differs. By itself, attention is blind to order.",
        )
    return (
        f"With positions added, {count - len(found)} of the {count} vectors have no twin.",
        "The bags differ, so a model can tell the sentences apart. Their plain sums stay equal.",
    )


def _spare(bag: Bag, other: Bag, name: str) -> str:
    left, spare = list(other.ids), []
    for token, label in zip(bag.ids, bag.labels, strict=True):
        if token in left:
            left.remove(token)
        else:
            spare.append(piece(label))
    if len(spare) > _MOST_NAMED:
        spare[_MOST_NAMED:] = [f"{len(spare) - _MOST_NAMED} more"]
    return f"The {name} has {listed(spare)} left over. " if spare else ""


def order_table(first: Bag, second: Bag) -> Table:
    forward = twins(first, second)
    sides = (1, first, forward), (2, second, {there: here for here, there in forward.items()})
    return Table(
        ("Sentence", "Position", "Token", "Id", "Position of its twin"),
        [
            (number, place, bag.labels[place], token, found.get(place))
            for number, bag, found in sides
            for place, token in enumerate(bag.ids)
        ],
    )
