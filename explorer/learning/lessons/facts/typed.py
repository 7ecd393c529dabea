"""Text as an author types it in a form, where a brace that is no fact is just a brace."""

import re
from collections.abc import Iterator

from explorer.core.errors import ExplorerError
from explorer.core.text.labels import shortened
from explorer.learning.lessons.facts.table import FACTS, check
from explorer.learning.lessons.template import BRACED, Call, escaped, parts

_DOUBLED = re.compile(r"\{\{[^{}]*\}\}")
_NAMED = re.compile(r"\{\s*([a-z][a-z-]*)(?:\s*\}|\s|$)")


def as_template(typed: str) -> str:
    """Every fact is kept, whatever other braces stand around it.

    >>> as_template("{tokens} of {a, b}")
    '{tokens} of {{a, b}}'
    """
    if _problem(typed) is None:
        return typed
    return "".join(text if kept else escaped(text) for _, text, kept in _stretches(typed))


def as_typed(template: str) -> str:
    """With its braces single again, unless they would then be read as a fact."""
    single = template.replace("{{", "{").replace("}}", "}")
    return single if as_template(single) == template else template


def failed_fact(typed: str) -> str:
    """Names the first brace that looks meant as a fact and will be shown as text; or is empty."""
    for start, text, kept in _stretches(typed):
        if not kept and text == "{" and (named := _NAMED.match(typed, start)):
            braced = BRACED.match(typed, start)
            written = shortened(braced[0] if braced else named[0].strip(), 40)
            if named[1] in FACTS:
                why = _problem(braced[0]) if braced else "Close its brace and its quotes."
                return f"{written} will be shown as text. {why}"
            if named[0].endswith("}"):
                return f"{written} will be shown as text: no fact has that name."
    return ""


def _stretches(typed: str) -> Iterator[tuple[int, str, bool]]:
    """Where each starts, its text, and whether it is a fact or already in double braces."""
    start = 0
    while start < len(typed):
        found = _DOUBLED.match(typed, start) or BRACED.match(typed, start)
        kept = found is not None and _problem(found[0]) is None
        text = found[0] if found and kept else typed[start]
        yield start, text, kept
        start += len(text)


def _problem(template: str) -> str | None:
    try:
        for part in parts(template):
            if isinstance(part, Call):
                check(part)
    except ExplorerError as error:
        return str(error)
    return None
