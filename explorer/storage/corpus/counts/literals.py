"""Word counts as a program prints them: a dict, a Counter, or a list of pairs."""

import ast
import json
import re

from explorer.core.errors import ExplorerError
from explorer.storage.corpus.counts.layouts import Entry

_AS_JSON = r'"(?:[^"\\\n]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
_AS_PYTHON = r"'(?:[^'\\\n]|\\['\\nrt]|\\x[0-9a-f]{2}|\\(?:u|U000[0-9a-f])[0-9a-f]{4})*+'"
_STRING = f"(?:{_AS_JSON}|{_AS_PYTHON})"
_OPENING = re.compile(rf"\s*+(?:Counter(?=\())?(?=[(\[{{]|{_STRING}:)")
_ENTRY = re.compile(
    rf"[\s(\[{{]*+({_STRING})\s*+[:,]\s*+(-?[0-9][0-9.]*+)(?![^\s)\]}},])[\s)\]}},]*+"
)


def literal_entries(text: str, name: str, *, expected: bool) -> list[Entry] | None:
    """The words and written counts, if they and their brackets are the whole text.

    >>> literal_entries("Counter({'low': 5, 'lower': 2})", "table", expected=False)
    [('low', '5'), ('lower', '2')]
    """
    opening = _OPENING.match(text)
    if opening is None or "\0" in text:
        return None
    position, entries = opening.end(), []
    while found := _ENTRY.match(text, position):
        entries.append((_unquoted(found[1]), found[2]))
        position = found.end()
    # Sentences with a label each are written the same way.
    words = sum(len(word.split()) < 2 for word, _ in entries)
    plainly = words > max(1, len(entries) * 0.7)
    if position < len(text) or not (expected or plainly):
        return None
    brackets = re.sub(_STRING, "", text)
    if sum(map(brackets.count, "([{")) != sum(map(brackets.count, ")]}")):
        raise ExplorerError(f"{name} is cut off or lacks a bracket; copy the whole table.")
    return entries


def _unquoted(written: str) -> str:
    if written.startswith('"'):
        return str(json.loads(written, strict=False))
    return str(ast.literal_eval(written)) if "\\" in written else written[1:-1]
