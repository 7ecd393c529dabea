"""Prices and window sizes, as people type them."""

from decimal import Decimal
from typing import NamedTuple

import regex

from explorer.core.errors import ExplorerError
from explorer.core.text.labels import shortened

MAX_WINDOW = 1_000_000_000
_MAX_TYPED = 40
_UNIT = r"[A-Z]{0,2}\p{Sc}|[A-Z]{3}|(?i:usd|eur|gbp|(?:credit|dollar|euro|cent|pound)s?)|円|元"
_PRICE = regex.compile(rf"(?:({_UNIT})\s*([\d.,' ]+)|([\d.,' ]+?)\s*({_UNIT})?)")
_GROUPED = regex.compile(r"[1-9]\d{0,2}([,.' _])\d{3}(?:\1\d{3})*")
_DECIMAL = regex.compile(r"(.*?)(?:([.,])(\d*))?")
_WINDOW = regex.compile(r"(?i)([\d.,' _]+?)\s*([km])?(?:\s*tokens?)?")


class Price(NamedTuple):
    """For a million tokens. The unit is the user's, and stays on the side where they put it."""

    amount: Decimal
    before: str = ""
    after: str = ""

    def of(self, tokens: int) -> Decimal:
        return self.amount * tokens / 1_000_000

    def written(self, cost: Decimal | float, *, unit: bool = True) -> str:
        """To the hundredth, or to three significant digits if that says more."""
        exact = Decimal(str(cost))
        places = max(2, 2 - exact.adjusted()) if exact else 2
        whole, _, fraction = f"{exact:,.{places}f}".partition(".")
        figure = f"{whole}.{fraction.rstrip('0'):0<2}"
        return f"{self.before}{figure}{self.after}" if unit else figure


def read_price(typed: str) -> Price | None:
    """None if nothing is typed."""
    typed = " ".join(typed.split())
    if not typed:
        return None
    match = _PRICE.fullmatch(typed) if len(typed) <= _MAX_TYPED else None
    digits = (match[2] or match[3]).strip() if match else ""
    if regex.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        raise ExplorerError(
            f"The price “{typed}” can be read in two ways: "
            f"type {digits.replace(',', '')} or {digits.replace(',', '.')}."
        )
    if match is None or (amount := _number(digits)) is None:
        raise ExplorerError(
            f"“{shortened(typed)}” is not a price: type a number from 0 up, such as 2.5 or $2.50."
        )
    before, after = match[1] or "", match[4] or ""
    return Price(amount, before + " " * before.isalpha(), f" {after}" if after else "")


def read_window(typed: str) -> int:
    """A number of tokens; k is 1,000 and M is 1,000,000."""
    typed = " ".join(typed.split())
    size = None
    if len(typed) <= _MAX_TYPED and (match := _WINDOW.fullmatch(typed)):
        if not match[2]:
            size = _whole(match[1])
        elif (number := _number(match[1])) is not None:
            size = number * (1_000 if match[2] in "kK" else 1_000_000)
    if size is None or not 1 <= size <= MAX_WINDOW or size % 1:
        cause = f"“{shortened(typed)}” is not a window size" if typed else "There is no window size"
        raise ExplorerError(
            f"{cause}: type a whole number from 1 to {MAX_WINDOW:,}, such as 8192 or 128k."
        )
    return int(size)


def _whole(digits: str) -> Decimal | None:
    if digits.isdecimal() or _GROUPED.fullmatch(digits):
        return Decimal(regex.sub(r"\D", "", digits))
    return None


def _number(digits: str) -> Decimal | None:
    """The last point or comma marks the decimals, unless it also parts the thousands."""
    match = _DECIMAL.fullmatch(digits)
    if match is None or not match[2] or match[2] in match[1]:
        return _whole(digits)
    whole = _whole(match[1] or "0") if match[1] or match[3] else None
    return None if whole is None else Decimal(f"{whole}.{match[3]}")
