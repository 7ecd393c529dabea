"""What tokens hide: the letters of a word, the places of digits, and that variants are one word."""

import re
import unicodedata
from typing import NamedTuple

from explorer.core.errors import ExplorerError
from explorer.core.text.labels import shortened
from explorer.core.text.offsets import Offsets
from explorer.core.tokenizer import Tokenizer
from explorer.core.tokens import Encoding

MOST_NUMBERS, MOST_DIGITS = 8, 24
_NUMBER = re.compile(r"[0-9]+(,[0-9]+)*(\.[0-9]+)?")
_BETWEEN_DIGITS = re.compile("(?<=[0-9])(?=[0-9])")


class Letter(NamedTuple):
    text: str
    byte_start: int
    byte_end: int
    counted: bool


def letters_of(word: str, wanted: str) -> list[Letter]:
    """Letters as people count them. Those that are `wanted`, in either case, are `counted`."""
    offsets = Offsets(word)
    return [
        Letter(
            word[start:end],
            offsets.char_to_byte(start),
            offsets.char_to_byte(end),
            _folded(word[start:end]) == _folded(wanted),
        )
        for start, end in offsets.graphemes()
    ]


def counts_by_token(letters: list[Letter], encoding: Encoding) -> list[int]:
    """How many counted letters start in each token."""
    counts = [0] * len(encoding)
    for letter in letters:
        if letter.counted and (index := encoding.token_at_byte(letter.byte_start)) is not None:
            counts[index] += 1
    return counts


def bare_letters(letters: list[Letter], encoding: Encoding) -> int:
    """How many counted letters are a known token of their own, with or without a space before."""
    spans = {
        (token.byte_start + encoding.text.startswith(" ", token.char_start), token.byte_end)
        for token in encoding.tokens
        if token.id != encoding.unknown_id
    }
    return sum(one.counted and (one.byte_start, one.byte_end) in spans for one in letters)


def _folded(letter: str) -> str:
    return unicodedata.normalize("NFC", letter.lower())


class Number(NamedTuple):
    written: Encoding
    spaced: Encoding


def read_numbers(tokenizer: Tokenizer, line: str) -> list[Number]:
    numbers = [number for part in line.split() if (number := part.rstrip(",;"))]
    if len(numbers) > MOST_NUMBERS:
        raise ExplorerError(f"There is room for {MOST_NUMBERS} numbers: take some away.")
    for number in numbers:
        if not _NUMBER.fullmatch(number):
            raise ExplorerError(
                f"“{shortened(number)}” is not a plain number: type digits, as in 1234 or "
                "1,234.5, with a space between numbers."
            )
        if sum(map(str.isdigit, number)) > MOST_DIGITS:
            raise ExplorerError(f"There is room for {MOST_DIGITS} digits a number: shorten it.")
    return [
        Number(tokenizer.encode(number), tokenizer.encode(_BETWEEN_DIGITS.sub(" ", number)))
        for number in numbers
    ]


def places_of(number: str) -> list[int]:
    """The power of ten of each digit. A separator has that of the digit after it.

    >>> places_of("1,234.5")
    [3, 2, 2, 1, 0, -1, -1]
    """
    place = sum(map(str.isdigit, number.partition(".")[0])) - 1
    places = []
    for char in number:
        places.append(place)
        place -= char.isdigit()
    return places


def digit_groups(encoding: Encoding) -> list[list[int]]:
    """The places of the digits in each token that has any."""
    text, places = encoding.text, places_of(encoding.text)
    groups = (
        [places[at] for at in range(token.char_start, token.char_end) if text[at].isdigit()]
        for token in encoding.tokens
    )
    return [group for group in groups if group]


def misaligned(numbers: list[Number]) -> tuple[Encoding, Encoding] | None:
    """Two numbers of which one is cut between two places that the other keeps in one token."""
    for one, _ in numbers:
        cuts = {group[0] for group in digit_groups(one)[1:]}
        for other, _ in numbers:
            if any(cuts.intersection(group[1:]) for group in digit_groups(other)):
                return one, other
    return None


def variants_of(word: str) -> list[str]:
    """In lower case, capitalised and in capitals, each with and without a space before it."""
    word = word.strip()
    cases = dict.fromkeys((word.lower(), word.capitalize(), word.upper(), word))
    return [space + case for case in cases for space in ("", " ") if word]
