"""What a text costs, and where a window of so many tokens cuts it off."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer.analysis.compare.amounts import Price
from explorer.analysis.compare.languages import DIFFERENT, Count, Counts, times
from explorer.analysis.table import Cell, Table
from explorer.core.text.labels import plural, visible
from explorer.core.tokens import Encoding

SENDS = 1_000
"""Costs are also given for this many requests, as that of one is mostly zeros."""
MEGABYTE = 1_000_000
_QUOTED = 18


class WindowCut(NamedTuple):
    """The window keeps the first tokens of the whole text's encoding."""

    lost_tokens: int
    characters: int
    """How many are kept whole."""
    byte: int
    """Where the first lost token starts."""
    inside_character: bool


def cut_off(encoding: Encoding, window: int) -> WindowCut | None:
    """None if all of it fits."""
    if len(encoding) <= window:
        return None
    first = encoding[window]
    inside = encoding.offsets.char_to_byte(first.char_start) != first.byte_start
    return WindowCut(len(encoding) - window, first.char_start, first.byte_start, inside)


def where_cut(encoding: Encoding, window: int) -> str:
    cut = cut_off(encoding, window)
    if cut is None:
        return f"All of it fits, with {plural(window - len(encoding), 'token')} to spare."
    start = max(cut.characters - _QUOTED, 0)
    kept = visible(encoding.text[start : cut.characters]).replace("␣", " ")
    # Isolated, so that Arabic reads in its own direction and leaves the sentence in order.
    quoted = f" (“\u2068{'…' * bool(start)}{kept}\u2069”)" if kept else ""
    inside = ", partway through the next" if cut.inside_character else ""
    return (
        f"Cut off after character {cut.characters:,} of {len(encoding.text):,}{quoted}{inside}: "
        f"{plural(cut.lost_tokens, 'token')} lost."
    )


def own_finding(encoding: Encoding, title: str, window: int, price: Price | None) -> str:
    if not encoding.text:
        return "Type or paste a text to see what it costs and where it is cut off."
    tokens = len(encoding)
    cost = "" if price is None else f", costs {price.written(price.of(tokens))}"
    cut = cut_off(encoding, window)
    fit = "fits the window" if cut is None else f"is cut off after character {cut.characters:,}"
    return f"Under {title}, your text takes {plural(tokens, 'token')}{cost} and {fit}."


def share(fitting: float) -> str:
    """Part of a text as a percentage that never rounds up to all of it; more, as a multiple."""
    if fitting >= 1:
        return times(fitting)
    return f"{min(fitting, 0.99):.0%}" if fitting >= 0.01 else "<1%"


def language_finding(counts: Counts, place: int, window: int) -> str:
    tokens = {name: row[place].tokens for name, row in counts.items() if row[place].tokens}
    if not tokens:
        return ""
    ends = dict.fromkeys(pick(tokens, key=tokens.__getitem__) for pick in (min, max))
    parts = [
        f"{share(window / tokens[name])}{' of' * (window < tokens[name])} the {name} text"
        for name in ends
    ]
    return f"A window of {plural(window, 'token')} holds {', and '.join(parts)}."


def bytes_fitting(count: Count, window: int) -> float | None:
    """At the text's own rate of tokens to bytes."""
    return window * count.bytes / count.tokens if count.tokens else None


def megabyte_tokens(count: Count) -> int:
    return round(MEGABYTE * count.tokens / count.bytes)


def per_byte_finding(counts: Counts, place: int, window: int) -> str:
    fits = {name: fit for name, row in counts.items() if (fit := bytes_fitting(row[place], window))}
    if not fits:
        return ""
    ends = dict.fromkeys(pick(fits, key=fits.__getitem__) for pick in (max, min))
    parts = [f"{plural(round(fits[name]), 'byte')} of {name}" for name in ends]
    return f"{DIFFERENT} A window of {plural(window, 'token')} holds about {', or '.join(parts)}."


def with_per_byte(table: Table, counts: Counts, window: int, price: Price | None) -> Table:
    """Adds the figures that compare different texts to the last rows, which are theirs."""
    added: list[list[Cell]] = [
        [bytes_fitting(count, window), float(price.of(megabyte_tokens(count))) if price else None]
        for row in counts.values()
        for count in row
    ]
    blank: list[list[Cell]] = [[None, None]] * (len(table.rows) - len(added))
    rows = [[*row, *more] for row, more in zip(table.rows, blank + added, strict=True)]
    return Table([*table.columns, "Bytes that fit", "Cost of a million bytes"], rows)


def cost_table(
    rows: Sequence[tuple[str, Sequence[int]]],
    titles: Sequence[str],
    window: int,
    price: Price | None,
) -> Table:
    """`rows` has the name of each text, and its tokens under each tokenizer."""
    unit = f" ({named})" if price and (named := (price.before + price.after).strip()) else ""
    columns = ["Text", "Tokenizer", "Tokens", "Tokens kept", "Tokens lost", "Times it fits"]
    cells: list[list[Cell]] = [
        [
            *(name, title, tokens, min(tokens, window), max(tokens - window, 0)),
            window / tokens if tokens else None,
            *(float(price.of(tokens * sends)) if price else None for sends in (1, SENDS)),
        ]
        for name, counts in rows
        for title, tokens in zip(titles, counts, strict=True)
    ]
    return Table([*columns, f"Cost{unit}", f"Cost of {SENDS:,}{unit}"], cells)
