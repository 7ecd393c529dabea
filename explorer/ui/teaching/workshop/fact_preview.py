"""Under the form: what each fact comes to, and of which text."""

from collections.abc import Mapping

from explorer.core.corpus.corpus import Corpus
from explorer.learning.lessons.lesson import Lesson, LessonStep
from explorer.learning.lessons.preview import counted_in, facts_of, preview
from explorer.state.jobs import Job
from explorer.storage.lessons.supplies import LessonSupplies
from explorer.ui.widgets.tiles.sentence import SentenceLabel


class FactPreview(SentenceLabel):
    def __init__(self) -> None:
        super().__init__("", "muted")
        self._job = Job(self)
        self._job.failed.connect(self._say)
        self.use({})

    def use(self, corpora: Mapping[str, Corpus]) -> None:
        """The workshop's own, to which more may be added."""
        self._supplies = LessonSupplies(Lesson("", (), corpora=corpora))
        self._asked: object = None

    def follow(self, step: LessonStep) -> None:
        facts, staging, supplies = facts_of(step), counted_in(step), self._supplies
        if (facts, staging) != self._asked:
            self._asked = facts, staging
            self._job.cancel()
            if facts:
                self._job.run(lambda: preview(facts, staging, supplies), self._say)
            else:
                self._say("")

    def _say(self, sentences: str) -> None:
        self.setText(sentences)
        self.setVisible(bool(sentences))
