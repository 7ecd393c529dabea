"""Text with facts in braces, such as `{tokens "strawberry" with=cl100k_base}`.

A fact is a name from a fixed table with literal arguments. Nothing in it is ever run as code.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from explorer.core.errors import ExplorerError

Argument = str | int | float

_QUOTED = r'"(?:[^"\\]|\\.)*"'
BRACED = re.compile(rf'\{{((?:{_QUOTED}|[^{{}}"])*)\}}')
_PART = re.compile(rf"\{{\{{|\}}\}}|{BRACED.pattern}|[{{}}]|[^{{}}]+")
_ARGUMENT = re.compile(rf'\s*(?:(\w+)=)?({_QUOTED}|[^\s"=]+)')
_NUMBER = re.compile(r"-?\d{1,18}(\.\d+)?")


class Call(NamedTuple):
    name: str
    arguments: tuple[Argument, ...]
    options: dict[str, Argument]


def parts(text: str) -> Iterator[str | Call]:
    for match in _PART.finditer(text):
        if match[1] is not None:
            yield _call(match[1])
        elif match[0] in "{}":
            raise ExplorerError("A brace has no partner: write {{ or }} for a brace as text.")
        else:
            yield match[0][0] if match[0] in ("{{", "}}") else match[0]


def facts_in(text: str) -> Iterator[tuple[str, Call]]:
    """Each with the way in which it is written."""
    return ((match[0], _call(match[1])) for match in _PART.finditer(text) if match[1] is not None)


def escaped(text: str) -> str:
    """Text that holds no facts, whatever is in it."""
    return text.replace("{", "{{").replace("}", "}}")


def _call(inside: str) -> Call:
    arguments, options, position = [], {}, 0
    while inside[position:].strip():
        match = _ARGUMENT.match(inside, position)
        if match is None:
            raise ExplorerError(f"The fact {{{inside}}} cannot be read: put text in double quotes.")
        if match[1]:
            options[match[1]] = _argument(match[2])
        else:
            arguments.append(_argument(match[2]))
        position = match.end()
    if not arguments:
        raise ExplorerError("A fact needs a name, as in {tokens}; write {{ for a brace as text.")
    return Call(str(arguments[0]), tuple(arguments[1:]), options)


def _argument(written: str) -> Argument:
    if written.startswith('"'):
        try:
            return str(json.loads(written, strict=False))
        except ValueError:
            raise ExplorerError(
                f"{written} has a wrong escape: write \\\\ for a backslash."
            ) from None
    if number := _NUMBER.fullmatch(written):
        return float(written) if number[1] else int(written)
    return written
