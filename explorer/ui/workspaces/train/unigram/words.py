"""The words of the corpus, each in its most probable cut at the playhead."""

from PySide6.QtWidgets import QWidget

from explorer.analysis.train.unigram.cuts import WordCuts, shown_words
from explorer.core.text.labels import plural
from explorer.state.selection import PickedPiece
from explorer.state.session import Session
from explorer.ui.widgets.card import Card
from explorer.ui.widgets.text import ElidedLabel
from explorer.ui.workspaces.train.pose import pose_of
from explorer.ui.workspaces.train.recut import RecutRow, TileCut
from explorer.ui.workspaces.train.unigram.run import run_of, tile_of
from explorer.ui.workspaces.train.word_list import WordList

_WORDS_DESCRIBED = 4
_USUAL_TILES = 8


class WordsCard(Card):
    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__("Corpus", parent)
        self._session = session
        self._shown: tuple[object, int] | None = None
        self._words: list[WordCuts] = []
        self.words = WordList()
        self.words.setAccessibleName("Words of the corpus")
        self.caption = ElidedLabel("", "muted")
        self.body.addWidget(self.words, 1)
        self.body.addWidget(self.caption)
        self.words.piece_clicked.connect(self._select)
        session.training.replaced.connect(self._refresh)
        session.training.advanced.connect(self._refresh)
        session.playhead.moved.connect(self._refresh)
        session.playhead.ticked.connect(self._pose)
        session.trained_text.picked_changed.connect(self._show_selection)
        self._refresh()
        self._show_selection()

    def _select(self, piece: int) -> None:
        self._session.trained_text.select(PickedPiece(piece))

    def _show_selection(self) -> None:
        self.words.set_selected(self._session.trained_text.piece)

    def _refresh(self) -> None:
        run, playhead = run_of(self._session), self._session.playhead
        if self._shown != (run.model, playhead.merge):
            self._shown = run.model, playhead.merge
            self._words, caption = shown_words(run, playhead.merge)
            greatest = int(run.layout.counts.max(initial=1))
            self.words.set_extent(len(self._words), _USUAL_TILES, greatest)
            self.words.set_rows(len(self._words), self._row)
            self.caption.setText(caption)
            self.caption.setVisible(bool(caption))
        tokens = plural(run.tokens_at(playhead.step), "token")
        changed = run.tokens_at(0) != run.tokens_at(playhead.step)
        self.set_note(f"{run.tokens_at(0):,} → {tokens}" if changed else tokens)
        pruned, rows = playhead.step == playhead.merge, self.words.rows(_WORDS_DESCRIBED)
        self.words.setAccessibleDescription(
            "; ".join(f"{row.spelled(pruned)} ×{row.count:,}" for row in rows)
        )
        self._pose()

    def _row(self, index: int) -> RecutRow:
        run, word = run_of(self._session), self._words[index]
        first, ranked, last = (
            TileCut(
                tuple(tile_of(run, piece) for _, _, piece in path),
                (0, *(end for _, end, _ in path)),
            )
            for path in word.paths
        )
        marked = (at for at, tile in enumerate(ranked.tiles) if tile.piece in word.going)
        return RecutRow(
            word.times,
            ranked.tiles,
            focus=next(marked, 0),
            cut_after=word.partial,
            cuts=(first, ranked, last),
            going=word.going,
        )

    def _pose(self) -> None:
        self.words.set_pose(pose_of(self._session.playhead))
