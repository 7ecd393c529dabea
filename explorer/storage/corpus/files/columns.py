"""Which column of a table, or field of a record, holds the text."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from explorer.core.text.labels import listed, shortened
from explorer.storage.corpus.files.choices import ColumnUnsureError

WHOLE_FILE = "*"
"""In place of a column: read the file as plain text."""

Samples = Mapping[str, Sequence[str]]
"""The first values of each column."""

_TEXT_HEADING = re.compile(
    r"(?:\w+[ _])?(?:text[eo]?|content|body|sentence|review|comment|message|tweet|document)s?",
    re.IGNORECASE,
)
_NAMED_COLUMNS = 12


class ColumnChoice(NamedTuple):
    """With a `problem`, `name` is the best guess."""

    name: str
    problem: ColumnUnsureError | None = None


def is_text_heading(name: str) -> bool:
    return _TEXT_HEADING.fullmatch(name.strip().rpartition(".")[2]) is not None


def choose_column(samples: Samples, wanted: str | None, file_name: str) -> ColumnChoice:
    weights = {name: sum(map(_prose_weight, values[:200])) for name, values in samples.items()}
    best = max(weights, key=weights.__getitem__)
    if wanted is not None:
        if found := _find(list(samples), wanted):
            return ColumnChoice(found)
        cause = f"{file_name} has no column “{wanted}”"
    else:
        called_text = [
            name
            for name in samples
            if name.lower() == "text" and (weights[name] or not weights[best])
        ]
        if called_text or len(samples) == 1:
            return ColumnChoice(called_text[0] if called_text else best)
        rivals = [name for name in samples if name != best and is_text_heading(name)]
        needed_share = 0.5 if is_text_heading(best) and not rivals else 0.75
        if weights[best] > needed_share * sum(weights.values()):
            return ColumnChoice(best)
        cause = f"It is not certain which column of {file_name} holds the text"
    names = [f"“{shortened(name, 40)}”" for name in samples][:_NAMED_COLUMNS]
    more = [f"{len(samples) - len(names):,} more"] if len(samples) > len(names) else []
    way_out = f"choose with --column from {listed(names + more)}"
    return ColumnChoice(best, ColumnUnsureError(cause, way_out))


def _find(names: list[str], wanted: str) -> str | None:
    """By name, by name in another case, or by number from 1."""
    numbered = {str(number): name for number, name in enumerate(names, start=1)}
    loose = {name.casefold(): name for name in names}
    return wanted if wanted in names else (numbered | loose).get(wanted.strip().casefold())


def _prose_weight(value: str) -> float:
    """Letters, of which those in ids, labels and addresses count for little."""
    start = value[:1000]
    return sum(map(str.isalpha, start)) * (
        1 if " " in start.strip() or not start.isascii() else 0.1
    )
