"""Rewriting text before it is split: Unicode forms and lower case.

Both follow Unicode 14, as Python 3.11 does, so that ids are the same on every Python.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from explorer.core.progress import checkpoint
from explorer.core.text.alignment import Aligned, Change
from explorer.core.text.categories import members

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]

AFTER_UNICODE_14 = members("""
    558 58B-58C 5C8-5C9 897 1ACF-1AF0 1C89 209D-209F A7CB-A7CE A7D2 A7D4 A7DA-A7F1 AB6C-AB6D
    105C9-105E4 107BB-107BF 10D50-10D6D 10ECB-10EFF 11382-113D0 11F41-11F42 1611E-1612F 16D63-16D6A
    16EA0-16EB8 1B123-1B126 1CCD6-1CCF9 1D127-1D128 1D250-1D281 1D6A6 1DF40-1DFFF 1E030-1E08F
    1E4EC-1E4EF 1E5EE-1E5EF 1E6E3-1E6F5
""")
"""Unassigned in Unicode 14, but later versions move, join, decompose or lower some in each span."""
_UNICODE_14 = re.compile(f"[^{AFTER_UNICODE_14}]+")
# ASCII is the same in every form, but an accent may join the letter before it.
_BEYOND_ASCII = re.compile(r"[\x00-\x7f]?[^\x00-\x7f]+")


def _by_unicode_14(rewrite: Callable[[str], str], text: str) -> str:
    return rewrite(text) if text.isascii() else _UNICODE_14.sub(lambda run: rewrite(run[0]), text)


def lowered(text: str) -> str:
    """Letter by letter, as tokenizers do: Python alone would write a final Σ as ς."""
    return _by_unicode_14(str.lower, text.replace("Σ", "σ"))


def in_lower_case(source: Aligned) -> Aligned:
    # İ is the one letter that grows.
    source = source.changed((*match.span(), "İ".lower()) for match in re.finditer("İ", source.text))
    return source._replace(text=lowered(source.text))


def in_form(source: Aligned, form: Form, known: re.Pattern[str] = _UNICODE_14) -> Aligned:
    """Only what `known` matches is rewritten, each match by itself."""
    return source.changed(
        change
        for stretch in known.finditer(source.text)
        for change in _form_changes(source.text, *stretch.span(), form)
    )


def _form_changes(text: str, first: int, after: int, form: Form) -> Iterator[Change]:
    """Rewrite the shortest stretches that normalise independently of their neighbours."""
    for run in _BEYOND_ASCII.finditer(text, first, after):
        checkpoint()
        if unicodedata.is_normalized(form, run[0]):
            continue
        start = run.start()
        for end in range(start + 1, run.end() + 1):
            following = text[end] if end < run.end() else " "
            if unicodedata.combining(unicodedata.normalize("NFKD", following)[0]):
                continue
            new = unicodedata.normalize(form, text[start:end])
            apart = new + unicodedata.normalize(form, following)
            if unicodedata.normalize(form, new + following) == apart:
                if new != text[start:end]:
                    yield start, end, new
                start = end


@dataclass(frozen=True)
class Normalization:
    """What a tokenizer trained here does to its corpus and to every text that it encodes."""

    lowercase: bool = False
    form: Literal["NFC", "NFKC"] | None = None

    def __bool__(self) -> bool:
        return self.lowercase or self.form is not None

    @property
    def name(self) -> str:
        return ", ".join(filter(None, [self.form, "lower case" if self.lowercase else None]))

    def plain(self, text: str) -> str:
        if self.form is not None:
            text = _by_unicode_14(partial(unicodedata.normalize, self.form), text)
        return lowered(text) if self.lowercase else text

    def __call__(self, source: Aligned) -> Aligned:
        if self.form is not None:
            source = in_form(source, self.form)
        return in_lower_case(source) if self.lowercase else source
