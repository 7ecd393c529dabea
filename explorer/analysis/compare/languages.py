"""The same content in several languages: how many tokens each takes, and why.

Relative to a baseline, tokens = bytes × tokens per byte. The first factor belongs to the language
and to UTF-8; only the second belongs to the tokenizer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import regex

from explorer.analysis.compare.contender import TOO_LOW, Contender, knows, strips
from explorer.analysis.table import Cell, Table
from explorer.core.progress import report
from explorer.core.text.labels import listed, plural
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
    known: bool = True
    """If not, the tokens are no measure of the text, and nothing is worked out from them."""
    stripped: bool = False
    """Whether what it loses is mostly accents and other marks."""


Counts = dict[str, list[Count]]
"""By the name of the text, then in the order of the tokenizers."""


class Factors(NamedTuple):
    """`tokens` is the product of the other two. None stands for a text that the tokenizer does
    not know, or a division by no tokens.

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
    return [
        Count(len(one), len(one.unknown_tokens), *sizes, knows(one), strips(one))
        for one in encodings
    ]


def count_all(texts: TextSet, contenders: Sequence[Contender]) -> Counts:
    counts: Counts = {}
    for done, (name, text) in enumerate(texts.texts.items()):
        report("Counting", done, len(texts.texts))
        counts[name] = count_text(text, [contender.tokenizer for contender in contenders])
    return counts


def in_order(counts: Counts, place: int, per: Per | None) -> Counts:
    """Rising under the tokenizer at `place`. The texts that it does not know follow, rising
    under the first that does."""

    def weight(name: str) -> tuple[bool, float]:
        lead = counts[name][place]
        count = next((one for one in (lead, *counts[name]) if one.known), lead)
        return not lead.known, count.tokens if per is None else factors(count, per).tokens or 0

    return {name: counts[name] for name in sorted(counts, key=weight)}


def factors(count: Count, baseline: Count | Per) -> Factors:
    size = count.characters
    if isinstance(baseline, Per):
        unit, other = (count.bytes, size) if baseline is Per.BYTE else (size, count.bytes)
        if not count.known:
            return Factors(None, other / unit, None)
        return Factors(count.tokens / unit, other / unit, count.tokens / other)
    size_ratio = count.bytes / baseline.bytes
    if not (baseline.tokens and baseline.known and count.tokens and count.known):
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
                    count.tokens / count.bytes if count.known else None,
                    count.tokens / count.words if count.words and count.known else None,
                    count.unknown,
                ]
            )
    return Table([*columns, "Tokens per byte", "Tokens per word", "Unknown tokens"], rows)


def unknown_texts(counts: Counts, contenders: Sequence[Contender]) -> str:
    """A sentence on the tokenizers that do not know every text, if there are any."""
    missed = [
        (contender, names)
        for place, contender in enumerate(contenders)
        if (names := [name for name, row in counts.items() if not row[place].known])
    ]
    if not missed:
        return ""
    (first, names), *others = missed
    why = "".join(
        f" {contender.subject if others else 'It'} strips accents and other marks."
        for place, contender in enumerate(contenders)
        if any(row[place].stripped and not row[place].known for row in counts.values())
    )
    if others:
        who = listed([first.subject, *(contender.name for contender, _ in others)])
        return f"{who} are left out where they do not know the text.{why}"
    which = listed(names) if len(names) <= 2 else f"{len(names)} of the {len(counts)} texts"
    return f"{first.subject} does not know {which}, and is left out there.{why}"


def finding(
    counts: Counts, contenders: Sequence[Contender], place: int, baseline: Baseline, chosen: str
) -> tuple[str, str]:
    """Under the tokenizer at `place`: of the `chosen` text, or else of the costliest."""
    lead, split = contenders[place], all_factors(counts, baseline)
    needed = [*counts] if len(counts) == 1 else [chosen, baseline]
    for name in needed:
        if isinstance(name, str) and name in counts and not counts[name][place].known:
            why = ": it strips accents and other marks" * counts[name][place].stripped
            return f"{lead.subject} does not know {name}{why}.", TOO_LOW
    if len(counts) == 1:
        ((name, row),) = counts.items()
        return (
            f"{name} takes {plural(row[place].tokens, 'token')} under {lead.name}.",
            "There is nothing to compare it with: load two or more languages together.",
        )
    if chosen == baseline:
        tokens = plural(counts[chosen][place].tokens, "token")
        return f"{chosen} takes {tokens} under {lead.name}.", "The others are measured against it."
    ratios = {
        name: ratio
        for name, row in split.items()
        if name != baseline and (ratio := row[place].tokens) is not None
    }
    if not ratios:
        return f"There is nothing to compare under {lead.name}.", ""
    name = chosen if chosen in ratios else max(ratios, key=ratios.__getitem__)
    rivals = [
        (ratio, contender.subject)
        for contender, (ratio, _, _) in zip(contenders, split[name], strict=True)
        if contender is not lead and ratio is not None
    ]
    ratio = ratios[name]
    if isinstance(baseline, Per):
        least = min(ratios, key=ratios.__getitem__)
        return (
            f"Under {lead.name}, a {baseline.value} takes {ratio:.2f} tokens in {name}.",
            f"It takes {ratios[least]:.2f} in {least}." if least != name else "",
        )
    headline = (
        f"The same text costs {times(ratio)} as many tokens in {name} as in {baseline}, "
        f"under {lead.name}."
    )
    if not rivals:
        return headline, ""
    best, rival = min(rivals)
    verb = "narrows that to" if 1 <= best < ratio else "makes that"
    return headline, f"{rival} {verb} {times(best)}."
