"""Finding a pattern in text, with the matches that tokenizers finds."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import regex

from explorer.core.errors import ExplorerError
from explorer.core.pipeline.stages.dialects import Dialect, has_classes, translate
from explorer.core.progress import checkpoint
from explorer.core.text.labels import shortened, visible
from explorer.core.text.unicode_classes import as_unicode_16

_SECONDS = 2.0
_SECONDS_PER_CHARACTER = 5e-6


@dataclass(frozen=True)
class Pattern:
    """`source` is for `regex`; `title` names what it finds."""

    source: str
    title: str
    may_be_slow: bool = False
    written: str = field(default="", compare=False)
    """The regular expression as a file gave it."""

    @staticmethod
    def literal(text: str) -> "Pattern":
        return Pattern(regex.escape(text), f"“{visible(shortened(text))}”")

    @staticmethod
    def written_in(dialect: Dialect, pattern: str) -> "Pattern":
        title = f"the pattern {visible(shortened(pattern, 32))}"
        return Pattern(translate(pattern, dialect), title, may_be_slow=True, written=pattern)

    @cached_property
    def _compiled(self) -> regex.Pattern[str]:
        return regex.compile(self.source)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        seconds = _SECONDS + _SECONDS_PER_CHARACTER * len(text)
        if has_classes(self.source):
            text = as_unicode_16(text)
        try:
            yield from self._spans(text, seconds if self.may_be_slow else None)
        except (TimeoutError, MemoryError):
            raise ExplorerError(
                f"This tokenizer was stopped after {seconds:.0f} seconds: {self.title} backtracks "
                "too much on this text. Try a shorter text or another tokenizer."
            ) from None

    def _spans(self, text: str, seconds: float | None) -> Iterator[tuple[int, int]]:
        """Unlike in Python, an empty match does not count where another match ended, and the
        search goes on from the next character."""
        position, last_end = 0, -1
        deadline = None if seconds is None else time.thread_time() + seconds
        while text and position <= len(text):
            left = None if deadline is None else max(0.0, deadline - time.thread_time())
            matches = self._compiled.finditer(
                text, position, concurrent=self.may_be_slow, timeout=left
            )
            for match in matches:
                checkpoint()
                start, end = match.span()
                if end != last_end:
                    yield start, end
                last_end = end
                if start == end:
                    position = end + 1
                    break
            else:
                return
