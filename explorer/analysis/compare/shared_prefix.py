"""How much of two prompts a cache could reuse: the ids that they start with."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.analysis.compare.contender import Contender
from explorer.analysis.table import Table
from explorer.core.text.offsets import code_points
from explorer.core.tokens import Encoding


class SharedPrefix(NamedTuple):
    contender: Contender
    encodings: tuple[Encoding, Encoding]
    characters: int
    tokens: int

    def break_in(self, prompt: int) -> int:
        """The character of this prompt at which its first token that is not shared starts."""
        encoding = self.encodings[prompt]
        if self.tokens == len(encoding):
            return len(encoding.text)
        return int(encoding.char_starts[self.tokens])

    @property
    def lost(self) -> int:
        """Characters before the edit, the same in both prompts, that no shared token covers."""
        return max(0, self.characters - min(self.break_in(0), self.break_in(1)))

    def changed(self, prompt: int) -> range:
        """The tokens of this prompt that start before the edit, and yet are not shared."""
        before = int(np.searchsorted(self.encodings[prompt].char_starts, self.characters))
        return range(self.tokens, before)

    @property
    def fresh(self) -> int:
        """Tokens of the second prompt that have to be computed."""
        return len(self.encodings[1]) - self.tokens

    @property
    def unknown(self) -> int:
        return sum(len(encoding.unknown_tokens) for encoding in self.encodings)


def shared_prefix(contender: Contender, first: str, second: str) -> SharedPrefix:
    one, two = contender.tokenizer.encode(first), contender.tokenizer.encode(second)
    characters = _common(code_points(one.text), code_points(two.text))
    return SharedPrefix(contender, (one, two), characters, _common(one.id_array, two.id_array))


def prefix_table(prefixes: Sequence[SharedPrefix]) -> Table:
    return Table(
        (
            "Tokenizer",
            "Shared characters",
            "Shared tokens",
            "Characters lost before the edit",
            "Tokens to compute",
            "Unknown tokens",
        ),
        [(p.contender.title, p.characters, p.tokens, p.lost, p.fresh, p.unknown) for p in prefixes],
    )


def _common(first: NDArray[np.integer], second: NDArray[np.integer]) -> int:
    length = min(len(first), len(second))
    differs = first[:length] != second[:length]
    return int(differs.argmax()) if differs.any() else length
