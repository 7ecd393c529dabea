"""The words of the corpus at the playhead."""

import numpy as np
from PySide6.QtWidgets import QWidget

from explorer.core.text.labels import plural
from explorer.state.document import Pair
from explorer.state.selection import PickedPiece
from explorer.state.session import Session
from explorer.ui.widgets.card import Card
from explorer.ui.widgets.text import ElidedLabel
from explorer.ui.workspaces.train.corpus_rows import CorpusRows, opening_tiles
from explorer.ui.workspaces.train.pose import pose_of
from explorer.ui.workspaces.train.word_list import WordList
from explorer.ui.workspaces.train.word_row import Pose

_WORDS_DESCRIBED = 4


class CorpusCard(Card):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__("Corpus", parent)
        self._session = session
        self._shown: tuple[int, Pair | None] | None = None
        self.words = WordList()
        self.words.setAccessibleName("Words of the corpus")
        self.words.piece_clicked.connect(self._select)
        self.caption = ElidedLabel("", "muted")
        self.body.addWidget(self.words, 1)
        self.body.addWidget(self.caption)
        session.training.replaced.connect(self._on_replaced)
        session.playhead.moved.connect(self._refresh)
        session.playhead.ticked.connect(self._pose)
        session.document.hovered_pair_changed.connect(self._refresh)
        session.trained_text.picked_changed.connect(self._show_selection)
        self._on_replaced()
        self._show_selection()

    def _select(self, piece: int) -> None:
        self._session.trained_text.select(PickedPiece(piece))

    def _show_selection(self) -> None:
        self.words.set_selected(self._session.trained_text.piece)

    def _on_replaced(self) -> None:
        layout = self._session.trace.layout
        longest = int(np.diff(layout.starts).max(initial=1)) - 1
        self.words.set_extent(len(layout.words), longest, int(layout.counts.max(initial=1)))
        self.words.keep_whole(opening_tiles(self._session.trace))
        self._shown = None
        self._refresh()

    def _hovered(self) -> Pair | None:
        """The hovered pair. The winner is lit already, and hovering must not hide its merge."""
        trace, merge = self._session.trace, self._session.playhead.merge
        pair = self._session.document.hovered_pair
        if merge and self._session.playhead.step == merge:
            step = trace.step(merge)
            return None if pair == (step.left, step.right) else pair
        return pair

    def _refresh(self) -> None:
        trace, playhead, hovered = self._session.trace, self._session.playhead, self._hovered()
        if self._shown != (playhead.merge, hovered):
            self._shown = playhead.merge, hovered
            rows = CorpusRows(trace, playhead.merge, hovered)
            self.words.set_rows(len(rows.words), rows.row)
            self.words.reveal(rows.most_touched())
            self.caption.setText(rows.caption())
            self.caption.setVisible(bool(self.caption.text()))
        # The bars count the corpus as it was before the merge, so a hovered pair is shown there.
        step = playhead.step if hovered is None else max(playhead.merge - 1, 0)
        tokens = plural(trace.tokens_at(step), "token")
        if step != playhead.step:
            self.set_note(f"before merge {playhead.merge:,}: {tokens}")
        else:
            self.set_note(f"{trace.tokens_at(0):,} → {tokens}" if step else tokens)
        self.words.setAccessibleDescription(self._describe(step))
        self._pose()

    def _describe(self, step: int) -> str:
        rows = self.words.rows(_WORDS_DESCRIBED)
        merged = step == self._session.playhead.merge
        return "; ".join(f"{row.spelled(merged)} ×{row.count:,}" for row in rows)

    def _pose(self) -> None:
        hovering = self._hovered() is not None
        self.words.set_pose(Pose(1, 1, 0) if hovering else pose_of(self._session.playhead))
