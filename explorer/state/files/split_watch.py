"""Noticing that the user's choice of split, or of corpus, cuts its words apart."""

from PySide6.QtCore import QObject, Signal

from explorer.analysis.train.cut_script import CutScript, cut_script
from explorer.core.corpus.corpus import Corpus
from explorer.state.files.work import Work
from explorer.state.jobs import Job
from explorer.state.session import Session


class SplitWatch(QObject):
    """It says nothing of a preset, a project or a lesson's scene as those were set up."""

    found = Signal(object)
    """The `CutScript`."""

    def __init__(self, session: Session, work: Work, parent: QObject) -> None:
        super().__init__(parent)
        self._document = session.document
        self._owed: Corpus | None = None
        self._job = Job(self)
        self._document.source_changed.connect(self._on_new_source)
        work.recut.connect(self._look)
        session.closed.connect(self._job.cancel)

    def owe(self, corpus: Corpus | None) -> None:
        """Look at this corpus too, if it is the next on show."""
        self._owed = corpus

    def _on_new_source(self) -> None:
        owed, self._owed = self._owed, None
        self._job.cancel()
        if owed is self._document.corpus:
            self._look()

    def _look(self) -> None:
        corpus, settings = self._document.corpus, self._document.settings
        self._job.run(lambda: cut_script(corpus, settings), self._tell)

    def _tell(self, cut: CutScript | None) -> None:
        if cut is not None:
            self.found.emit(cut)
