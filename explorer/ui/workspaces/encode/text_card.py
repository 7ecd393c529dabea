"""What Encode adds to the text card: what decoding loses, and the transport."""

from explorer.core.text.spelling import Scheme
from explorer.state.session import Session
from explorer.state.shelf import CHARACTERS, TRAINED, WORDS
from explorer.ui.text import wording
from explorer.ui.text.card import TextCard
from explorer.ui.theme.theme import theme
from explorer.ui.widgets.layouts import row
from explorer.ui.workspaces.encode.round_trip import LossLine
from explorer.ui.workspaces.encode.transport import SweepTransport

_LEAST_EDITOR_HEIGHT = 44
_MOST_RULER_GROWTH = 1.4


class EncodeText(TextCard):
    def __init__(self, session: Session) -> None:
        super().__init__(session, session.chosen_text)
        self.losses = LossLine(session)
        self.transport = SweepTransport(session)
        self.body.addWidget(self.editor, 5)
        self.body.addLayout(row(self.hint, (self.losses, 1), gap=6))
        self.body.addWidget(self.ruler, 4)
        self.body.addWidget(self.transport)
        theme().changed.connect(self._scale)
        self._scale()

    def _scale(self) -> None:
        self.editor.setMinimumHeight(theme().px(_LEAST_EDITOR_HEIGHT))
        self.ruler.setMaximumHeight(round(self.ruler.sizeHint().height() * _MOST_RULER_GROWTH))

    def describe(self) -> None:
        text = self._session.chosen_text
        self.ruler.set_narrow(text.tokenizer.model.spelling.scheme is Scheme.BYTES)
        unseen = wording.unseen_by(self._session.run)
        hint = wording.unknown_hint(text.encoding, unseen, whole_words=text.key == WORDS)
        # It speaks of the corpus, which a published tokenizer has never seen.
        self.hint.setText(hint if text.key in (TRAINED, CHARACTERS, WORDS) else "")
