"""A tokenizer in a comparison, and whether it knows a text well enough to be compared on it."""

from typing import NamedTuple

import numpy as np

from explorer.core.text.labels import plural
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding

_MOST_LOST = 0.01


class Contender(NamedTuple):
    key: str
    title: str
    """For a label."""
    tokenizer: Tokenizer
    spoken: str = ""
    """What a sentence calls it, if the title is no proper name."""

    @property
    def name(self) -> str:
        return self.spoken or self.title

    @property
    def subject(self) -> str:
        """For the start of a sentence."""
        return self.spoken[:1].upper() + self.spoken[1:] or self.title


def knows(encoding: Encoding) -> bool:
    """An unknown token is cheap however much it swallows, so a count with many says nothing."""
    unknown = encoding.unknown_tokens
    lost = np.maximum(encoding.char_ends[unknown] - encoding.char_starts[unknown], 1).sum()
    return bool(lost <= _MOST_LOST * len(encoding.text))


def not_known(contender: Contender, encoding: Encoding, what: str = "this text") -> str:
    """Nothing, if it is known."""
    if knows(encoding):
        return ""
    unknown = plural(len(encoding.unknown_tokens), "unknown token")
    return f"{contender.subject} does not know {what}: it gives {unknown}."
