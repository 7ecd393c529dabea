"""What Train adds to the text card: the step in its title, and a way out of unknown tokens."""

from dataclasses import replace

from explorer.core.text.labels import plural
from explorer.core.text.spelling import Scheme
from explorer.state.session import Session
from explorer.ui.text import wording
from explorer.ui.text.card import TextCard
from explorer.ui.widgets.layouts import row
from explorer.ui.widgets.text import make_button


class TrainText(TextCard):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.trained_text)
        self.bytes_link = make_button(
            "Start from bytes instead", "link", "The 256 bytes can spell any text"
        )
        self.notes.addLayout(row(self.bytes_link, None))
        self.bytes_link.clicked.connect(self._start_from_bytes)

    def describe(self) -> None:
        run, step = self._session.run, self._text.tokenizer.step
        when = f"after {plural(step, run.unit)}" if step else f"before any {run.unit}"
        self.set_title(f"Your text, {when}")
        hint = wording.unknown_hint(self._text.encoding, wording.unseen_by(run))
        self.hint.setText(hint)
        self.bytes_link.setVisible(bool(hint) and Scheme.BYTES in run.settings.algorithm.schemes)

    def _start_from_bytes(self) -> None:
        document = self._session.document
        settings = document.settings.with_scheme(Scheme.BYTES)
        # A corpus that is kept as words cannot be split another way.
        self._session.set_settings(
            replace(settings, split=document.corpus.cut_by or settings.split)
        )
