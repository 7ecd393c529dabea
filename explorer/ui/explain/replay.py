"""Replays the encoding of the selected word, in the way that suits the model."""

from PySide6.QtWidgets import QStackedLayout, QWidget

from explorer.analysis.explain.explainers import entry_for
from explorer.core.baselines.models import CharacterModel, WordModel
from explorer.core.bpe.model import BpeModel
from explorer.core.model import Model
from explorer.core.unigram.model import UnigramModel
from explorer.core.wordpiece.model import WordPieceModel
from explorer.state.session import Session
from explorer.ui.explain.bpe import MergeReplay
from explorer.ui.explain.replay_page import NoReplay, ReplayPage
from explorer.ui.explain.subject import Follower, Subject
from explorer.ui.explain.unigram.lattice_replay import LatticeReplay
from explorer.ui.explain.wordpiece import WordPieceReplay

PAGES: dict[type, type[ReplayPage]] = {
    Model: NoReplay,
    BpeModel: MergeReplay,
    WordPieceModel: WordPieceReplay,
    UnigramModel: LatticeReplay,
    CharacterModel: NoReplay,
    WordModel: NoReplay,
}


class ReplayView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._stack = QStackedLayout(self)
        self._pages = {kind: kind() for kind in dict.fromkeys(PAGES.values())}
        for page in self._pages.values():
            self._stack.addWidget(page)
        Follower(session, session.chosen_text, self, self._show)

    @property
    def page(self) -> QWidget | None:
        return self._stack.currentWidget()

    @property
    def draws(self) -> int | None:
        """How many cuts have been drawn, if Unigram's Sample is on show."""
        return self.page.draws if isinstance(self.page, LatticeReplay) else None

    def show_draws(self, draws: int) -> None:
        page = self._pages[LatticeReplay]
        assert isinstance(page, LatticeReplay)
        page.show_draws(draws)

    def _show(self, subject: Subject) -> None:
        page = self._pages[entry_for(PAGES, subject.explainer.tokenizer.model)]
        self._stack.setCurrentWidget(page)
        page.show_subject(subject)
