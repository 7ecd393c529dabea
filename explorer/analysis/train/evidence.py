"""The words behind a merge's count."""

from typing import NamedTuple

from explorer.core.text.labels import shortened, visible
from explorer.core.trace import Trace


class Source(NamedTuple):
    word: str
    times: int


class Evidence(NamedTuple):
    """The words that gave most to a count, and what all the others gave."""

    sources: list[Source]
    other_words: int
    other_times: int

    def phrase(self) -> str:
        """Such as "6 in newest, 3 in widest"."""
        parts = [f"{times:,} in {shortened(visible(word[:30]))}" for word, times in self.sources]
        if self.other_words:
            others = (
                "1 other word" if self.other_words == 1 else f"{self.other_words:,} other words"
            )
            parts.append(f"{self.other_times:,} in {others}")
        return ", ".join(parts)


def evidence(trace: Trace, number: int, limit: int = 3) -> Evidence:
    """Where the pair of merge `number` occurred. The parts add up to its count."""
    layout, words = trace.layout, trace.touched(number).words
    sources = [
        Source(layout.words[word], trace.occurrences(word, number) * int(layout.counts[word]))
        for word in words[:limit].tolist()
    ]
    sources.sort(key=lambda source: -source.times)
    named = sum(source.times for source in sources)
    return Evidence(sources, len(words) - len(sources), trace.step(number).times - named)
