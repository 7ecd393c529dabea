"""The parallel texts that the user has loaded, which two views of Compare share."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from explorer.analysis.compare.languages import Per, TextSet
from explorer.state.jobs import Job
from explorer.state.session import Session
from explorer.storage.corpus.parallel_texts import read_parallel


class OwnTexts(QObject):
    """A load that fails is reported to the session, and leaves the earlier texts in place."""

    loaded = Signal()
    judged = Signal()
    """The user has said whether they are translations."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.texts: TextSet | None = None
        self._job = Job(self)
        self._job.failed.connect(session.problem)
        session.closed.connect(self._job.cancel)

    @classmethod
    def of(cls, session: Session) -> "OwnTexts":
        """Each session has one, made when it is first needed."""
        return session.findChild(cls) or cls(session)

    def load(self, paths: Sequence[Path]) -> None:
        self._job.run(lambda: read_parallel(paths), self.use)

    def set_translations(self, are: bool) -> None:
        if self.texts is not None:
            self.texts = replace(self.texts, per=None if are else Per.BYTE)
            self.judged.emit()

    def use(self, texts: TextSet) -> None:
        self.texts = texts
        self.loaded.emit()
