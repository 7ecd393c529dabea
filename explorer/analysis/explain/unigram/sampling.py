"""Segmentations drawn at random, tallied beside their exact probabilities."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from explorer.analysis.explain.unigram.paths import WordPaths
from explorer.core.unigram.lattice import Arc, Path


class PathTally(NamedTuple):
    path: Path | None
    """None stands for all the paths that have no bar of their own."""
    times: int
    exact: float


class Sampler:
    """The same seed gives the same draws, however they are split into batches."""

    def __init__(self, paths: WordPaths, seed: int, alpha: float, most: int) -> None:
        self.paths, self.alpha = paths, alpha
        self.drawn = 0
        self.latest: Path | None = None
        self._best = [paths.lattice.path(path.arcs, alpha) for path in paths.best(most)]
        self._draws = paths.lattice.samples(seed, alpha)
        self._times: Counter[tuple[Arc, ...]] = Counter()

    def draw(self, count: int) -> None:
        for path in islice(self._draws, count):
            self._times[path.arcs] += 1
            self.latest = path
        self.drawn += count

    def bars(self, count: int) -> list[PathTally]:
        """At most `count`, which together hold every draw and all of the probability."""
        total = self.paths.lattice.path_count
        named = self._best if total <= min(count, len(self._best)) else self._best[: count - 1]
        bars = [PathTally(path, self._times[path.arcs], path.probability) for path in named]
        if len(bars) < total:
            rest = self.drawn - sum(bar.times for bar in bars)
            bars.append(PathTally(None, rest, max(0.0, 1 - sum(bar.exact for bar in bars))))
        return bars
