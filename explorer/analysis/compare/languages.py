"""The same content in several languages: how many tokens each takes, and why.

Relative to a baseline, tokens = bytes × tokens per byte. The first factor belongs to the language
and to UTF-8; only the second belongs to the tokenizer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from statistics import median
from typing import NamedTuple

import regex

from explorer.analysis.compare.contender import Contender
from explorer.analysis.table import Cell, Table
from explorer.core.progress import report
from explorer.core.text.labels import plural
from explorer.core.tokenizer import Tokenizer

_UNSPACED = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
    r"\p{Yi}\p{Javanese}\p{Balinese}\p{Line_Break=Complex_Context}]"
)
_LETTER = regex.compile(r"[\p{L}\p{M}]")
_WORD = regex.compile(r"[^\s\u1361]+")  # Ethiopic has a word space of its own.
_JUDGED_CHARACTERS = 20_000
_MOST_UNSPACED = _FEWEST_LETTERS = 0.2


class Per(Enum):
    """What texts that say different things are measured by."""

    CHARACTER = "character"
    BYTE = "byte"


Baseline = str | Per
"""The name of the text to which the others are relative, or a unit."""
DIFFERENT = "The texts differ, so they are compared per byte."


@dataclass(frozen=True, eq=False)
class TextSet:
    """Texts by name, none of them empty. With no `per`, they all say the same thing."""

    title: str
    texts: dict[str, str]
    notes: tuple[str, ...] = ()
    per: Per | None = None


class Count(NamedTuple):
    tokens: int
    unknown: int
    characters: int
    bytes: int
    words: int | None


Counts = dict[str, list[Count]]
"""By the name of the text, then in the order of the tokenizers."""


class Factors(NamedTuple):
    """`tokens` is the product of the other two. None stands for a division by no tokens.

    Per byte, those two are characters per byte and tokens per character.
    """

    tokens: float | None
    bytes: float
    tokens_per_byte: float | None


def spaced_words(text: str) -> int | None:
    """None if there are hardly any letters, or if their script puts no spaces between words."""
    head = text[:_JUDGED_CHARACTERS]
    letters = len(_LETTER.findall(head))
    if (
        letters < _FEWEST_LETTERS * len(head)
        or len(_UNSPACED.findall(head)) >= _MOST_UNSPACED * letters
    ):
        return None
    return sum(1 for _ in _WORD.finditer(text))


def count_text(text: str, tokenizers: Sequence[Tokenizer]) -> list[Count]:
    sizes = len(text), len(text.encode()), spaced_words(text)
    encodings = (tokenizer.encode(text) for tokenizer in tokenizers)
    return [Count(len(tokens), len(tokens.unknown_tokens), *sizes) for tokens in encodings]


def count_all(texts: TextSet, contenders: Sequence[Contender], order_by: int) -> Counts:
    """In rising order under the tokenizer at `order_by`, by the texts' own measure."""
    counts: Counts = {}
    for done, (name, text) in enumerate(texts.texts.items()):
        report("Counting", done, len(texts.texts))
        counts[name] = count_text(text, [contender.tokenizer for contender in contenders])

    def weight(name: str) -> float:
        count = counts[name][order_by]
        return count.tokens if texts.per is None else factors(count, texts.per).tokens or 0

    return {name: counts[name] for name in sorted(counts, key=weight)}


def factors(count: Count, baseline: Count | Per) -> Factors:
    size = count.characters
    if baseline is Per.BYTE:
        return Factors(count.tokens / count.bytes, size / count.bytes, count.tokens / size)
    if baseline is Per.CHARACTER:
        return Factors(count.tokens / size, count.bytes / size, count.tokens / count.bytes)
    size_ratio = count.bytes / baseline.bytes
    if not baseline.tokens:
        return Factors(None, size_ratio, None)
    ratio = count.tokens / baseline.tokens
    return Factors(ratio, size_ratio, ratio / size_ratio)


