"""A corpus is counted stretches of text; a split turns it into counted words."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from explorer.core.corpus.sampling import TextSampler
from explorer.core.corpus.tally import Tally
from explorer.core.errors import ExplorerError
from explorer.core.pipeline.normalize import Normalization
from explorer.core.pipeline.split import Split
from explorer.core.progress import report
from explorer.core.settings import Settings
from explorer.core.text.offsets import without_surrogates

MAX_COUNT = 10**15
"""Keeps sums of counts well inside 64 bits."""

_AS_WRITTEN = Normalization()


class WordCounts(NamedTuple):
    """Distinct words in the order first seen, and warnings for the user."""

    counts: Mapping[str, int]
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Corpus:
    """`passages` are whole texts, or the entries of a word-count table, each with its count.

    A large corpus keeps only its words: `cut_by` and `normalized` then say how they were made,
    and `reread`, while its files are at hand, counts them again for other settings.
    `sampled` is then a little of the text that they were cut from.
    `text` is what the corpus editor shows, if the corpus was typed or is small.
    """

    name: str
    passages: Mapping[str, int]
    cut_by: Split | None = None
    text: str | None = None
    normalized: Normalization = _AS_WRITTEN
    notes: tuple[str, ...] = ()
    reread: "Callable[[Settings], Corpus] | None" = None
    sampled: str = ""

    def __post_init__(self) -> None:
        if not any(passage.strip() for passage in self.passages):
            raise ExplorerError(
                f"{self.name} is empty or holds only white space: choose a corpus with words in it."
            )

    @staticmethod
    def from_text(text: str, name: str = "The corpus") -> "Corpus":
        """Line ends become LF, so that a text trains alike however it was saved."""
        text = without_surrogates(text).replace("\r\n", "\n").replace("\r", "\n")
        return Corpus(name, {text: 1}, text=text)

    @staticmethod
    def from_counts(
        counts: Mapping[str, int], name: str = "The corpus", text: str | None = None
    ) -> "Corpus":
        passages: Counter[str] = Counter()
        for word, count in counts.items():
            if isinstance(count, bool) or not hasattr(count, "__index__") or count < 0:
                raise ExplorerError(f"The count of {word!r} is {count!r}: use a whole number.")
            if count > MAX_COUNT:
                raise ExplorerError(f"The count of {word!r} is over {MAX_COUNT:,}: scale it down.")
            if word and count:
                passages[without_surrogates(word)] += int(count)
        return Corpus(name, dict(passages), text=text)

    def suited_to(self, settings: Settings) -> "Corpus":
        """This corpus, or its files counted again if its words were cut another way."""
        if self.reread is None or self._fits(settings.split, settings.normalization):
            return self
        return self.reread(settings)

    def sample(self) -> str:
        """Text from all over it, as it was before any split."""
        if self.cut_by is not None:
            return self.sampled
        sampler = TextSampler()
        for passage in self.passages:
            sampler.feed(passage)
        return sampler.text

    def words(self, split: Split, normalization: Normalization = _AS_WRITTEN) -> WordCounts:
        if not self._fits(split, normalization):
            raise ExplorerError(
                f"{self.name} is kept as counted words, not as text: "
                "open its files again to split or normalise it another way."
            )
        if self.cut_by is not None:
            return WordCounts(self.passages, self.notes)
        tally = Tally(split, normalization)
        for index, (passage, times) in enumerate(self.passages.items()):
            report("Counting words", index, len(self.passages))
            tally.add(passage, times)
        tally.settle()
        return WordCounts(tally.counts, tally.notes)

    def _fits(self, split: Split, normalization: Normalization) -> bool:
        return self.cut_by is None or (self.cut_by, self.normalized) == (split, normalization)
