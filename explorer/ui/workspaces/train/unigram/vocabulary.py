"""The pieces that are left at the playhead, the most probable first."""

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit

from explorer.analysis.piece_search import PieceSearch
from explorer.analysis.train.unigram.rounds import is_fixed, percent, scores_on_show
from explorer.core.text.labels import plural
from explorer.core.text.offsets import Ints
from explorer.state.selection import PickedPiece
from explorer.state.session import Session
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.text import plain_tooltip
from explorer.ui.widgets.tiles.table import Column, Content, TileModel, TileTable
from explorer.ui.workspaces.train.unigram.run import run_of

_WHOLE_COLUMNS = 305


class _Pieces(TileModel):
    columns = (
        Column("Piece", 33),
        Column("Probability", 35, "The share of the corpus's tokens that it is expected to be"),
        Column("Removed", 32, "The round that removes it; a single character never goes"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session.run.tokenizer(0))
        self.order: Ints = np.zeros(0, np.int64)
        self._run = run_of(session)
        self._scores = self._run.model.scores_at(0)
        self._search = PieceSearch(self.tokenizer.model.spelling, self.tokenizer.model.pieces)

    def follow(self, session: Session, query: str) -> None:
        run, playhead = run_of(session), session.playhead
        scores = scores_on_show(run, playhead.merge, playhead.step)
        if run.model is not self.tokenizer.model:  # Each round numbers the pieces anew.
            self._search = PieceSearch(run.model.spelling, run.model.pieces)
        numbered, found = self._search.find(query, range(len(scores)))
        with self.becoming(len(numbered) + len(found)):
            self._run, self.tokenizer, self._scores = run, run.tokenizer(playhead.step), scores
            self.order = np.concatenate((numbered, found[np.argsort(-scores[found])]))

    def content(self, row: int, column: int) -> Content:
        piece = int(self.order[row])
        if column == 0:
            return [piece]
        if column == 1:
            return percent(self._scores[piece]) if piece in self._run.text_ids else "–"
        if (number := self._run.model.removed_at(piece)) is not None:
            return f"round {number:,}"
        if is_fixed(self._run, piece):
            return "never"
        return "kept" if self._run.stop else "not so far"


class VocabularyCard(Card):
    def __init__(self, session: Session) -> None:
        super().__init__("Vocabulary")
        self._session = session
        self._shown: tuple[object, ...] = ()
        self.pieces = _Pieces(session)
        self.table = TileTable(self.pieces)
        self.table.setAccessibleName("Vocabulary")
        self.table.empty_text = "No piece at this step matches."
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.setProperty("variant", "compact")
        self.search.setAccessibleName("Search the vocabulary")
        self.search.setToolTip(plain_tooltip("Type part of a piece, its bytes in hex, or its id"))
        self.header.addWidget(self.search, 100)
        self.body.addWidget(self.table, 1)
        self.search.textChanged.connect(self._refresh)
        self.table.chosen.connect(self._select)
        session.training.replaced.connect(self._refresh)
        session.training.advanced.connect(self._refresh)
        session.playhead.moved.connect(self._refresh)
        session.trained_text.picked_changed.connect(self._show_selection)
        self._refresh()

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().expandedTo(QSize(theme().px(_WHOLE_COLUMNS), 0))

    def _select(self, row: int) -> None:
        self._session.trained_text.select(PickedPiece(int(self.pieces.order[row])))

    def _show_selection(self) -> None:
        piece = self._session.trained_text.piece
        rows = [] if piece is None else np.flatnonzero(self.pieces.order == piece).tolist()
        if self.table.marked and not rows:
            self.table.scrollToTop()
        self.table.mark(range(rows[0], rows[0] + 1) if rows else range(0))

    def _refresh(self) -> None:
        run, playhead, query = self._session.run, self._session.playhead, self.search.text()
        shown = run.model, run.stop, playhead.merge, playhead.step, query
        if shown != self._shown:
            self._shown = shown
            self.pieces.follow(self._session, query)
            size = len(run.model.ids_at(playhead.step))
            self.search.setPlaceholderText(f"Search {plural(size, 'piece')}")
            self._show_selection()
