"""Parallel texts in a table: a column for each language, or a column that names the language."""

import csv
import re

from explorer.core.errors import ExplorerError
from explorer.core.text.labels import plural
from explorer.storage.corpus.files.columns import is_text_heading
from explorer.storage.corpus.files.tables import DelimitedTable

_LANGUAGE_HEADING = re.compile(r"(?i)(language|lang|locale)([ _-]?(name|code))?")
_KEY_HEADING = re.compile(r"(?i)key|keys|comment|comments|note|notes|context|.+[ _]id")
_IDENTIFIER = re.compile(r"(?=.*[0-9_])[!-~]+")
_JUDGED_LINES = 2_000

Row = list[str]


class _Grid(DelimitedTable):
    """A table read by whole rows, so that the cells of a row stay together."""

    def heading_and_rows(self, lines: list[str]) -> tuple[Row, list[Row]]:
        """Short rows are filled out with empty cells."""
        if not self._heading:
            raise ExplorerError(
                f"{self._name} has no heading: name a language at the top of each column, "
                "or use two columns headed “language” and “text”."
            )
        skipped, width = self._skipped_lines + self._heading_line, len(self._heading)
        reader = csv.reader((f"{line}\n" for line in lines[skipped:]), strict=True, **self._dialect)
        rows = []
        try:
            for cells in reader:
                if "".join(cells[width:]).strip():
                    raise ExplorerError(
                        f"{self._name}, line {skipped + reader.line_num:,}: the row has more cells "
                        "than the table has columns; put quotation marks around its text."
                    )
                if "".join(cells).strip():
                    rows.append([cell.strip() for cell in (cells + [""] * width)[:width]])
        except csv.Error as error:
            raise ExplorerError(
                f"{self._name}, line {skipped + reader.line_num:,}: a quotation mark is not "
                "closed or not doubled; mend that row."
            ) from error
        return self._names, rows


def table_texts(text: str, name: str, notes: list[str]) -> list[tuple[str, str]]:
    """Each language's label and text, a line for each cell."""
    lines = text.removesuffix("\n").split("\n")
    heading, rows = _Grid(lines[:_JUDGED_LINES], name).heading_and_rows(lines)
    columns = [
        place
        for place, title in enumerate(heading)
        if _holds_text(title, [row[place] for row in rows])
    ]
    naming = [place for place, title in enumerate(heading) if _LANGUAGE_HEADING.fullmatch(title)]
    columns = [place for place in columns if place not in naming]
    if naming:
        columns = [place for place in columns if is_text_heading(heading[place])] or columns
    used = (*columns, *naming)
    if others := [f"“{title}”" for place, title in enumerate(heading) if place not in used]:
        notes.append(f"Columns left out: {', '.join(others)}.")
    if naming:
        return _by_row(rows, naming[0], columns, notes)
    whole = [row for row in rows if all(row[place] for place in columns)]
    if rows and not whole:
        raise ExplorerError(f"No row of {name} has text in every language; fill the empty cells.")
    if lacking := len(rows) - len(whole):
        notes.append(f"Left out for lacking a language: {plural(lacking, 'row')} of {len(rows):,}.")
    return [(heading[place], "".join(f"{row[place]}\n" for row in whole)) for place in columns]


def _holds_text(title: str, cells: list[str]) -> bool:
    """The heading “id” is no guide, since it is also the code of Indonesian."""
    identifiers = all(map(_IDENTIFIER.fullmatch, filter(None, cells)))
    return not (identifiers or _KEY_HEADING.fullmatch(title))


def _by_row(
    rows: list[Row], naming: int, columns: list[int], notes: list[str]
) -> list[tuple[str, str]]:
    lines: dict[str, list[str]] = {}
    for row in rows:
        lines.setdefault(row[naming], []).extend(f"{row[at]}\n" for at in columns if row[at])
    if lines.pop("", None):
        notes.append("Rows that name no language are left out.")
    return [(label, "".join(cells)) for label, cells in lines.items()]
