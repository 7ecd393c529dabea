"""The Vocabulary tab: every piece, searchable, with its near-twins."""

import numpy as np
from PySide6.QtWidgets import QLineEdit, QWidget

from explorer.analysis.encode.vocabulary import Found, Vocabulary, piece_text_bytes
from explorer.analysis.explain.explainers import explainer_for
from explorer.core.text.labels import plural
from explorer.core.text.offsets import Ints
from explorer.state.jobs import Job
from explorer.state.selection import PickedPiece
from explorer.state.session import Session
from explorer.ui.widgets.layouts import column, row
from explorer.ui.widgets.text import PlainLabel
from explorer.ui.widgets.tiles.table import ROOMY, Column, Content, TileModel, TileTable, in_hex
from explorer.ui.widgets.while_shown import WhileShown

_INSTANT_PIECES = 3_000
_NOTHING: Ints = np.zeros(0, np.int64)


class VocabularyModel(TileModel):
    columns = (
        Column("Id", 10),
        Column("Piece", 22, "Faded if it comes after the playhead"),
        Column("Bytes", 24, "In UTF-8", needs=680),
        Column("Made by", 17, prose=True),
        Column("Near-twins", 29, "The same but for case and the space around it"),
    )
    vocabulary: Vocabulary | None = None
    pieces = _NOTHING

    def show_pieces(self, pieces: Ints) -> None:
        with self.becoming(len(pieces)):
            self.pieces = pieces

    def content(self, row: int, column: int) -> Content:
        piece: int = self.pieces.item(row)
        match column:
            case 0:
                return str(piece)
            case 1:
                return [piece]
            case 2:
                return in_hex(piece_text_bytes(self.tokenizer, piece))
            case 3:
                return self._origin(piece)
        return self.vocabulary.twins(piece) if self.vocabulary else []

    def _origin(self, piece: int) -> str:
        if added := self.tokenizer.pipeline.added_by_id.get(piece):
            return "special" if added.special else "added"
        return explainer_for(self.tokenizer, self.tokenizer.encode("")).provenance(piece)


class VocabularyPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._chosen_text = chosen_text = session.chosen_text
        self._job = Job(self)
        self._rows = VocabularyModel(chosen_text.tokenizer)
        self._reading = chosen_text.tokenizer.model
        self._found = Found(_NOTHING)
        self.query = QLineEdit()
        self.query.setPlaceholderText("Search: robot, 1917 or C3 A9")
        self.query.setAccessibleName("Search by text, id or bytes")
        self.status = PlainLabel("", "muted", wrap=True)
        self.table = TileTable(self._rows, ROOMY)
        self.table.setAccessibleName("Vocabulary")
        self.table.search = self.query
        self.setLayout(column(row((self.query, 1), (self.status, 1)), (self.table, 1), gap=4))

        self.query.textChanged.connect(self._on_query)
        self.query.returnPressed.connect(self._select_first)
        self.table.chosen.connect(self._select)
        self._job.failed.connect(session.problem)
        session.closed.connect(self._job.cancel)
        self._shown = WhileShown(self, self._refresh, chosen_text.changed, session.shelf.changed)
        WhileShown(self, self._mark, chosen_text.picked_changed)

    def _refresh(self) -> None:
        tokenizer, known = self._chosen_text.tokenizer, self._rows.vocabulary
        if known is not None and known.tokenizer.model is not tokenizer.model:
            self._adopt(None)
        elif known is not None and known.tokenizer.pipeline.added == tokenizer.pipeline.added:
            self._rows.tokenizer = tokenizer
            self.table.viewport().update()
            self._show_count()
            if known.learned == len(tokenizer.model.pieces):
                return
        if len(tokenizer.model.pieces) <= _INSTANT_PIECES:
            self._job.cancel()
            self._adopt(Vocabulary(tokenizer))
        elif not self._job.busy or self._reading is not tokenizer.model:
            # A run that is still growing would restart the job for ever, so it is left to end.
            self._reading = tokenizer.model
            self._job.run(lambda: Vocabulary(tokenizer), self._receive)
            self._search()

    def _receive(self, vocabulary: Vocabulary) -> None:
        self._job.cancel()
        self._adopt(vocabulary)
        self._shown.request()

    def _adopt(self, vocabulary: Vocabulary | None) -> None:
        before = self._rows.vocabulary
        if not (before and vocabulary and before.tokenizer.model is vocabulary.tokenizer.model):
            self._rows.show_pieces(_NOTHING)
        self._rows.vocabulary = vocabulary
        if vocabulary is not None:
            self._rows.tokenizer = vocabulary.tokenizer
        self._search()

    def _on_query(self) -> None:
        self._search()
        self.table.scrollToTop()

    def _search(self) -> None:
        vocabulary, query = self._rows.vocabulary, self.query.text()
        found = vocabulary.search(query) if vocabulary else Found(_NOTHING)
        self._rows.show_pieces(found.pieces)
        self.table.empty_text = "No piece matches." if vocabulary else "Reading the vocabulary…"
        self._found = found
        self._show_count()
        self._mark()

    def _show_count(self) -> None:
        found, tokenizer = self._found, self._rows.tokenizer
        readings = ("id", found.by_id), ("text", found.by_text), ("bytes", found.by_bytes)
        ways = ", ".join(f"{count:,} by {name}" for name, count in readings if count)
        total = plural(len(found.pieces), "piece")
        if self._rows.vocabulary is None:
            self.status.setText("")
        elif self.query.text() or tokenizer.vocab_size >= len(found.pieces):
            self.status.setText(f"{total}: {ways}" if ways else total)
        else:
            now = plural(tokenizer.vocab_size, "piece")
            self.status.setText(f"{now} at this step. The others are faded.")

    def _mark(self) -> None:
        picked = self._chosen_text.picked
        rows = np.flatnonzero(self._rows.pieces == picked[0]) if picked else _NOTHING
        found = isinstance(picked, PickedPiece) and len(rows)
        self.table.mark(range(rows[0], rows[0] + 1) if found else range(0))

    def _select(self, row: int, piece: int | None) -> None:
        picked = self._rows.pieces.item(row) if piece is None else piece
        tokenizer = self._chosen_text.tokenizer
        # While a new list is being read, the old one may show a special token that has gone.
        if picked < len(tokenizer.model.pieces) or tokenizer.has(picked):
            self._chosen_text.select(PickedPiece(picked))

    def _select_first(self) -> None:
        if len(self._rows.pieces):
            self._select(0, None)
