"""The strings in JSON and JSON Lines, by field.

A field is a path of keys joined by dots. Lists, and the row numbers that pandas uses as keys, are
not part of it, so ``messages.content`` is the content of every message.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from explorer.core.errors import ExplorerError
from explorer.core.text.offsets import without_surrogates
from explorer.storage.corpus.counts.layouts import is_count_heading, is_word_heading
from explorer.storage.corpus.files.decoding import MAX_RECORD_CHARACTERS

_UNNAMED = "value"
_SAMPLED_STRINGS = 5_000
_COUNT_MAPPING = re.compile(r'\s*\{(?:\s*"(?:[^"\\]|\\.)*"\s*:\s*[0-9]+\s*,){20}')
_COUNT_PAIRS = re.compile(r'\s*\[(?:\s*\[\s*" ?(?:[^"\\ ]|\\.)*"\s*,\s*[0-9]+\s*\]\s*,){20}')

Field = tuple[str, str]
_parse_line = json.JSONDecoder(strict=False).decode


def is_json_lines(head: list[str]) -> bool:
    """Whether the first line is a whole object, and another starts below it."""
    first = list(islice(filter(_is_record, head), 2))
    try:
        return len(first) == 2 and isinstance(_parse_line(first[0]), dict) and "{" in first[1][:9]
    except (ValueError, RecursionError):
        return False


def _is_record(line: str) -> bool:
    """Not blank, a comment, or the fence of a code block that the records were pasted in."""
    start = line.lstrip()
    return bool(start) and not start.startswith(("//", "#", "```"))


def is_count_mapping(head: str) -> bool:
    return _COUNT_MAPPING.match(head) is not None


def is_count_pairs(head: str) -> bool:
    return _COUNT_PAIRS.match(head) is not None


def line_records(lines: Iterable[str], name: str) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, start=1):
        if _is_record(line):
            try:
                yield number, _parse_line(line)
            except (ValueError, RecursionError) as error:
                raise ExplorerError(
                    f"{name}, line {number:,}: this is not valid JSON, or the file is cut off; "
                    "mend or remove that line."
                ) from error


def record_fields(record: object) -> Iterator[Field]:
    waiting = [("", record)]
    while waiting:
        path, value = waiting.pop()
        if isinstance(value, str):
            yield path or _UNNAMED, value
        elif isinstance(value, dict):
            waiting += [(_extended(path, key), item) for key, item in reversed(value.items())]
        elif isinstance(value, list):
            waiting += [(path, item) for item in reversed(value)]


def document_fields(slices: Iterable[str], name: str) -> Iterator[Field]:
    path, parents = "", []
    for event, value in _events(slices, name):
        if event == "string":
            yield path or _UNNAMED, value
        elif event == "start_map":
            parents.append(path)
        elif event == "map_key":
            path = _extended(parents[-1], value)
        elif event == "end_map":
            path = parents.pop()


def sampled(fields: Iterator[Field]) -> dict[str, list[str]]:
    """Stops quietly at a fault: the head is cut anywhere, and reading reports the real ones."""
    samples: dict[str, list[str]] = {}
    with suppress(ExplorerError):
        for path, value in islice(fields, _SAMPLED_STRINGS):
            samples.setdefault(path, []).append(value)
    return samples


def count_fields(head: str) -> tuple[str, str] | None:
    """The keys of the word and of its count, if the first record is just such a pair."""
    found = re.match(r"\s*\[?\s*(\{[^{}]*\})", head)
    with suppress(ValueError, RecursionError):
        record = _parse_line(found[1]) if found else {}
        word = next(filter(is_word_heading, record), None)
        count = next(filter(is_count_heading, record), None)
        if word and count and isinstance(record[word], str):
            return word, count
    return None


def record_counts(
    slices: Iterable[str], name: str, word_key: str, count_key: str
) -> Iterator[tuple[str, str, str]]:
    """The place, word and written count of each record."""
    record: dict[str, object] = {}
    key, number = "", 0
    for event, value in _events(slices, name):
        if event == "map_key":
            key = value
        elif event == "end_map":
            number += 1
            word = record.get(word_key)
            if not isinstance(word, str):
                raise ExplorerError(
                    f"{name}, record {number:,}: “{word_key}” is not text; mend it."
                )
            yield f"record {number:,}", word, str(record.get(count_key, ""))
            record = {}
        elif event in ("string", "number"):
            record[key] = value


def mapping_counts(slices: Iterable[str], name: str) -> Iterator[tuple[str, str, str]]:
    """The place, word and written count of each entry of one large object."""
    events = _events(slices, name)
    for event, word in events:
        if event == "map_key":
            kind, count = next(events)
            written = str(count) if kind in ("number", "string") else kind.removeprefix("start_")
            yield f"entry “{without_surrogates(word)}”", word, written


def pair_counts(slices: Iterable[str], name: str) -> Iterator[tuple[str, str, str]]:
    """The place, word and written count of each pair of one large list."""
    cells: list[object] = []
    number = 0
    for event, value in _events(slices, name):
        if event == "end_array" and cells:
            number += 1
            if len(cells) != 2 or not isinstance(cells[0], str):
                raise ExplorerError(
                    f"{name}, pair {number:,}: this is not a word and its count; mend it."
                )
            yield f"pair {number:,}", cells[0], str(cells[1])
            cells = []
        elif not event.endswith("_array"):
            cells.append(value)


def _extended(path: str, key: str) -> str:
    if key.isdigit():
        return path
    return f"{path}.{without_surrogates(key)}" if path else without_surrogates(key)


def _events(slices: Iterable[str], name: str) -> Iterator[tuple[str, Any]]:
    import ijson

    # The C backend refuses long integers and turns half an emoji into a question mark.
    backend = ijson.get_backend("python")
    events = ijson.sendable_list()
    parser = backend.basic_parse_coro(events, multiple_values=True)
    held = 0
    try:
        for text in slices:
            parser.send(text.encode("utf-8", "replace"))
            held = 0 if events else held + len(text)
            if held > MAX_RECORD_CHARACTERS:
                raise ExplorerError(
                    f"{name} has a value of over {MAX_RECORD_CHARACTERS:,} characters; "
                    "save it as plain text."
                )
            yield from events
            events.clear()
        parser.close()
    except ExplorerError:
        raise
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        yield from events
        raise ExplorerError(
            f"{name} is not valid JSON, or is cut off; mend it, or rename it to .txt "
            "to read it as plain text."
        ) from error
    finally:
        # Left to the collector, a parser that was stopped early prints a traceback.
        with suppress(ijson.JSONError, ValueError, ArithmeticError):
            parser.close()
    yield from events
