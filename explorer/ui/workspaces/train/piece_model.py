"""The pieces of a trace up to a step, as a searchable list that grows and shrinks in place."""

from bisect import bisect_left

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from explorer.analysis.piece_search import PieceSearch
from explorer.analysis.train.criteria import criterion_of, pair_name
from explorer.core.text.labels import shortened
from explorer.core.trace import Trace
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.widgets.tiles.table import Index

_ROOT = QModelIndex()
_MAX_TEXT = 200


class PieceModel(QAbstractListModel):
    """A row is a piece: any in the vocabulary, or, with `merges_only`, the result of a merge."""

    def __init__(self, trace: Trace, *, merges_only: bool, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.merges_only = merges_only
        self.query, self.step = "", 0
        self._matches: list[int] = []
        self._first = self._searched = self._end = self._rows = 0
        self._adopt(trace)

    def set_trace(self, trace: Trace) -> None:
        self.beginResetModel()
        self._adopt(trace)
        self.endResetModel()

    def set_query(self, query: str) -> None:
        self.beginResetModel()
        self.query, self._matches, self._searched = query, [], self._first
        self._rows = self._count_rows()
        self.endResetModel()

    def set_step(self, step: int) -> None:
        self.step, self._end = step, len(self.trace.model.ids_at(step))
        rows = self._count_rows()
        if rows > self._rows:
            self.beginInsertRows(_ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        elif rows < self._rows:
            self.beginRemoveRows(_ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()

    @property
    def total(self) -> int:
        """How many rows there are without a query."""
        return self._end - self._first

    def piece(self, row: int) -> int:
        return self._matches[row] if self.query else self._first + row

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if index.isValid():
            if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
                return self._describe(self.piece(index.row()))
            if role == Qt.ItemDataRole.ToolTipRole:
                return plain_tooltip(self._describe(self.piece(index.row())))
        return None

    def _adopt(self, trace: Trace) -> None:
        self.trace, self.step = trace, 0
        self._search = PieceSearch(trace.model)
        self._end = len(trace.model.ids_at(0))
        self._first = self._searched = self._end if self.merges_only else 0
        self._matches = []
        self._rows = self._count_rows()

    def _count_rows(self) -> int:
        if not self.query:
            return self.total
        if self._searched < self._end:
            self._matches += self._find(range(self._searched, self._end))
            self._searched = self._end
        return bisect_left(self._matches, self._end)

    def _find(self, pieces: range) -> list[int]:
        """A query is part of a label, or the number at the start of a row; "e + s" finds es."""
        mark = self.trace.settings.algorithm.continuing_mark
        joined = self.query.replace(f" + {mark}", "").replace(" + ", "")
        found = {*self._search.find(joined or self.query, pieces)}
        if mark and f" + {mark}" in self.query:  # the corpus may hold it as text
            found.update(self._search.find(self.query.replace(" + ", ""), pieces))
        digits = self.query.replace(",", "")
        if digits.isdecimal() and len(digits) < 10:
            numbered = int(digits) + (self._first - 1 if self.merges_only else 0)
            if numbered in pieces:
                found.add(numbered)
        return sorted(found)

    def _describe(self, piece: int) -> str:
        trace, number = self.trace, self.trace.model.step_of(piece)
        label = shortened(trace.label(piece), _MAX_TEXT)
        if not self.merges_only:
            return f"Id {piece}: {label}, {self.origin(piece)}"
        step = trace.step(number)
        pair = pair_name(trace, step.left, step.right)
        return f"Merge {number:,}: {pair} → {label}, {criterion_of(trace).notes(step.chosen)[0]}"

    def origin(self, piece: int) -> str:
        if piece == self.trace.model.spelling.unknown_id:
            return criterion_of(self.trace).unknown
        number = self.trace.model.step_of(piece)
        return f"merge {number:,}" if number else "base symbol"
