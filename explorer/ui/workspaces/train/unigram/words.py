"""The words of the corpus, each in its most probable cut at the playhead."""

from explorer.analysis.train.unigram.cuts import WordCuts, shown_words
from explorer.state.session import Session
from explorer.ui.widgets.tiles.tile import tile_of
from explorer.ui.workspaces.train.unigram.run import run_of
from explorer.ui.workspaces.train.words.card import CorpusCard
from explorer.ui.workspaces.train.words.recut import RecutRow, TileCut

_USUAL_TILES = 8


class RecutWords(CorpusCard):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: tuple[object, int] | None = None
        self._words: list[WordCuts] = []
        session.training.replaced.connect(self._refresh)
        session.training.advanced.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        run, playhead = run_of(self._session), self._session.playhead
        if self._shown != (run.model, playhead.merge):
            self._shown = run.model, playhead.merge
            self._words, caption = shown_words(run, playhead.merge)
            greatest = int(run.layout.counts.max(initial=1))
            longest = max(
                (word.paths[0][-1][1] for word in self._words if word.paths[0]), default=1
            )
            self.words.set_extent(len(self._words), min(longest + 1, _USUAL_TILES), greatest)
            self.words.set_rows(len(self._words), self._row)
            self._set_caption(caption)
        self._show_step(playhead.step)

    def _row(self, index: int) -> RecutRow:
        run, word = run_of(self._session), self._words[index]
        first, ranked, last = (
            TileCut(
                tuple(tile_of(run.model, piece) for _, _, piece in path),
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
