"""Ticks for the axes of plots that count things: never a fraction, never an exponent."""

from math import ceil, floor, log10

from explorer.ui.theme.theme import theme

Ticks = list[tuple[float, str]]

_ROOM_ACROSS, _ROOM_UP = 64, 36


def compact(number: int) -> str:
    """Such as 500, 2,500, 40k or 1.5M."""
    for size, least, sign in ((10**9, 10**9, "B"), (10**6, 10**6, "M"), (10**3, 10**4, "k")):
        if number >= least:
            return f"{number / size:g}{sign}"
    return f"{number:,}"


def even_ticks(top: float, pixels: float, *, upright: bool) -> Ticks:
    """Round whole numbers from 0 to `top`, as many as can be read."""
    wanted = top / max(2.5, pixels / theme().px(_ROOM_UP if upright else _ROOM_ACROSS))
    power = 10 ** max(0, floor(log10(max(wanted, 1))))
    spacing = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= wanted)
    return [(value, compact(value)) for value in range(0, floor(top) + 1, spacing)]


def log_ticks(top: float, pixels: float) -> Ticks:
    """For an upright axis from 1 to `top`; their places are logarithms."""
    per_decade = pixels / max(log10(top), 0.1)
    factors = (1, 2, 5) if per_decade > 2 * theme().px(_ROOM_UP) else (1,)
    stride = max(1, ceil(theme().px(_ROOM_UP) / 2 / max(per_decade, 1)))
    powers = range(0, floor(log10(top)) + 1, stride)
    values = (factor * 10**power for power in powers for factor in factors)
    return [(log10(value), compact(value)) for value in values if value <= top]
