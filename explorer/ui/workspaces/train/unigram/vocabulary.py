"""The pieces that are left at the playhead, the most probable first."""

import numpy as np

from explorer.analysis.piece_search import PieceSearch
from explorer.analysis.train.unigram.rounds import chance, is_fixed, scores_on_show
from explorer.core.text.labels import plural
from explorer.core.text.offsets import Ints
from explorer.state.selection import PickedPiece
from explorer.state.session import Session
from explorer.ui.widgets.panels.card import Card
from explorer.ui.widgets.tiles.entry import Entry
from explorer.ui.widgets.tiles.table import Column, TileModel
from explorer.ui.widgets.tiles.tile import tile_of
from explorer.ui.workspaces.train.charts.rule_table import RuleTable, search_box
from explorer.ui.workspaces.train.unigram.run import run_of

_LINE_EMS = 15


class _Pieces(TileModel):
    columns = (Column("", 1),)

    def __init__(self, session: Session) -> None:
        super().__init__(session.run.tokenizer(0))
        self.order: Ints = np.zeros(0, np.int64)
        self.fates = True
        self._run = run_of(session)
        self._scores = self._run.model.scores_at(0)
        self._search = PieceSearch(self.tokenizer.model.spelling, self.tokenizer.model.pieces)

    def follow(self, session: Session, query: str, *, text_only: bool) -> None:
        run, playhead = run_of(session), session.playhead
        scores = scores_on_show(run, playhead.merge, playhead.step)
        if run.model is not self.tokenizer.model:  # Each round numbers the pieces anew.
            self._search = PieceSearch(run.model.spelling, run.model.pieces)
        first = run.text_ids.start if text_only else 0
        numbered, found = self._search.find(query, range(first, len(scores)))
        with self.becoming(len(numbered) + len(found)):
            self._run, self.tokenizer, self._scores = run, run.tokenizer(playhead.step), scores
            self.order = np.concatenate((numbered, found[np.argsort(-scores[found])]))

    def content(self, row: int, column: int) -> Entry:
        piece, run = int(self.order[row]), self._run
        figure = chance(self._scores[piece]) if piece in run.text_ids else "–"
        if (number := run.model.removed_at(piece)) is not None:
            notes = [f"goes in round {number:,}", f"round {number:,}"]
        elif is_fixed(run, piece):
            notes = [""]
        else:
            notes = ["kept" if run.stop else "kept so far"]
        tile = tile_of(run.model, piece)
        spoken = f"{tile.label}: probability {figure}, {notes[0] or 'always stays'}"
        return Entry("", 0, [tile], [], notes if self.fates else [], spoken, False, figure)


class VocabularyCard(Card):
    def __init__(self, session: Session) -> None:
        super().__init__("Vocabulary")
        self._session = session
        self._shown: tuple[object, ...] = ()
        self.pieces = _Pieces(session)
        self.table = RuleTable(self.pieces, _LINE_EMS)
        self.set_note("probability")
        self.table.setAccessibleName("Vocabulary")
        self.table.empty_text = "No piece at this step matches."
        self.search = self.table.search = search_box("Search the vocabulary")
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self.search)
        self.search.textChanged.connect(self._refresh)
        self.table.chosen.connect(self._select)
        session.training.replaced.connect(self._refresh)
        session.training.advanced.connect(self._refresh)
        session.playhead.moved.connect(self._refresh)
        session.trained_text.picked_changed.connect(self._show_selection)
        self._refresh()

    def set_staged(self, staged: bool) -> None:
        """A stage shows the pieces of text as they stand, and does not tell which will go."""
        self.pieces.fates = not staged
        self.search.setHidden(staged)
        self.search.clear()
        self._refresh()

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
        shown = run.model, run.stop, playhead.merge, playhead.step, query, self.pieces.fates
        if shown != self._shown:
            self._shown = shown
            self.pieces.follow(self._session, query, text_only=not self.pieces.fates)
            self.table.expect(len(self.pieces.order))
            size = len(run.model.ids_at(playhead.step))
            self.search.setPlaceholderText(f"Search {plural(size, 'piece')}")
            self._show_selection()
