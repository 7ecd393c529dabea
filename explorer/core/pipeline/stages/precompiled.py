"""SentencePiece's table of replacements as tokenizers applies it: grapheme by grapheme."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from explorer.core.pipeline.stages.charsmap import Charsmap
from explorer.core.progress import checkpoint
from explorer.core.text.alignment import Aligned, Change
from explorer.core.text.categories import members

_GRAPHEME = regex.compile(r"\X")
_SHORT_BYTES = 5
# A flag is never short, and `regex` takes quadratic time to pair up a row of their halves.
_HALF_FLAGS = members("1F1E6-1F1FF")
# tokenizers does not know these as marks yet.
_NEWER_MARKS = members("""
    5C8-5C9 B53-B54 1ADE-1ADF 1AEC-1AF0 10ECB-10ECF 10EF0-10EF9 11DF0 1D127-1D128 1D250-1D252
    1D25B-1D25C 1D25F 1D280-1D281
""")
_LIKE_A_LETTER = re.compile(f"[{_HALF_FLAGS}{_NEWER_MARKS}]")


@dataclass(frozen=True)
class Precompiled:
    """The shortest rule that starts a short grapheme replaces all of it, so its accents may be
    lost. Other graphemes are replaced character by character."""

    table: Charsmap
    name = "SentencePiece's normalisation table"

    def __call__(self, source: Aligned) -> Aligned:
        return source.changed(self._changes(source.text))

    def _changes(self, text: str) -> Iterator[Change]:
        graphemes = _GRAPHEME.finditer(_LIKE_A_LETTER.sub("a", text))
        start = end = done = 0
        for position in self.table.candidates(text).tolist():
            checkpoint()
            while end <= position:
                start, end = next(graphemes).span()
            if position < done or text[position] == "\0":
                continue
            head = text[start : min(end, start + _SHORT_BYTES + 1)]
            whole = position == start and len(head.encode()) <= _SHORT_BYTES
            old = head if whole else text[position]
            if rule := next(self.table.prefixes(old), None):
                done = position + len(old)
                yield position, done, rule[1]
