"""The words of the corpus at the playhead, whatever the kind of run."""

from PySide6.QtGui import QResizeEvent

from explorer.core.text.labels import plural
from explorer.state.selection import PickedPiece
from explorer.state.session import Session
from explorer.ui.widgets.panels.card import Card
from explorer.ui.workspaces.train.speech import Caption
from explorer.ui.workspaces.train.words.corpus_rows import SMALL_CORPUS
from explorer.ui.workspaces.train.words.pose import pose_of
from explorer.ui.workspaces.train.words.word_list import WordList

_WORDS_DESCRIBED = 4


class CorpusCard(Card):
    """Subclasses fill `words` in `_refresh`, which they call once they are built."""

    def __init__(self, session: Session) -> None:
        super().__init__("Corpus")
        self._session, self._staged = session, False
        self._notes = [""]

        self._at_rest = False
        self.words = WordList()
        self.words.setAccessibleName("Words of the corpus")
        self.words.piece_clicked.connect(self._select)
        self.caption = Caption()
        self.body.addWidget(self.words, 1)
        self.body.addWidget(self.caption)
        session.playhead.moved.connect(self._refresh)
        session.playhead.ticked.connect(self._pose)
        session.trained_text.picked_changed.connect(self._show_selection)
        self._show_selection()

    def set_staged(self, staged: bool) -> None:
        self._staged = staged
        self.words.set_scrolling(not staged)
        self._show_caption()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._show_note()

    def _show_note(self) -> None:
        if len(self._notes) > 1:
            self.set_fitting_note(self._notes, self.title_label)
        else:
            self.set_note(self._notes[0])

    def set_at_rest(self, at_rest: bool) -> None:
        """With nothing beside it that tells of the last merge, it shows no trace of that."""
        if at_rest != self._at_rest:
            self._at_rest = at_rest
            self._pose()

    def _refresh(self) -> None:
        raise NotImplementedError

    def _set_caption(self, text: str) -> None:
        self.caption.say(text)
        self._show_caption()

    def _show_caption(self) -> None:
        """Of a corpus that is seen whole it is only an aside, which a stage does without."""
        aside = self._staged and len(self._session.run.layout.words) <= SMALL_CORPUS
        self.caption.setVisible(bool(self.caption.text()) and not aside)

    def _show_step(self, step: int) -> None:
        """Count and describe the words as they are after `step`, which may be an earlier one."""
        run, playhead = self._session.run, self._session.playhead
        done, rows = step == playhead.merge, self.words.rows(_WORDS_DESCRIBED)
        tokens = plural(run.tokens_at(step), "token")
        self._notes = [tokens]
        if not playhead.merge and (times := next((r.count for r in rows if r.count > 1), 0)):
            copies = f"×{times:,} means {times:,} copies: {tokens} in all"
            self._notes = [copies, f"{tokens} in all", tokens]
        self._show_note()
        self.words.setAccessibleDescription(
            "; ".join(f"{row.spelled(done)} ×{row.count:,}" for row in rows)
        )
        self._pose()

    def _pose(self) -> None:
        self.words.set_pose(pose_of(self._session.playhead))

    def _select(self, piece: int) -> None:
        self._session.trained_text.select(PickedPiece(piece))

    def _show_selection(self) -> None:
        self.words.set_selected(self._session.trained_text.piece)
