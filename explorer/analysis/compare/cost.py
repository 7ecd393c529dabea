"""What a text costs, and where a window of so many tokens cuts it off."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer.analysis.compare.amounts import Price
from explorer.analysis.compare.contender import TOO_LOW, Contender, not_known
from explorer.analysis.compare.languages import DIFFERENT, Count, Counts, times
from explorer.analysis.table import Cell, Table
from explorer.core.text.labels import plural
from explorer.core.tokens import Encoding

SENDS = 1_000
"""Costs are also given for this many requests, as that of one is mostly zeros."""
MEGABYTE = 1_000_000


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


def own_finding(
    encoding: Encoding, contender: Contender, window: int, price: Price | None
) -> tuple[str, str]:
    if not encoding.text:
        return "Type or paste a text to see what it costs and where it is cut off.", ""
    if unknown := not_known(contender, encoding):
        return unknown, TOO_LOW
    tokens, cut = len(encoding), cut_off(encoding, window)
    cost = "" if price is None else f", and costs {price.written(price.of(tokens))}"
    headline = f"This text takes {plural(tokens, 'token')} under {contender.name}{cost}."
    if cut is None:
        return headline, f"It fits the window, with {plural(window - tokens, 'token')} to spare."
    where = "inside" if cut.inside_character else "after"
    return headline, (
        f"The window ends {where} character {cut.characters + cut.inside_character:,} "
        f"of {len(encoding.text):,}. The faded rest is {plural(cut.lost_tokens, 'token')}."
    )


def share(fitting: float) -> str:
    """Part of a text as a percentage that never rounds up to all of it; more, as a multiple."""
    if fitting >= 1:
        return times(fitting)
    return f"{min(fitting, 0.99):.0%}" if fitting >= 0.01 else "<1%"


class Order(NamedTuple):
    """What is sent: each text `copies` times over, which makes a `noun`."""

    noun: str
    copies: int
    window: int
    price: Price | None

    def tokens(self, count: Count) -> int | None:
        return count.tokens * self.copies if count.known else None


def language_finding(
    counts: Counts, place: int, contender: Contender, order: Order, chosen: str
) -> tuple[str, str]:
    """The cheapest text against the `chosen` one, or else against the dearest."""
    tokens = {name: size for name, row in counts.items() if (size := order.tokens(row[place]))}
    if not tokens or (chosen and chosen not in tokens):
        return f"{contender.subject} does not know {chosen or 'these texts'}.", ""
    least, most = (pick(tokens, key=tokens.__getitem__) for pick in (min, max))
    ends, price = dict.fromkeys([least, chosen or most]), order.price
    if price is None:
        sizes = " and ".join(f"{plural(tokens[name], 'token')} in {name}" for name in ends)
        headline = f"The {order.noun} takes {sizes}."
    else:
        costs = (f"{price.written(price.of(tokens[name] * SENDS))} in {name}" for name in ends)
        headline = f"Sending the {order.noun} {SENDS:,} times costs {' and '.join(costs)}."
    window = f"a window of {plural(order.window, 'token')}"
    over = sum(size > order.window for size in tokens.values())
    if chosen:
        fitting = order.window / tokens[chosen]
        part = "all" if fitting >= 1 else f"only {share(fitting)}"
        return headline, f"Under {contender.name}, {part} of the {chosen} fits {window}."
    known = " that it knows" * (len(tokens) < len(counts))
    if not over:
        return headline, f"Under {contender.name} it fits {window} in each language{known}."
    some = f"{over:,} of the {plural(len(tokens), 'language')}"
    return headline, f"Under {contender.name} it overflows {window} in {some}{known}."


def bytes_fitting(count: Count, window: int) -> float | None:
    """At the text's own rate of tokens to bytes."""
    return window * count.bytes / count.tokens if count.tokens and count.known else None


def megabyte_tokens(count: Count) -> int | None:
    return round(MEGABYTE * count.tokens / count.bytes) if count.known else None


def per_byte_finding(
    counts: Counts, place: int, contender: Contender, window: int
) -> tuple[str, str]:
    fits = {name: fit for name, row in counts.items() if (fit := bytes_fitting(row[place], window))}
    if not fits:
        return f"{contender.subject} does not know these texts.", ""
    ends = dict.fromkeys(pick(fits, key=fits.__getitem__) for pick in (max, min))
    parts = ", or ".join(f"{plural(round(fits[name]), 'byte')} of {name}" for name in ends)
    holds = f"A window of {plural(window, 'token')} holds about {parts}, under {contender.name}."
    return holds, DIFFERENT


def cost_table(counts: Counts, titles: Sequence[str], order: Order, *, per_byte: bool) -> Table:
    """`per_byte` adds the figures that compare texts which differ."""
    _, copies, window, price = order

    def cost(tokens: int | None, sends: int = 1) -> float | None:
        return None if price is None or tokens is None else float(price.of(tokens * sends))

    def figures(count: Count) -> list[Cell]:
        tokens = order.tokens(count)
        found: list[Cell] = [count.tokens * copies, None, None, None]
        if tokens:
            found[1:] = min(tokens, window), max(tokens - window, 0), window / tokens
        found += cost(tokens), cost(tokens, SENDS)
        if per_byte:
            found += bytes_fitting(count, window), cost(megabyte_tokens(count))
        return [*found, count.unknown * copies]

    unit = f" ({named})" if price and (named := (price.before + price.after).strip()) else ""
    columns = ["Text", "Tokenizer", "Tokens", "Tokens kept", "Tokens lost", "Times it fits"]
    columns += f"Cost{unit}", f"Cost of {SENDS:,}{unit}"
    columns += ["Bytes that fit", "Cost of a million bytes"] * per_byte
    rows = [
        [name, title, *figures(count)]
        for name, row in counts.items()
        for title, count in zip(titles, row, strict=True)
    ]
    return Table([*columns, "Unknown tokens"], rows)
