"""The choices that, with a corpus, determine a training run."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from explorer.core.algorithms import DEFAULT_ALGORITHM, Algorithm
from explorer.core.errors import ExplorerError
from explorer.core.pipeline.normalize import Normalization
from explorer.core.pipeline.pipeline import Pipeline
from explorer.core.pipeline.split import Split
from explorer.core.text.spelling import Scheme, Spelling

DEFAULT_MERGES = 1_000
MAX_MERGES = 1_000_000


class Ties(StrEnum):
    FIRST_SEEN = "first-seen"
    LOWEST_ID = "lowest-id"
    GREATEST_PAIR = "greatest-pair"


def default_split(scheme: Scheme) -> Split:
    return Split.named("gpt2" if scheme is Scheme.BYTES else "whitespace")


@dataclass(frozen=True)
class Settings:
    """`vocab_size`, if given, sets the length of the run in place of `merges`."""

    algorithm: Algorithm = DEFAULT_ALGORITHM
    scheme: Scheme = Scheme.BYTES
    split: Split = field(default_factory=lambda: default_split(Scheme.BYTES))
    ties: Ties = Ties.FIRST_SEEN
    merges: int = DEFAULT_MERGES
    vocab_size: int | None = None
    min_count: int = 2
    normalization: Normalization = field(default_factory=Normalization)
    byte_fallback: bool = False
    """Spell a character that the corpus lacks in bytes, as SentencePiece can."""

    def __post_init__(self) -> None:
        if not 0 <= self.merges <= MAX_MERGES:
            raise ExplorerError(f"The number of merges must be from 0 to {MAX_MERGES:,}.")
        if self.vocab_size is not None and not 1 <= self.vocab_size <= MAX_MERGES:
            raise ExplorerError(f"The vocabulary size must be from 1 to {MAX_MERGES:,}.")
        if self.min_count < 1:
            raise ExplorerError("The minimum count must be 1 or more.")
        if self.scheme not in self.algorithm.schemes:
            raise ExplorerError(
                f"{self.algorithm.title} cannot start from {self.scheme}: "
                f"use {' or '.join(self.algorithm.schemes)}."
            )
        if self.byte_fallback and self.scheme is not Scheme.SENTENCEPIECE:
            raise ExplorerError("Byte fallback belongs to the sentencepiece scheme: choose that.")

    def with_algorithm(self, algorithm: Algorithm) -> "Settings":
        """Change the algorithm. The scheme stays if it can."""
        kept = self.scheme in algorithm.schemes
        return self._with(algorithm, self.scheme if kept else algorithm.schemes[0])

    def with_scheme(self, scheme: Scheme) -> "Settings":
        """Change the scheme. A split that was the old scheme's default follows it."""
        return self._with(self.algorithm, scheme)

    def _with(self, algorithm: Algorithm, scheme: Scheme) -> "Settings":
        followed = self.split == default_split(self.scheme)
        return replace(
            self,
            algorithm=algorithm,
            scheme=scheme,
            split=default_split(scheme) if followed else self.split,
            byte_fallback=self.byte_fallback and scheme is Scheme.SENTENCEPIECE,
        )

    @cached_property
    def pipeline(self) -> Pipeline:
        return Pipeline.plain(self.split, self.scheme, self.normalization)

    def spelling(self, words: Iterable[str]) -> Spelling:
        """The scheme, with the alphabet that these words need."""
        characters: set[str] = set()
        if self.scheme is not Scheme.BYTES:
            for word in words:
                characters.update(word)
        return Spelling.of_characters(
            self.scheme,
            characters,
            spaceless=self.split.drops_space,
            byte_fallback=self.byte_fallback,
        )

    def merge_limit(self, alphabet_size: int) -> int:
        if self.vocab_size is None:
            return self.merges
        if self.vocab_size < alphabet_size:
            raise ExplorerError(
                f"A vocabulary of {self.vocab_size:,} cannot hold the {alphabet_size:,} base "
                f"symbols: ask for {alphabet_size:,} or more."
            )
        return self.vocab_size - alphabet_size
