"""A short table under a picture."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy

from explorer.analysis.table import Table
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.pages.table_view import TableView

_MOST_ROWS, _LEAST_ROWS = 8, 3


def _on_two_lines(title: str) -> str:
    breaks = [place + 1 for place, character in enumerate(title) if character in " /"]
    at = min(breaks, key=lambda place: abs(2 * place - len(title)), default=0)
    return f"{title[:at].rstrip()}\n{title[at:]}" if at else title


class FigureTable(TableView):
    """Asks for the height of its rows and no more."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._table = Table((), ())
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        )
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def show_table(self, table: Table) -> None:
        self._table = table
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        """Headings take a second line before any column goes out of view."""
        titles, header = self._table.columns[1:], self.horizontalHeader()
        for headings in (titles, list(map(_on_two_lines, titles))):
            # The names need no heading, which would stand on the wrong side of them.
            super().show_table(Table(["", *headings], self._table.rows))
            needed = [
                max(header.sectionSizeHint(column), self.sizeHintForColumn(column))
                for column in range(header.count())
            ]
            if sum(needed) <= self.viewport().width():
                break
        self.updateGeometry()
        spare = max(0, self.viewport().width() - sum(needed))
        for column, width in enumerate(needed):
            header.resizeSection(column, width + (spare + column) // len(needed))

    def sizeHint(self) -> QSize:
        return self._size_for(_MOST_ROWS)

    def minimumSizeHint(self) -> QSize:
        return self._size_for(_LEAST_ROWS)

    def _size_for(self, most: int) -> QSize:
        rows = min(self.model().rowCount(), most) * self.verticalHeader().defaultSectionSize()
        header = self.horizontalHeader().sizeHint().height()
        return QSize(theme().px(300), header + rows + theme().px(6))
