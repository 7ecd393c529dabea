"""``token-explorer compare``: each file's tokens under each tokenizer, relative to the first."""

import argparse
from collections import Counter
from pathlib import Path

from explorer.analysis.compare.languages import Count, count_text
from explorer.analysis.compare.translations import Shape, difference, shape_of
from explorer.analysis.table import shown
from explorer.cli.common.output import as_utf8, note, padded, print_json
from explorer.cli.common.tokenizer_option import add_tokenizer_arguments, chosen_tokenizers
from explorer.core.errors import ExplorerError
from explorer.core.text.labels import plural, visible
from explorer.storage.corpus.files.decoding import named
from explorer.storage.corpus.files.listing import Listing
from explorer.storage.corpus.whole_text import read_whole

MAX_CHARACTERS = 50_000_000
"""Of one file, which is encoded whole."""

Record = dict[str, str | int | float | None]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="the first is the baseline")
    add_tokenizer_arguments(parser, many=True)
    add("--encoding", metavar="NAME", help="the encoding of the files that are not Unicode")
    add("--replace-bad-bytes", action="store_true", help="read what does not decode as U+FFFD")
    add("--json", action="store_true", help="print one line for each file and tokenizer")


def run(arguments: argparse.Namespace) -> int:
    if arguments.encoding:
        named(arguments.encoding)
    listing = Listing(arguments.files)
    if not listing.files:
        raise ExplorerError(f"{arguments.files[0]} holds no files; name the files to compare.")
    for skipped in listing.skipped:
        note(f"Skipped: {skipped.reason}")
    tokenizers = chosen_tokenizers(arguments)
    uses = Counter(name for name, _ in {(file.name, file.path.resolve()) for file in listing.files})
    baseline: list[Count] = []
    records, densities = [], []
    shapes: dict[str, Shape] = {}
    for file in listing.files:
        text = read_whole(
            file,
            MAX_CHARACTERS,
            note,
            arguments.encoding,
            replace_bad_bytes=arguments.replace_bad_bytes,
        )
        name = as_utf8(file.name if uses[file.name] == 1 else str(file.path))
        counts = count_text(text, tokenizers)
        if text.strip():
            shapes[name] = shape_of(text)
        if not baseline and not all(count.tokens for count in counts):
            note(f"The baseline {name} has no tokens, so there are no ratios to it.")
        baseline = baseline or counts
        for source, count, first in zip(arguments.tokenizer, counts, baseline, strict=True):
            records.append(_record(name, as_utf8(source), count, first))
            densities.append(round(count.tokens / count.bytes, 2) if count.bytes else None)
            if count.stripped and not count.known:
                lost = f"{name} loses its accents and other marks under {source}."
                note(f"{lost} Its count is too low to compare.")
            elif count.unknown:
                lost = f"{name} has {plural(count.unknown, 'unknown token')} under {source}."
                note(lost if count.known else f"{lost} Its count is too low to compare.")
    if why := difference(shapes):
        note(f"These do not look like translations: {why}. Compare tokens_per_byte, not ratio.")
        for record, density in zip(records, densities, strict=True):
            record["tokens_per_byte"] = density
    (_print_lines if arguments.json else _print_table)(records)
    return 0


def _record(file: str, tokenizer: str, count: Count, baseline: Count) -> Record:
    return {
        "file": file,
        "tokenizer": tokenizer,
        "tokens": count.tokens,
        "characters": count.characters,
        "bytes": count.bytes,
        "ratio": round(count.tokens / baseline.tokens, 2) if baseline.tokens else None,
    }


def _print_lines(records: list[Record]) -> None:
    for record in records:
        print_json(record)


def _print_table(records: list[Record]) -> None:
    rows = [list(records[0]), *([_cell(value) for value in one.values()] for one in records)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        names = (padded(cell, width) for cell, width in zip(row[:2], widths, strict=False))
        figures = (cell.rjust(width) for cell, width in zip(row[2:], widths[2:], strict=True))
        print(*names, *figures, sep="  ")


def _cell(value: str | int | float | None) -> str:
    if isinstance(value, float):
        return f"{value:,.2f}"
    return visible(value).replace("␣", " ") if isinstance(value, str) else shown(value)
