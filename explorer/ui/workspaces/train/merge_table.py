"""The merge rules and the vocabulary at the playhead."""

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from explorer.core.text.labels import plural
from explorer.state.selection import PickedPiece
from explorer.state.session import Session
from explorer.ui.widgets.tabs import Tab, TabbedCard
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.workspaces.train.piece_model import PieceModel
from explorer.ui.workspaces.train.piece_table import PieceTable
from explorer.ui.workspaces.train.pose import pose_of

_TABS = {
    "merges": Tab("Merges", "The rules learned so far, in order"),
    "vocabulary": Tab("Vocabulary", "Every piece, with its id"),
}


class MergesCard(TabbedCard):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(_TABS, parent)
        self._session = session
        self.setAccessibleName("Merges and vocabulary")
        self.merges = PieceTable(PieceModel(session.trace, merges_only=True, parent=self))
        self.vocabulary = PieceTable(PieceModel(session.trace, merges_only=False, parent=self))
        self._tables = (self.merges, self.vocabulary)
        self._pages = QStackedWidget()
        for tab, table in zip(_TABS.values(), self._tables, strict=True):
            table.setAccessibleName(tab.title)
            self._pages.addWidget(table)
        self.search = QLineEdit()
        self.search.setProperty("variant", "compact")
        self.search.setAccessibleName("Search the merges or the vocabulary")
        self.search.setToolTip(plain_tooltip("Type part of a piece, or the number of its row"))
        self.search.setClearButtonEnabled(True)
        self.add_header_widget(self.search)
        self.body.addWidget(self._pages, 1)

        self.tabs.currentChanged.connect(self._show_page)
        self.search.textChanged.connect(self._filter)
        self.merges.piece_chosen.connect(self._go_to_merge)
        self.vocabulary.piece_chosen.connect(self._select)
        session.training.replaced.connect(self._on_replaced)
        session.playhead.moved.connect(self._refresh)
        session.playhead.ticked.connect(self._pose)
        session.trained_text.picked_changed.connect(self._show_selection)
        self._refresh()
        self._show_selection()

    @property
    def _table(self) -> PieceTable:
        return self._tables[self.tabs.currentIndex()]

    def _show_page(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self._refresh()
        self._filter()

    def _filter(self) -> None:
        self._table.pieces.set_query(self.search.text())
        self._table.follow()

    def _go_to_merge(self, piece: int) -> None:
        self._session.playhead.seek(self._session.trace.model.step_of(piece))
        self._select(piece)

    def _select(self, piece: int) -> None:
        self._session.trained_text.select(PickedPiece(piece))

    def _show_selection(self) -> None:
        piece = self._session.trained_text.piece
        for table in self._tables:
            table.selected = piece
            table.viewport().update()

    def _on_replaced(self) -> None:
        for table in self._tables:
            table.pieces.set_trace(self._session.trace)
        self._refresh()

    def _refresh(self) -> None:
        """Only the table in sight follows the playhead; the other catches up when shown."""
        trace, playhead, table = self._session.trace, self._session.playhead, self._table
        table.pieces.set_step(playhead.step)
        merged = playhead.step and playhead.step == playhead.merge
        table.newest = trace.step(playhead.step).piece if merged else None
        table.follow()
        noun = "merge" if table is self.merges else "piece"
        total = table.pieces.total
        self.search.setPlaceholderText(f"Search {plural(total, noun)}" if total else "Search")
        self._pose()

    def _pose(self) -> None:
        self._table.arrival = pose_of(self._session.playhead).join
        self._table.viewport().update()
