"""Writing spaces as ▁, as SentencePiece does, so that they are part of the pieces."""

import re
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from explorer.core.pipeline.split import Words
from explorer.core.progress import checkpoint
from explorer.core.text.alignment import Aligned, Change
from explorer.core.text.categories import WHITE_SPACE
from explorer.core.text.labels import visible

MARKER = "▁"
_RUN = re.compile(f"[{WHITE_SPACE}]+")


class Prefixed(StrEnum):
    """Which words get a marker in front, unless they have one."""

    ALWAYS = "always"
    FIRST = "first"
    NEVER = "never"


@dataclass(frozen=True)
class Metaspace:
    """With `runs`, any run of white space counts as one space, and none at the ends."""

    marker: str = MARKER
    prepend: Prefixed = Prefixed.ALWAYS
    split: bool = True
    runs: bool = False
    may_be_slow = False

    @property
    def name(self) -> str:
        what = "each run of white space" if self.runs else "each space"
        front = "" if self.prepend is Prefixed.NEVER else " and in front"
        cut = ", with a cut before it" if self.split else ""
        return f"{visible(self.marker)} for {what}{front}{cut}"

    def __call__(self, source: Aligned) -> tuple[Aligned, Words]:
        is_first = bool(source.text) and source.spans()[0][0] == 0
        if self.runs:
            source = source.changed(map(self._for_run, _RUN.finditer(source.text)))
        texts = [source.text] if source.text else []
        return self._marked(source, Words(texts, np.zeros(len(texts), np.int64)), [is_first])

    def mark(self, source: Aligned, words: Words) -> tuple[Aligned, Words]:
        """Each of the words that an earlier stage found, all at once."""
        return self._marked(source, words, (source.spans()[0][words.starts] == 0).tolist())

    def _for_run(self, run: re.Match[str]) -> Change:
        following = run.string[run.end() : run.end() + 1]
        needed = run.start() > 0 and following not in ("", self.marker)
        return *run.span(), self.marker * needed

    def _marked(self, source: Aligned, words: Words, firsts: list[bool]) -> tuple[Aligned, Words]:
        marker = self.marker
        texts: list[str] = []
        starts: list[int] = []
        inserted: list[Change] = []
        if any(" " in word for word in words.texts):
            source = source._replace(text=source.text.replace(" ", marker))
        for word, start, first in zip(words.texts, words.starts.tolist(), firsts, strict=False):
            checkpoint()
            text, place = word.replace(" ", marker), start + len(inserted)
            wanted = self.prepend is Prefixed.ALWAYS or (first and self.prepend is Prefixed.FIRST)
            if wanted and not text.startswith(marker):
                text = marker + text
                inserted.append((start, start, marker))
            head, *rest = text.split(marker) if self.split else [text]
            for part in filter(None, [head, *(marker + tail for tail in rest)]):
                texts.append(part)
                starts.append(place)
                place += len(part)
        return source.changed(inserted), Words(texts, np.array(starts, np.int64))
