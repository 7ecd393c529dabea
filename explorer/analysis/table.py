"""The numbers behind a chart."""

from collections.abc import Sequence
from typing import NamedTuple

Cell = str | int | float | None
"""None is a figure that does not apply."""


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def written(self, row: int, column: int) -> str:
        """An id is a name, not an amount, so it has no commas."""
        cell = self.rows[row][column]
        return str(cell) if self.columns[column] == "Id" and cell is not None else shown(cell)


def shown(cell: Cell) -> str:
    if cell is None:
        return "–"
    if isinstance(cell, str):
        return cell
    if isinstance(cell, int):
        return f"{cell:,}"
    return f"{cell:,.2f}" if abs(cell) >= 1 or not cell else f"{cell:.3g}"
