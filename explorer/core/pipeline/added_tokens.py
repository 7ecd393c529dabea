"""Tokens that are found by their spelling, before any splitting or merging."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

_WORD_CHARACTER = regex.compile(r"\w")
_SPACE_AHEAD = regex.compile(r"\s*")
_SPACE_BEHIND = regex.compile(r"\s*", regex.REVERSE)


class AddedToken(NamedTuple):
    """The fields are those of `tokenizer.json`. Only a `special` one has to be allowed."""

    content: str
    id: int
    special: bool = True
    lstrip: bool = False
    rstrip: bool = False
    single_word: bool = False
    normalized: bool = False


class Matcher:
    """Finds added tokens, leftmost first and then longest."""

    def __init__(self, spellings: Iterable[tuple[str, AddedToken]]) -> None:
        self._tokens = {spelling: token for spelling, token in spellings if spelling}
        longest_first = sorted(self._tokens, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, longest_first)))
        self._all_special = all(token.special for token in self._tokens.values())

    def sections(self, text: str, allow_special: bool) -> Iterator[tuple[int, int, int | None]]:
        """The text as (start, end, id), where the id is None for ordinary text."""
        position = 0
        searching = self._tokens and (allow_special or not self._all_special)
        for match in self._pattern.finditer(text) if searching else ():
            token, (start, end) = self._tokens[match[0]], match.span()
            if (token.special and not allow_special) or start < position:
                continue
            neighbours = text[max(0, start - 1) : start] + text[end : end + 1]
            if token.single_word and _WORD_CHARACTER.search(neighbours):
                continue
            if token.lstrip and (space := _SPACE_BEHIND.match(text, position, start)):
                start = space.start()
            if token.rstrip and (space := _SPACE_AHEAD.match(text, end)):
                end = space.end()
            if start > position:
                yield position, start, None
            yield start, end, token.id
            position = end
        if position < len(text):
            yield position, len(text), None
