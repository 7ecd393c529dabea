"""A lesson's sentences, as a test can write them."""

from explorer.core.text.sentences import quoted


def spoken(sentence):
    """With its pieces in backticks, and plain spaces."""
    return quoted(sentence).replace("\u00a0", " ")


def all_said(steps):
    told = (f"{one.text} {one.posed.explanation if one.posed else ''}" for one in steps)
    return spoken(" ".join(told))
