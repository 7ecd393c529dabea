"""Counting a very large corpus on all cores.

The text is cut where no word can cross, batches go to worker processes, and their counts are added
in the order of the text, so the result is the one that a single process gives.
"""

import signal
import weakref
from collections import deque
from typing import TYPE_CHECKING

from explorer.core.corpus.processes import allowed_workers
from explorer.core.corpus.tally import Tally
from explorer.core.pipeline.normalize import Normalization
from explorer.core.pipeline.split import Split, last_safe_cut
from explorer.core.progress import checkpoint

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult, Pool

ALONE_CHARACTERS = 48_000_000
"""Below this, starting processes and counting the same chunks in each costs what it saves."""
_BATCH_CHARACTERS = 12_000_000
_POLL_SECONDS = 0.05


def new_tally(split: Split, normalization: Normalization) -> Tally:
    if allowed_workers() > 1 and split.has_safe_cuts:
        return ParallelTally(split, normalization, allowed_workers())
    return Tally(split, normalization)


def _count_batch(texts: list[str], split: Split, normalization: Normalization) -> dict[str, int]:
    tally = Tally(split, normalization)
    for text in texts:
        tally.feed(text)
        tally.end_text()
    tally.settle()
    return tally.counts


class ParallelTally(Tally):
    def __init__(
        self,
        split: Split,
        normalization: Normalization,
        workers: int,
        alone: int = ALONE_CHARACTERS,
        batch: int = _BATCH_CHARACTERS,
    ) -> None:
        super().__init__(split, normalization)
        self._workers, self._alone, self._batch_size = workers, alone, batch
        self._open: str | None = None
        """The text since the last safe cut; None while that is being counted in this process."""
        self._batch: list[str] = []
        self._batched = 0
        self._pool: Pool | None = None
        self._results: deque[AsyncResult[dict[str, int]]] = deque()

    def feed(self, text: str) -> None:
        self._alone -= len(text)
        cut = last_safe_cut(text) if self._alone < 0 else None
        if cut is not None:
            self._close(text[:cut])
            self._open = text[cut:]
        elif self._open is None:
            super().feed(text)
        elif len(self._open) < self._batch_size // 8:
            self._open += text
        else:
            text, self._open = self._open + text, None
            self.settle()
            super().feed(text)

    def end_text(self) -> None:
        self._close("")
        self._open = "" if self._alone < 0 else None

    def settle(self) -> None:
        """Wait for the workers, and let them go."""
        super().settle()
        self._collect(keep=0)
        if self._batch:
            self._absorb(_count_batch(self._batch, self._split, self._normalization))
            self._batch, self._batched = [], 0
        if self._pool is not None:
            self._pool.terminate()
            self._pool = None

    def _close(self, ending: str) -> None:
        if self._open is None:
            super().feed(ending)
            super().end_text()
            return
        self._batch.append(self._open + ending)
        self._batched += len(self._batch[-1])
        if self._batched >= self._batch_size:
            task = self._batch, self._split, self._normalization
            self._batch, self._batched = [], 0
            self._results.append(self._started_pool().apply_async(_count_batch, task))
            super().settle()
            self._collect(keep=self._workers)

    def _started_pool(self) -> "Pool":
        if self._pool is None:
            import multiprocessing

            # Forking a process that has Qt's threads is unsafe. Ctrl-C is the parent's to handle.
            self._pool = multiprocessing.get_context("spawn").Pool(
                self._workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)
            )
            weakref.finalize(self, self._pool.terminate)
        return self._pool

    def _collect(self, keep: int) -> None:
        while len(self._results) > keep:
            while not self._results[0].ready():
                checkpoint()
                self._results[0].wait(_POLL_SECONDS)
            self._absorb(self._results.popleft().get())

    def _absorb(self, counts: dict[str, int]) -> None:
        for word, times in counts.items():
            self.counts[word] = self.counts.get(word, 0) + times
        self._check_size()
