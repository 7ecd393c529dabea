"""The top-level alternatives of a split pattern, and which of them matched a word."""

import re
from functools import lru_cache

import regex

from explorer.core.pipeline.stages.dialects import has_classes
from explorer.core.text.unicode_classes import as_unicode_16

_SECONDS = 0.05
_PART = re.compile(r"\\.|\[\^?\]?(?:\\.|\[:\^?\w+:\]|[^\]])*\]|.", re.DOTALL)
_FLAGS = re.compile(r"(?:\(\?[a-zA-Z01]+\))*")


@lru_cache(maxsize=32)
def alternatives(pattern: str) -> tuple[str, ...]:
    r"""
    >>> alternatives(r"'(?:s|t)|[|(]+|\|")
    ("'(?:s|t)", '[|(]+', '\\|')
    """
    found, depth = [""], 0
    for part in _PART.findall(pattern):
        depth += (part == "(") - (part == ")")
        if part == "|" and not depth:
            found.append("")
        else:
            found[-1] += part
    return tuple(found)


def matches(pattern: str, text: str, start: int, end: int) -> bool | None:
    """Whether its match at `start` ends at `end`; None if that cannot be told quickly."""
    text = as_unicode_16(text) if has_classes(pattern) else text
    try:
        match = regex.compile(pattern).match(text, start, timeout=_SECONDS)
    except (regex.error, TimeoutError):
        return None
    return match is not None and match.end() == end


def matching_alternative(pattern: str, text: str, start: int, end: int) -> int | None:
    """None also if the alternative cannot stand alone, as when it refers to another's group."""
    flags = _FLAGS.match(pattern)
    for index, alternative in enumerate(alternatives(pattern)):
        alone = flags[0] + alternative if index and flags else alternative
        if matches(alone, text, start, end):
            return index
    return None
