"""Probabilities in words. None is rounded to nothing, or to certainty."""

import math


def probability(score: float) -> str:
    """Of a log probability, in few characters.

    >>> probability(math.log(0.25)), probability(math.log(0.00003)), probability(-1000)
    ('0.25', '3e-5', '5e-435')
    """
    if score >= math.log(0.00995):
        return f"{math.exp(min(score, 700)):.2f}"
    return _scientific(score, 0)


def share(log_share: float) -> str:
    """Of the log of a share of the whole.

    >>> [share(math.log(part)) for part in (1, 0.99999, 0.5, 0.00123, 0.00000012)]
    ['100%', '>99.9%', '50.0%', '0.12%', '1.2e-5%']
    """
    percent = 100 * math.exp(min(log_share, 0))
    if log_share > -1e-13:
        return "100%"
    if percent >= 0.01:
        return ">99.9%" if percent > 99.9 else f"{percent:.{1 if percent >= 1 else 2}f}%"
    return (
        f"{percent:.4f}%" if percent >= 0.001 else _scientific(log_share + math.log(100), 1) + "%"
    )


def _scientific(log: float, decimals: int) -> str:
    exponent, fraction = divmod(log / math.log(10), 1)
    digits, carry = f"{10**fraction:.{decimals}e}".split("e")
    return f"{digits}e{int(exponent) + int(carry)}"