def all_factors(counts: Counts, baseline: Baseline) -> dict[str, list[Factors]]:
    return {
        name: [
            factors(count, baseline if isinstance(baseline, Per) else counts[baseline][place])
            for place, count in enumerate(row)
        ]
        for name, row in counts.items()
    }


def times(ratio: float) -> str:
    return f"{ratio:,.{2 if ratio < 1 else 1 if ratio < 100 else 0}f}×"


def language_table(counts: Counts, titles: Sequence[str], baseline: Baseline) -> Table:
    columns = ["Text", "Tokenizer", "Tokens", "Characters", "Bytes"]
    if baseline is Per.BYTE:
        columns += ["Characters per byte", "Tokens per character"]
    elif baseline is Per.CHARACTER:
        columns += ["Tokens per character", "Bytes per character"]
    else:
        columns += [f"{what} vs {baseline}" for what in ("Tokens", "Bytes", "Tokens per byte")]
    # Tokens per byte has a column of its own below.
    wanted = slice(int(baseline is Per.BYTE), 2 if baseline is Per.CHARACTER else 3)
    rows: list[list[Cell]] = []
    for name, split in all_factors(counts, baseline).items():
        for title, count, parts in zip(titles, counts[name], split, strict=True):
            rows.append(
                [
                    *(name, title, count.tokens, count.characters, count.bytes),
                    *list(parts)[wanted],
                    count.tokens / count.bytes,
                    count.tokens / count.words if count.words else None,
                    count.unknown,
                ]
            )
    return Table([*columns, "Tokens per byte", "Tokens per word", "Unknown tokens"], rows)


def finding(counts: Counts, place: int, title: str, baseline: Baseline) -> str:
    """What stands out under the tokenizer at `place`."""
    if len(counts) == 1:
        ((name, row),) = counts.items()
        return f"Under {title}, {name} takes {plural(row[place].tokens, 'token')}."
    ratios = {
        name: ratio
        for name, row in all_factors(counts, baseline).items()
        if name != baseline and (ratio := row[place].tokens) is not None
    }
    if not ratios:
        return f"Under {title}, {baseline} has no tokens to compare the others with."
    most, least = max(ratios, key=ratios.__getitem__), min(ratios, key=ratios.__getitem__)
    if isinstance(baseline, Per):
        return (
            f"Under {title}, a {baseline.value} takes from {ratios[least]:.2f} tokens ({least}) "
            f"to {ratios[most]:.2f} ({most})."
        )
    typical = f"; the median is {times(median(ratios.values()))}" if len(ratios) > 2 else ""
    return f"Under {title}, {most} takes {times(ratios[most])} the tokens of {baseline}{typical}."


def cause(counts: Counts, name: str, place: int, baseline: Baseline) -> str:
    """One text's count, split into its two factors."""
    count = counts[name][place]
    if len(counts) == 1:
        return "There is nothing to compare it with: load two or more languages together."
    tokens, size, density = all_factors(counts, baseline)[name][place]
    if tokens is None or density is None:
        return ""
    if baseline is Per.BYTE:
        sentence = f"{DIFFERENT} {name} takes {tokens:.2f} tokens a byte."
    elif baseline is Per.CHARACTER:
        sentence = f"{name}: {size:.2f} bytes a character, at {density:.2f} tokens a byte."
    elif name == baseline:
        sentence = f"{name} is the baseline, at {count.tokens / count.bytes:.2f} tokens a byte."
    else:
        sentence = (
            f"{name} takes {times(tokens)}: the same content is {times(size)} the bytes, "
            f"and each byte costs {times(density)} the tokens."
        )
    return f"{sentence} {unknown_warning(count.unknown)}".strip()


def unknown_warning(unknown: int) -> str:
    if not unknown:
        return ""
    return (
        f"The count flatters this tokenizer, which lost text in {plural(unknown, 'unknown token')}."
    )
